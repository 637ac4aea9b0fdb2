import { expect, test } from 'vitest';
import { ModuleCursor } from '../../src/dotnet/cil/module-cursor.ts';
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
