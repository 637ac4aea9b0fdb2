import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, FormatError, InputError, load } from '../../src/engine/index.ts';
import { bytelens } from '../cli/cli.ts';
import { fixture } from './machines.ts';

const FILE = fixture('check/Reach.dll');
const bytes = readFileSync(FILE);
const program = load(bytes);

test.each(['UnmadeOverride', 'FoldedType', 'Switched', 'Named'])('%s lacks nothing, and runs', (method) => {
  expect(check(bytes, { method })).toMatchObject({ missing: [], usesReflection: false, isCutShort: false });
  expect(() => program.call(method)).not.toThrow();
});

test.each([
  ['Virtual', 'Gone.Lost::Number()'],
  ['KeptType', 'Gone.Lost::Number()'],
  ['CalledBack', 'Gone.Lost::Text()'],
  ['Lambda', 'Gone.Lost::Number()'],
  ['Variant', 'Gone.Lost::Text()'],
  ['Equated', 'Gone.Lost::Number()'],
  ['Sorted', 'Gone.Lost::Number()'],
  ['StaticVirtual', 'Gone.Lost::Number()'],
  ['Initialiser', 'Gone.Lost::Number()'],
  ['Constrained', 'Gone.Lost::Number()'],
  ['BaseType', 'Gone.Lost'],
  ['FieldType', 'Gone.Pair'],
  ['Import', 'Reach::Native()'],
])('%s lacks %s, which is where a run stops', (method, name) => {
  const [first] = check(bytes, { method }).missing;
  expect(first.name).toBe(name);
  expect(first.calls.at(-1)?.method).toBe(`Reach::${method}()`);
  expect(() => program.call(method)).toThrow(name);
});

test.each(['Branched', 'Caught'])('what %s lacks is not certain, and it runs', (method) => {
  expect(check(bytes, { method }).missing).toMatchObject([{ name: 'Gone.Lost::Number()', isCertain: false }]);
  expect(program.call(method)).toBe(0);
});

test('what no run can avoid is certain, and comes first', () => {
  expect(check(bytes, { method: 'Joined' }).missing).toMatchObject([
    { name: 'Reach::Native()', isCertain: true },
    { name: 'Gone.Lost::Number()', isCertain: false },
  ]);
  expect(bytelens(['run', '--check', FILE, '--method', 'Joined']).stdout).toMatch(/^Reach::Native.* \(certain\)\n/);
  expect(() => program.call('Joined')).toThrow('Reach::Native()');
});

test('generating code is one entry, however many members it names', () => {
  expect(check(bytes, { method: 'Emitted' }).missing).toMatchObject([
    { name: 'System.Reflection.Emit', isCertain: true },
  ]);
});

test('says what it has not followed', () => {
  expect(check(bytes, { method: 'Reflected' })).toMatchObject({ missing: [], usesReflection: true });
  expect(check(bytes, { method: 'Endless' })).toMatchObject({ missing: [], isCutShort: true });
});

test('`run --check` starts at the entry point, shows the chain, and exits 1', () => {
  const { status, stdout } = bytelens(['run', '--check', FILE]);
  const lines = stdout.split('\n');
  expect(status).toBe(1);
  expect(lines[0]).toMatch(/^Gone.Lost::Number\(\): assembly Gone, .* was not found$/);
  expect(lines.slice(1, 5).map((line) => /at (\S+?)\(.*Reach.cs:line \d+$/.exec(line)?.[1])).toEqual([
    'Reach.Broken::Area',
    'Reach::AreaOf',
    'Reach::Virtual',
    'Reach::Main',
  ]);
});

test('`run --check --json` exits 0 when nothing is missing', () => {
  const { status, stdout } = bytelens(['run', FILE, '--check', '--json', '--method', 'FoldedType']);
  expect([status, JSON.parse(stdout).missing]).toEqual([0, []]);
});

test('a changed file gives a result or a located error', () => {
  const change = fc.tuple(fc.nat(bytes.length - 1), fc.nat(255));
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 6 }), (changes) => {
    const changed = Uint8Array.from(bytes);
    for (const [at, value] of changes) changed[at] = value;
    try {
      check(changed, { method: 'Reach::*Type' });
    } catch (error) {
      if (!(error instanceof FormatError || error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.BYTELENS_DAMAGE_RUNS ?? 20), unbiased: true });
});
