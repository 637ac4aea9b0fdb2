/* Says what a file is when it is none of ours, and what to do instead. It is asked only about a file that was named. */
import { findManifest } from '../archive/bundle.ts';
import { findText } from '../archive/search.ts';
import { type ByteSource, sliceSource } from '../binary/byte-source.ts';
import { previewBytes } from '../binary/spans.ts';
import { decodeTextFile, encodingOf } from '../binary/text.ts';
import { FileCharacteristics } from '../dotnet/pe/pe-headers.ts';
import { findPeHeaders, isText, readHead } from './file-kind.ts';

/** Enough to get past a licence comment. */
const TEXT_SAMPLE = 1 << 14;
/** How much of a native file is searched for marks. */
const SEARCHED = 1 << 28;
const NO_IL = 'which holds no IL';
const UNPACK = 'unpack it first';
const IL2CPP_ADVICE = `${NO_IL}: open the assemblies of the Unity project (Library/ScriptAssemblies) or of a Mono build`;
const ANDROID_ADVICE = 'open the class files or the jar that it was made from, or convert it with dex2jar';

/** Each pattern is matched against the first bytes, read as one character each. */
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: magic numbers hold them
const BINARY_KINDS: readonly (readonly [RegExp, string])[] = [
  [/^(dex\n\d{3}\0|dey\n|cdex\d)/, `Android dex bytecode: ${ANDROID_ADVICE}`],
  [/^vdex\d/, `an Android vdex file: ${ANDROID_ADVICE}`],
  [/^\xaf\x1b\xb1\xfa/, `the metadata of a Unity IL2CPP build (global-metadata.dat), ${IL2CPP_ADVICE}`],
  [/^XALZ/, 'an assembly that .NET for Android compressed with LZ4: open the one in the build folder instead'],
  [/^Microsoft C\/C\+\+ (MSF|program database)/, 'a Windows PDB: open its assembly, or build with DebugType=portable'],
  [/^\x14\xa6\x7f\xfd\x23\x26\xe8\x45/, 'a Mono symbol file (.mdb): open the assembly beside it'],
  [/^\0asm/, 'a WebAssembly module with no assembly in it: in a Blazor app, open the _framework folder'],
  [/^\xca\xfe\xd0\x0d/, 'a Pack200 archive: turn it into a jar with unpack200 from JDK 13 or earlier'],
  [/^\xac\xed\0\x05/, 'a serialized Java object, which holds no code'],
  [/^\x1f\x8b/, `a gzip file: ${UNPACK}`],
  [/^[\s\S]{257}ustar/, `a tar archive: ${UNPACK}`],
  [/^7z\xbc\xaf\x27\x1c/, `a 7z archive: ${UNPACK}`],
  [/^\xfd7zXZ\0/, `an xz file: ${UNPACK}`],
  [/^BZh\d1AY&SY/, `a bzip2 file: ${UNPACK}`],
  [/^\x28\xb5\x2f\xfd/, `a Zstandard file: ${UNPACK}`],
  [/^Rar!\x1a\x07/, `a RAR archive: ${UNPACK}`],
  [/^MSCF\0/, `a Windows cabinet: ${UNPACK}`],
  [/^\xd0\xcf\x11\xe0/, 'a Windows installer or another compound file: open the files that it installs'],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: magic numbers hold them

function sourceCode(language: string, compiler: string, output: string): string {
  return `${language} source code: compile it with ${compiler} and open the ${output}`;
}

export const IL_SOURCE = sourceCode('IL', '`bytelens asm`', '.dll');
export const PLAIN_TEXT = 'text';

/** The first that matches wins, so what only one language can say comes before what several can. */
const TEXT_KINDS: readonly (readonly [RegExp, string])[] = [
  [/^version https:\/\/(git-lfs|hawser)\./, 'a Git LFS pointer: run `git lfs pull` to fetch the file itself'],
  [
    /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)\b/i,
    'an HTML page, perhaps from a failed download: fetch the file again',
  ],
  [/^\s*(<\?xml[^>]*>\s*)?<Project\b/, 'an MSBuild project: run `dotnet build` and open the .dll'],
  [/^#!/, 'a script with no jar after it: open the jar or the .dll that it starts'],
  [/^[ \t\u00a0]*(\.(assembly|module|class|method|locals|maxstack)\s|(\w+:\s*)?(ldc\.[ir][48]|ldstr\s))/m, IL_SOURCE],
  [
    /^[ \t]*(Imports [\w.]+|End (Sub|Class|Module|Function))\s*$/m,
    sourceCode('Visual Basic', '`dotnet build`', '.dll'),
  ],
  [/^(global )?using (static )?[\w.]+;|^namespace [\w.]+\s*[;{]/m, sourceCode('C#', '`dotnet build`', '.dll')],
  [/^(package [\w.]+|import (static )?[\w.*]+);/m, sourceCode('Java', 'javac', '.class file')],
  [
    /^[ \t]*(\w+ ){0,3}fun [\w<]|^(data|enum) class \w+\(|^import kotlinx?\./m,
    sourceCode('Kotlin', 'kotlinc', 'classes'),
  ],
  [
    /^(open [A-Z][\w.]*|module [A-Z][\w.]*( =)?|\[<EntryPoint>\])\s*$|\bprintfn "/m,
    sourceCode('F#', '`dotnet build`', '.dll'),
  ],
  [/\bConsole\.Write|\bstatic \w+ Main\(|\{ get;/, sourceCode('C#', '`dotnet build`', '.dll')],
  [/\bSystem\.out\.|\bvoid main\(String|@Override\b/, sourceCode('Java', 'javac', '.class file')],
  [
    /^(\w+ ){0,3}(class|interface|enum|record|struct) \w+[^\n{]{0,200}\s*\{/m,
    'source code: compile it and open the result',
  ],
];

/** Names that a native file exports or holds only when that tool made it. */
const NATIVE_MARKS: readonly (readonly [string, string])[] = [
  ['il2cpp_domain_get_assemblies', `Unity IL2CPP code, ${IL2CPP_ADVICE}`],
  ['DotNetRuntimeDebugHeader', `.NET NativeAOT code, ${NO_IL}: open the .dll that \`dotnet build\` makes`],
  ['__managedcode', `.NET NativeAOT code, ${NO_IL}: open the .dll that \`dotnet build\` makes`],
  ['.svm_heap', 'a GraalVM native image, which holds no bytecode: open the jar that it was made from'],
];

function describeNative(source: ByteSource, what: string): string {
  const searched = sliceSource(source, 0, Math.min(source.size, SEARCHED));
  if (findManifest(searched) === 0) return 'a .NET apphost, which only starts the program: open the .dll beside it';
  return NATIVE_MARKS.find(([mark]) => findText(searched, mark) >= 0)?.[1] ?? `${what}, which holds no managed code`;
}

function describeMz(source: ByteSource, head: Uint8Array): string {
  const pe = findPeHeaders(source, head);
  if (pe === undefined) return 'a DOS or 16-bit Windows program, which holds no managed code';
  return describeNative(
    source,
    `a native Windows ${pe.coff.Characteristics & FileCharacteristics.Dll ? 'DLL' : 'EXE'}`,
  );
}

function readText(source: ByteSource): string | undefined {
  const sample = source.read(0, Math.min(source.size, TEXT_SAMPLE));
  return encodingOf(sample) !== 'utf-8' || isText(sample) ? decodeTextFile(sample) : undefined;
}

/** For a file that `identify` calls foreign. It completes "expected an assembly, a class file or a container, found". */
export function describeForeign(source: ByteSource): string {
  if (source.size === 0) return 'an empty file';
  const head = readHead(source);
  const start = String.fromCharCode(...head);
  const binary = BINARY_KINDS.find(([pattern]) => pattern.test(start));
  if (binary !== undefined) return binary[1];
  const text = readText(source);
  if (text !== undefined) return TEXT_KINDS.find(([pattern]) => pattern.test(text))?.[1] ?? PLAIN_TEXT;
  if (start.startsWith('MZ')) return describeMz(source, head);
  if (start.startsWith('\x7fELF')) return describeNative(source, 'a native ELF program or library');
  if (/^([\xce\xcf]\xfa\xed\xfe|\xfe\xed\xfa[\xce\xcf]|\xca\xfe\xba[\xbe\xbf])/.test(start)) {
    return describeNative(source, 'a native Mach-O program or library');
  }
  return `unknown bytes (${previewBytes(head)})`;
}
