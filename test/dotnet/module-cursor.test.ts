import { expect, test } from 'vitest';
import { ModuleCursor } from '../../src/dotnet/cil/module-cursor.ts';
import { slotsWhere } from '../../src/dotnet/cil/opcodes.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { ModuleBuilder } from './module-builder.ts';

test('one cursor walks every method, past those with no body or no code', () => {
  const builder = new ModuleBuilder();
  for (const code of [undefined, [0x17, 0x2a], [], undefined, [0xfe, 0x1a], undefined]) {
    builder.add('MethodDef', { RVA: code && builder.body(code) });
  }
  const seen = [];
  for (const cursor = new ModuleCursor(new DotnetModule(builder.pe())); cursor.next(); ) {
    seen.push([cursor.method, cursor.offset, cursor.opcode.mnemonic]);
  }
  expect(seen).toEqual([
    [0x06000002, 0, 'ldc.i4.1'],
    [0x06000002, 1, 'ret'],
    [0x06000005, 0, 'rethrow'],
  ]);
});

test('nextAmong stops only at the wanted opcodes, past switches, two-byte opcodes and the ends of methods', () => {
  const builder = new ModuleBuilder();
  // ldc.i4 0x2a2a2a2a, switch (+0), ceq, ret; nop; rethrow, ret
  const first = [0x20, 0x2a, 0x2a, 0x2a, 0x2a, 0x45, 1, 0, 0, 0, 0, 0, 0, 0, 0xfe, 0x01, 0x2a];
  for (const code of [first, [0x00], [0xfe, 0x1a, 0x2a]]) builder.add('MethodDef', { RVA: builder.body(code) });
  const wanted = slotsWhere(({ mnemonic }) => mnemonic === 'ret' || mnemonic === 'rethrow');
  const seen = [];
  for (const cursor = new ModuleCursor(new DotnetModule(builder.pe())); cursor.nextAmong(wanted); ) {
    seen.push([cursor.method, cursor.offset, cursor.opcode.mnemonic]);
  }
  expect(seen).toEqual([
    [0x06000001, 16, 'ret'],
    [0x06000003, 0, 'rethrow'],
    [0x06000003, 2, 'ret'],
  ]);
});
