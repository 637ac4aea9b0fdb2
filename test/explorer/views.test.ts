import { expect, test } from 'vitest';
import { SHOP_DLL, SHOP_JAR } from '../cli/cli.ts';
import { explore, pickInTree, row, settled, showView, TREE, textOf, VIEW_TITLES } from './visit.ts';

const TOTAL = '#v=1&files=served&file=Shop.dll&type=Shop.Cart&member=Total';

test('an assembly: the overview, the tree and search lead to its code, and history leads back', async () => {
  const page = await explore(['examples/dotnet']);
  await textOf(page.locator('.facts')).toMatch(/Assembly Shop, Version=0\.0\.0\.0.*PDB beside the file/);
  await page.locator('.treemap').getByRole('link', { name: /^Cart/ }).click();
  await textOf(page.locator('.declaration')).toBe('public class Shop.Cart');
  await page.getByRole('searchbox').fill('cart.tot');
  await textOf(page.locator('.match-count')).toBe('1 result');
  await row(page, 'Search results', 'Total').click();
  await showView(page, 'Code');
  await textOf(row(page, 'Instructions', 'GetEnumerator')).toMatch(/List<Item>\.Enumerator$/);
  await page.goBack();
  await textOf(page.locator('.declaration')).toBe('public int Total()');
  await page.goBack();
  await textOf(page.locator('h1')).toBe('Cart');
});

test('code explains its opcodes, links its jumps and tokens, and has a graph and ILAsm text', async () => {
  const page = await explore([SHOP_DLL], TOTAL);
  await row(page, 'Instructions', 'GetEnumerator').hover();
  await textOf(page.locator('.strip')).toMatch(/^callvirt .*Unknown: assembly System\.Collections/);
  const jump = row(page, 'Instructions', 'brtrue.s').getByRole('link');
  const target = await jump.innerText();
  await jump.click();
  await textOf(page.locator('.code [aria-selected=true] .code-label')).toBe(target);

  await page.getByRole('link', { name: 'Graph' }).click();
  // A foreach: before it, the jump to its test, its body, its test, the leave, the finally, and after it.
  await expect.poll(() => page.locator('.block').count()).toBe(7);
  expect([await page.locator('.edge.is-back').count(), await page.locator('.edge.is-exception').count()]).toEqual([
    1, 1,
  ]);
  await page.getByRole('link', { name: 'ILAsm' }).click();
  await textOf(page.locator('.code')).toContain('instance int32 Total() cil managed');

  await page.getByRole('link', { name: 'Listing' }).click();
  await row(page, 'Instructions', 'get_Cents').getByRole('link').last().click();
  await textOf(page.locator('.row-detail')).toMatch(/^token 0x06000004 .*Name get_Cents/);
  await page.goBack();
  await row(page, 'Instructions', 'get_Cents').getByRole('link').first().click();
  await textOf(page.locator('.crumbs')).toBe('Shop.dll Shop Item get_Cents');
});

test('the hex view and the structure tree follow each other', async () => {
  const page = await explore([SHOP_DLL], '#v=1&files=served&view=bytes');
  await page.locator('.hex-bytes').getByText('50 45 00 00', { exact: true }).click();
  await textOf(page.locator('.bytes .tree [aria-selected=true]')).toContain('pe_signature');
  await row(page, 'Structure', 'metadata_root').click();
  await textOf(page.locator('.hex-text .is-picked').first()).toBe('BSJB');
  await page.getByRole('textbox', { name: /Go to an offset/ }).fill('3c');
  await page.keyboard.press('Enter');
  await textOf(page.locator('.picked-name')).toBe('dos_header.e_lfanew = 128 (0x80)');
});

test('tables sort and filter, and an index leads to its row', async () => {
  const page = await explore([SHOP_DLL], '#v=1&files=served&view=tables');
  const names = page.locator('.cells .row .cell:nth-child(3)');
  await textOf(names).toBe('<Module> Item Cart');
  await page.getByRole('button', { name: 'TypeName', exact: true }).click();
  await textOf(names).toBe('<Module> Cart Item');
  await page.getByRole('searchbox', { name: 'Filter the rows' }).fill('sealed');
  await textOf(names).toBe('Item');
  await page.getByRole('link', { name: /System\.ValueType/ }).click();
  await textOf(page.locator('.row-detail')).toMatch(/^token 0x010000.*TypeName ValueType/);
  await page.locator('.row-detail').getByRole('link', { name: 'ValueType' }).click();
  await textOf(page.locator('.table h2, .row-detail')).toMatch(/^#Strings offset 0x\w+ value "ValueType"/);
  await page.getByRole('link', { name: 'Show the bytes' }).click();
  await textOf(page.locator('.picked-name')).toMatch(/^#Strings\[.* = "ValueType"/);

  await showView(page, 'Tables');
  for (const table of await page.locator('.catalogue a:not(.is-idle)').all()) {
    await table.click();
    await textOf(page.locator('.table h2')).toBe(await table.locator('span').innerText());
    await textOf(page.locator('.table [role=status]')).toMatch(
      new RegExp(`^${await table.locator('small').innerText()} row`),
    );
  }
});

test('a jar: packages, nested classes, pool links, javap text, and allocations that lead to the code', async () => {
  const page = await explore([SHOP_JAR]);
  await textOf(page.locator('.facts')).toContain('Main-Class: shop.Cart');
  await pickInTree(page, /^shop$/, /^Cart$/, /^add\(/);
  await textOf(row(page, TREE, 'Item')).toBe('Item');
  await textOf(row(page, 'Instructions', /new.*Item/)).toMatch(/Cart\$Item #\d+ .*object/);
  await page.getByRole('link', { name: 'javap' }).click();
  await textOf(page.locator('.code')).toMatch(/new #\d+ \/\/ class shop\/Cart\$Item/);
  await showView(page, 'Allocations');
  await row(page, 'Allocation sites', /object.*Cart\$Item/)
    .getByRole('link')
    .click();
  await textOf(page.locator('.code [aria-selected=true]')).toMatch(/new Cart\$Item/);
  await page.locator('.code [aria-selected=true] .code-token a').click();
  await page.locator('.row-detail dd a').click();
  await textOf(page.locator('.row-detail')).toMatch(/tag Utf8 .*text shop\/Cart\$Item/);
  await showView(page, 'Stepper');
  await textOf(page.locator('.stage')).toContain('.NET code only');
});

test('an allocation has the chain of calls that reaches it', async () => {
  const page = await explore(
    [],
    '#v=1&lesson=csharp&view=allocations&file=Lessons.dll&type=Lessons.Program&member=Main',
  );
  await row(page, 'Allocation sites', /↳.*Boxing/)
    .getByRole('link')
    .click();
  await textOf(page.locator('.code [aria-selected=true]')).toMatch(/box Point .*box · 24 B/);
});

test('the keyboard alone goes from search through the tree to every view', async () => {
  const page = await explore([SHOP_DLL]);
  await row(page, TREE, /^Shop$/).waitFor();
  for (const key of ['/', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter']) {
    await page.keyboard.press(key);
    await settled(page);
  }
  await textOf(page.locator('h1')).toBe('Cart');
  for (const [i, title] of VIEW_TITLES.entries()) {
    await page.keyboard.press(`${i + 1}`);
    await textOf(page.locator('.tabs [aria-current]')).toBe(title);
  }
});

test('Enter in the search box opens the best match of all that was typed, however soon it comes', async () => {
  const page = await explore([SHOP_DLL]);
  await row(page, TREE, /^Shop$/).waitFor();
  await page.keyboard.type('/cart.total\n');
  await textOf(page.locator('h1')).toBe('Total');
});

test('on a tablet, in the dark, no view is wider than the screen, and the theme can be changed for good', async () => {
  const page = await explore([SHOP_DLL], TOTAL, { viewport: { width: 768, height: 1024 }, colorScheme: 'dark' });
  const brightness = () => page.evaluate('Number(/\\d+/.exec(getComputedStyle(document.body).backgroundColor))');
  for (const title of VIEW_TITLES) {
    await showView(page, title);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(768);
  }
  expect(await brightness()).toBeLessThan(64);
  await page.getByRole('button', { name: /light and dark/ }).click();
  await page.reload();
  expect(await brightness()).toBeGreaterThan(192);
});
