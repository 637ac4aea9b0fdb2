import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diff } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { disagreements, readOutcomes, readPairs } from '../analysis/api/pairs.ts';
import { againstApiCompat } from './apicompat.ts';
import { GUAVA, KOTLIN_LIB, NEWTONSOFT_RELEASES, run, scratch } from './tools.ts';

test.each([
  ['jvm', 'library.jar'],
  ['dotnet', 'library.dll'],
])('%s: every pair, built and run anew, does what was recorded and what diff says', (platform, library) => {
  const fixture = `test/fixtures/${platform}/versions`;
  const built = scratch(`diff-${platform}`);
  const recorded = run('npx', ['tsx', 'test/peers/diff-record.ts', platform, built]);
  expect(recorded).toBe(readFileSync(`${fixture}/outcomes.txt`, 'utf8'));
  const { changes } = diff(open(join(built, 'old', library)), open(join(built, 'new', library)));
  const outcomes = readOutcomes(recorded);
  expect(readPairs(fixture).flatMap((pair) => disagreements(pair, changes, outcomes.get(pair.name)))).toEqual([]);
});

const releases = NEWTONSOFT_RELEASES.map((folder) => join(folder, 'lib/net45/Newtonsoft.Json.dll'));

test.each([
  ['forwards', releases],
  ['backwards', releases.toReversed()],
])('Newtonsoft.Json %s: the breaks are those of ApiCompat', (_, [old, next]) => {
  const { count, ...differences } = againstApiCompat(old, next);
  expect(count).toBeGreaterThan(20);
  expect(differences).toEqual({ missed: [], milder: [], extra: [] });
});

test.each([GUAVA, join(KOTLIN_LIB, 'kotlin-stdlib.jar')])('%s does not differ from itself', (jar) => {
  expect(diff(open(jar), open(jar), { internals: true }).changes).toEqual([]);
});
