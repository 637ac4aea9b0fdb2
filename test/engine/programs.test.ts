/** The differential suite: our own programs print what they printed on .NET. `npm run fixtures` records them. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { transcriptOnEngine } from './engine-run.ts';
import { MODES } from './machines.ts';
import { BUILDS, recordedNames, recording } from './recordings.ts';

const PROGRAMS = join(import.meta.dirname, 'programs');
const RUNS = BUILDS.flatMap((build) => ['fast', 'metered', 'traced'].map((mode) => [build, mode]));

for (const language of readdirSync(PROGRAMS)) {
  const folder = join(PROGRAMS, language);
  describe.each(recordedNames(folder))(`${language} %s`, (name) => {
    test.each(RUNS)('%s build, %s code', (build, mode) => {
      const found = transcriptOnEngine(join(folder, `${build}.dll`), [name], MODES[mode]);
      expect(found).toBe(recording(folder, name, build));
    });
  });
}
