import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../src/binary/text.ts';
import { type MethodBody, methodBody } from '../../src/dotnet/cil/method-body.ts';
import { generalForm, OPCODES, opcodeNamed, stackEffect } from '../../src/dotnet/cil/opcodes.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { faultOf } from '../fault.ts';
import { fixture } from './fixture-files.ts';
import { concat, ModuleBuilder, u16, u32 } from './module-builder.ts';

function bodyOf(bytes, ImplFlags = 0) {
  const builder = new ModuleBuilder();
  const method = builder.add('MethodDef', { Name: 'M', RVA: builder.data(bytes), ImplFlags });
  return methodBody(new DotnetModule(builder.pe()), method) as MethodBody;
}

const tiny = (...code) => bodyOf([(code.length << 2) | 2, ...code]);
const fatHeader = (flags, codeSize, locals = 0) => [...u16(flags, 5), ...u32(codeSize, locals)];

describe('opcodes', () => {
  const module = new DotnetModule(fixture('opcodes/Opcodes.dll'));
  const instructions = [...(methodBody(module, module.tables.MethodDef.token(2)) as MethodBody).instructions()];
  const operandOf = (mnemonic) => instructions.find(({ opcode }) => opcode.mnemonic === mnemonic)?.operand;

  test('each has the offset, code and name that ildasm shows', () => {
    const listing = decodeUtf8(fixture('opcodes/Opcodes.ildasm.txt'));
    const expected = [...listing.matchAll(/IL_(\w{4}): {2}\/\* (\w+) *\|.*?\*\/ (\S+)/g)].map((match) => [
      Number.parseInt(match[1], 16),
      Number.parseInt(match[2], 16),
      match[3],
    ]);
    expect(instructions.map(({ offset, opcode }) => [offset, opcode.code, opcode.mnemonic])).toEqual(expected);
    const unseen = OPCODES.filter((opcode) => !expected.some(([, code]) => code === opcode.code));
    expect(unseen.map(({ mnemonic }) => mnemonic)).toEqual(['no.']);
    expect(OPCODES).toHaveLength(219);
  });

  test('operands are those of the source', () => {
    const mnemonics = ['ldc.i4.s', 'ldc.i4', 'ldc.i8', 'ldc.r4', 'ldc.r8', 'ldarg', 'ldloc.s', 'unaligned.', 'ldsfld'];
    expect(mnemonics.map(operandOf)).toEqual([
      -7,
      -1e5,
      -5000000000n,
      Math.fround(0.1),
      -2.5e-300,
      1,
      1,
      2,
      0x04000001,
    ]);
    const [near, end] = [0x55, instructions.at(-1)?.offset];
    expect(['brtrue.s', 'brtrue', 'switch'].map(operandOf)).toEqual([near, end, [near, end]]);
  });

  test('`no.` takes one byte', () => {
    expect([...tiny(0xfe, 0x19, 4, 0x2a).instructions()][0]).toMatchObject({ size: 3, operand: 4 });
  });

  test.each([
    ['stelem.ref', 3, 0],
    ['dup', 1, 2],
    ['newobj', undefined, 1],
    ['call', undefined, undefined],
    ['ret', undefined, 0],
  ])('%s pops %s and pushes %s', (mnemonic, pops, pushes) => {
    expect(stackEffect(opcodeNamed(mnemonic))).toEqual({ pops, pushes });
  });

  test.each([
    ['ldc.i4.m1', 'ldc.i4', -1],
    ['stloc.2', 'stloc', 2],
    ['bne.un.s', 'bne.un', undefined],
    ['conv.i4', 'conv.i4', undefined],
  ])('%s is a form of %s', (short, general, operand) => {
    expect(generalForm(opcodeNamed(short))).toEqual({ opcode: opcodeNamed(general), operand });
  });
});

describe('bodies', () => {
  test('a tiny header implies a stack of 8 and no locals', () => {
    expect(tiny(0x2a)).toMatchObject({ isFat: false, codeSize: 1, maxStack: 8, initLocals: false, localSignature: 0 });
  });

  test('a fat header says its own size', () => {
    const body = bodyOf([...fatHeader(0x4013, 1), ...u32(0), 0x2a]);
    expect(body).toMatchObject({ maxStack: 5, initLocals: true, codeOffset: body.offset + 16 });
  });

  test('clauses come from every section of a chain, small or fat, past sections of other kinds', () => {
    const small = [0x81, 16, 0, 0, ...u16(0, 1), 2, ...u16(3), 4, ...u32(0x01000001)];
    const other = [0x82, 6, 0, 0, 9, 9, 0, 0];
    const fat = [0x41, 28, 0, 0, ...u32(1, 0, 70000, 70005, 2, 70000)];
    const body = bodyOf(concat(fatHeader(0x300b, 1), [0x2a, 0, 0, 0], small, other, fat));
    expect(body.exceptionClauses()).toMatchObject([
      { kind: 'catch', tryStart: 1, tryEnd: 3, handlerStart: 3, handlerEnd: 7, catchType: 0x01000001 },
      { kind: 'filter', tryEnd: 70000, filterStart: 70000, handlerStart: 70005, handlerEnd: 70007, catchType: 0 },
    ]);
  });

  test.each([1, 3])('code type %i is not CIL', (codeType) => {
    expect(bodyOf([0xcc], codeType)).toBeUndefined();
  });

  test.each([
    ['header', 'a tiny or fat header', () => bodyOf([0x01])],
    ['header', 'a size of at least 12', () => bodyOf(fatHeader(0x2003, 1))],
    ['header.CodeSize', 'at most the limit of 16 MiB for a method body', () => bodyOf(fatHeader(0x3003, 2 ** 24 + 1))],
    ['code', '5000 bytes', () => bodyOf(fatHeader(0x3003, 5000))],
    [
      'header.LocalVarSigTok',
      'a row of StandAloneSig, which has 0',
      () => bodyOf(fatHeader(0x3003, 0, 0x11000001)).localSignature,
    ],
    ['IL_0001', 'an opcode', () => [...tiny(0, 0x24).instructions()]],
    ['IL_0000', '2 bytes', () => [...tiny(0xfe).instructions()]],
    ['IL_0000', '5 bytes', () => [...tiny(0x20, 1).instructions()]],
    ['IL_0000', '17179869185 bytes', () => [...tiny(0x45, ...u32(0xffffffff)).instructions()]],
  ])('damage in %s is located: expected %s', (path, expected, read) => {
    expect(faultOf(read)).toMatchObject({ structure: `MethodDef[1].body.${path}`, expected });
  });
});
