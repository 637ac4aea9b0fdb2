/** Where the peers and the real inputs are, once `scripts/install-peers.sh` has run. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';

const PEERS = process.env.BYTELENS_PEERS ?? join(homedir(), '.cache', 'bytelens-peers');

function newest(folder: string, prefix = ''): string {
  const versions = readdirSync(folder).filter((name) => name.startsWith(prefix));
  const last = versions.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
  if (last === undefined) throw new Error(`no ${prefix}* in ${folder}: run scripts/install-peers.sh`);
  return join(folder, last);
}

export function run(program: string, args: readonly string[], cwd?: string): string {
  return execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 29 - 24 });
}

/** A path inside a package of `scripts/peer-packages.csproj`. */
export function nuget(id: string, ...path: string[]): string {
  return join(newest(join(PEERS, 'nuget', id.toLowerCase())), ...path);
}

const dotnetRoot = dirname(realpathSync(run('sh', ['-c', 'command -v dotnet']).trim()));

export const JDK17 = newest('/usr/lib/jvm', 'java-17-openjdk');
export const JDK25 = join(PEERS, 'conda/lib/jvm');
export const KOTLIN_LIB = join(PEERS, 'conda/libexec/kotlin/lib');
export const GUAVA = realpathSync('/usr/share/java/guava.jar');
export const ASM = realpathSync('/usr/share/java/asm.jar');
export const MONO_LIB = '/usr/lib/mono/4.5';
export const SHARED_FRAMEWORK = newest(join(dotnetRoot, 'shared/Microsoft.NETCore.App'), '10.');
export const CORELIB = join(SHARED_FRAMEWORK, 'System.Private.CoreLib.dll');
export const REFERENCE_PACK = newest(join(dotnetRoot, 'packs/Microsoft.NETCore.App.Ref'), '10.');
export const DOTNET_SDK = newest(join(dotnetRoot, 'sdk'), '10.');
export const APICOMPAT = join(PEERS, 'tools/apicompat');
/** Two releases that are years apart. */
export const NEWTONSOFT_RELEASES = ['9.0.1', '13.0.4'].map((version) => join(PEERS, 'nuget/newtonsoft.json', version));
export const ILASM = nuget('runtime.linux-x64.Microsoft.NETCore.ILAsm', 'runtimes/linux-x64/native/ilasm');
export const ILDASM = nuget('runtime.linux-x64.Microsoft.NETCore.ILDAsm', 'runtimes/linux-x64/native/ildasm');

/** The arguments that make `dotnet` a deterministic C# compiler against the .NET 10 reference assemblies. */
export function cscArguments(): string[] {
  const references = join(REFERENCE_PACK, 'ref/net10.0');
  const libraries = readdirSync(references).filter((name) => name.endsWith('.dll'));
  const compiler = join(DOTNET_SDK, 'Roslyn/bincore/csc.dll');
  return [compiler, '-nologo', '-deterministic', ...libraries.map((name) => `-r:${join(references, name)}`)];
}

/** The same for Visual Basic. */
export function vbcArguments(): string[] {
  const [compiler, ...options] = cscArguments();
  const runtime = options
    .find((option) => option.endsWith('Microsoft.VisualBasic.Core.dll'))
    ?.replace('-r:', '-vbruntime:');
  return [
    compiler.replace(/csc\.dll$/, 'vbc.dll'),
    '-nostdlib',
    '-define:_MyType=\\"Empty\\"',
    `${runtime}`,
    ...options,
  ];
}

/** A folder outside the project for what a comparison builds. */
export function scratch(name: string): string {
  const folder = join(PEERS, 'scratch', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** A program, or a folder of them, that we wrote to put questions to a peer. */
export function driverSource(name: string): string {
  return join(import.meta.dirname, 'drivers', name);
}

/** Compiles a one-file C# program and returns the assembly to hand to `dotnet`. */
export function buildCSharpDriver(source: string, libraries: readonly string[] = []): string {
  const name = basename(source, '.cs');
  const folder = scratch(name);
  const assembly = join(folder, `${name}.dll`);
  const references = libraries.map((library) => `-r:${library}`);
  run('dotnet', [...cscArguments(), '-shared', '-optimize+', '-unsafe', ...references, `-out:${assembly}`, source]);
  for (const library of libraries) copyFileSync(library, join(folder, basename(library)));
  const runtimeOptions = { tfm: 'net10.0', framework: { name: 'Microsoft.NETCore.App', version: '10.0.0' } };
  writeFileSync(join(folder, `${name}.runtimeconfig.json`), JSON.stringify({ runtimeOptions }));
  return assembly;
}

/** The same for F#, in a scratch folder of the given name, with the SDK's FSharp.Core beside the result. */
export function buildFSharpDriver(source: string, optimise: string, folderName: string): string {
  const folder = scratch(folderName);
  const [core, assembly] = ['FSharp.Core', basename(source, '.fs')].map((name) => join(folder, `${name}.dll`));
  copyFileSync(join(DOTNET_SDK, 'FSharp/FSharp.Core.dll'), core);
  const references = [...cscArguments().filter((argument) => argument.startsWith('-r:')), `-r:${core}`];
  const options = ['--nologo', '--noframework', '--targetprofile:netcore', '--tailcalls+', optimise, `-o:${assembly}`];
  run('dotnet', [join(DOTNET_SDK, 'FSharp/fsc.dll'), ...options, ...references, source]);
  return assembly;
}

export interface Comparison {
  compared: number;
  readonly differences: string[];
  /** The files that the peer itself fails on, each with how. */
  readonly unjudged?: string[];
}

/** On every core, with the results in the order of the items. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  async function worker(): Promise<void> {
    for (const [index, item] of queue) results[index] = await work(item);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}
