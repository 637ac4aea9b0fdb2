import { describe, expect, test } from 'vitest';
import { spaceUse } from '../../src/dotnet/explain/space.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { compiledFixtures, fixture, patched } from './fixture-files.ts';
import { concat, ModuleBuilder, u16, u32, utf8, wrapInWasm } from './module-builder.ts';
import { explain, firstDisagreement } from './tiling.ts';

const ENVELOPE = fixture('envelope/Envelope.dll');

function valuesByPath(bytes) {
  return new Map(explain(bytes).spans.map(({ path, value }) => [path, value]));
}

function oneMethod() {
  const builder = new ModuleBuilder();
  builder.add('MethodDef', { Name: 'Run', Signature: [0, 0, 1], RVA: builder.body([0x2a]) });
  return builder;
}

const isBroken = (path) => path.endsWith('Broken.dll');

test.each(compiledFixtures().filter((path) => !isBroken(path)))(
  '%s is tiled with no gap, overlap, fault or unclaimed byte',
  (path) => {
    const { spans, faults } = explain(fixture(path));
    expect(faults).toEqual([]);
    const left = spans.filter((span) => /unclaimed$|unread$/.test(span.path));
    // ByHand.il puts a field of 4 bytes at data of 22.
    expect(left.map(({ size }) => size)).toEqual(path.endsWith('ByHand.dll') ? [18] : []);
  },
);

test("the verifier's broken fixture is tiled too, with its faults", () => {
  expect(explain(fixture(compiledFixtures().find(isBroken))).faults).not.toEqual([]);
});

test.each([
  ['an assembly', ENVELOPE],
  ['a PDB', fixture('source-lines/Lines.pdb')],
  ['Webcil in wasm', wrapInWasm(oneMethod().webcil(1))],
  ['a cut-off assembly', ENVELOPE.subarray(0, 0x700)],
])('each offset of %s alone has the span that the whole walk gives it', (_, bytes) => {
  expect(firstDisagreement(bytes, explain(bytes).spans)).toBeUndefined();
});

describe('values say what the source says', () => {
  const values = valuesByPath(ENVELOPE);
  const under = (prefix) => [...values].filter(([path]) => path.startsWith(prefix)).map(([, value]) => value);

  test('in table cells', () => {
    expect(values.get('#~/MethodDef[9].Name')).toMatch(/ "Main"$/);
    expect(values.get('#~/MethodDef[9].Signature')).toMatch(/ int \(string\[\]\)$/);
    expect(values.get('#~/MethodDef[9].Flags')).toBe('0x0091 Private Static HideBySig');
    expect(values.get('#~/FieldLayout[1].Offset')).toBe('4');
  });

  test('in blobs, by what points at them', () => {
    const expected = ['"cart"', 'LPUTF8STR', '[Obsolete("Use a basket.", false)]', 'System.IComparable<!0>'];
    expect(under('#Blob')).toEqual(expect.arrayContaining(expected));
  });

  test('in a method body', () => {
    const expected = ['ldstr "none"', 'ldc.r8 1.5', 'call 0x06000008 int Shop.Program::puts(string)', '0x01 EHTable'];
    expect(under('MethodDef[9].body')).toEqual(expect.arrayContaining(expected));
  });

  test('in field data, imports and Win32 resources', () => {
    expect(under('Field[')).toEqual(['02 03 05 07 0b']);
    expect(under('imports')).toEqual(expect.arrayContaining(['mscoree.dll', '_CorExeMain']));
    expect(under('win32_resources')).toEqual(expect.arrayContaining(['OriginalFilename', 'Envelope.dll']));
  });

  test('in exports and vtable slots', () => {
    const exported = valuesByPath(fixture('envelope/Exports.dll'));
    expect(exported.get('exports.Names[0]')).toBe('answer');
    expect(exported.get('vtable_fixups[0].Slots[0]')).toMatch(/^0x06000001 .*Answer/);
  });

  test('in a PDB', () => {
    const pdb = valuesByPath(fixture('source-lines/Lines.pdb'));
    expect(pdb.get('#~/Document[2].Name')).toMatch(/ \/src\/Page\.razor$/);
    expect(pdb.get('#~/MethodDebugInformation[2].SequencePoints')).toContain('0xc 900:9, 0x17 hidden');
  });
});

test('certificates, native functions and ReadyToRun sections are named', () => {
  const builder = oneMethod();
  const code = builder.data(new Uint8Array(16).fill(0x90));
  const unwind = builder.data([1, 2, 3, 4]);
  const functions = builder.data(u32(code, code + 16, unwind));
  const header = concat(utf8('RTR\0'), u16(16, 0), u32(0, 1, 102, functions, 12));
  const options = { machine: 0xfd1d, pe32Plus: true, managedNativeHeader: [builder.data(header), header.length] };
  const size = builder.pe(options).length;
  const signed = builder.pe({ ...options, directories: { 4: [size, 16] } });
  const bytes = concat(signed, u32(13), u16(0x200, 2), [1, 2, 3, 4, 5, 0, 0, 0]);
  const sizes = Object.fromEntries(explain(bytes).spans.map((span) => [span.path, span.size]));
  expect(sizes).toMatchObject({
    native_code: 16,
    native_data: 4,
    'ready_to_run.RuntimeFunctions': 12,
    'certificates[0].bCertificate': 5,
  });
  expect(spaceUse(new DotnetModule(bytes)).nativeCode).toBe(28);
});

test('a stream with an unknown name is one span', () => {
  const bytes = oneMethod().pe({ moreStreams: [['#Extra', utf8('mark')]] });
  expect(valuesByPath(bytes).get('metadata.streams[5]')).toBe('6d 61 72 6b');
});

test('rows that share one long name or signature are shown by number, and the long thing is cut short', () => {
  const builder = new ModuleBuilder();
  const Signature = concat([0, 0x83, 0xe8, 1], new Uint8Array(1000).fill(8));
  builder.add('MethodDef', { Name: 'Wide', Signature });
  builder.add('FieldMarshal', { Parent: builder.add('Param', { Sequence: 1 }), NativeType: [2] });
  builder.add('FieldLayout', { Field: builder.add('Field', { Name: 'a'.repeat(5000), Signature: [6, 8] }) });
  const values = valuesByPath(builder.pe());
  expect(values.get('#~/MethodDef[1].Signature')).toMatch(/ 1004 bytes$/);
  expect(values.get('#~/FieldMarshal[1].Parent')).toBe('0x08000001 Param[1]');
  expect(values.get('#~/FieldLayout[1].Field')).toBe('0x04000001 Field[1]');
  expect(Math.max(...[...values.values()].map((value) => value.length))).toBeLessThan(300);
});

describe('damage', () => {
  const whole = explain(ENVELOPE).spans;
  const offsetOf = (path) => whole.find((span) => span.path === path).offset;

  test('a file cut in its tables has one fault, and keeps the code and the rows before the cut', () => {
    const { spans, faults } = explain(ENVELOPE.subarray(0, offsetOf('#~/Param[2].Name')));
    expect(faults.map(({ structure }) => structure)).toEqual(['sections[0] (.text)']);
    expect(spans.map(({ path }) => path).slice(-2)).toEqual(['#~/Param[1].Name', 'unread']);
    expect(spans.some(({ value }) => value === 'ldc.r8 1.5')).toBe(true);
  });

  test('a cut anywhere is tiled and reported', () => {
    for (let length = 0; length < ENVELOPE.length; length += 53) {
      expect(explain(ENVELOPE.subarray(0, length)).faults).toHaveLength(1);
    }
  });

  test('a bad opcode ends its own body and no other', () => {
    const offset = offsetOf('MethodDef[1].body.IL_0006');
    const { spans, faults } = explain(patched(ENVELOPE, offset, [0x24]));
    expect(faults).toMatchObject([{ offset, expected: 'an opcode', file: undefined }]);
    const at = spans.findIndex((span) => span.offset === offset);
    expect([spans[at].path, spans[at + 1].path]).toEqual([
      'MethodDef[1].body.unread',
      'MethodDef[2].body.header.Flags',
    ]);
  });

  test('a cell that points at nothing shows its number', () => {
    const path = '#~/MethodDef[9].Name';
    const { spans, faults } = explain(patched(ENVELOPE, offsetOf(path), [0xff, 0xff]));
    expect(faults).toMatchObject([{ structure: path, file: undefined }]);
    expect(spans.find((span) => span.path === path).value).toBe('0xffff');
  });
});

test('the parts of a file add up to it, and are the sizes that its spans have', () => {
  const space = spaceUse(new DotnetModule(ENVELOPE));
  const { spans } = explain(ENVELOPE);
  const sizeOf = (pattern) => spans.reduce((sum, { path, size }) => sum + (pattern.test(path) ? size : 0), 0);
  expect(Object.values(space).reduce((sum, size) => sum + size)).toBe(ENVELOPE.length);
  expect(space).toMatchObject({
    tables: sizeOf(/^#~/),
    strings: sizeOf(/^#Strings/),
    blobs: sizeOf(/^#Blob/),
    nativeCode: 0,
  });
  // A body's size includes the up to 3 bytes that align its exception clauses.
  expect([0, 1, 2, 3]).toContain(space.il - sizeOf(/\.body\./));
});
