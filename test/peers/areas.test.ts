/** Each file of `drivers/areas` tries one area of the class library, with edge values and failures, beside `dotnet`. */
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { load } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { transcript } from '../engine/recordings.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';
import { cscArguments, driverSource, run, scratch } from './tools.ts';

const AREAS = driverSource('areas');
const SOURCES = readdirSync(AREAS);

describe.each(['-optimize-', '-optimize+'])('built with %s', (optimise) => {
  const assembly = join(scratch(`areas${optimise}`), 'Areas.dll');
  let output: string;
  let program: ReturnType<typeof load>;

  beforeAll(() => {
    const options = ['-shared', '-warn:0', '-unsafe', optimise, `-out:${assembly}`];
    run('dotnet', [...cscArguments(), ...options, '../libraries/Program.cs', ...SOURCES], AREAS);
    program = load(open(assembly), {
      stdout: (text) => {
        output += text;
      },
      budgets: { steps: Infinity, milliseconds: Infinity },
    });
  });

  test.each(SOURCES.map((file) => basename(file, '.cs')))('%s', (area) => {
    const expected = transcriptOnDotnet(assembly, [area]);
    expect(expected).toMatch(/\n.*\nexit 0\n$/);
    output = '';
    const status = program.run([area]);
    expect(transcript(output, status)).toBe(expected);
  });
});
