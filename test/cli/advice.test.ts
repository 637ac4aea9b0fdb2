import { expect, test } from 'vitest';
import { adviceOn } from '../../src/cli/advice.ts';
import { opcodeHelp } from '../../src/cli/opcode-help.ts';
import { bytelens, SHOP_JAR } from './cli.ts';

test('help says what an instruction does, on each platform that has it', () => {
  const { status, stdout } = bytelens(['help', 'unbox.any']);
  // ECMA-335 III.4.33
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^unbox\.any \(CIL\): .*\n +Opcode +a5\n/)]);
  expect(opcodeHelp('dup', []).match(/^dup \(\w+\)/gm)).toEqual(['dup (CIL)', 'dup (JVM)']);
  expect(opcodeHelp('constrained', [])).toContain('fe 16');
  expect(() => opcodeHelp('unbox_any', ['list'])).toThrow(/neither a command nor an instruction.*unbox\.any/);
});

test.each([
  ['disasm -v Cart', 'bytelens disasm FILE --type Cart'],
  ['deps app.jar -cp lib', '--ref'],
  ['explain unbox.any', 'bytelens help unbox.any'],
])('after %s fails, a note says %s', (typed, note) => {
  expect([...adviceOn(typed.split(' '))]).toEqual([expect.stringContaining(note)]);
});

test('a note follows only a failure, and not one with another cause', () => {
  expect(bytelens(['list', SHOP_JAR, 'Cart']).stderr).toMatch(/no such file or folder\nNote: .*--type Cart\n$/);
  for (const typed of ['list gone.jar --type Cart', 'list App.DLL', 'find Cart gone', 'run App.dll -- -cp lib', ''])
    expect([...adviceOn(typed.split(' '))]).toEqual([]);
});
