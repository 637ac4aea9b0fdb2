/* What a file is, from its content. A file that starts as one of ours and stops short is damaged, never foreign. */
import type { Archive } from '../archive/archive.ts';
import { findManifest, openBundle, openUniversalBundle } from '../archive/bundle.ts';
import { JIMAGE_MAGIC, openJimage } from '../archive/jimage.ts';
import { ELF_MAGIC, isFatMachO, MACH_O_MAGIC, mayBeProgram, programEnd } from '../archive/native-host.ts';
import { findText } from '../archive/search.ts';
import { openZip } from '../archive/zip.ts';
import { findEnd, isInsideZip, missingEnd } from '../archive/zip-end.ts';
import { END, JMOD_MAGIC } from '../archive/zip-records.ts';
import { type ByteSource, bytesSource, checkRange } from '../binary/byte-source.ts';
import { i32le, startsWith, u16le } from '../binary/cursor.ts';
import { LIMITS } from '../binary/limits.ts';
import {
  DOS_MAGIC,
  FileCharacteristics,
  PE_SIGNATURE,
  type PeHeaders,
  readPeHeaders,
} from '../dotnet/pe/pe-headers.ts';
import { findWebcil, WASM_MAGIC, WEBCIL_MAGIC } from '../dotnet/pe/webcil.ts';

type FileKind =
  | { readonly kind: 'class' }
  | { readonly kind: 'assembly' }
  | { readonly kind: 'pdb' }
  | { readonly kind: 'archive'; readonly archive: Archive }
  | { readonly kind: 'foreign' };

/** How many of a file's first bytes `mayHoldCode` wants. */
export const HEAD_SIZE = 512;

const CLASS: FileKind = { kind: 'class' };
const ASSEMBLY: FileKind = { kind: 'assembly' };
const PDB: FileKind = { kind: 'pdb' };
const FOREIGN: FileKind = { kind: 'foreign' };

type Lead = 'class' | 'mz' | 'zip' | 'jimage' | 'pdb' | 'webcil' | 'wasm' | 'native';

function bytesOf(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

const LOCAL_HEADER_MAGIC = 'PK\x03\x04';
const JIMAGE_BIG_ENDIAN = [24, 16, 8, 0].map((shift) => (JIMAGE_MAGIC >>> shift) & 0xff);

const MAGICS: readonly { readonly magic: readonly number[]; readonly lead: Lead }[] = [
  { magic: [0xca, 0xfe, 0xba, 0xbe], lead: 'class' },
  { magic: [DOS_MAGIC & 0xff, DOS_MAGIC >> 8], lead: 'mz' },
  { magic: bytesOf(LOCAL_HEADER_MAGIC), lead: 'zip' },
  { magic: bytesOf('PK\x05\x06'), lead: 'zip' },
  { magic: bytesOf('PK\x06\x06'), lead: 'zip' },
  { magic: bytesOf('PK\x07\x08'), lead: 'zip' },
  { magic: JMOD_MAGIC, lead: 'zip' },
  { magic: JIMAGE_BIG_ENDIAN, lead: 'jimage' },
  { magic: JIMAGE_BIG_ENDIAN.toReversed(), lead: 'jimage' },
  { magic: bytesOf('BSJB'), lead: 'pdb' },
  { magic: WEBCIL_MAGIC, lead: 'webcil' },
  { magic: WASM_MAGIC, lead: 'wasm' },
  { magic: ELF_MAGIC, lead: 'native' },
  { magic: MACH_O_MAGIC, lead: 'native' },
];

const DOS = { headerSize: 0x40, e_lfarlc: 0x18, e_lfanew: 0x3c } as const;
/** NE, LE and LX: the formats that stood behind a DOS header before PE. */
const OLDER_SIGNATURES = [0x454e, 0x454c, 0x584c];
/** From the PE signature to the end of the section table: in nearly every file, and at the very most. */
const USUAL_PE_HEADERS = 1024;
const LONGEST_PE_HEADERS = 24 + 0xffff * 41;

/** In any encoding of one byte or more a character but UTF-16: it has no control characters other than white space. */
export function isText(bytes: Uint8Array): boolean {
  return bytes.every((byte) => (byte >= 0x20 ? byte !== 0x7f : (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b));
}

export function readHead(source: ByteSource): Uint8Array {
  return source.read(0, Math.min(source.size, HEAD_SIZE));
}

/** The format whose magic the file starts with, or is cut off in. */
function leadOf(head: Uint8Array): Lead | undefined {
  // A file of one zero byte is a placeholder far more often than it is the rest of a wasm module.
  if (head.length === 0 || (head.length === 1 && head[0] === 0)) return undefined;
  for (const { magic, lead } of MAGICS) {
    if (head[0] !== magic[0]) continue;
    if (!startsWith(head, head.length < magic.length ? magic.slice(0, head.length) : magic)) continue;
    // Some magics are letters, and text may start with them too. 0x90 follows "MZ" in nearly every PE file.
    const isWholeMagic = head.length === magic.length;
    const mayBeText = !isWholeMagic && magic[0] < 0x80 && head[2] !== 0x90;
    return mayBeText && isText(head.subarray(0, HEAD_SIZE)) ? undefined : lead;
  }
  return undefined;
}

/** A shell script (`#!`), a batch file (`@echo off`), or one that is both (`:`). */
function isScript(head: Uint8Array): boolean {
  return (head[0] === 0x23 && head[1] === 0x21) || head[0] === 0x40 || head[0] === 0x3a;
}

/** False when the first `HEAD_SIZE` bytes, or all of a shorter file, show that `identify` need not be asked. */
export function mayHoldCode(head: Uint8Array): boolean {
  const lead = leadOf(head);
  if (lead === 'native') return mayBeProgram(head);
  return (
    lead !== undefined || isScript(head) || findText(bytesSource(head.subarray(0, HEAD_SIZE)), LOCAL_HEADER_MAGIC) >= 0
  );
}

export function identify(source: ByteSource): FileKind {
  const head = readHead(source);
  const lead = leadOf(head);
  switch (lead) {
    case 'class':
      checkRange(source, 0, 4, 'magic');
      return isFatMachO(head) ? identifyUniversal(source) : CLASS;
    case 'mz':
      return identifyMz(source, head);
    case 'zip':
      return { kind: 'archive', archive: openZip(source) };
    case 'jimage':
      return { kind: 'archive', archive: openJimage(source) };
    case 'pdb':
      return PDB;
    case 'webcil':
      return ASSEMBLY;
    case 'wasm':
      return identifyWasm(source, head);
    case 'native':
      return mayBeProgram(head) ? identifyProgram(source, programEnd(source, head)) : FOREIGN;
    case undefined:
      return identifyPrefixed(source, head);
  }
}

/** The headers of a file that starts with "MZ", or nothing when it was never meant to be a PE file. */
export function findPeHeaders(source: ByteSource, head: Uint8Array): PeHeaders | undefined {
  // Linkers of PE files put the DOS relocation table right after the header, to say that `e_lfanew` is in use.
  const announcesMore = head.length < DOS.e_lfarlc + 2 || u16le(head, DOS.e_lfarlc) === DOS.headerSize;
  if (head.length < DOS.headerSize) return announcesMore ? readPeHeaders(head) : undefined;
  const offset = i32le(head, DOS.e_lfanew) >>> 0;
  const signature = offset + 4 <= source.size ? i32le(source.read(offset, 4), 0) : 0;
  if (signature !== PE_SIGNATURE) {
    if (!announcesMore || offset < DOS.headerSize || OLDER_SIGNATURES.includes(signature & 0xffff)) return undefined;
    checkRange(source, offset, 4, 'pe_signature');
  }
  const upTo = (size: number): Uint8Array => source.read(0, Math.min(source.size, offset + size));
  try {
    return readPeHeaders(upTo(USUAL_PE_HEADERS));
  } catch {
    return readPeHeaders(upTo(LONGEST_PE_HEADERS));
  }
}

function identifyMz(source: ByteSource, head: Uint8Array): FileKind {
  const pe = findPeHeaders(source, head);
  if (pe === undefined) return identifyPrefixed(source, head);
  if (pe.directories.CLIHeader?.VirtualAddress) return ASSEMBLY;
  if (pe.coff.Characteristics & FileCharacteristics.Dll) return FOREIGN;
  const end = pe.sections.reduce((most, each) => Math.max(most, each.PointerToRawData + each.SizeOfRawData), 0);
  const kind = identifyProgram(source, end);
  const { VirtualAddress: offset = 0, Size: size = 0 } = pe.directories.Certificate ?? {};
  if (kind.kind === 'archive' && kind.archive.format === 'bundle') checkRange(source, offset, size, 'certificates');
  return kind;
}

/** A native program may be a .NET bundle, or a launcher with a jar after its `end`. Cut off, it may have been either. */
function identifyProgram(source: ByteSource, end: number): FileKind {
  checkRange(source, 0, end, 'native_program');
  const manifest = findManifest(source);
  if (manifest) return { kind: 'archive', archive: openBundle(source, manifest) };
  const zipEnd = findEnd(source);
  if (zipEnd !== undefined && zipEnd.offset >= end) return { kind: 'archive', archive: openZip(source) };
  if (isInsideZip(source, source.size, end)) throw missingEnd(source);
  return FOREIGN;
}

function identifyUniversal(source: ByteSource): FileKind {
  const archive = openUniversalBundle(source);
  return archive === undefined ? FOREIGN : { kind: 'archive', archive };
}

function identifyWasm(source: ByteSource, head: Uint8Array): FileKind {
  // The wrapper exports this, and so is known even when it is cut off between two sections.
  if (findText(bytesSource(head), 'getWebcilSize') >= 0) return ASSEMBLY;
  if (source.size > LIMITS.assemblySize.most) return FOREIGN;
  return findWebcil(source.read(0, source.size)) === undefined ? FOREIGN : ASSEMBLY;
}

/** A zip may follow anything. It must be the last thing, or a tar of jars would pass for its last jar. */
function identifyPrefixed(source: ByteSource, head: Uint8Array): FileKind {
  const end = findEnd(source);
  if (end !== undefined && end.offset + END.size + end.commentLength >= source.size) {
    return { kind: 'archive', archive: openZip(source) };
  }
  const text = findText(bytesSource(head), LOCAL_HEADER_MAGIC);
  const isLauncher = isScript(head) || (text > 0 && isText(head.subarray(0, text)));
  if (isLauncher && isInsideZip(source, source.size)) throw missingEnd(source);
  return FOREIGN;
}
