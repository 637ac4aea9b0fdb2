import { expect, test } from 'vitest';
import { adviceOn } from '../../src/cli/advice.ts';
import { opcodeHelp } from '../../src/cli/opcode-help.ts';
import { bytelens, SHOP_JAR } from './cli.ts';

test('help says what an instruction does, on each platform that has it', () => {
  const { status, stdout } = bytelens(['help', 'unbox.any']);
  // ECMA-335 III.4.33
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^unbox\.any \(CIL\): .*\n +Opcode +a5\n/)]);
  expect(opcodeHelp('dup', []).match(/^dup \(\w+\)/gm)).toEqual(['dup (CIL)', 'dup (JVM)']);
  expect(opcodeHelp('iinc_w', []).match(/^\w+ \(\w+\)/gm)).toEqual(['iinc (JVM)', 'wide (JVM)']);
  expect(opcodeHelp('constrained', [])).toContain('fe 16');
  expect(() => opcodeHelp('unbox_any', ['list'])).toThrow(/neither a command nor an instruction.*unbox\.any/);
});

const COMMANDS = ['info', 'list', 'disasm', 'deps', 'explain', 'find', 'run'];
const notesOn = (typed, flag?) => [...adviceOn(typed.split(' '), COMMANDS, flag && `error: unknown option '${flag}'`)];

test.each([
  ['disasm -v Cart', 'bytelens disasm FILE --type Cart'],
  ['shop.Cart$Item', 'bytelens info FILE --type'],
  ['disasm Cart::total', 'bytelens disasm FILE --method Cart::total'],
  ['deps app.jar -cp lib', '--ref'],
  ['explain unbox.any', 'bytelens help unbox.any'],
  ['disasm examples/jvm/classes/shop/Cart', 'there is examples/jvm/classes/shop/Cart.class'],
  ['list examples/jvm/shop.jar/shop', 'examples/jvm/shop.jar!/shop'],
  ['disasm examples /OUT=Shop.il', '> FILE'],
])('after %s fails, a note says %s', (typed, note) => {
  expect(notesOn(typed)).toEqual([expect.stringContaining(note)]);
});

test.each([
  ['-c examples', '-c', 'use bytelens disasm'],
  ['disasm -c -constants examples', '-onstants', 'disasm -v'],
  ['disasm examples -m Total', '-m', '--method'],
  ['list examples --public --odd', '--odd', 'bytelens help list'],
])('after %s is refused for %s, a note says %s', (typed, flag, note) => {
  expect(notesOn(typed, flag)).toEqual([expect.stringContaining(note)]);
});

test('a note follows only a failure, and not one with another cause', () => {
  expect(bytelens(['list', SHOP_JAR, 'Cart']).stderr).toMatch(/no such file or folder\nNote: .*--type Cart\n$/);
  expect(bytelens(['disasm', SHOP_JAR, '-private']).stderr).toMatch(/\nNote: private members are always shown/);
  for (const typed of [
    'list gone.jar --type Cart',
    'list App.DLL',
    'list bin/Debug',
    'find Cart gone',
    'run App.dll -cp lib',
    '',
  ])
    expect(notesOn(typed)).toEqual([]);
});

test("another tool's name leads to the command that does its job", () => {
  expect(bytelens(['javap', SHOP_JAR])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Use bytelens disasm.'),
  });
});
