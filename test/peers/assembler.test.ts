import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disasm } from '../../src/commands/disasm.ts';
import { open } from '../../src/node/index.ts';
import { assembled, comparable, listingOf, resourcesOf } from '../dotnet/assembler/listing.ts';
import { BUILDS, recordedNames, recording } from '../engine/recordings.ts';
import { compareWithIlasmOnSources } from './assembler.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';
import { ILDASM, MONO_LIB, nuget, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

const PROGRAMS = 'test/engine/programs';

test.each(readdirSync(PROGRAMS).flatMap((language) => BUILDS.map((build) => [language, build])))(
  "after disasm and asm, the engine's %s programs print on dotnet what their %s build did",
  (language, build) => {
    const [from, to] = [join(PROGRAMS, language), scratch(`reassembled-${language}`)];
    for (const name of readdirSync(from)) if (name.endsWith('.dll')) copyFileSync(join(from, name), join(to, name));
    const program = join(to, `${build}.dll`);
    const listing = [...disasm(open(join(from, `${build}.dll`)), {})].join('');
    writeFileSync(program, assembled(listing, { readFile: resourcesOf(readFileSync(program)) }).bytes);
    for (const name of recordedNames(from))
      expect(transcriptOnDotnet(program, [name])).toBe(recording(from, name, build));
  },
);

test("IL that is written by hand behaves on dotnet as ilasm's does", async () => {
  const sources = ['by-hand/ByHand', 'engine-opcodes/Opcodes'].map((name) => `test/fixtures/dotnet/${name}.il`);
  expect(await compareWithIlasmOnSources(sources)).toEqual({ compared: 2, differences: [] });
});

test('dotnet runs a bare body with the runtimeconfig.json that it is given, and reads its PDB', () => {
  const text = `.try {
    ldnull
    throw
  } catch [mscorlib]System.Exception { call void [mscorlib]System.Console::WriteLine(object) leave end }
  end: ldc.r8 2.5`;
  const { bytes, pdb, runtimeConfig } = assembled(text, { sourceName: 'Bare.il', pdb: 'text' });
  const folder = scratch('bare-body');
  for (const [extension, content] of Object.entries({ dll: bytes, pdb, 'runtimeconfig.json': runtimeConfig })) {
    writeFileSync(join(folder, `Bare.${extension}`), content);
  }
  expect(run('dotnet', [join(folder, 'Bare.dll')])).toMatch(
    /NullReferenceException.*\n.*Snippet\(\) in Bare\.il:line \d\n2[.,]5\n$/,
  );
});

const REAL = [
  nuget('Newtonsoft.Json', 'lib/net20/Newtonsoft.Json.dll'),
  join(SHARED_FRAMEWORK, 'System.Linq.dll'),
  join(SHARED_FRAMEWORK, 'System.Runtime.dll'),
  join(MONO_LIB, 'System.EnterpriseServices.dll'),
];

test.each(REAL)('%s is the same after disasm and asm, and after ildasm and asm', (path) => {
  const original = readFileSync(path);
  const listing = listingOf(original);
  const rebuilt = (text) => listingOf(assembled(text, { readFile: resourcesOf(original) }).bytes);
  expect(comparable(rebuilt(listing))).toEqual(comparable(listing));
  // ildasm shows DebuggableAttribute as a comment, leaves out unused TypeRefs and .zeroinit, makes up names for
  // parameters, and has its own order.
  const unordered = (text) =>
    comparable(text.replace(/^\.typelist \/\/ referenced[^}]*\}/m, '').replaceAll('/* no name */ ', ''))
      .filter((line) => !/DebuggableAttribute::|\.zeroinit|^$|^\.stackreserve/.test(line))
      .sort();
  for (const options of [[], ['-caverbal', '-bytes', '-tokens', '-linenum', '-typelist', '-raweh', '-quoteallnames']]) {
    expect(unordered(rebuilt(run(ILDASM, [...options, path])))).toEqual(unordered(listing));
  }
});
