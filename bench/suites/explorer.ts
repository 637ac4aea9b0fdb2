import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { assemble, formatDiagnostic } from '../../src/dotnet/index.ts';
import { launchChromium } from '../../test/explorer/browser.ts';
import { startExplorer } from '../../test/explorer/server.ts';
import { CORELIB } from '../../test/peers/tools.ts';
import { javaBaseJar } from '../inputs.ts';
import { bytelens, median, raceFor, WORK } from '../measure.ts';
import { duration, type Result, within } from '../result.ts';

const ROUNDS = 5;
const LISTING_MS = 2000;
const LONGEST_TASK_MS = 100;
const LARGEST_FIRST_SCREEN = 300_000;
const TREE_ROW = '.tree [aria-level="2"]';
/** Tells the page's main thread from those of the browser's own pages. */
const MARK = 'explorer';
const VIEWS = ['overview', 'code', 'bytes', 'tables', 'allocations', 'uses', 'dependencies', 'dependencies&by=package'];

/** It fills the stepper's drawing with frames, objects and arrows, and the console with lines, until it is stopped. */
const ENDLESS_PROGRAM = `
  .assembly extern System.Runtime {} .assembly extern System.Console {} .assembly Endless {}
  .method static void Main() { .entrypoint  ldnull  ldc.i4.8  call void Grow(object, int32)  ret }
  .method static void Grow(object chain, int32 depth) {
    ldarg.1  brfalse.s again
    ldarg.0  ldarg.1  ldc.i4.1  sub  call void Grow(object, int32)  ret
  again:
    ldc.i4.s 12  newarr object
    ${Array.from({ length: 12 }, (_, i) => `dup  ldc.i4.s ${i}  ldarg.0  stelem.ref`).join('\n')}
    starg.s chain
    ldstr "once more"  call void [System.Console]System.Console::WriteLine(string)
    br again
  }`;

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** In microseconds, by the clock and of the thread's own. */
  readonly dur?: number;
  readonly tdur?: number;
}

/** Each page has a profile of its own, and so no cache. */
async function withPage<Value>(browser: Browser, use: (page: Page) => Promise<Value>): Promise<Value> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  return use(page).finally(() => page.close());
}

/** By the page's own clock, from the start of navigation until the tree has the file's namespaces or packages. */
async function timeToTree(page: Page, address: string): Promise<number> {
  await page.addInitScript(`new MutationObserver(() => {
    if (document.querySelector('${TREE_ROW}')) globalThis.treeAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true })`);
  await page.goto(address);
  await page.locator(TREE_ROW).first().waitFor();
  return page.evaluate('treeAt');
}

async function idle(page: Page): Promise<void> {
  await page.waitForTimeout(100);
  await page.locator('.activity, .loading').first().waitFor({ state: 'detached', timeout: 0 });
}

/** Opens every view of a large type, drags each list from end to end, and searches. */
async function tour(page: Page, address: string, selection: string): Promise<void> {
  for (const view of VIEWS) {
    await page.goto(`${address}#v=1&files=served&${selection}&view=${view}`);
    for (const share of [0.5, 1]) {
      await idle(page);
      await page.evaluate(
        `for (const list of document.querySelectorAll('.list')) list.scrollTop = list.scrollHeight * ${share}`,
      );
    }
  }
  await page.keyboard.press('/');
  await idle(page);
  await page.keyboard.type('get');
  await idle(page);
}

function endlessAssembly(): string {
  const { module, diagnostics } = assemble(ENDLESS_PROGRAM);
  if (module === undefined) throw new Error(formatDiagnostic(diagnostics[0]));
  const path = join(WORK, 'Endless.dll');
  writeFileSync(path, module.bytes);
  return path;
}

/** Records an endless run, and moves through it in every way. */
async function stepperTour(page: Page, address: string): Promise<void> {
  await page.goto(`${address}#v=1&files=served&view=stepper&step=5000`);
  await page.locator('.arrow').first().waitFor({ state: 'attached', timeout: 0 });
  for (const key of ['ArrowRight', 'ArrowLeft', 'o', 'a', 'End', 'Home']) {
    await page.keyboard.press(key);
    await idle(page);
  }
  await page.getByRole('slider').fill('100000');
  await idle(page);
}

async function longestTask(browser: Browser, work: string, use: (page: Page) => Promise<void>): Promise<Result> {
  const trace = await withPage(browser, async (page) => {
    await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
    await use(page);
    await page.evaluate(`performance.mark('${MARK}')`);
    return browser.stopTracing();
  });
  const events: TraceEvent[] = JSON.parse(`${trace}`).traceEvents;
  const main = events.find(({ name }) => name === MARK);
  const tasks = events.filter(({ pid, tid, dur }) => dur !== undefined && pid === main?.pid && tid === main.tid);
  if (tasks.length === 0) throw new Error("the trace has no task of the page's main thread");
  const [clock, own] = (['dur', 'tdur'] as const).map(
    (time) => tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000,
  );
  const ours = `${duration(clock)} (${duration(own)} of CPU)`;
  return { work, ours, peer: '', ratio: '', target: `at most ${LONGEST_TASK_MS} ms`, holds: clock <= LONGEST_TASK_MS };
}

async function firstScreen(page: Page, address: string): Promise<Result> {
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => bodies.push(response.body()));
  await page.goto(address, { waitUntil: 'networkidle' });
  const size = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  const [ours, most] = [size, LARGEST_FIRST_SCREEN].map((bytes) => `${(bytes / 1000).toFixed(0)} KB`);
  return {
    work: 'The first screen, gzipped',
    ours,
    peer: '',
    ratio: '',
    target: `under ${most}`,
    holds: size < LARGEST_FIRST_SCREEN,
  };
}

export default async function* explorer(): AsyncGenerator<Result> {
  const inputs = [
    ['CoreLib', CORELIB, 'file=System.Private.CoreLib.dll&type=System.String'],
    ['`java.base`', javaBaseJar(), 'file=java.base.jar!/java/lang/String.class'],
  ];
  const browser = await launchChromium();
  try {
    for (const [name, path, selection] of inputs) {
      const [listing] = raceFor(LISTING_MS, [bytelens('list', path)]);
      const { address, stop } = await startExplorer(path);
      try {
        if (path === CORELIB) yield await withPage(browser, (page) => firstScreen(page, `${address}#v=1`));
        const times: number[] = [];
        while (times.length < ROUNDS) times.push(await withPage(browser, (page) => timeToTree(page, address)));
        yield within(`The tree of ${name}`, median(times), '`bytelens list`', listing, 2);
        yield await longestTask(browser, `The longest main-thread task in a tour of ${name}`, (page) =>
          tour(page, address, selection),
        );
      } finally {
        stop();
      }
    }
    const { address, stop } = await startExplorer(endlessAssembly());
    const work = 'The longest main-thread task in stepping an endless loop';
    yield await longestTask(browser, work, (page) => stepperTour(page, address)).finally(stop);
  } finally {
    await browser.close();
  }
}
