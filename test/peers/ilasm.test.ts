import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disasm } from '../../src/commands/disasm.ts';
import { assemble } from '../../src/dotnet/index.ts';
import { PortablePdb } from '../../src/dotnet/pdb/portable-pdb.ts';
import { open } from '../../src/node/index.ts';
import { fixturePath, temporaryFolder } from '../files.ts';
import { compareWithIlasm, failsAlike, roundTrip } from './ilasm.ts';
import { DOTNET_SDK, MONO_LIB, nuget, SHARED_FRAMEWORK } from './tools.ts';

const FIXTURES = fixturePath('dotnet');
const libraries = (folder, names) => names.split(' ').map((name) => join(folder, `${name}.dll`));

test('real assemblies from four compilers survive a round trip through ilasm', async () => {
  const paths = [
    nuget('FSharp.Core', 'lib/netstandard2.1/FSharp.Core.dll'),
    nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll'),
    nuget('Newtonsoft.Json', 'lib/net20/Newtonsoft.Json.dll'),
    nuget('Mono.Cecil', 'lib/netstandard2.0/Mono.Cecil.dll'),
    nuget('dnlib', 'lib/net6.0/dnlib.dll'),
    ...libraries(
      SHARED_FRAMEWORK,
      'System.Linq System.Text.Json System.Runtime System.Runtime.Numerics System.Console',
    ),
    ...libraries(SHARED_FRAMEWORK, 'System.Collections.Immutable System.Net.Sockets System.Text.RegularExpressions'),
    ...libraries(SHARED_FRAMEWORK, 'System.Runtime.InteropServices System.Collections Microsoft.VisualBasic.Core'),
    ...libraries(
      join(DOTNET_SDK, 'Sdks/Microsoft.NET.Sdk/analyzers'),
      'Microsoft.CodeAnalysis.VisualBasic.NetAnalyzers',
    ),
    ...libraries(
      MONO_LIB,
      'System.Xml System.Core System.Drawing System.Configuration System.EnterpriseServices Mono.Posix',
    ),
  ];
  expect(await compareWithIlasm(paths)).toEqual({ compared: 23, differences: [], unjudged: [] });
});

test('so do the declarations that compilers seldom write, and text with source lines', async () => {
  const paths = libraries(FIXTURES, 'opcodes/Opcodes rare-declarations/Declarations attribute-blobs/Blobs');
  expect(await compareWithIlasm(paths)).toMatchObject({ differences: [], unjudged: [] });
  const debugInfo = new PortablePdb(readFileSync(join(FIXTURES, 'source-lines/Lines.pdb')));
  expect(await roundTrip(join(FIXTURES, 'source-lines/Lines.dll'), { debugInfo })).toBeUndefined();
});

test('what ilasm loses from the text of ildasm too is not held against ours', async () => {
  const path = join(temporaryFolder(), 'Twice.dll');
  const text = `.assembly extern System.Runtime {} .assembly extern mscorlib {} .assembly Twice {}
    .class A extends [System.Runtime]System.Object {} .class B extends [mscorlib]System.Object {}`;
  writeFileSync(path, assemble(text).module.bytes);
  const unjudged = [expect.stringContaining('System.Object')];
  expect(await compareWithIlasm([path])).toEqual({ compared: 0, differences: [], unjudged });
});

test('the control excuses only the changes and the errors that it shares', () => {
  const alike = (ours, control) => failsAlike([...'abc'], [...ours], [...control]);
  expect([alike('xbc', 'xbc'), alike('xbc', 'cx')]).toEqual([true, true]);
  expect([alike('xbc', 'abc'), alike('xbc', 'ybc'), alike('xyc', 'xbc'), alike('bac', 'abc')]).not.toContain(true);
  expect(failsAlike([], { failure: 'one' }, { failure: 'another' })).toBe(false);
});

/** Each way in which the text admits to something that it could not put into words. */
const UNDECODED =
  /\/\/ malformed: |\.\.\.the rest needs enum |\.emitbyte |mdtoken\(|\bflags[( ]0x|no known native type|is not CIL/;

test.each([
  ['the .NET shared framework', SHARED_FRAMEWORK],
  ["Mono's class library", MONO_LIB],
])('nothing in %s is left undecoded', (_, folder) => {
  const undecoded = [];
  let modules = 0;
  for (const piece of disasm(open(folder))) {
    modules += piece.match(/^\/\/ MVID: /gm)?.length ?? 0;
    if (UNDECODED.test(piece)) undecoded.push(...piece.split('\n').filter((line) => UNDECODED.test(line)));
  }
  expect(modules).toBeGreaterThan(100);
  expect(undecoded.filter((line) => !line.includes('ldstr'))).toEqual([]);
});
