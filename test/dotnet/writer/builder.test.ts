import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ByteWriter } from '../../../src/binary/byte-writer.ts';
import { Cursor } from '../../../src/binary/cursor.ts';
import { hexBytes } from '../../../src/binary/text.ts';
import { TextSink } from '../../../src/binary/text-sink.ts';
import { printModule } from '../../../src/dotnet/ilasm/print-module.ts';
import {
  DotnetModule,
  encodeAttribute,
  encodeCode,
  encodeConstant,
  encodeMarshal,
  encodePermissionSet,
  encodeSignature,
  encodeType,
  Label,
  ModuleBuilder,
  maxStackOf,
  opcodeNamed,
  readModule,
  takeOver,
  verifyModule,
  writeModule,
} from '../../../src/dotnet/index.ts';
import { readCompressedSigned } from '../../../src/dotnet/metadata/compressed.ts';
import { readWin32Resources } from '../../../src/dotnet/pe/win32-resources.ts';
import { constantValue } from '../../../src/dotnet/signatures/constant.ts';
import { marshalDescriptor } from '../../../src/dotnet/signatures/marshal.ts';
import { permissionSet } from '../../../src/dotnet/signatures/security.ts';
import { signatureOf, typeSpec } from '../../../src/dotnet/signatures/signatures.ts';
import { resolveEnum } from '../../../src/dotnet/types/custom-attribute.ts';
import { writeCompressed, writeCompressedSigned } from '../../../src/dotnet/writer/primitives.ts';
import { fixture } from '../fixture-files.ts';
import { ModuleBuilder as OddModule } from '../module-builder.ts';
import { LEDGER, pastSixteenBits } from './scenarios.ts';

const MIXED_MODE = ['envelope/Exports.dll', 'rare-declarations/Declarations.dll'];
const MODULES = [
  ...MIXED_MODE,
  'attribute-blobs/Blobs.dll',
  'declarations/Declarations.dll',
  'editing/Ledger.dll',
  'engine-semantics/Release.dll',
  'envelope/Envelope.dll',
  'envelope/Reference.dll',
  'manifest/Facade.dll',
  'manifest/Shop.dll',
  'manifest/Stock.netmodule',
  'opcodes/Opcodes.dll',
];

function textOf(module) {
  const out = new TextSink();
  for (const _ of printModule(out, module));
  return Buffer.from(out.take()).toString();
}

const reopened = (builder) => new DotnetModule(writeModule(builder).bytes);

describe('encoders', () => {
  const bytesOf = (write, value) => {
    const out = new ByteWriter();
    write(out, value);
    return out.written();
  };

  test('compressed integers are those of ECMA-335 II.23.2', () => {
    const unsigned = [3, 0x7f, 0x80, 0x2e57, 0x3fff, 0x4000, 0x1fff_ffff].map((n) =>
      hexBytes(bytesOf(writeCompressed, n)),
    );
    expect(unsigned).toEqual(['03', '7f', '8080', 'ae57', 'bfff', 'c0004000', 'dfffffff']);
    const signed = [3, -3, 64, -64, 8192, -8192, 268435455, -268435456].map((n) =>
      hexBytes(bytesOf(writeCompressedSigned, n)),
    );
    expect(signed).toEqual(['06', '7b', '8080', '01', 'c0004000', '8001', 'dffffffe', 'c0000001']);
    const roundTrip = (n) => readCompressedSigned(new Cursor(bytesOf(writeCompressedSigned, n))) === n;
    fc.assert(fc.property(fc.integer({ min: -(2 ** 28), max: 2 ** 28 - 1 }), roundTrip), { seed: 1 });
  });

  test('each gives back the blob that a compiler wrote', () => {
    const counts = {};
    for (const path of MODULES) {
      const module = readModule(fixture(path));
      const { metadata, tables } = module;
      const enums = (name) => resolveEnum(module, name).definition?.enumUnderlyingType;
      const check = (table, column, encode) => {
        for (const row of tables[table]) {
          const bytes = encode(row);
          if (bytes === undefined) continue;
          counts[table] = true;
          const expected = metadata.blobs.bytes(tables[table][column](row));
          if (Buffer.compare(bytes, expected) !== 0)
            expect(hexBytes(bytes), `${path} ${table}`).toBe(hexBytes(expected));
        }
      };
      const signature = (row) => encodeSignature(signatureOf(metadata, row));
      for (const table of ['Field', 'MethodDef', 'MemberRef', 'StandAloneSig']) check(table, 'Signature', signature);
      check('Property', 'Type', signature);
      check('MethodSpec', 'Instantiation', signature);
      check('TypeSpec', 'Signature', (row) => encodeType(typeSpec(metadata, row)));
      check('FieldMarshal', 'NativeType', (row) => encodeMarshal(marshalDescriptor(metadata, row)));
      check('Constant', 'Value', (row) => {
        const { type, value } = constantValue(metadata, row);
        return Number.isNaN(value) ? undefined : encodeConstant(type, value).Value;
      });
      check('DeclSecurity', 'PermissionSet', (row) => {
        const set = permissionSet(metadata, row, enums);
        return set.attributes?.some((one) => one.unresolvedEnum) ? undefined : encodePermissionSet(set, enums);
      });
      check('CustomAttribute', 'Value', (row) => {
        const found = tables.CustomAttribute.Value(row) === 0 ? undefined : module.lookup(row).arguments;
        return found && found.unresolvedEnum === undefined ? encodeAttribute(found, enums) : undefined;
      });
    }
    expect(Object.keys(counts)).toHaveLength(11);
  });

  test('forms that are kept as written must reach', () => {
    const end = new Label();
    const items = [{ opcode: opcodeNamed('br.s'), operand: end }, new Uint8Array(128), end];
    expect(() => encodeCode(items, [], 'asWritten')).toThrow('br.s: a short branch reaches from -128 to 127 bytes');
    expect(hexBytes(encodeCode(items, [], 'shortest').code.subarray(0, 5))).toBe('3880000000');
  });

  test("max stack is the C# compiler's", () => {
    const module = takeOver(new DotnetModule(fixture('engine-semantics/Release.dll')));
    const bodies = Array.from(module.tables.MethodDef, (method) => module.bodyOf(method)).filter((body) => body?.isFat);
    expect(bodies.length).toBeGreaterThan(20);
    expect(bodies.map(({ code, clauses }) => maxStackOf(module, code, clauses))).toEqual(
      bodies.map(({ maxStack }) => maxStack),
    );
  });
});

describe('a rewrite', () => {
  test.each(MODULES.filter((path) => !MIXED_MODE.includes(path)))('of %s disassembles the same', (path) => {
    const source = new DotnetModule(fixture(path));
    const module = takeOver(source);
    expect(textOf(reopened(module))).toBe(textOf(source));
    // With a row added and removed, no table, heap or body can be copied.
    module.tables.ModuleRef.remove(module.tables.ModuleRef.add({ Name: 'passing' }));
    const withoutPlaces = (text) => text.replace(/\b[DI]_\w{8}\b|MVID: .*/g, '');
    expect(withoutPlaces(textOf(reopened(module)))).toBe(withoutPlaces(textOf(source)));
  });

  test.each(MIXED_MODE)('of %s, which native code calls, is refused', (path) => {
    expect(() => takeOver(new DotnetModule(fixture(path)))).toThrow('a mixed-mode image cannot be rewritten');
  });

  test('keeps the Win32 resources, and sorts those that are added, alike ones in their order', () => {
    const contents = ({ image, bytes }) =>
      readWin32Resources(image).map(
        ({ ids, offset, size }) => `${ids} ${hexBytes(bytes.subarray(offset, offset + size))}`,
      );
    const source = new DotnetModule(LEDGER);
    const module = takeOver(source);
    module.win32Resources.push(
      { ids: [3, 1, 0], bytes: Uint8Array.of(1) },
      { ids: ['TEXT', 'É', 9], bytes: Uint8Array.of(2) },
      { ids: [3, 1, 0], bytes: Uint8Array.of(3) },
    );
    expect(contents(reopened(module))).toEqual(['TEXT,É,9 02', '3,1,0 01', '3,1,0 03', ...contents(source)]);
  });

  test('of #- puts members in the order of the pointer tables, and tokens in code follow', () => {
    const odd = new OddModule();
    odd.add('TypeDef', { TypeName: 'Second', MethodList: 3 });
    const callOf = (row) => odd.body([0x28, row, 0, 0, 6, 0x2a]);
    const [a, b, c] = [
      ['a', 2],
      ['b', 3],
      ['c', 1],
    ].map(([Name, row]) => odd.add('MethodDef', { Name, RVA: callOf(row) }));
    for (const Method of [c, a, b]) odd.add('MethodPtr', { Method });
    const module = readModule(
      writeModule(takeOver(new DotnetModule(odd.pe({ tableStream: '#-', entryPoint: b })))).bytes,
    );
    const calls = ({ name, body }) => `${name} ${module.lookup([...body.instructions()][0].operand).name}`;
    expect(module.types.map(({ methods }) => methods.map(calls))).toEqual([['c a', 'a b'], ['b c']]);
    expect([module.metadata.tableStream.name, module.entryPoint.name]).toEqual(['#~', 'b']);
  });

  test('of ReadyToRun code for Linux is IL for any system', () => {
    const odd = new OddModule();
    const header = odd.data([0x52, 0x54, 0x52, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    const source = odd.pe({ machine: 0xfd1d, pe32Plus: true, runtimeFlags: 4, managedNativeHeader: [header, 16] });
    const { bytes, notices } = writeModule(takeOver(new DotnetModule(source)));
    const { image, cliHeader } = new DotnetModule(bytes);
    expect([image.pe.coff.Machine, cliHeader.Flags, cliHeader.ManagedNativeHeader.Size]).toEqual([0x8664, 1, 0]);
    expect(notices.map(({ kind }) => kind)).toEqual(['precompiledCode']);
  });

  test('says that a strong name signature no longer fits, and leaves room for another', () => {
    const module = new ModuleBuilder('Signed.dll');
    Object.assign(module.image, { strongNameSize: 128, runtimeFlags: 9 });
    const blank = reopened(module);
    expect(writeModule(takeOver(blank)).notices).toEqual([]);
    blank.bytes[blank.image.offsetOf(blank.cliHeader.StrongNameSignature.VirtualAddress, 1, '')] = 1;
    const { bytes, notices } = writeModule(takeOver(blank));
    expect([notices[0].kind, new DotnetModule(bytes).cliHeader.StrongNameSignature.Size]).toEqual(['strongName', 128]);
  });
});

test('sorted tables are sorted, and what points into them follows', () => {
  const module = new ModuleBuilder('Sorted.dll');
  const { TypeDef, MethodDef, GenericParam, GenericParamConstraint, CustomAttribute } = module.tables;
  const [first, second] = ['First', 'Second'].map((TypeName) => TypeDef.add({ TypeName }));
  const method = MethodDef.add({ Name: 'm' }, second);
  const added = [
    ['S1', second, 1],
    ['M0', method, 0],
    ['S0', second, 0],
    ['F0', first, 0],
  ];
  for (const [Name, Owner, position] of added) {
    const parameter = GenericParam.add({ Name, Owner, Number: position });
    const Parent = GenericParamConstraint.add({ Owner: parameter, Constraint: first });
    CustomAttribute.add({ Parent, Type: method, Value: Buffer.from(Name) });
  }
  const { tables, metadata } = reopened(module);
  // As coded indexes, method 1 is 3, and types 2 and 3 are 4 and 6.
  const order = ['M0', 'F0', 'S0', 'S1'];
  expect(Array.from(tables.GenericParam, tables.GenericParam.Name)).toEqual(order);
  const attributes = Array.from(tables.CustomAttribute, (row) => [
    tables.GenericParam.Name(tables.GenericParamConstraint.Owner(tables.CustomAttribute.Parent(row))),
    Buffer.from(metadata.blobs.bytes(tables.CustomAttribute.Value(row))).toString(),
  ]);
  expect(attributes).toEqual(order.map((name) => [name, name]));
});

test('indexes grow when an edit takes tables and heaps past 16 bits', () => {
  const module = readModule(pastSixteenBits(65_536));
  const { FieldList, MethodList, TypeName } = module.tables.TypeDef.columns;
  expect([FieldList.width, MethodList.width, TypeName.width, module.tables.Field.columns.Signature.width]).toEqual([
    2, 4, 4, 4,
  ]);
  expect(module.findType('Books.Unused').fields.at(-1)).toMatchObject({ name: /^f/, constant: { type: 'int32' } });
  expect(verifyModule(module, { only: [module.findType('Books.Ledger')] }).errors).toEqual([]);
});

test('a table of 65,535 rows gets one more, so that an empty list can start after it', () => {
  const module = new ModuleBuilder('Full.dll');
  const [full] = ['full', 'empty'].map((Name) => module.tables.MethodDef.add({ Name }, module.globalType));
  for (let Sequence = 1; Sequence <= 0xffff; Sequence++) module.tables.Param.add({ Sequence }, full);
  const { MethodDef } = reopened(module).tables;
  expect(Array.from(MethodDef, MethodDef.ParamList)).toEqual([1, 0x1_0000]);
});

test('string literals past 16 MB are an error that names the limit', () => {
  const module = new ModuleBuilder('Strings.dll');
  module.userString('a'.repeat(2 ** 23));
  expect(() => module.userString('b')).toThrow("past the format's limit of 16,777,215 bytes of string literals");
});

test('field data is aligned, and fields that overlap still do', () => {
  const module = new ModuleBuilder('Data.dll');
  const add = (name, block, offset) => {
    const Signature = encodeSignature({ kind: 'field', type: { kind: 'primitive', name } });
    module.setFieldData(module.tables.Field.add({ Name: name, Signature }, module.globalType), { block, offset });
  };
  const shared = { section: 'text', bytes: Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8) };
  add('int8', { section: 'text', bytes: Uint8Array.of(9) }, 0);
  add('int64', shared, 0);
  add('int16', shared, 2);
  const again = takeOver(reopened(module));
  again.resources.set(again.tables.ManifestResource.add({ Name: 'odd' }), new Uint8Array(3001));
  const { tables, image, bytes } = reopened(again);
  const [, whole, part] = Array.from(tables.FieldRVA, tables.FieldRVA.RVA);
  expect([whole % 8, part - whole, bytes[image.offsetOf(part, 1, '')]]).toEqual([0, 2, 3]);
});
