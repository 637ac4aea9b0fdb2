import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { assemble } from '../../src/dotnet/index.ts';
import { launchChromium } from './browser.ts';
import { startExplorer } from './server.ts';

export const VIEW_TITLES = ['Overview', 'Code', 'Bytes', 'Tables', 'Stepper', 'Allocations', 'Used by', 'Dependencies'];

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** Opens a page. The test fails if it logs anything, opens a dialog, or asks another origin for anything. */
export async function visit(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1366, height: 900 }, ...options });
  const page = await context.newPage();
  const complaints: string[] = [];
  context.on('console', (message) => complaints.push(`console: ${message.text()}`));
  context.on('weberror', (error) => complaints.push(`error: ${error.error().stack}`));
  context.on('dialog', (dialog) => dialog.dismiss().then(() => complaints.push(`dialog: ${dialog.message()}`)));
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) complaints.push(`request: ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Runs `bytelens explore` with these words, and opens the address that it prints. */
/** What is installed on the machine must not change what a test sees, unless it asks for a search. */
export async function explore(words: string[] = [], hash = '', options?: BrowserContextOptions): Promise<Page> {
  const { address, stop } = await startExplorer(...words, ...(words.includes('--beside') ? [] : ['--no-search']));
  onTestFinished(() => void stop());
  return visit(address + hash, options);
}

/** Its text with white space collapsed, once that passes the matcher. */
export function textOf(locator: Locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ').trim());
}

/** Until the workers have had nothing to do for a few frames. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(`(async () => {
    for (let quiet = 0; quiet < 6; quiet = document.querySelector('.activity, .loading') ? 0 : quiet + 1)
      await new Promise(requestAnimationFrame);
  })()`);
}

export async function showView(page: Page, title: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: title }).click();
  await page.getByRole('region', { name: title, exact: true }).waitFor();
  await settled(page);
}

export function row(page: Page, list: string, text: string | RegExp): Locator {
  return page.locator(`.list[aria-label="${list}"] .row`).filter({ hasText: text }).first();
}

export const TREE = 'Files, types and members';

export async function pickInTree(page: Page, ...labels: (string | RegExp)[]): Promise<void> {
  for (const label of labels) {
    await row(page, TREE, label).click();
    await settled(page);
  }
}

export function assembled(text: string): Uint8Array {
  const { module, diagnostics } = assemble(
    `.assembly extern System.Runtime {} .assembly extern System.Console {} ${text}`,
  );
  if (module === undefined) throw new Error(diagnostics[0].message);
  return module.bytes;
}
