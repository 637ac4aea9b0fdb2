/** Cuts and mutates our own fixtures and runs every command. `BYTELENS_DAMAGE_RUNS` and `BYTELENS_SEED` make a long campaign of it. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asm, FormatError, InputError, openBytes, verify, WriteError } from '../src/index.ts';
import { Page } from '../src/reports/page.ts';
import { loadReport } from '../src/reports/report.ts';
import { buildBundle } from './archive/bundle-builder.ts';
import { buildJimage } from './archive/jimage-builder.ts';
import { buildZip, LAUNCH_SCRIPT } from './archive/zip-builder.ts';
import { cartClass, shopDll, shopJar } from './cli/cli.ts';
import { readFixture } from './files.ts';

const numRuns = Number(process.env.BYTELENS_DAMAGE_RUNS ?? 25);
const seed = Number(process.env.BYTELENS_SEED ?? 1);
/** Far more than any of these small files can honestly give. */
const MOST_OUTPUT = 32 << 20;

const FILES = {
  'Shop.dll': shopDll,
  'Shop.pdb': readFileSync('examples/dotnet/Shop.pdb'),
  'Envelope.dll': readFixture('dotnet/envelope/Envelope.dll'),
  'Embedded.dll': readFixture('dotnet/source-lines/Embedded.dll'),
  'Manifest.dll': readFixture('dotnet/manifest/Shop.dll'),
  'Facade.dll': readFixture('dotnet/manifest/Facade.dll'),
  'Names.dll': readFixture('selectors/Names.dll'),
  'Cart.class': cartClass,
  'Shapes.class': readFixture('jvm/language/classes/sample/Shapes.class'),
  'Targets.class': readFixture('jvm/language/classes/sample/Targets.class'),
  'module-info.class': readFixture('jvm/modular/classes/sample.app/module-info.class'),
  'shop.jar': shopJar,
  'fat.jar': buildZip([{ name: 'lib/shop.jar', content: shopJar, stored: true }], { zip64: true }),
  modules: buildJimage({ 'shop/shop/Cart.class': cartClass }),
  bundle: buildBundle({ 'Shop.dll': shopDll }),
};
const BESIDE = { 'Stock.netmodule': readFixture('dotnet/manifest/Stock.netmodule') };

const RUNS = [
  { command: 'info' },
  { command: 'list' },
  { command: 'list', methods: ['Get*(string)', 'Cart::total'] },
  { command: 'disasm' },
  { command: 'disasm', verbose: true, types: ['*'] },
  { command: 'disasm', json: true },
  { command: 'disasm', stack: true },
  { command: 'verify', unverifiable: true },
  { command: 'verify', methods: ['*'] },
  { command: 'stats' },
  { command: 'explain' },
  { command: 'explain', at: 700 },
  { command: 'resources' },
  { command: 'edit', output: '-', stripDebug: true, publicize: true },
  { command: 'edit', output: '-', rename: ['shop.Cart=a.B', 'sample=b'] },
  { command: 'allocs' },
  { command: 'allocs', from: ['*'], check: true },
  { command: 'find', pattern: '*' },
  { command: 'refs', types: ['*'] },
  { command: 'refs', methods: ['*'], field: ['*'], depth: 2 },
  { command: 'refs', methods: ['*'], callees: true },
  { command: 'deps', by: 'type', why: '*' },
  { command: 'deps', missing: true },
  { command: 'diff', internals: true, verbose: true },
  { command: 'tables' },
  ...[0x0a000001, 0x01000002, 0x27000001, 1].map((token) => ({ command: 'tables', token })),
  ...['TypeDef', 'MethodDef', 'CustomAttribute', '#US', '#Blob', 'pool', 'attributes'].map((table) => ({
    command: 'tables',
    table,
  })),
];
const reports = Object.fromEntries(
  await Promise.all(RUNS.map(async ({ command }) => [command, await loadReport(command)])),
);

/** The faults of one command on one file. Anything but a fault is thrown. */
function faultsOf(options, name, files) {
  const faults = [];
  const page = new Page(false);
  const report = reports[options.command];
  try {
    // `diff` compares it with the sound file.
    const sound = `sound/${name}`;
    const workspace = openBytes(
      { ...files, ...(options.command === 'diff' && { [sound]: FILES[name] }) },
      { inputs: [name] },
    );
    const steps = report.print(
      page,
      workspace,
      options.command === 'diff' ? { ...options, inputs: [sound, name] } : options,
      {
        onFault: (fault) => faults.push(fault),
      },
    );
    let step = steps.next();
    for (; !step.done; step = steps.next())
      if (page.sink.length > MOST_OUTPUT) throw new Error('the output does not end');
    report.finish?.(page, [step.value], options);
  } catch (error) {
    if (!(error instanceof FormatError || error instanceof InputError || error instanceof WriteError)) throw error;
    faults.push(error);
  }
  for (const fault of faults)
    if (fault instanceof FormatError) expect(fault.message).toMatch(/^\S.*: offset 0x[\da-f]+[,:] /);
  return faults;
}

/** What these commands cannot decode, `verify` must not call sound. */
const DECODING = /list|disasm|stats/;

function passesVerify(name, files) {
  let isOpened = true;
  const results = [
    ...verify(
      openBytes(files, { inputs: [name] }),
      {},
      {
        onFault: () => {
          isOpened = false;
        },
      },
    ),
  ];
  return isOpened && results.every(({ errors }) => errors.length === 0);
}

describe.each(Object.entries(FILES))('%s', (name, bytes) => {
  test('is sound to begin with', () => {
    const runs = RUNS.filter(({ command }) => name !== 'Shop.pdb' || /info|tables|explain/.test(command));
    for (const options of runs)
      expect(
        faultsOf(options, name, { ...BESIDE, [name]: bytes }).filter((fault) => fault instanceof FormatError),
      ).toEqual([]);
  });

  test('gives a located error from every command, wherever it is cut', () => {
    const property = fc.property(fc.nat(bytes.length - 1), (length) => {
      for (const options of RUNS)
        expect(faultsOf(options, name, { [name]: bytes.subarray(0, length) })[0], options.command).toBeInstanceOf(
          FormatError,
        );
    });
    fc.assert(property, { seed, numRuns, unbiased: true });
  });

  test('gives only results and located errors, however it is changed', () => {
    const value = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff));
    const change = fc.record({ at: fc.nat(bytes.length - 1), value, length: fc.constantFrom(1, 1, 1, 2, 4) });
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 6 }), (changes) => {
      const changed = Uint8Array.from(bytes);
      for (const { at, value, length } of changes) changed.fill(value, at, at + length);
      // A damaged PDB is also met through its assembly.
      const files = { ...BESIDE, 'Shop.dll': shopDll, [name]: changed };
      const faults = RUNS.flatMap((options) =>
        faultsOf(options, name, files).filter(() => DECODING.test(options.command)),
      );
      const damage = faults.find((fault) => fault instanceof FormatError);
      if (damage && name !== 'Shop.pdb') expect(passesVerify(name, files), damage.message).toBe(false);
      if (name === 'Shop.pdb') expect(faultsOf({ command: 'disasm' }, 'Shop.dll', files)).toEqual([]);
    });
    fc.assert(property, { seed, numRuns, unbiased: true });
  });
});

test.each(['rare-declarations/Declarations.il', 'opcodes/Opcodes.il', 'by-hand/ByHand.il'])(
  '%s gives only a module or located errors, however it is changed',
  (name) => {
    const words = readFixture(`dotnet/${name}`)
      .toString()
      .match(/\s*([\w.]+|\S)/g);
    const beside = Object.fromEntries(
      ['Shapes.inc', 'greeting.txt'].map((file) => [file, readFixture(`dotnet/by-hand/${file}`)]),
    );
    const edit = fc.record({
      at: fc.nat(words.length - 1),
      cut: fc.constantFrom(0, 1, 1, 2, 30, words.length),
      put: fc.option(fc.constantFrom(...words, ' -1', ' 70000', '"', '/*', '\0')),
    });
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const text = edits.reduce((rest, { at, cut, put }) => rest.toSpliced(at, cut, put ?? ''), words).join('');
      const { module, diagnostics } = asm(openBytes({ ...beside, 'a.il': Buffer.from(text) }, { inputs: ['a.il'] }), {
        pdb: 'lines',
      });
      expect(module === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      for (const { from, to, line } of diagnostics) expect(from >= 0 && from <= to && line >= 1).toBe(true);
    });
    fc.assert(property, { seed, numRuns, unbiased: true });
  },
);

test('a jar that is cut off after its launch script is damaged, not a script', () => {
  const jar = buildZip({ 'Cart.class': cartClass }, { prefix: LAUNCH_SCRIPT });
  expect(faultsOf({ command: 'stats' }, 'bin', { 'bin/app': jar.subarray(0, 200) })[0]).toBeInstanceOf(FormatError);
});
