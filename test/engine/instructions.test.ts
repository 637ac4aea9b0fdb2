import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OPCODES } from '../../src/dotnet/cil/opcodes.ts';
import { fixture, MODES, outputOf, tracerWith } from './machines.ts';

/** Each has the output of `dotnet` beside it, or of `mono` for what .NET refuses. */
const OPCODE_PROGRAMS = ['engine-opcodes/Opcodes.dll', 'engine-opcodes/Desktop.dll'];
const PROGRAMS = [
  ...OPCODE_PROGRAMS,
  'engine-semantics/Release.dll',
  'engine-semantics/Debug.dll',
  'engine-shortcuts/Shortcuts.dll',
  'engine-garbage/Release.dll',
  'engine-garbage/Debug.dll',
  'engine-threads/Release.dll',
  'engine-threads/Debug.dll',
  'engine-modules/Program.exe',
  'engine-absent/Program.dll',
];

describe.each(Object.keys(MODES))('%s code', (mode) => {
  test.each(PROGRAMS)('prints what the real runtime prints for %s', (program) => {
    const expected = readFileSync(fixture(program.replace(/\.\w+$/, '.txt')), 'utf8');
    expect(outputOf(fixture(program), MODES[mode])).toBe(expected);
  });
});

test('those programs execute every opcode', () => {
  const executed = new Set();
  const note = (_, { step }) => executed.add(step.opcode);
  for (const program of OPCODE_PROGRAMS) outputOf(fixture(program), { tracer: tracerWith({ step: note, call: note }) });
  expect(OPCODES.filter((opcode) => !executed.has(opcode)).map(({ mnemonic }) => mnemonic)).toEqual([]);
});
