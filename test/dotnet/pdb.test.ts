import { describe, expect, test } from 'vitest';
import { decodeUtf8 } from '../../src/binary/text.ts';
import { DotnetModule } from '../../src/dotnet/module.ts';
import { findPdb } from '../../src/dotnet/pdb/find-pdb.ts';
import { PortablePdb } from '../../src/dotnet/pdb/portable-pdb.ts';
import { readDebugDirectory } from '../../src/dotnet/pe/debug-directory.ts';
import { dumpMetadata } from '../peers/metadata-dump.ts';
import { fixture, patched } from './fixture-files.ts';
import { utf8 } from './module-builder.ts';

const LINES = fixture('source-lines/Lines.dll');
const EMBEDDED = fixture('source-lines/Embedded.dll');
const PDB = fixture('source-lines/Lines.pdb');
const [SUM, TEMPLATE, LATER] = [0x06000001, 0x06000002, 0x06000003];

function search(bytes, files, name = 'Lines.dll') {
  const asked = [];
  const beside = (file) => {
    asked.push(file);
    return files[file];
  };
  return { ...findPdb(new DotnetModule(bytes), beside, name), asked };
}

test.each([
  ['beside its module', 'Lines', LINES],
  ['embedded', 'Embedded', EMBEDDED],
])('a PDB %s reads as System.Reflection.Metadata reads it', (_, name, bytes) => {
  const { pdb } = search(bytes, { 'Lines.pdb': PDB });
  expect(dumpMetadata(new DotnetModule(bytes), pdb)).toBe(decodeUtf8(fixture(`source-lines/${name}.rows.txt`)));
});

describe('questions about Lines.cs', () => {
  const pdb = new PortablePdb(PDB);

  test('an offset has the line of the last visible point, across documents', () => {
    const place = (offset) => {
      const { document, startLine } = pdb.lineAt(TEMPLATE, offset);
      return `${pdb.document(document).name}:${startLine}`;
    };
    expect([11, 12, 25, 34].map(place)).toEqual([
      '/src/Lines.cs:28',
      '/src/Page.razor:900',
      '/src/Page.razor:900',
      '/src/Lines.cs:34',
    ]);
  });

  test('code before the first visible point, and a method with no points, have no line', () => {
    expect([pdb.lineAt(pdb.moveNextOf(LATER), 0), pdb.lineAt(LATER, 0)]).toEqual([undefined, undefined]);
  });

  test('locals are named by slot', () => {
    expect(Object.fromEntries(pdb.localNames(SUM))).toEqual({ 0: 'total', 3: 'value', 4: 'doubled' });
  });

  test('a state machine leads to its method and back', () => {
    const { tables, metadata } = new DotnetModule(LINES);
    const moveNext = pdb.moveNextOf(LATER);
    expect(tables.TypeDef.TypeName(metadata.ownerOf(moveNext))).toMatch(/^<Later>/);
    expect([pdb.kickoffOf(moveNext), pdb.kickoffOf(SUM), pdb.moveNextOf(SUM)]).toEqual([LATER, 0, 0]);
  });
});

describe('finding a PDB', () => {
  const { metadata, tables } = new PortablePdb(PDB);

  test('no PDB is no warning', () => {
    expect(search(LINES, {})).toEqual({ asked: ['Lines.pdb'] });
  });

  test('a renamed module finds the PDB by the name that the compiler recorded', () => {
    expect(search(LINES, { 'Lines.pdb': PDB }, 'Copy.dll')).toMatchObject({
      pdb: expect.any(PortablePdb),
      asked: ['Copy.pdb', 'Lines.pdb'],
    });
  });

  test.each([
    ['../../Up.pdb', ['Up.pdb']],
    ['\\\\host\\Up.pdb', ['Up.pdb']],
    ['C:Up.pdb', []],
    ['/src/..', []],
    ['/src/notes.txt', []],
  ])('of the recorded path %s only a bare PDB name is asked for', (path, names) => {
    const bytes = patched(LINES, Buffer.from(LINES).indexOf('/src/Lines.pdb'), utf8(`${path}\0`));
    expect(search(bytes, {}).asked).toEqual(['Lines.pdb', ...names]);
  });

  const id = metadata.root.streams.find(({ name }) => name === '#Pdb').offset;
  const points = metadata.blobs.cursor(tables.MethodDebugInformation.SequencePoints(0x31000001)).position;
  test.each([
    ['another GUID', patched(PDB, id, [PDB[id] ^ 1]), /another build/],
    ['another stamp', patched(PDB, id + 16, [PDB[id + 16] ^ 1]), /another build/],
    ['the Windows format', utf8('Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0'), /Windows PDB/],
    ['its end cut off', PDB.subarray(0, PDB.length - 1), /damaged: offset 0x/],
    ['damaged sequence points', patched(PDB, points + 2, [0xff]), /damaged: .*MethodDebugInformation\[1\]/],
  ])('a PDB with %s is not used, and the warning says why', (_, bytes, reason) => {
    const { pdb, warning } = search(LINES, { 'Lines.pdb': bytes });
    expect(pdb).toBeUndefined();
    expect(warning).toMatch(/^Lines\.pdb is not used: /);
    expect(warning).toMatch(reason);
  });

  test('a PDB beside a module that was built without one is not used', () => {
    expect(search(fixture('envelope/Envelope.dll'), { 'Lines.pdb': PDB }).warning).toMatch(/built without a PDB/);
  });

  test('an embedded PDB whose size is false is not used', () => {
    const { offset } = readDebugDirectory(new DotnetModule(EMBEDDED).image).embeddedPdb;
    const { pdb, warning } = search(patched(EMBEDDED, offset - 4, [0, 0, 0, 0x3f]), {});
    expect([pdb, warning]).toEqual([undefined, expect.stringMatching(/^the embedded PDB is not used: it is damaged/)]);
  });
});
