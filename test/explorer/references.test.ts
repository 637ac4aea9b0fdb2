import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, SHOP_DLL, SHOP_JAR } from '../cli/cli.ts';
import { assembled, explore, row, settled, showView, textOf } from './visit.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

test.each([
  ['an assembly', SHOP_DLL, 'file=Shop.dll&type=Shop.Cart', 'Total', 'Sum', 'Main', /callvirt .*Total/],
  ['a jar', SHOP_JAR, 'file=shop.jar!/shop/Cart.class', 'total', 'sum', 'main', /invokevirtual .*total/],
])(
  'in %s, "used by" leads to the very instruction, by keyboard',
  async (_, input, selection, method, first, second, instruction) => {
    const page = await explore([input], `#v=1&files=served&view=code&${selection}&member=${method}`);
    await row(page, 'Instructions', `${method}()`).getByRole('link', { name: 'used by' }).click();
    await textOf(page.locator('.uses')).toMatch(new RegExp(`^call Cart::${first}\\(\\) .* call Cart::${second}\\(`));
    await page.getByRole('listbox', { name: 'Uses' }).press('ArrowDown');
    await page.keyboard.press('Enter');
    await textOf(page.locator('h1')).toBe(second);
    await textOf(page.locator('.code [aria-selected=true]')).toMatch(instruction);
    await page.goBack();
    await row(page, 'Uses', first).getByRole('link', { name: 'used by' }).click();
    await textOf(page.locator('.stage')).toMatch(/Nothing in the open files uses this/);
  },
);

test('with --beside, calls are followed into a library that was not named', async () => {
  const folder = folderWith({
    'App.dll': assembled(`.assembly App {} .assembly extern Lib {}
      .class public Start { .method public static void Run() { call void [Lib]Maker::Make() ret } }`),
    'Lib.dll': assembled(`.assembly Lib {}
      .class public Maker { .method public static void Make() { ldc.i4.1 newarr int32 pop ret } }`),
  });
  const place = '#v=1&files=served&view=allocations&file=App.dll&type=Start&member=Run';
  const page = await explore([join(folder, 'App.dll'), '--beside'], place);
  await textOf(page.locator('.stage')).toMatch(/int\[\].*Maker::Make/);
});

test('a field has its reads and writes, and a type its instantiations', async () => {
  const page = await explore([SHOP_DLL], '#v=1&files=served&view=uses&file=Shop.dll&type=Shop.Cart&member=items');
  await textOf(page.getByRole('combobox')).toBe('all write (1) read (3)');
  await page.getByRole('combobox').selectOption('write');
  await textOf(page.locator('.uses')).toMatch(/^write Cart::\.ctor\(\) \S+ used by$/);
  await page.getByRole('navigation', { name: 'Where this is' }).getByRole('link', { name: 'Cart' }).click();
  await textOf(page.locator('.uses')).toMatch(/new Cart::Main\(\)/);
});

test('the graph marks what is missing, and an edge shows why, by pointer and by keyboard', async () => {
  const folder = folderWith({
    'App.dll': assembled(`.assembly App {} .assembly extern Lib {} .assembly extern Gone {}
      .class public App.Start { .method public static void Main() {
        nop
        call void [Lib]Lib.Tool::Use()
        call void [Gone]Gone.Thing::Do()
        ret } }`),
    'Lib.dll': assembled('.assembly Lib {} .class public Lib.Tool { .method public static void Use() { ret } }'),
  });
  const page = await explore([join(folder, 'App.dll'), join(folder, 'Lib.dll')], '#v=1&files=served&view=dependencies');
  await textOf(page.locator('.needer.is-missing')).toContain('Gone');
  await textOf(page.locator('.needer.is-input')).toMatch(/^(App Lib|Lib App)$/);
  await page.locator('.need', { hasText: 'App → Gone' }).dispatchEvent('click');
  await textOf(page.locator('.needs-list').last()).toMatch(
    /Why App needs Gone 1 reference .* call Start::Main\(\) Thing::Do\(\)/,
  );

  await page.getByRole('link', { name: 'Types' }).click();
  await page.locator('.needer').getByRole('link', { name: 'Tool' }).press('Enter');
  await textOf(page.locator('.needer.is-centre')).toBe('Lib.Tool');
  await page.getByRole('searchbox', { name: 'Filter by name' }).fill('start');
  const edges = page.getByRole('listbox', { name: 'Dependencies' });
  await textOf(edges).toBe('App.Start → Lib.Tool Lib');
  await edges.press('Enter');
  await row(page, 'References behind the edge', 'Tool::Use').waitFor();
  await page.keyboard.press('Escape');
  await textOf(page.locator('.needs-list')).toMatch(/^1 edge .*Lib$/);
  await page.keyboard.press('Enter');
  await row(page, 'References behind the edge', 'Tool::Use').waitFor();
  await page.keyboard.press('Enter');
  await textOf(page.locator('.code [aria-selected=true]')).toMatch(/^IL_0001 call .*Tool::Use/);
});

test('names that look like markup, a glob or a link are only text, and still explain their edge', async () => {
  const name = `${MARKUP}*&by=x#\u202e`;
  const folder = folderWith({
    'a.dll': assembled(`.assembly a {} .class public '${name}' { .method public static void '${name}'() { ret } }
      .class public User { .method public static void Main() { call void '${name}'::'${name}'() ret } }`),
  });
  const page = await explore([join(folder, 'a.dll')], '#v=1&files=served&view=dependencies&by=type');
  async function isOnlyText() {
    await settled(page);
    await textOf(page.locator('.stage')).toContain(MARKUP);
    expect(await page.locator('img').count()).toBe(1);
    expect(await page.locator('body').innerText()).not.toContain('\u202e');
  }
  await row(page, 'Dependencies', /^User.*<img/).click();
  await page.reload();
  await textOf(page.locator('.needs-list').last()).toMatch(/1 reference/);
  await isOnlyText();
  await row(page, 'References behind the edge', 'call').getByRole('link', { name: MARKUP }).click();
  await textOf(page.locator('h1')).toContain(MARKUP);
  await showView(page, 'Used by');
  await textOf(page.locator('.uses')).toMatch(/^call User::Main/);
  await showView(page, 'Dependencies');
  await isOnlyText();
});
