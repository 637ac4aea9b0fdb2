/** The differential suite: our own programs print what they printed on .NET. `npm run fixtures` records them. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { engineRunner } from './engine-run.ts';
import { MODES } from './machines.ts';
import { BUILDS, recordedNames, recording } from './recordings.ts';

const PROGRAMS = join(import.meta.dirname, 'programs');
const RUNS = BUILDS.flatMap((build) => ['fast', 'metered', 'traced'].map((mode) => [build, mode]));

for (const language of readdirSync(PROGRAMS)) {
  const folder = join(PROGRAMS, language);
  describe.each(RUNS)(`${language}, %s build, %s code`, (build, mode) => {
    let run: (args: string[]) => string;
    beforeAll(() => {
      run = engineRunner(join(folder, `${build}.dll`), MODES[mode]);
    });
    test.each(recordedNames(folder))('%s', (name) => {
      expect(run([name])).toBe(recording(folder, name, build));
    });
  });
}
