import { expect, test } from 'vitest';
import { LESSONS } from '../../explorer/lessons.ts';
import { explore, row, settled, showView, textOf, VIEW_TITLES } from './visit.ts';

/** What each point of a lesson must show, worked out from the lesson's source. */
const SHOWN: Record<string, RegExp[]> = {
  stack: [
    /Pushed the constant 3\./,
    /argument width, which is 3\..*Locals sum int 0/,
    /\.maxstack 2.*Evaluation stack int32 3 int32 40 Arguments/,
    /Stored 43 in sum\./,
    /Returned 86 to the caller\./,
  ],
  boxing: [
    /managed pointer to point\..*Nothing is reachable/,
    /Copied the Point into a new box.*Boxing\.il:\d+ box Point \/\/ and from there.* 24 bytes allocated.*#1 boxed Point value Point X int 7 Y int 0/,
    /point Point X int 99.*#1 boxed Point value Point X int 7/,
    /managed pointer to the Point inside #1/,
  ],
  casts: [
    /constant 42/,
    /#1 is of type IComparable, and left the same reference/,
    /Copied the int out of the box #1, and pushed 42\./,
    /Threw System\.InvalidCastException/,
  ],
  creating: [
    /constant 5\..* 0 bytes/,
    /zeroed Crate on the heap.* 24 bytes allocated/,
    /constructor of the struct Label.* 24 bytes allocated/,
    /Zeroed label where it is.*label Label Weight int 0/,
  ],
  calls: [
    /zeroed Dog/,
    /Called exactly Animal::Speak/,
    /chose Dog::Speak.*Some sound/,
    /Threw System\.NullReferenceException.*Woof/,
  ],
  manifest: [
    /Fiction\.netmodule \(module, hash matches\) hours\.txt \(data, hash matches\)/,
    /0x20000001 .*Library/,
    /0x26000001 .*Fiction\.netmodule.*0x26000002 .*hours\.txt/,
    /0x27000001 .*Novel Library 0x26000001 Fiction\.netmodule/,
    /0x28000001 .*hours\.txt 0x26000002/,
    /a module with no manifest/,
  ],
  'class-file': [
    /^magic = .*0xcafebabe/,
    /^major_version = 61 \(Java 17\)/,
    /^constant_pool \d+ bytes at 0xa\./,
    /^this_class = #\d+ Hello/,
    /^methods\[1\]\.attributes\[0\]\.code 9 bytes/,
  ],
  csharp: [
    /var counter = new Counter\("sum"\);/,
    /Allocates.*box Lessons\.Point 24 B/,
    /Lessons\.cs:30 public static int Gcd/,
  ],
};

test.each(LESSONS)(
  '$title: one click opens it, each point shows what it says, and every view works',
  async ({ id, title, points }) => {
    const page = await explore();
    await page.getByRole('heading', { name: title }).click();
    expect(SHOWN[id]).toHaveLength(points.length);
    for (const [i, { text }] of points.entries()) {
      if (i > 0) await page.locator('.lesson-bar a').nth(i).click();
      await textOf(page.locator('.stage')).toMatch(SHOWN[id][i]);
      await textOf(page.locator('.lesson-bar p')).toBe(text);
    }
    for (const view of VIEW_TITLES) {
      await showView(page, view);
      await textOf(page.locator('.stage')).not.toBe('');
      expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
    }
  },
);

test('unbox draws a pointer that ends inside the box, and the local a reference that ends at its head', async () => {
  const page = await explore([], '#v=1&lesson=boxing&view=stepper&step=10');
  await expect.poll(() => page.locator('.arrow').count()).toBe(2);
  const endOf = (selector: string) =>
    page.locator(selector).evaluate((path) => {
      const { x, y } = path.getPointAtLength(path.getTotalLength()).matrixTransform(path.getScreenCTM());
      // biome-ignore lint/performance/useDomNodeTextContent: it is the text as laid out that is wanted
      return document.elementFromPoint(x + 3, y).innerText.replace(/\s+/g, ' ');
    });
  expect(await endOf('.arrow.is-pointer')).toBe('value Point X int 7 Y int 0');
  expect(await endOf('.arrow:not(.is-pointer)')).toBe('#1 boxed Point');
});

test('the stepper moves in every way, by key and by click, and a link keeps the step', async () => {
  const page = await explore([], '#v=1&lesson=stack&view=stepper');
  const after = async (key: string, step: number) => {
    await page.keyboard.press(key);
    await textOf(page.locator('output')).toBe(`${step} / 12`);
    await settled(page);
  };
  await textOf(page.locator('.sentence')).toContain('ldc.i4.3');
  await after('ArrowRight', 1);
  await after('ArrowRight', 2);
  await after('o', 11);
  await textOf(page.locator('.console pre')).toBe('86');
  await after('ArrowLeft', 10);
  await textOf(page.locator('.console pre')).toBe('');
  await row(page, 'Instructions', 'add').click();
  await textOf(page.locator('.sentence')).toContain('3 + 40 = 43');
  await after('u', 11);
  await after('End', 12);
  await textOf(page.locator('.console pre')).toBe('86 The program ended with status 0.');
  await page.getByRole('slider').fill('9');
  await expect.poll(() => page.url()).toContain('step=9');
  await page.reload();
  await textOf(page.locator('.sentence')).toContain('43 × 2 = 86');

  await page.goto(page.url().replace(/#.*/, '#v=1&lesson=boxing&view=stepper'));
  await page.getByRole('button', { name: 'Run to the next allocation' }).click();
  await textOf(page.locator('.sentence code')).toBe('box');
});
