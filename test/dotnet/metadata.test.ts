import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../src/binary/text.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { faultOf } from '../fault.ts';
import { dumpMetadata } from '../peers/metadata-dump.ts';
import { fixture, patched } from './fixture-files.ts';
import { ModuleBuilder, u32, utf8 } from './module-builder.ts';

const INT32_FIELD = [0x06, 0x08];

function oneType() {
  const builder = new ModuleBuilder();
  const type = builder.add('TypeDef', { TypeName: 'Cart', TypeNamespace: 'Shop' });
  const field = builder.add('Field', { Name: 'count', Signature: INT32_FIELD });
  return { builder, type, field };
}

function addRows(builder, table, count, row = {}) {
  let last = 0;
  for (let i = 0; i < count; i++) last = builder.add(table, row);
  return last;
}

test('a compiled assembly reads as System.Reflection.Metadata reads it', () => {
  const module = new DotnetModule(fixture('envelope/Envelope.dll'));
  expect(dumpMetadata(module, undefined)).toBe(decodeUtf8(fixture('envelope/Envelope.rows.txt')));
});

describe('streams', () => {
  test.each([
    ['the uncompressed stream', { tableStream: '#-' }],
    ['the extra-data flag', { extraData: true }],
    ['#JTD', { tableStream: '#-', allWide: true }],
    ['streams in reverse order', { reverseStreams: true }],
    ['an empty version string', { version: '' }],
    ['the version string of WinMD', { version: 'WindowsRuntime 1.4;CLR v4.0.30319' }],
  ])('%s', (_, options) => {
    const { builder, type, field } = oneType();
    const { metadata, tables, name } = new DotnetModule(builder.pe(options));
    expect(name).toBe('Built.dll');
    expect(metadata.root.version).toBe(options.version ?? 'v4.0.30319');
    expect(tables.Module.Mvid(1)).toBe('03020100-0504-0706-0809-0a0b0c0d0e0f');
    expect(tables.TypeDef.rowSize).toBe(options.allWide ? 24 : 14);
    expect([tables.TypeDef.TypeNamespace(type), tables.TypeDef.TypeName(type)]).toEqual(['Shop', 'Cart']);
    expect(metadata.fieldsOf(type)).toEqual([field]);
    expect([...metadata.blobs.bytes(tables.Field.Signature(field))]).toEqual(INT32_FIELD);
  });

  test.each([
    ['#~', 'the later', '#Strings', false, 'Other'],
    ['#~', 'the one in the right case', '#STRINGS', false, 'Built.dll'],
    ['#-', 'the earlier', '#Strings', false, 'Built.dll'],
    ['#-', 'the earlier in any case', '#STRINGS', true, 'Other'],
  ])('beside %s, of two string heaps %s counts', (tableStream, _, name, reverseStreams, expected) => {
    const moreStreams = [[name, utf8('\0Other\0\0')]];
    expect(new DotnetModule(new ModuleBuilder().pe({ tableStream, moreStreams, reverseStreams })).name).toBe(expected);
  });

  test('a WinMD assembly keeps its content type', () => {
    const builder = new ModuleBuilder();
    builder.add('Assembly', { Name: 'Windows.Shop', Flags: 0x200, MajorVersion: 255 });
    const { assemblyName } = new DotnetModule(builder.pe({ version: 'WindowsRuntime 1.4' }));
    expect(assemblyName).toMatchObject({ name: 'Windows.Shop', version: [255, 0, 0, 0], flags: 0x200 });
  });
});

test('all five pointer tables reorder members', () => {
  const builder = new ModuleBuilder();
  const first = builder.add('TypeDef', { TypeName: 'First', FieldList: 1, MethodList: 1 });
  const second = builder.add('TypeDef', { TypeName: 'Second', FieldList: 3, MethodList: 3 });
  builder.add('PropertyMap', { Parent: first, PropertyList: 1 });
  builder.add('PropertyMap', { Parent: second, PropertyList: 3 });
  builder.add('EventMap', { Parent: first, EventList: 1 });
  builder.add('EventMap', { Parent: second, EventList: 3 });
  const shuffled = (table, pointers, column, rows = [{}, {}, {}]) => {
    const [a, b, c] = rows.map((row) => builder.add(table, row));
    for (const member of [c, a, b]) builder.add(pointers, { [column]: member });
    return [[c, a], [b]];
  };
  const fields = shuffled('Field', 'FieldPtr', 'Field');
  const methods = shuffled('MethodDef', 'MethodPtr', 'Method', [{ ParamList: 1 }, { ParamList: 3 }, { ParamList: 4 }]);
  const parameters = shuffled('Param', 'ParamPtr', 'Param');
  const properties = shuffled('Property', 'PropertyPtr', 'Property');
  const events = shuffled('Event', 'EventPtr', 'Event');

  const { metadata } = new DotnetModule(builder.pe({ tableStream: '#-' }));
  const cases = [
    ['fieldsOf', [first, second], fields],
    ['methodsOf', [first, second], methods],
    ['propertiesOf', [first, second], properties],
    ['eventsOf', [first, second], events],
    ['paramsOf', [0x06000001, 0x06000002], parameters],
  ];
  for (const [membersOf, owners, expected] of cases) {
    expect(owners.map((owner) => metadata[membersOf](owner))).toEqual(expected);
    expect(expected.flat().map((member) => metadata.ownerOf(member))).toEqual([owners[0], owners[0], owners[1]]);
  }
});

describe('index widths', () => {
  test.each([
    [65_535, 2],
    [65_536, 4],
  ])('an index into %i rows has %i bytes', (count, width) => {
    const builder = new ModuleBuilder();
    const last = addRows(builder, 'ModuleRef', count);
    const row = builder.add('ImplMap', { ImportScope: last });
    const { ImplMap } = new DotnetModule(builder.pe()).tables;
    expect([ImplMap.columns.ImportScope.width, ImplMap.ImportScope(row)]).toEqual([width, last]);
  });

  test.each([
    ['FieldMarshal', 'Param', 2 ** 15],
    ['Constant', 'Param', 2 ** 14],
    ['CustomAttribute', 'Param', 2 ** 11],
  ])('%s.Parent widens when %s reaches %i rows', (table, target, limit) => {
    for (const count of [limit - 1, limit]) {
      const builder = new ModuleBuilder();
      const last = addRows(builder, target, count);
      const row = builder.add(table, { Parent: last });
      const rows = new DotnetModule(builder.pe()).tables[table];
      expect([rows.columns.Parent.width, rows.Parent(row)]).toEqual([count < limit ? 2 : 4, last]);
    }
  });

  test('a list that ends at row 65,536, which a 2-byte cell holds as 0', () => {
    const { builder, type } = oneType();
    addRows(builder, 'Field', 65_534);
    const after = builder.add('TypeDef', { TypeName: 'Empty' });
    const { metadata, tables } = new DotnetModule(builder.pe());
    expect(tables.TypeDef.FieldList(after)).toBe(0);
    expect([metadata.fieldsOf(type).length, metadata.fieldsOf(after).length]).toEqual([65_535, 0]);
    expect(metadata.ownerOf(0x0400ffff)).toBe(type);
  });

  test.each([
    ['64 KB', 2 ** 16],
    ['16 MB', 2 ** 24],
  ])('heaps past %s', (_, size) => {
    const builder = new ModuleBuilder();
    builder.string(new Uint8Array(size).fill(0x61));
    builder.blob(new Uint8Array(size));
    const field = builder.add('Field', { Name: 'far', Signature: INT32_FIELD });
    const { metadata, tables } = new DotnetModule(builder.pe());
    expect(tables.Field.Signature(field)).toBeGreaterThan(size);
    expect(tables.Field.Name(field)).toBe('far');
    expect([...metadata.blobs.bytes(tables.Field.Signature(field))]).toEqual(INT32_FIELD);
  });
});

test('a name that is not UTF-8 has U+FFFD in its text and keeps its bytes', () => {
  const builder = new ModuleBuilder();
  const field = builder.add('Field', { Name: [0x61, 0xff, 0xc3] });
  const { metadata, tables } = new DotnetModule(builder.pe());
  expect(tables.Field.Name(field)).toBe('a\ufffd\ufffd');
  expect([...metadata.strings.bytes(tables.Field.columns.Name.raw(field))]).toEqual([0x61, 0xff, 0xc3]);
});

test('rows are found by key in a table that is not sorted', () => {
  const { builder, type, field } = oneType();
  const rows = [type, field, type].map((Parent) => builder.add('CustomAttribute', { Parent }));
  expect(new DotnetModule(builder.pe()).tables.CustomAttribute.where('Parent', type)).toEqual([rows[0], rows[2]]);
});

describe('damage and limits', () => {
  const bytes = oneType().builder.pe();
  const { metadata, tables } = new DotnetModule(bytes);
  const typeCount = metadata.tableStream.offset + 24 + 4;

  test('a row count past the limit is refused', () => {
    const fault = faultOf(() => new DotnetModule(patched(bytes, typeCount, u32(2 ** 24))));
    expect(fault).toMatchObject({ offset: typeCount, structure: '#~.Rows.TypeDef' });
    expect(fault.message).toContain('16,777,215 rows');
  });

  test('rows that do not fit in the stream are refused', () => {
    expect(faultOf(() => new DotnetModule(patched(bytes, typeCount, u32(2 ** 24 - 1)))).structure).toBe('#~/TypeDef');
  });

  test('a file past 1 GiB is refused', () => {
    expect(faultOf(() => new DotnetModule(new Uint8Array(2 ** 30 + 1))).message).toContain('1 GiB for an assembly');
  });

  test.each(['TypeName', 'Extends'])('a %s cell that points at nothing is named', (column) => {
    const offset = tables.TypeDef.columns[column].offsetOf(0x02000002);
    const { TypeDef } = new DotnetModule(patched(bytes, offset, [0xf0, 0xff])).tables;
    expect(faultOf(() => TypeDef[column](0x02000002))).toMatchObject({ offset, structure: `#~/TypeDef[2].${column}` });
  });
});
