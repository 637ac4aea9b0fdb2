/** What the .NET writer makes, as .NET, the C# compiler, ildasm and System.Reflection.Metadata see it. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DotnetModule, ModuleCursor, ModuleEditor } from '../../src/dotnet/index.ts';
import { disasm, edit, openBytes } from '../../src/index.ts';
import {
  callerOfLedger,
  LEDGER,
  LEDGER_OUTPUT,
  pastSixteenBits,
  SCENARIOS,
  shiftTokens,
  touchEveryBody,
} from '../dotnet/writer/scenarios.ts';
import { transcript } from '../engine/recordings.ts';
import { writeUnder } from '../files.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';
import { compareWithMetadataReader } from './metadata.ts';
import {
  buildCSharpDriver,
  buildFSharpDriver,
  driverSource,
  ILDASM,
  MONO_LIB,
  nuget,
  run,
  SHARED_FRAMEWORK,
  scratch,
} from './tools.ts';

const NEWTONSOFT = nuget('Newtonsoft.Json', 'lib/net6.0/Newtonsoft.Json.dll');

function saved(name: string, bytes: Uint8Array, folder = scratch('dotnet-writer')): string {
  return writeUnder(folder, name, bytes);
}

function changed(bytes: Uint8Array, ...changes: ((module: ModuleEditor) => unknown)[]): Uint8Array {
  const module = new ModuleEditor(bytes);
  for (const change of changes) change(module);
  return module.write().bytes;
}

const byCommand = (bytes, request = {}) => edit(openBytes({ 'in.dll': bytes }), request).files[0].read();

/** In a folder of its own: .NET would take any other file there that has the program's assembly name. */
function runs(bytes: Uint8Array, libraries: Record<string, Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratch('dotnet-writer'), 'run-'));
  try {
    for (const [name, library] of Object.entries(libraries)) saved(name, library, folder);
    return transcriptOnDotnet(saved('Program.dll', bytes, folder), []);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Data may move. The header lines of a ReadyToRun image describe its native code. */
function withoutPlaces(text: string): string {
  return text
    .replace(/\b[DI]_[0-9A-F]{8}\b/g, 'LABEL')
    .replace(/^\.data (cil )?/gm, '.data ')
    .replace(/^(\.(corflags|imagebase|stackreserve)|\/\/ Image base:).*\n/gm, '');
}

test('over 100 real assemblies with code disassemble the same after a rewrite', async () => {
  const text = (bytes) => withoutPlaces([...disasm(openBytes({ 'in.dll': bytes }), {})].join(''));
  const paths = [SHARED_FRAMEWORK, MONO_LIB]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.dll') && statSync(path).size < 300_000);
  const written = [];
  let precompiled = 0;
  for (const path of paths) {
    const bytes = readFileSync(path);
    const source = new DotnetModule(bytes);
    if (!new ModuleCursor(source).next()) continue;
    const result = byCommand(bytes);
    expect(text(result) === text(bytes), path).toBe(true);
    written.push(saved(`${written.length}.dll`, result));
    if (source.cliHeader.ManagedNativeHeader.Size > 0) precompiled++;
  }
  expect([written.length > 100, precompiled > 30]).toEqual([true, true]);
  expect(await compareWithMetadataReader(written)).toEqual({ compared: written.length, differences: [] });
});

test.each([NEWTONSOFT, join(SHARED_FRAMEWORK, 'System.Linq.dll'), join(MONO_LIB, 'Mono.Posix.dll')])(
  'ildasm prints the same for %s after all tokens have moved and moved back',
  (path) => {
    const removeAdded = ({ globalType }) => [
      globalType.findField('shift').remove(),
      globalType.findMethod('Shift').remove(),
    ];
    const result = changed(changed(readFileSync(path), shiftTokens), removeAdded);
    const text = (file) =>
      withoutPlaces(run(ILDASM, [file], scratch('dotnet-writer'))).replace(
        /^(\/\/ MVID:.*|\.data LABEL = int8\[\d+\] *)\n/gm,
        '',
      );
    expect(text(saved(basename(path), result)) === text(path)).toBe(true);
  },
);

test.each(Object.entries(SCENARIOS))('%s: runs on .NET', (_name, [build, output]) => {
  expect(runs(build())).toBe(transcript(output, 0));
});

test('a program calls an imported method', () => {
  expect(runs(callerOfLedger(), { 'Ledger.dll': LEDGER })).toBe(transcript(LEDGER_OUTPUT, 0));
});

test.each([65_535, 65_536])('a program that was grown to %i methods runs', (count) => {
  expect(runs(pastSixteenBits(count))).toBe(transcript(LEDGER_OUTPUT, 0));
});

test.each([
  ['Newtonsoft.Json.dll', () => buildCSharpDriver(driverSource('JsonTour.cs'), [NEWTONSOFT]), /"day":"Friday"/],
  [
    'FSharp.Core.dll',
    () => buildFSharpDriver(driverSource('Shapes.fs'), '--optimize+', 'Shapes-rewritten'),
    /exit 4\n$/,
  ],
])('a program runs the same against a rewritten %s', (name, build, mark) => {
  const program = build();
  const folder = dirname(program);
  const original = readFileSync(join(folder, name));
  const expected = transcriptOnDotnet(program, []);
  expect(expected).toMatch(mark);
  const variants = [
    byCommand(original),
    byCommand(original, { stripDebug: true, publicize: true }),
    changed(original, shiftTokens, touchEveryBody),
  ];
  for (const bytes of variants) {
    saved(name, bytes, folder);
    expect(transcriptOnDotnet(program, [])).toBe(expected);
  }
});

test('C# compiles against a publicized and renamed assembly, and the program runs', () => {
  const rename = (module) => Object.assign(module.findType('Books.Ledger+Line'), { name: 'Entry' });
  const library = saved('Ledger.dll', changed(byCommand(LEDGER, { publicize: true }), rename));
  const output = '5000000000\nledger5000000000Loudhunter2\nSystem.Collections.Generic.List`1[Books.Ledger+Entry[]]\n';
  expect(transcriptOnDotnet(buildCSharpDriver(driverSource('UsesPrivates.cs'), [library]), [])).toBe(
    transcript(output, 0),
  );
});
