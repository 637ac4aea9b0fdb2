/*
 * A zip is read from its end, and the end record's signature proves little: it also occurs in comments and at the end
 * of every stored nested jar. A record is believed only when a directory stands before it, and when it lies neither in
 * another record's comment nor in an entry of an outer zip that has lost its own end.
 */
import { type ByteSource, checkRange } from '../binary/byte-source.ts';
import { i32le, u16le } from '../binary/cursor.ts';
import { FormatError } from '../binary/errors.ts';
import { hex } from '../binary/text.ts';
import { u32le, u64le } from './unsigned.ts';
import {
  CENTRAL_HEADER,
  END,
  ENTRY_FLAGS,
  IN_ZIP64,
  LOCAL_HEADER,
  METHOD,
  ZIP64_END,
  ZIP64_LOCATOR,
} from './zip-records.ts';

const STRUCTURE = 'end_of_central_directory';
const LONGEST_COMMENT = 0xffff;
const SCAN_CHUNK = 1 << 16;
const LETTER_P = 0x50;
const LETTER_K = 0x4b;
/** APPNOTE 4.4.3 knows no version above 6.3. */
const NEWEST_VERSION = 63;
/** How much of a name must be text for its header to be believed. */
const NAME_SAMPLE = 64;

export interface ZipEnd {
  /** Of the end record. */
  readonly offset: number;
  readonly commentLength: number;
  readonly zip64: boolean;
  /** As declared. Without zip64 it may have wrapped around or stuck at 65,535. */
  readonly entries: number;
  readonly directoryOffset: number;
  readonly directorySize: number;
  /** What the zip's own offsets count from: past a prefix that was put in front without adjusting them. */
  readonly base: number;
}

function hasSignature(source: ByteSource, offset: number, signature: number): boolean {
  return offset >= 0 && offset + 4 <= source.size && i32le(source.read(offset, 4), 0) === signature;
}

/** The offset of the zip64 end record that belongs to the end record at `end`, or -1. */
function findZip64End(source: ByteSource, end: number): number {
  const locator = end - ZIP64_LOCATOR.size;
  if (!hasSignature(source, locator, ZIP64_LOCATOR.signature)) return -1;
  // The locator's offset is wrong behind a prefix, but it is the only way to a record with extensible data.
  const adjacent = locator - ZIP64_END.size;
  if (hasSignature(source, adjacent, ZIP64_END.signature)) return adjacent;
  const declared = u64le(source.read(locator, ZIP64_LOCATOR.size), ZIP64_LOCATOR.endOffset);
  return declared < adjacent && hasSignature(source, declared, ZIP64_END.signature) ? declared : -1;
}

function readEnd(source: ByteSource, offset: number): ZipEnd {
  const record = source.read(offset, END.size);
  const zip64Offset = findZip64End(source, offset);
  const wide = zip64Offset < 0 ? undefined : source.read(zip64Offset, ZIP64_END.size);
  const directorySize = wide ? u64le(wide, ZIP64_END.directorySize) : u32le(record, END.directorySize);
  const declaredOffset = wide ? u64le(wide, ZIP64_END.directoryOffset) : u32le(record, END.directoryOffset);
  const directoryOffset = (wide ? zip64Offset : offset) - directorySize;
  return {
    offset,
    commentLength: u16le(record, END.commentLength),
    zip64: wide !== undefined,
    entries: wide ? u64le(wide, ZIP64_END.entries) : u16le(record, END.entries),
    directoryOffset,
    directorySize,
    base: directoryOffset - declaredOffset,
  };
}

function hasDirectory(source: ByteSource, end: ZipEnd): boolean {
  if (end.base < 0) return false;
  return end.directorySize === 0
    ? end.entries === 0
    : hasSignature(source, end.directoryOffset, CENTRAL_HEADER.signature);
}

/** The offset of each `PK` that starts a signature of `signatures` in `source[from..to)`, last first. */
function* scanBack(source: ByteSource, from: number, to: number, signatures: readonly number[]): Generator<number> {
  // Chunks overlap by three bytes, so that no signature falls between two.
  for (let end = to; end - from >= 4; end -= SCAN_CHUNK - 3) {
    const start = Math.max(from, end - SCAN_CHUNK);
    const chunk = source.read(start, end - start);
    for (let at = chunk.length - 3; at > 0; ) {
      at = chunk.lastIndexOf(LETTER_P, at - 1);
      if (at >= 0 && chunk[at + 1] === LETTER_K && signatures.includes(i32le(chunk, at))) yield start + at;
    }
  }
}

/** Where the data of the entry at `offset` ends: infinity when it does not say, and -1 when that is no entry. */
function entryEnd(source: ByteSource, offset: number): number {
  const name = offset + LOCAL_HEADER.size;
  if (name > source.size) return Infinity;
  const header = source.read(offset, LOCAL_HEADER.size);
  const method = u16le(header, LOCAL_HEADER.method);
  const nameLength = u16le(header, LOCAL_HEADER.nameLength);
  if (header[LOCAL_HEADER.versionNeeded] > NEWEST_VERSION || nameLength === 0) return -1;
  if (method !== METHOD.stored && method !== METHOD.deflated) return -1;
  if (source.read(name, Math.min(nameLength, NAME_SAMPLE, source.size - name)).some((byte) => byte < 0x20)) return -1;
  const size = u32le(header, LOCAL_HEADER.compressedSize);
  if (size === IN_ZIP64 || u16le(header, LOCAL_HEADER.flags) & ENTRY_FLAGS.dataDescriptor) return Infinity;
  return name + nameLength + u16le(header, LOCAL_HEADER.extraLength) + size;
}

/**
 * Whether a zip that starts at or after `from` has not ended by `offset`: the last entry before `offset` reaches it,
 * or `offset` is the end of the file and no end record follows that entry. Whole zips on the way are stepped over.
 */
export function isInsideZip(source: ByteSource, offset: number, from = 0): boolean {
  let before = offset;
  for (const at of scanBack(source, from, offset, [LOCAL_HEADER.signature, END.signature])) {
    if (at >= before) continue;
    if (hasSignature(source, at, LOCAL_HEADER.signature)) {
      const end = entryEnd(source, at);
      if (end >= 0) return end >= before || before === source.size;
    } else if (at + END.size <= before) {
      const end = readEnd(source, at);
      if (hasDirectory(source, end)) before = end.base;
    }
  }
  return false;
}

/** The end record, if the source has one with a directory before it. Its comment may still be cut off. */
export function findEnd(source: ByteSource): ZipEnd | undefined {
  const last = source.size - END.size;
  if (hasSignature(source, last, END.signature)) {
    const plain = readEnd(source, last);
    if (plain.base === 0 && plain.directorySize > 0 && hasDirectory(source, plain)) return plain;
  }
  let found: ZipEnd | undefined;
  for (const offset of scanBack(source, Math.max(0, last - LONGEST_COMMENT), last + 4, [END.signature])) {
    const end = readEnd(source, offset);
    const holdsFound = found === undefined || offset + END.size + end.commentLength > found.offset;
    if (holdsFound && hasDirectory(source, end)) found = end;
  }
  return found;
}

export function missingEnd(source: ByteSource): FormatError {
  return new FormatError({
    offset: source.size,
    structure: STRUCTURE,
    expected: 'the record that ends a zip',
    found: 'the end of the file: it is cut off',
  });
}

function misplacedDirectory(source: ByteSource, end: ZipEnd): FormatError {
  const isPart = u16le(source.read(end.offset, END.size), END.disk) !== 0;
  return new FormatError({
    offset: end.offset,
    structure: STRUCTURE,
    expected: `a central directory of ${end.directorySize} bytes at ${hex(end.directoryOffset - end.base)}`,
    found: isPart ? 'the last part of a split zip: join the parts first' : 'none there',
  });
}

/** As `findEnd`, but says what is wrong with a source that has no whole end record. */
export function requireEnd(source: ByteSource): ZipEnd {
  const end = findEnd(source);
  const last = source.size - END.size;
  const isFollowed = end === undefined || end.offset + END.size + end.commentLength <= last;
  if (isFollowed && hasSignature(source, last, END.signature)) throw misplacedDirectory(source, readEnd(source, last));
  if (end === undefined) throw missingEnd(source);
  checkRange(source, end.offset + END.size, end.commentLength, `${STRUCTURE}.comment`);
  return end;
}
