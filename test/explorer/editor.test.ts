import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { linkOf, textIn } from '../../explorer/editor/link.ts';
import { assemblyOfLesson, LESSONS } from '../../explorer/lessons.ts';
import { placeOf } from '../../explorer/place.ts';
import { bytelens } from '../cli/cli.ts';
import { VERSION_1 } from '../explorer-requests/pinned-link.ts';
import { explore, settled, showView, textOf } from './visit.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

function editing(text: string): Promise<Page> {
  return explore([], `#v=1&view=editor&il=${linkOf(text)}`);
}

const typed = (page: Page) => textOf(page.locator('.cm-content'));
const marked = (page: Page) => textOf(page.locator('.il-current-line'));
const sentence = (page: Page) => textOf(page.locator('.sentence'));

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.getByRole('textbox', { name: 'IL text' }).focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(text);
}

test('from the first screen, by keyboard: type a body, see its errors, and step through it', async () => {
  const page = await explore();
  const link = page.getByRole('link', { name: 'Write IL' });
  await link.waitFor();
  expect(await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()")).not.toMatch(
    /editor/,
  );
  await link.press('Enter');
  await sentence(page).toMatch(/constant 6/);

  await page.getByRole('textbox', { name: 'IL text' }).press('Control+a');
  await page.keyboard.type('ldc.i4.1\nldc.i4.2\nadx');
  await textOf(page.locator('.problems')).toMatch(/^Error, line 3 'adx' is not an instruction/);
  await textOf(page.locator('.cm-lintRange-error')).toBe('adx');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('d\nnewa');
  await textOf(page.getByRole('option')).toMatch(/^newarr/);
  await page.keyboard.press('Tab');
  await page.keyboard.type('int32');
  await textOf(page.locator('.desk-text .strip')).toMatch(/^newarr .*array/);
  await sentence(page).toMatch(/constant 1/);
  await textOf(page.locator('.problems')).toBe('');

  await page.keyboard.press('Control+Enter');
  await marked(page).toBe('newarr int32');
  // An array has 24 bytes before its elements, and an object's size is a multiple of 8.
  await textOf(page.locator('.allocated')).toBe('40 bytes allocated');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await marked(page).toBe('add');
  await textOf(page.locator('.memory')).toMatch(/Evaluation stack int32 3/);
});

test('what the verifier refuses is on its line, and the stepper follows a call with arguments', async () => {
  const page = await editing('.method static int32 Twice(int32 n) {\n  ldarg.0\n  dup\n  add\n  ret\n}\n');
  await page.getByRole('textbox', { name: 'n', exact: true }).fill('21');
  await page.keyboard.press('Enter');
  await marked(page).toBe('ldarg.0');
  await page.locator('.cm-lineNumbers').getByText('5', { exact: true }).click();
  await sentence(page).toMatch(/Returned 42/);
  await typeAtEnd(page, '.method static int32 Wrong(bool) {\nldstr "a"\nret\n}');
  await textOf(page.locator('.problems')).toMatch(/^Error, line 9 Expected int .* found \[string\]\.$/);
  await page.locator('.problems button').click();
  await textOf(page.locator('.cm-activeLineGutter')).toBe('9');
});

test('what was typed outlasts a reload, another view, Back, and a fork of the history', async () => {
  const page = await explore();
  await page.getByRole('link', { name: 'Write IL' }).click();
  await typeAtEnd(page, '// one');
  await page.reload();
  await typed(page).toMatch(/box int32 \/\/ one$/);

  await typeAtEnd(page, ' two');
  await showView(page, 'Code');
  await textOf(page.locator('.stage')).toMatch(/Snippet\(\).*ldc\.i4\.7/);
  await showView(page, 'Editor');
  await typeAtEnd(page, ' three');
  await page.goBack();
  await page.getByRole('region', { name: 'Code' }).waitFor();
  await page.goForward();
  await typed(page).toMatch(/one two three$/);

  await expect.poll(() => textIn(placeOf(new URL(page.url()).hash).il ?? '')).toMatch(/three$/);
  await page.evaluate('history.go(-2)');
  await typed(page).toMatch(/one two$/);
  await typeAtEnd(page, ' four');
  await page.goBack();
  await page.getByRole('link', { name: 'Write IL' }).click();
  await typed(page).toMatch(/one two four$/);
  await page.getByRole('button', { name: 'Drafts' }).click();
  await page.locator('.draft a').nth(1).click();
  await typed(page).toMatch(/one two three$/);
});

test('a link of version 1 opens, and one that is cut off or later says so', async () => {
  const page = await explore([], `#v=1&view=editor&step=4&il=${VERSION_1.il}`);
  await typed(page).toBe('ldstr "é → 😀" pop ldc.i4.s 40 ldc.i4.2 add');
  await textOf(page.locator('.memory')).toMatch(/Evaluation stack int32 42/);
  for (const [hash, message] of [
    [`v=1&view=editor&il=${VERSION_1.il.slice(0, 40)}`, /cut off/],
    [`v=1&view=editor&il=2${VERSION_1.il.slice(1)}`, /later release\. Update/],
    [`v=1&il=${VERSION_1.il.slice(0, 40)}`, /no assembly to show.*cut off/],
    [`v=2&view=editor&il=${VERSION_1.il}`, /later release Update/],
    [`v=1&view=code&il=${linkOf('nop\nadx')}`, /error on line 2/],
  ] as const) {
    await page.goto(new URL(`#${hash}`, page.url()).href);
    await textOf(page.locator('.empty')).toMatch(message);
  }
});

test('each lesson in CIL can be edited, and a change is shared and downloaded', async () => {
  const page = await explore([], '', { permissions: ['clipboard-read', 'clipboard-write'] });
  for (const { id } of LESSONS.filter((lesson) => assemblyOfLesson(lesson.id)).reverse()) {
    await page.goto(new URL(`#v=1&lesson=${id}`, page.url()).href);
    await page.getByRole('link', { name: 'Edit this lesson' }).click();
    await textOf(page.locator('.desk-run')).toMatch(id === 'manifest' ? /nothing to run/ : /Evaluation stack/);
    await textOf(page.locator('.problems')).toBe('');
  }
  await page.locator('.il-number', { hasText: '40' }).dblclick();
  await page.keyboard.type('50');
  await page.getByRole('button', { name: 'To the end' }).click();
  await textOf(page.locator('.console pre')).toMatch(/^106 /);

  await page.getByRole('button', { name: 'Download' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Stack.dll' }).click(),
  ]);
  expect(bytelens(['run', await download.path()]).stdout).toBe('106\n');

  await page.getByRole('button', { name: 'Copy link' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const link: string = await page.evaluate('navigator.clipboard.readText()');
  await page.evaluate('localStorage.clear()');
  await page.goto('about:blank');
  await page.goto(link);
  await textOf(page.locator('.console pre')).toMatch(/^106 /);
});

test('markup in a link is only text, and an endless loop ends at the budget while typing goes on', async () => {
  const page = await editing(`.locals init (string '${MARKUP}')\nldstr "${MARKUP}\u202e"\nstloc.0\nagain: br again\n`);
  await textOf(page.locator('.desk-run')).toMatch(/Stopped after 2,000,000 instructions/);
  await textOf(page.locator('.memory')).toContain(MARKUP);
  await typeAtEnd(page, `br '${MARKUP}'`);
  await textOf(page.locator('.problems')).toContain(MARKUP);
  await page.getByRole('button', { name: 'Drafts' }).click();
  await textOf(page.locator('.draft')).toContain(MARKUP);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  expect(await page.locator('.cm-content, .desk-run, .menu').allInnerTexts()).not.toContainEqual(
    expect.stringContaining('\u202e'),
  );
});

test('an .il file opens in the editor, in UTF-16 and with the line ends of Windows too', async () => {
  const page = await explore();
  const text = readFileSync('examples/lessons/Stack.il', 'utf8').replaceAll('\n', '\r\n');
  const buffer = Buffer.from(`\ufeff${text}`, 'utf16le');
  await page.getByLabel('Choose files…').setInputFiles({ name: 'Stack.il', mimeType: 'text/plain', buffer });
  await textOf(page.locator('.il-current')).toBe('ldc.i4.3');
  await page.getByRole('textbox', { name: 'IL text' }).focus();
  await page.keyboard.insertText('x'.repeat(250_000));
  await textOf(page.getByRole('alert')).toMatch(/holds up to 250,000 characters/);
  await settled(page);
  await typed(page).toMatch(/^\/\/ Constants/);
});
