import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, MODES, outputOf } from '../engine/machines.ts';
import { generateProgram } from './engine-methods.ts';
import { ILASM, run, scratch } from './tools.ts';

const METHODS = 1500;

test.each(Object.keys(MODES).map((mode, i) => [mode, i + 1] as const))(
  'generated methods give what dotnet gives in %s code, with seed %i',
  (mode, seed) => {
    const [source, assembly] = ['il', 'dll'].map((kind) => join(scratch('engine-arithmetic'), `Seed${seed}.${kind}`));
    writeFileSync(source, generateProgram(seed, METHODS));
    run(ILASM, ['-quiet', '-nologo', '-exe', `-output=${assembly}`, source]);
    const expected = run('dotnet', ['exec', '--runtimeconfig', fixture('engine-opcodes/runtime.json'), assembly]).split(
      '\n',
    );
    const found = outputOf(assembly, MODES[mode]).split('\n');
    expect(expected.length).toBeGreaterThan(METHODS);
    expect(expected.flatMap((line, i) => (line === found[i] ? [] : `${line} but ${found[i]}`)).slice(0, 10)).toEqual(
      [],
    );
  },
);
