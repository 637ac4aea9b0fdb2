import { describe, expect, test } from 'vitest';
import { Cursor } from '../../src/binary/cursor.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { constantValue } from '../../src/dotnet/signatures/constant.ts';
import { attributeArguments } from '../../src/dotnet/signatures/custom-attribute.ts';
import { readMarshalDescriptor } from '../../src/dotnet/signatures/marshal.ts';
import { permissionSet } from '../../src/dotnet/signatures/security.ts';
import { methodSignature, signatureOf, typeSpec } from '../../src/dotnet/signatures/signatures.ts';
import { parseTypeName } from '../../src/dotnet/signatures/type-name.ts';
import { faultOf } from '../fault.ts';
import { fixture } from './fixture-files.ts';
import { compressed, ModuleBuilder } from './module-builder.ts';

const primitive = (name) => ({ kind: 'primitive', name });
const int32 = primitive('int32');
/** TypeDef 1, as a signature writes it and as a token. */
const [CODED, TOKEN] = [0x04, 0x02000001];

/** Adds the rows, and reads the first. */
function readRow(read, table, ...rows) {
  const builder = new ModuleBuilder();
  const [token] = rows.map((row) => builder.add(table, row));
  return read(new DotnetModule(builder.pe()).metadata, token);
}

const signature = (...bytes) => readRow(signatureOf, 'StandAloneSig', { Signature: bytes });
const specs = (...blobs) => readRow(typeSpec, 'TypeSpec', ...blobs.map((Signature) => ({ Signature })));
const classSpec = (row) => [0x12, ...compressed((row << 2) | 2)];

describe('signatures', () => {
  test('every kind is told by its first byte', () => {
    expect(signature(0x06, 0x08)).toEqual({ kind: 'field', type: int32 });
    expect(signature(0x28, 1, 0x0e, 0x08)).toEqual({
      kind: 'property',
      hasThis: true,
      type: primitive('string'),
      parameters: [int32],
    });
    expect(signature(0x0a, 1, 0x1e, 2)).toEqual({
      kind: 'instantiation',
      arguments: [{ kind: 'methodParameter', index: 2 }],
    });
    expect(signature(0x07, 2, 0x45, 0x10, 0x08, 0x16).types).toEqual([
      { kind: 'pinned', element: { kind: 'byref', element: int32 } },
      primitive('typedref'),
    ]);
    expect(signature(0x70, 3, 0, 0x01)).toMatchObject({ hasThis: true, explicitThis: true, genericParameterCount: 3 });
  });

  test('a sentinel ends the fixed parameters, and is not counted', () => {
    expect(signature(0x05, 2, 0x01, 0x08, 0x41, 0x08)).toMatchObject({
      convention: 'vararg',
      parameters: [int32, int32],
      fixedParameterCount: 1,
    });
  });

  test('an unmanaged function pointer keeps its modifiers', () => {
    expect(specs([0x1b, 0x09, 0, 0x20, CODED, 0x08]).signature).toMatchObject({
      convention: 'unmanaged',
      returnType: { kind: 'modified', required: false, modifier: TOKEN, element: int32 },
    });
  });

  test('lower bounds are signed', () => {
    // ECMA-335 II.23.2 encodes -3 as 0x7b.
    expect(specs([0x14, 0x08, 3, 1, 5, 2, 0x7b, 0x06])).toMatchObject({ rank: 3, sizes: [5], lowerBounds: [-3, 3] });
  });

  test.each([
    ['an element type', () => specs([0x17])],
    ['a row of TypeRef, which has 0', () => specs([0x12, 0x05])],
    ['a calling convention', () => signature(0x0c, 0, 1)],
    ['268435455 bytes', () => signature(0x07, 0xcf, 0xff, 0xff, 0xff)],
    ['256 dimensions', () => specs([0x14, 0x08, 0xc1, 0, 0, 0, 0, 0])],
    ['256 levels of nesting', () => specs([...new Array(300).fill(0x1d), 0x08])],
    ['256 levels of nesting', () => specs(classSpec(2), classSpec(1))],
    ['a signature of kind method', () => readRow(methodSignature, 'MethodDef', { Signature: [0x06, 0x08] })],
  ])('damage is refused: expected %s', (expected, read) => {
    expect(faultOf(read).expected).toContain(expected);
  });

  test('TypeSpecs that each name the next one twice are refused before they double 60 times', () => {
    const blobs = Array.from({ length: 60 }, (_, i) => [
      0x15,
      0x12,
      CODED,
      2,
      ...classSpec(i + 2),
      ...classSpec(i + 2),
    ]);
    expect(faultOf(() => specs(...blobs, [0x08])).expected).toContain('16 KiB of TypeSpecs');
  });
});

test.each([
  [0x04, [0xfe], 'int8', -2],
  [0x0b, new Array(8).fill(0xff), 'uint64', 2n ** 64n - 1n],
  [0x0c, [0, 0, 0, 0x80], 'float32', -0],
  [0x0e, [0x41, 0, 0, 0xd8], 'string', 'A\ud800'],
  [0x12, [0, 0, 0, 0], 'null', null],
])('a constant of element type %i', (Type, Value, type, value) => {
  expect(readRow(constantValue, 'Constant', { Type, Value })).toMatchObject({ type, value });
});

test.each([
  [[0x15], { kind: 'simple', nativeType: 0x15 }],
  [[0x2a, 0x02, 2, 7], { kind: 'array', element: 2, sizeParameter: 2, size: 7 }],
  [[0x1e, 0x81, 0x00], { kind: 'fixedArray', size: 256 }],
  [[0x1d, 36, 1, 0x54], { kind: 'safeArray', variantType: 36, userDefinedType: 'T' }],
  [[0x2c, 0, 0, 1, 0x4d, 1, 0x63], { kind: 'custom', guid: '', nativeTypeName: '', marshaler: 'M', cookie: 'c' }],
])('the marshalling descriptor %j', (bytes, descriptor) => {
  expect(readMarshalDescriptor(new Cursor(Uint8Array.from(bytes)))).toEqual(descriptor);
});

test('a permission set is XML or attributes', () => {
  const read = (metadata, row) => permissionSet(metadata, row, () => undefined);
  const xml = readRow(read, 'DeclSecurity', { PermissionSet: Buffer.from('<Set/>', 'utf16le') });
  expect(xml).toEqual({ kind: 'xml', xml: '<Set/>' });
  const { metadata, tables } = new DotnetModule(fixture('rare-declarations/Declarations.dll'));
  expect(read(metadata, tables.DeclSecurity.token(1)).attributes).toMatchObject([
    { named: [{ target: 'property', name: 'SkipVerification', value: true }] },
  ]);
});

describe('attribute blobs', () => {
  const { metadata, tables } = new DotnetModule(fixture('attribute-blobs/Blobs.dll'));
  const underlying = { Narrow: 'int8', Wide: 'uint64', Inside: 'int16' };
  const resolveEnum = (name) => underlying[tables.TypeDef.has(name) ? tables.TypeDef.TypeName(name) : name];
  const plain = ({ value }) => (Array.isArray(value) ? value.map(plain) : value?.type ? plain(value) : value);

  function argumentsOn(name) {
    const type = [...tables.TypeDef].find((row) => tables.TypeDef.TypeName(row) === name);
    return attributeArguments(metadata, tables.CustomAttribute.firstWhere('Parent', type), resolveEnum);
  }

  test.each([
    ['Enums', [-3, 0x8000000000000001n, 7]],
    ['Types', [expect.stringMatching(/^System.Collections.Generic.Dictionary`2\[/), null, 0x78, Math.fround(0.1)]],
    ['Boxed', [[1n, 'two', 'Enums'], [1, -1], null]],
    ['Generic', [-2, [3]]],
  ])('%s has the arguments of its source', (name, values) => {
    expect(argumentsOn(name).fixed.map(plain)).toEqual(values);
  });

  test('named arguments carry their own types', () => {
    expect(argumentsOn('Boxed').named).toMatchObject([
      { target: 'field', name: 'Field', type: { kind: 'object' }, value: { type: { name: 'float64' }, value: 2.5 } },
      { target: 'property', name: 'Property', type: { kind: 'enum', reference: 'Narrow' }, value: -3 },
    ]);
  });

  test('an enum that is not found is reported, and nothing after it is guessed', () => {
    const { fixed, unresolvedEnum } = argumentsOn('Foreign');
    expect(fixed.map(plain)).toEqual([true]);
    expect(tables.TypeRef.TypeName(unresolvedEnum)).toBe('AttributeTargets');
  });
});

describe('serialised type names', () => {
  test('nesting, arguments, suffixes and assemblies come apart', () => {
    expect(parseTypeName('A.B.Map`2+Entry[[System.Int32, mscorlib, Version=4.0.0.0],C\\+D[]][,]*&, Lib')).toEqual({
      namespace: 'A.B',
      names: ['Map`2', 'Entry'],
      arguments: [
        { namespace: 'System', names: ['Int32'], arguments: [], suffixes: [], assembly: 'mscorlib, Version=4.0.0.0' },
        { namespace: '', names: ['C+D'], arguments: [], suffixes: ['[]'], assembly: undefined },
      ],
      suffixes: ['[,]', '*', '&'],
      assembly: 'Lib',
    });
  });

  test.each(['', 'A+', 'A[[B]', 'A]', 'A,', `${'A['.repeat(300)}B${']'.repeat(300)}`])(
    'malformed name %# is refused',
    (text) => {
      expect(parseTypeName(text)).toBeUndefined();
    },
  );
});
