import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { assemble } from '../../src/dotnet/index.ts';
import { BYTELENS, bytelens, cartClass, shopDll, shopJar } from '../cli/cli.ts';
import { temporaryFolder, writeUnder } from '../files.ts';
import { CAN_LINK } from '../links.ts';
import { type Agent, connect } from './client.ts';

const home = temporaryFolder();
const root = join(home, 'root');
const shopPdb = readFileSync('examples/dotnet/Shop.pdb');
let agent: Agent;

function write(path: string, content: Uint8Array | string): string {
  writeUnder(root, path, content);
  return path;
}

function link(path: string, target: string): string {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
  return path;
}

const HEADER = '.assembly extern System.Runtime {} .assembly extern System.Console {}';
const PRINT = 'call void [System.Console]System.Console::WriteLine(string)';
const program = (body: string) => `${HEADER} .assembly P {} .method static void Main() { .entrypoint ${body} ret }`;
const library = (name: string, text: string) => assemble(`${HEADER} .assembly ${name} {} ${text}`).module.bytes;

beforeAll(async () => {
  cpSync('examples', join(root, 'examples'), { recursive: true });
  agent = await connect(root);
});

afterAll(async () => {
  await agent.client.close();
  rmSync(home, { recursive: true });
});

describe('tools', () => {
  const examples = Array.from(
    readFileSync('docs/mcp.md', 'utf8').matchAll(/^\| `(\w+)` \|.*`(\{.*\})` \|/gm),
    ([, name, json]) => [name, JSON.parse(json)],
  );

  test('the manual lists them all, and each is marked as read-only', async () => {
    const { tools } = await agent.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(examples.map(([name]) => name));
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  });

  test.each(examples)("the manual's example of %s gives what the command prints", async (name, given) => {
    const { pattern, inputs, file, old, new: next, args = [], steps, ...flags } = given;
    const words = Object.entries({ ...flags, steps: steps?.join('-') }).flatMap(([flag, value]) =>
      value === undefined
        ? []
        : [`--${flag.replace(/[A-Z]/, '-$&').toLowerCase()}`, ...(value === true ? [] : [`${value}`])],
    );
    const places = [pattern, inputs, file, old, next].flat().filter(Boolean);
    const { stdout } = bytelens([name, ...places, ...words, ...args], { cwd: root });
    const heading =
      { run: 'Exit status 0.\n--- stdout\n', trace: 'Nothing failed up to step 5.\n--- stdout\n' }[name as string] ??
      '';
    expect(await agent.call(name, given)).toMatchObject({ isError: false, text: heading + stdout });
  });

  test('one value is taken for a list, a number for text, and an empty value for none', async () => {
    const given = {
      file: 'examples/engine/Lessons.dll',
      method: 'Gcd',
      args: [12, 18],
      ref: [],
      seed: null,
      cursor: '',
    };
    expect((await agent.call('run', given)).text).toMatch(/\n6\n$/);
    expect((await agent.call('list', { inputs: 'examples/dotnet', type: 'Cart' })).text).toContain('class Shop.Cart');
  });

  test.each([
    ['list', { inputs: ['examples/dotnet'], types: ['Cart'] }, 'This tool takes inputs, type, method'],
    ['list', { inputs: ['examples/dotnet'], type: ['Crat'] }, 'Shop.Cart'],
    ['list', { inputs: ['examples/dotnet', 'nowhere'] }, 'nowhere: no such file or folder. Paths count from'],
    ['find', { inputs: ['examples/dotnet'], pattern: '(', regex: true }, 'egular expression'],
    ['deps', { inputs: ['examples/dotnet'], missing: true, why: 'x' }, 'missing and why do not go together'],
    ['resources', { inputs: ['examples/jvm/shop.jar'], extract: 'out' }, 'Unknown parameter'],
    ['info', { inputs: ['-'] }, 'a stream cannot be read'],
    ['run', { file: '-' }, 'a stream cannot be read'],
    ['run', { file: 'examples/lessons/Stack.il', timeout: 121 }, '120'],
    ['info', { inputs: ['x'.repeat(30_000)] }, 'no such file'],
  ])('%s with wrong arguments is a short tool error that says what to do (%#)', async (name, given, message) => {
    const { isError, all } = await agent.call(name, given);
    expect([isError, all]).toEqual([true, expect.stringContaining(message)]);
    expect(all.length).toBeLessThanOrEqual(4000);
  });

  test('refs takes callers and a depth of all, as the command does', async () => {
    const given = { inputs: 'examples/jvm/shop.jar', method: 'Cart::total', callers: true, depth: 'all' };
    const { stdout } = bytelens(['refs', given.inputs, '--method', given.method, '--callers', '--depth', 'all']);
    expect((await agent.call('refs', given)).text).toBe(stdout);
  });

  test('diff gives its verdict first', async () => {
    const old = write('versions/1/L.dll', library('L', '.class public Gone {}'));
    const { text } = await agent.call('diff', { old, new: write('versions/2/L.dll', library('L', '')) });
    expect(text).toMatch(/^1 change: 1 breaking.*Version step: major.*Gone/s);
  });

  test('a damaged file is reported beside the others, and alone it fails the call', async () => {
    write('mixed/Bad.class', cartClass.subarray(0, 200));
    write('mixed/Cart.class', cartClass);
    for (const [name, given] of [
      ['list'],
      ['find', { pattern: 'Cart' }],
      ['find', { pattern: 'shop.Cart' }],
    ] as const) {
      const { isError, text, all } = await agent.call(name, { inputs: ['mixed'], ...given });
      expect([isError, text]).toEqual([false, expect.stringContaining('shop.Cart')]);
      expect(all).toMatch(/error: mixed.Bad\.class: offset 0x/);
    }
    expect((await agent.call('find', { pattern: 'Cart', inputs: ['mixed/Bad.class'] })).isError).toBe(true);
    expect((await agent.call('explain', { file: 'mixed/Bad.class' })).isError).toBe(false);
  });
});

describe('pages', () => {
  const huge = library(
    'Huge',
    `.method static void M() { ${'nop '.repeat(3000)} ldstr "${'é€'.repeat(30_000)}" pop ret }`,
  );

  test.each([
    ['disasm', 'inputs', []],
    ['tables', 'file', ['#US']],
  ])('those of %s are bounded and make the whole text, for one huge method or row', async (name, key, words) => {
    const path = write('huge/Huge.dll', huge);
    const pages = await agent.pages(name, { [key]: path, table: words[0] });
    expect(pages.length).toBeGreaterThan(8);
    expect(Math.max(...pages.map(({ text }) => Buffer.byteLength(text)))).toBeLessThanOrEqual(16_000);
    expect(pages.map(({ text }) => text).join('')).toBe(bytelens([name, path, ...words], { cwd: root }).stdout);
    expect((await agent.call(name, { [key]: path, table: words[0], cursor: pages[0].cursor })).text).toBe(
      pages[1].text,
    );
  });

  test('errors that do not fit come on later pages', async () => {
    for (let i = 0; i < 120; i++) write(`ruins/C${i}.class`, cartClass.subarray(0, 200));
    const pages = await agent.pages('stats', { inputs: ['ruins'] });
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.flatMap(({ all }) => all.match(/^error: /gm))).toHaveLength(120);
  });

  test('a cursor outlives its open inputs and unrelated files, but not a change', async () => {
    const given = { inputs: [write('paged/Huge.dll', huge)], stack: true };
    const [first, second] = await agent.pages('disasm', given);
    const next = { ...given, cursor: first.cursor };
    write('paged/notes.txt', 'unrelated');
    for (let release = 9; release < 19; release++)
      await agent.call('info', { inputs: ['examples/jvm/shop.jar'], release });
    expect((await agent.call('disasm', next)).text).toBe(second.text);
    expect((await agent.call('disasm', { ...next, stack: false })).all).toContain('belongs to another call');
    expect((await agent.call('disasm', { ...given, cursor: '2' })).all).toContain('no cursor');
    write('paged/Huge.dll', shopDll);
    expect(await agent.call('disasm', next)).toMatchObject({ isError: true, all: expect.stringContaining('stale') });
    await agent.call('disasm', given);
    expect((await agent.call('disasm', next)).all).toContain('stale');
  });
});

describe('changes on disk', () => {
  test('a file rewritten with the same size and time is read again', async () => {
    const given = { pattern: 'Name', inputs: ['same/L.dll'] };
    const sizes = new Set<number>();
    for (const name of ['NameA', 'NameB', 'NameC']) {
      const path = join(root, write('same/L.dll', library('L', `.class ${name} {}`)));
      utimesSync(path, 1e9, 1e9);
      sizes.add(statSync(path).size);
      expect((await agent.call('find', given)).text).toContain(name);
    }
    expect(sizes.size).toBe(1);
  });

  test('files that come to a folder or leave it are seen', async () => {
    const types = async () => (await agent.call('find', { pattern: 'Cart', kind: 'type', inputs: ['grows'] })).text;
    write('grows/a/shop.jar', shopJar);
    expect(await types()).not.toContain('Shop.Cart');
    write('grows/a/b/Shop.dll', shopDll);
    expect(await types()).toContain('Shop.Cart');
    rmSync(join(root, 'grows/a/shop.jar'));
    expect(await types()).not.toContain('shop.Cart');
  });

  test('a PDB or a reference that appears beside an input is used', async () => {
    const listing = { inputs: [write('beside/Shop.dll', shopDll)], method: ['Cart::Total'] };
    expect((await agent.call('disasm', listing)).text).not.toContain('Cart.cs');
    write('beside/Shop.pdb', shopPdb);
    expect((await agent.call('disasm', listing)).text).toContain('Cart.cs');
    const needs = {
      inputs: [write('beside/App.dll', library('App', '.assembly extern Lib {} .class A extends [Lib]B {}'))],
    };
    expect((await agent.call('deps', needs)).text).toMatch(/Lib +not found/);
    write('beside/Lib.dll', library('Lib', '.class public B {}'));
    expect((await agent.call('deps', needs)).text).toMatch(/Lib +beside.Lib\.dll/);
  });
});

describe('the root', () => {
  const sibling = `${root}-other`;

  beforeAll(() => {
    write('../root-other/Lib.dll', library('Lib', '.class public B {} .class public Hidden {}'));
    write('../root-other/shop.jar', shopJar);
    write('../root-other/Shop.pdb', shopPdb);
    write('../root-other/part.il', `ldstr "Hidden" ${PRINT}`);
    if (!CAN_LINK) return;
    link('links/out', sibling);
    link('links/Lib.dll', join(sibling, 'Lib.dll'));
    link('links/in.jar', '../examples/jvm/shop.jar');
  });

  test.each([
    '..',
    '../root-other/Lib.dll',
    '../root-other/absent.dll',
    'examples/../../root-other',
    join(sibling, 'Lib.dll'),
    '../root-other/shop.jar!/shop/Cart.class',
    ...(CAN_LINK ? ['links/Lib.dll', 'links/out', 'links/out/absent.dll', 'links/out/shop.jar!/shop/Cart.class'] : []),
  ])('a path that leads out is refused (%#)', async (path) => {
    const inside = 'examples/jvm/shop.jar';
    for (const [name, given] of [
      ['list', { inputs: [path] }],
      ['verify', { inputs: [inside], ref: [path] }],
      ['diff', { old: inside, new: inside, oldRef: [path] }],
      ['explain', { file: path }],
    ] as const) {
      expect(await agent.call(name, given)).toMatchObject({
        isError: true,
        text: expect.stringMatching(/^error: .*outside the root/),
      });
    }
  });

  test('absolute paths, links and .. that stay inside are followed', async () => {
    const jar = CAN_LINK ? 'links/in.jar' : 'examples/jvm/shop.jar';
    for (const path of [join(root, 'examples/jvm/shop.jar'), `${jar}!/shop/Cart.class`, `../root/${jar}`])
      expect((await agent.call('list', { inputs: [path] })).text).toContain('class shop.Cart');
  });

  test.runIf(CAN_LINK)('links met in a folder are reported and not followed', async () => {
    const { isError, text, all } = await agent.call('list', { inputs: ['links'] });
    expect([isError, text.includes('shop.Cart'), all.includes('Hidden')]).toEqual([false, true, false]);
    expect(all.match(/a link leads outside the root/g)).toHaveLength(2);
  });

  test.runIf(CAN_LINK)(
    'a reference or a PDB beside an input is not read through a link, even one made later',
    async () => {
      const app = write('near/App.dll', library('App', '.assembly extern Lib {} .class A extends [Lib]B {}'));
      link('near/Lib.dll', join(sibling, 'Lib.dll'));
      expect((await agent.call('deps', { inputs: [app] })).all).toMatch(/Lib +not found.*a link leads outside/s);
      const listing = { inputs: [write('near/Shop.dll', shopDll)], method: ['Cart::Total'] };
      write('near/Shop.pdb', shopPdb);
      expect((await agent.call('disasm', listing)).text).toContain('Cart.cs');
      rmSync(join(root, 'near/Shop.pdb'));
      link('near/Shop.pdb', join(sibling, 'Shop.pdb'));
      expect((await agent.call('disasm', listing)).text).not.toContain('Cart.cs');
    },
  );

  test.runIf(CAN_LINK)('a folder that is moved out and linked back is no longer read', async () => {
    const given = { inputs: [write('moved/Shop.dll', shopDll)] };
    expect((await agent.call('list', given)).isError).toBe(false);
    renameSync(join(root, 'moved'), join(sibling, 'moved'));
    link('moved', join(sibling, 'moved'));
    expect((await agent.call('list', given)).text).toContain('a link leads outside the root');
  });

  test.runIf(CAN_LINK)('a file that a manifest names is not read through a link', async () => {
    const source = '.file nometadata part.txt .mresource public part { .file part.txt at 0 }';
    const inputs = [write('named/L.dll', library('L', source))];
    link('named/part.txt', join(sibling, 'part.il'));
    expect(bytelens(['resources', ...inputs], { cwd: root }).stdout).not.toContain('not found');
    expect((await agent.call('resources', { inputs })).text).toContain('not found');
  });

  test('a program is not loaded from outside, and neither is what it includes', async () => {
    const file = write('include.il', program('\n#include "../root-other/part.il"\n'));
    expect(bytelens(['run', join(root, file)]).stdout).toBe('Hidden\n');
    for (const given of [
      { file },
      { file: CAN_LINK ? 'links/Lib.dll' : '../root-other/Lib.dll' },
      { file: 'examples/lessons/Stack.dll', ref: [sibling] },
    ]) {
      const { isError, all } = await agent.call('run', given);
      expect([isError, all]).toEqual([true, expect.stringContaining('outside the root')]);
    }
  });
});

describe('programs', () => {
  const forever = program('again: br again');

  test.each([
    ['steps', forever, { maxSteps: 1000 }, 'budget of 1,000 steps'],
    ['time', forever, { timeout: 0.05 }, 'budget of 0.05 seconds'],
    ['memory', program('ldc.i4 400000000 newarr [System.Runtime]System.Byte pop'), {}, 'budget of 256 MB'],
    [
      'output',
      program(`again: ldstr "€€€€" ${PRINT} br again`),
      { maxOutput: 1 },
      /budget of 1 KB of output[^\ufffd]*$/,
    ],
    ['stack', program('call void Main()'), {}, /status 134.*Stack overflow/s],
  ])('one that uses too much %s is stopped', async (name, source, budgets, message) => {
    expect((await agent.call('run', { file: write(`${name}.il`, source), ...budgets })).all).toMatch(message);
  });

  test("input comes from the call, and output that looks like a message stays the program's", async () => {
    const echo = `call string [System.Console]System.Console::ReadLine() ${PRINT}`;
    const stdin = '{"jsonrpc":"2.0","id":1,"result":{}}\n';
    const { text } = await agent.call('run', { file: write('echo.il', program(`${echo} ${echo}`)), stdin });
    expect(text).toBe(`Exit status 0.\n--- stdout\n${stdin}\n`);
  });

  test("a trace's pages have each step once", async () => {
    const pages = await agent.pages('trace', { file: write('forever.il', forever), steps: [0, 999] });
    const steps = pages.flatMap(({ text }) => text.match(/^ *\d+(?= +IL_)/gm)).map(Number);
    expect(pages.length).toBeGreaterThan(1);
    expect(steps).toEqual([...Array(1000).keys()]);
  });

  test('run checks a program without running it', async () => {
    const { text } = await agent.call('run', { file: write('forever.il', forever), check: true });
    expect(text).toContain('Nothing is missing');
  });
});

describe('the protocol', () => {
  test('an endless call leaves pings answered, and ends when it is cancelled', async () => {
    write('slow/L.dll', library('L', `.class ${'a'.repeat(60)}b {}`));
    const stop = new AbortController();
    const endless = [
      agent.call('find', { inputs: ['slow'], pattern: '^(a+)+$', regex: true }, stop.signal),
      agent.call(
        'run',
        { file: write('spin.il', program('again: br again')), timeout: 120, maxSteps: 1e11 },
        stop.signal,
      ),
    ];
    await new Promise((resolve) => setTimeout(resolve, 100));
    await agent.client.ping();
    stop.abort();
    expect((await Promise.allSettled(endless)).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect((await agent.call('run', { file: 'examples/lessons/Stack.dll' })).text).toContain('86');
    expect((await agent.call('list', { inputs: ['slow'] })).text).toContain('aab');
  });

  test('a client of revision 2026-07-28 is served', async () => {
    const { client, call } = await connect(root, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    expect((await call('list', { inputs: ['examples/dotnet'] })).text).toContain('Shop.Cart');
    await client.close();
  });

  test('lines of revision 2024-11-05 are answered, up to the last, and their end ends even a running program', async () => {
    const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
    const calling = (id: number, name: string, given: object) =>
      line({ id, method: 'tools/call', params: { name, arguments: given } });
    const params = { protocolVersion: '2024-11-05', capabilities: {}, clientInfo: { name: 'lines', version: '1' } };
    const server = spawn(process.execPath, [BYTELENS, 'mcp'], { cwd: root });
    const exit = once(server, 'exit');
    const shop = { inputs: ['examples/dotnet'] };
    const endless = { file: write('spin.il', program('again: br again')), timeout: 120, maxSteps: 1e11 };
    server.stdin.write(line({ id: 1, method: 'initialize', params }) + line({ method: 'notifications/initialized' }));
    server.stdin.write(`{"broken\n${calling(2, 'info', shop)}`);
    const results = [];
    for await (const text of createInterface(server.stdout))
      if (results.push(JSON.parse(text).result) === 2)
        server.stdin.end(calling(3, 'run', endless) + calling(4, 'info', shop));
    const answer = { content: [{ text: expect.stringContaining('Shop, Version=') }] };
    expect(results).toMatchObject([{ protocolVersion: '2024-11-05' }, answer, answer]);
    expect(await exit).toEqual([0, null]);
  });

  test('a root that is no folder is wrong usage', () => {
    expect(bytelens(['mcp', 'README.md'])).toMatchObject({ status: 2, stderr: 'README.md: no such folder\n' });
  });
});
