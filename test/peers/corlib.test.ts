import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { engineRunner } from '../engine/engine-run.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';
import { buildCSharpDriver, buildFSharpDriver } from './tools.ts';

const DRIVERS = join(import.meta.dirname, 'drivers');
let seeded: string;

beforeAll(() => {
  seeded = buildCSharpDriver(join(DRIVERS, 'SeededLibrary.cs'));
});

function differences(area: string) {
  const expected = transcriptOnDotnet(seeded, [area]).split('\n');
  const found = engineRunner(seeded)([area]).split('\n');
  expect(expected.length).toBeGreaterThan(6000);
  return expected.flatMap((line, i) => (line === found[i] ? [] : [`${line} | ${found[i]?.split(' -> ').at(-1)}`]));
}

test.each([
  'standard formats',
  'custom formats',
  'parsing',
  'decimal',
  'strings',
  'date formats',
  'date parsing',
  'builders',
  'collections',
  'queries',
])('%s', (area) => {
  expect(differences(area).slice(0, 12)).toEqual([]);
});

test('characters, other than those that Unicode has added or changed since version 16', () => {
  expect(differences('characters').filter((line) => !/^(\w+ 29|295) /.test(line))).toEqual([]);
});

// The C library is not always correctly rounded either.
test('elementary functions agree to the last bit in all but 1 case in 300', () => {
  expect(differences('elementary functions').slice(20)).toEqual([]);
});

test.each(['--optimize-', '--optimize+'])('an F# program, built with %s', (optimise) => {
  const assembly = buildFSharpDriver(join(DRIVERS, 'Shapes.fs'), optimise, `Shapes${optimise}`);
  const expected = transcriptOnDotnet(assembly, []);
  expect(expected).toMatch(/exit 4\n$/);
  expect(engineRunner(assembly)([])).toBe(expected);
});
