import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { HEAD_SIZE, identify, mayHoldCode } from '../../src/workspace/file-kind.ts';
import { describeForeign } from '../../src/workspace/foreign-kind.ts';
import { buildApphost, buildBundle } from '../archive/bundle-builder.ts';
import { bytesOf, type Content, fields, noise } from '../archive/bytes.ts';
import { buildJimage } from '../archive/jimage-builder.ts';
import { buildNative, buildPe, buildUniversal } from '../archive/native-builder.ts';
import { buildZip, JMOD_HEADER, LAUNCH_SCRIPT } from '../archive/zip-builder.ts';
import { faultOf } from '../fault.ts';

const raw = (text: string) => Buffer.from(text, 'latin1');
const FILES = { 'm/A.class': 'content' };
const WASM = '\0asm\x01\0\0\0';
const NESTING = [{ name: 'inner.jar', content: buildZip(FILES), stored: true }];
const UNIVERSAL = buildUniversal(buildBundle(FILES, { host: 'mach-o' }), buildBundle(FILES, { host: 'mach-o' }));
const DOS_PROGRAM = Buffer.concat([raw('MZ'), fields([2, 96], [2, 1]), Buffer.alloc(18), fields([2, 0x1c]), noise(70)]);

function kindOf(content: Content) {
  const kind = identify(bytesSource(bytesOf(content)));
  return kind.kind === 'archive' ? kind.archive.format : kind.kind;
}

describe('files that hold code', () => {
  test.each<[string, string, Uint8Array]>([
    ['class', 'of version 61', raw('\xca\xfe\xba\xbe\0\0\0\x3d\0\x10\x0a\0\x02')],
    ['class', 'of version 45.3', raw('\xca\xfe\xba\xbe\0\x03\0\x2d\0\x10\x0a\0\x02')],
    ['assembly', 'in a PE file', buildPe({ managed: true, library: true })],
    ['assembly', 'behind a long DOS stub', buildPe({ managed: true, signatureOffset: 9000 })],
    ['assembly', 'in Webcil', raw('WbIL\0\0\0\0')],
    ['assembly', 'in wasm', raw(`${WASM}\x0b\x11\x02\x01\x04\x08\0\0\0\x01\x08WbIL\0\0\0\0`)],
    ['pdb', 'that is portable', raw('BSJB\x01\0\x01\0')],
    ['zip', 'that is plain', buildZip(FILES)],
    ['zip', 'that is empty', buildZip([])],
    ['zip', 'behind a shell script', buildZip(FILES, { prefix: LAUNCH_SCRIPT.padEnd(9000, '#') })],
    ['zip', 'behind a batch file', buildZip(FILES, { prefix: '@echo off\r\n'.padEnd(9000) })],
    ['zip', 'behind other bytes', buildZip(FILES, { prefix: noise(100) })],
    ['zip', 'behind a Windows launcher', buildZip(FILES, { prefix: buildNative('pe'), adjusted: true })],
    ['jmod', 'with its header', buildZip(FILES, { prefix: JMOD_HEADER })],
    ['jimage', 'in little-endian order', buildJimage(FILES)],
    ['jimage', 'in big-endian order', buildJimage(FILES, { bigEndian: true })],
    ['bundle', 'in ELF', buildBundle(FILES)],
    ['bundle', 'in PE', buildBundle(FILES, { host: 'pe' })],
    ['bundle', 'in Mach-O', buildBundle(FILES, { host: 'mach-o' })],
    ['bundle', 'in a universal binary', UNIVERSAL],
    ['bundle', 'whose last file is a zip', buildBundle({ 'data.zip': buildZip(FILES) })],
  ])('%s %s', (kind, _, bytes) => {
    expect(kindOf(bytes)).toBe(kind);
    expect(mayHoldCode(bytes.subarray(0, HEAD_SIZE))).toBe(true);
  });
});

describe('files that are cut off', () => {
  // The number is the first size at which what is left cannot be text or a whole program.
  test.each<[string, number, Uint8Array]>([
    ['the magic of a class', 1, raw('\xca\xfe\xba\xbe')],
    ['the headers of a PE file', 2, buildPe({ managed: true, body: '' })],
    ['a zip', 3, buildZip(NESTING)],
    ['a jmod', 3, buildZip(FILES, { prefix: JMOD_HEADER })],
    ['a jar behind a script', LAUNCH_SCRIPT.length + 4, buildZip(NESTING, { prefix: LAUNCH_SCRIPT })],
    ['a jar behind a launcher', buildNative('pe').length + 4, buildZip(NESTING, { prefix: buildNative('pe') })],
    ['an image', 1, buildJimage(FILES)],
    ['a bundle in ELF', 1, buildBundle(FILES)],
    ['a bundle in PE', 2, buildBundle(FILES, { host: 'pe' })],
    ['a bundle in Mach-O', 1, buildBundle(FILES, { host: 'mach-o' })],
    ['a universal bundle', 96, UNIVERSAL],
  ])('every cut of %s is an error', (_, first, bytes) => {
    for (let size = first; size < bytes.length; size++) {
      const cut = bytes.subarray(0, size);
      expect(mayHoldCode(cut.subarray(0, HEAD_SIZE)), `${size} bytes`).toBe(true);
      expect(faultOf(() => kindOf(cut)).message).toMatch(/^offset 0x/);
    }
  });

  test('a wasm wrapper that stops between sections is left to the assembly reader', () => {
    expect(kindOf(raw(`${WASM}\x07\x11\x01\x0dgetWebcilSize\0\0`))).toBe('assembly');
  });
});

describe('foreign files', () => {
  const tar = Buffer.concat([
    raw(`${'a.jar'.padEnd(257, '\0')}ustar`.padEnd(512, '\0')),
    buildZip(FILES),
    Buffer.alloc(1024),
  ]);
  const fat = raw('\xca\xfe\xba\xbe\0\0\0\x02\x01\0\0\x07\0\0\0\x03');

  test.each<[string, Content]>([
    ['an empty file', ''],
    ['a native Windows DLL', buildNative('pe', { library: true })],
    ['a native Windows EXE', buildNative('pe')],
    ['a native Windows EXE', buildNative('pe', { body: buildZip(FILES) })],
    ['a DOS', DOS_PROGRAM],
    ['a native ELF', buildNative('elf')],
    ['a native ELF', buildNative('elf', { library: true })],
    ['a native Mach-O', buildNative('mach-o', { library: true })],
    ['a native Mach-O', fat],
    ['a native Mach-O', buildUniversal(buildNative('mach-o'), buildNative('mach-o'))],
    ['open the .dll beside it', buildApphost('elf')],
    ['open the .dll beside it', buildApphost('pe')],
    ['IL2CPP code', buildNative('pe', { library: true, body: 'il2cpp_domain_get_assemblies' })],
    ['global-metadata.dat', raw('\xaf\x1b\xb1\xfa\x1d\0\0\0')],
    ['NativeAOT', buildNative('elf', { body: 'DotNetRuntimeDebugHeader' })],
    ['dex bytecode', raw('dex\n035\0')],
    ['vdex', raw('vdex027\0')],
    ['a Windows PDB', raw('Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0')],
    ['.mdb', Buffer.from('45e82623fd7fa614', 'hex').reverse()],
    ['WebAssembly', raw(WASM)],
    ['gzip', gzipSync('text')],
    ['a tar', tar],
    ['7z', raw('7z\xbc\xaf\x27\x1c\0\x04')],
    ['git lfs pull', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n'],
    ['HTML', '\n<!DOCTYPE html>\n<title>404</title>'],
    ['a script with no jar', LAUNCH_SCRIPT],
    ['Java source', '/* Licence */\npackage a.b;\n\nclass A {}\n'],
    ['Java source', 'class A { public static void main(String[] a) {} }'],
    ['Kotlin source', 'package a.b\n\nfun main() {}\n'],
    ['C# source', '\ufeffusing System;\r\nclass A {}\r\n'],
    ['C# source', Buffer.from('\ufeffConsole.WriteLine(1);', 'utf16le')],
    ['F# source', 'module Program\nlet x = 1\n'],
    ['Visual Basic source', 'Module A\r\n  Sub Main()\r\n  End Sub\r\nEnd Module\r\n'],
    ['IL source', '// by hand\n.assembly extern mscorlib {}\n'],
    ['text', 'MZ is the code of Mozambique.\n'.repeat(9)],
    ['text', 'PK'],
    ['text', 'BSJB are four initials.'],
    ['unknown bytes (89 50 4e 47 0d 0a 1a 0a)', raw('\x89PNG\r\n\x1a\n')],
  ])('%s (%#)', (description, content) => {
    expect(kindOf(content)).toBe('foreign');
    expect(describeForeign(bytesSource(bytesOf(content)))).toContain(description);
  });

  test('pictures, text and native libraries are known by their heads', () => {
    const libraries = [buildNative('elf', { library: true }), buildNative('mach-o', { library: true })];
    const heads = [raw('\x89PNG\r\n\x1a\n'), raw('Manifest-Version: 1.0\r\n'), raw(''), ...libraries];
    expect(heads.filter(mayHoldCode)).toEqual([]);
  });
});
