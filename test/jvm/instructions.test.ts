import { expect, test } from 'vitest';
import { OpcodeCounts } from '../../src/jvm/bytecode/opcode-counts.ts';
import { ClassFile, OPCODES, opcodeNamed } from '../../src/jvm/index.ts';
import { faultOf } from '../fault.ts';
import { ClassBuilder, u2, u4 } from './class-builder.ts';

const body = (code) => new ClassFile(new ClassBuilder().code(code).build()).methods[0].code;
const decode = (code) => [...body(code).instructions()];

test('opcodes have the numbers and stack effects of the specification', () => {
  expect(OPCODES).toHaveLength(202);
  const facts = (name) => (({ code, pops, pushes }) => [code, pops, pushes])(opcodeNamed(name));
  expect(['dconst_1', 'saload', 'lastore', 'lushr', 'd2f', 'if_icmple', 'jsr_w'].map(facts)).toEqual([
    [0x0f, '', 'D'],
    [0x35, 'AI', 'I'],
    [0x50, 'AIJ', ''],
    [0x7d, 'JI', 'J'],
    [0x90, 'D', 'F'],
    [0xa4, 'II', ''],
    [0xc9, '', 'R'],
  ]);
});

test('a wide form is one instruction, counted under its own name', () => {
  const code = [0xc4, 0x15, ...u2(300), 0xc4, 0x84, ...u2(301), ...u2(-1000), 0x84, 2, 0xff, 0x1c, 0x1c];
  expect(decode(code).slice(0, 4)).toMatchObject([
    { offset: 0, mnemonic: 'iload_w', local: 300 },
    { offset: 4, mnemonic: 'iinc_w', local: 301, value: -1000 },
    { offset: 10, mnemonic: 'iinc', local: 2, value: -1 },
    { offset: 13, mnemonic: 'iload_2', local: 2 },
  ]);
  const counts = new OpcodeCounts();
  expect(counts.add(body(code))).toBe(5);
  expect(Object.fromEntries(counts)).toEqual({ iload_w: 1, iinc_w: 1, iinc: 1, iload_2: 2 });
});

test.each([0, 1, 2, 3])('a switch at offset %i is padded to a multiple of four', (offset) => {
  const at = (opcode, ...words) => [
    ...Array(offset).fill(0),
    opcode,
    ...Array(3 - offset).fill(0),
    ...words.flatMap(u4),
    0xb1,
  ];
  const expected = [{ target: offset + 9, cases: [{ value: -7, target: offset + 5 }] }, { mnemonic: 'return' }];
  expect(decode(at(0xaa, 9, -7, -7, 5)).slice(offset)).toMatchObject(expected);
  expect(decode(at(0xab, 9, 1, -7, 5)).slice(offset)).toMatchObject(expected);
});

test('a switch may end at the largest int', () => {
  const [{ cases }] = decode([0xaa, 0, 0, 0, ...[0, 2 ** 31 - 2, 2 ** 31 - 1, 0, 0].flatMap(u4)]);
  expect(cases.map(({ value }) => value)).toEqual([2 ** 31 - 2, 2 ** 31 - 1]);
});

test('jsr and ret keep their operands', () => {
  expect(decode([0xa8, ...u2(3), 0xa9, 1, 0xc9, ...u4(-2), 0xc4, 0xa9, ...u2(256)])).toMatchObject([
    { mnemonic: 'jsr', target: 3 },
    { mnemonic: 'ret', local: 1 },
    { mnemonic: 'jsr_w', target: 3 },
    { mnemonic: 'ret_w', local: 256 },
  ]);
});

test.each([
  [[0, 0xca], 'an opcode'],
  [[0, 0x11, 1], '3 bytes'],
  [[0, 0xc4, 0x60], 'a load, a store, iinc or ret after wide'],
  [[0, 0xbb, 0, 1], 'a Class entry'],
  [[0, 0xbc, 3], 'an array type from 4 to 11'],
  [[0, 0xab, 0, 0, ...u4(0), ...u4(-1)], 'a number of cases'],
  [[0, 0xaa, 0, 0, ...u4(0), ...u4(-(2 ** 31)), ...u4(2 ** 31 - 1)], `${15 + 4 * 2 ** 32} bytes`],
])('the code %j is damaged', (code, expected) => {
  expect(faultOf(() => decode(code))).toMatchObject({ structure: 'methods[0].attributes[0].code[1]', expected });
});
