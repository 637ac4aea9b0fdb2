/** Judged with no JDK and no .NET, against what the real ones were seen to do. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diff, openBytes } from '../../../src/index.ts';
import { disagreements, readOutcomes, readPairs } from './pairs.ts';

describe.each([
  ['jvm', 'library.jar'],
  ['dotnet', 'library.dll'],
])('%s', (platform, library) => {
  const folder = `test/fixtures/${platform}/versions`;
  const [old, next] = ['old', 'new'].map((version) => {
    const files = readdirSync(`${folder}/${version}`).map((name) => [
      name,
      readFileSync(`${folder}/${version}/${name}`),
    ]);
    return openBytes(Object.fromEntries(files), { inputs: [library] });
  });
  const { changes } = diff(old, next);
  const outcomes = readOutcomes(readFileSync(`${folder}/outcomes.txt`, 'utf8'));
  const needsRuntime = ({ name }) => /_(jdk|net)$/.test(name);
  const pairs = readPairs(folder);

  test.each(pairs.filter((pair) => !needsRuntime(pair)))('$name agrees with the runtime and the compiler', (pair) => {
    expect(disagreements(pair, changes, outcomes.get(pair.name))).toEqual([]);
  });

  test.each(pairs.filter(needsRuntime))('$name is unknown, and not guessed', ({ name }) => {
    const verdicts = changes.filter(({ type }) => type.startsWith(`${name}.`)).map(({ breaking }) => breaking);
    expect(verdicts).toContain(null);
    expect(verdicts).not.toContain(true);
  });

  test('a version does not differ from itself', () => {
    expect(diff(old, old)).toMatchObject({ changes: [], step: 'patch' });
  });
});
