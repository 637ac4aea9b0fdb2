import type { ByteSource } from '../binary/byte-source.ts';
import { i32le, u16le } from '../binary/cursor.ts';
import { cutOff, FormatError } from '../binary/errors.ts';
import { checkLimit } from '../binary/limits.ts';
import { keep } from '../binary/maps.ts';
import { decodeUtf8, hex } from '../binary/text.ts';
import { u32le } from './unsigned.ts';
import type { ZipEnd } from './zip-end.ts';
import { modifiedTime, wideField } from './zip-extra.ts';
import { CENTRAL_HEADER } from './zip-records.ts';

const SLASH = 0x2f;
const BACKSLASH = 0x5c;
const ANY_LENGTH = -1;

function isSeparator(byte: number): boolean {
  return byte === SLASH || byte === BACKSLASH;
}

function isFile(bytes: Uint8Array, header: number): boolean {
  const nameLength = u16le(bytes, header + CENTRAL_HEADER.nameLength);
  return nameLength > 0 && !isSeparator(bytes[header + CENTRAL_HEADER.size + nameLength - 1]);
}

/** The offset in `bytes` of each header that is a file's, or of all. */
function indexHeaders(bytes: Uint8Array, end: ZipEnd, withFolders: boolean): Uint32Array {
  const headers = new Uint32Array(Math.floor(bytes.length / CENTRAL_HEADER.size));
  let files = 0;
  let seen = 0;
  for (let at = 0; at < bytes.length; seen++) {
    const nameLength = u16le(bytes, at + CENTRAL_HEADER.nameLength);
    const nameEnd = at + CENTRAL_HEADER.size + nameLength;
    const next =
      nameEnd + u16le(bytes, at + CENTRAL_HEADER.extraLength) + u16le(bytes, at + CENTRAL_HEADER.commentLength);
    if (i32le(bytes, at) !== CENTRAL_HEADER.signature || next > bytes.length)
      throw badHeader(bytes, at, next, end, seen);
    if (withFolders || isFile(bytes, at)) headers[files++] = at;
    at = next;
  }
  checkLimit('containerEntries', seen, end.directoryOffset, 'central_directory');
  // Tools from before zip64 let the count wrap around or stop at 65,535.
  const agrees = end.entries === seen || end.entries === seen % 0x10000 || (end.entries === 0xffff && seen > 0xffff);
  if (!agrees) {
    throw new FormatError({
      offset: end.directoryOffset,
      structure: 'central_directory',
      expected: `the ${end.entries} entries that the end record declares`,
      found: `${seen}`,
    });
  }
  return headers.subarray(0, files);
}

function badHeader(bytes: Uint8Array, at: number, next: number, end: ZipEnd, position: number): FormatError {
  const offset = end.directoryOffset + at;
  const structure = `central_directory[${position}]`;
  const signature = u32le(bytes, at);
  return signature === CENTRAL_HEADER.signature
    ? cutOff(offset, next - at, end.directoryOffset + bytes.length, structure)
    : new FormatError({
        offset,
        structure,
        expected: `the signature ${hex(CENTRAL_HEADER.signature, 8)}`,
        found: hex(signature, 8),
      });
}

/** A zip's central directory, as the offset of each file's header. Fields are decoded when they are asked for. */
export class ZipDirectory {
  readonly count: number;
  readonly #bytes: Uint8Array;
  readonly #headers: Uint32Array;
  readonly #base: number;
  /** Names by their length in bytes, so that one lookup decodes only the few names that could match. */
  readonly #names = new Map<number, Map<string, number>>();

  constructor(source: ByteSource, end: ZipEnd, withFolders = false) {
    checkLimit('containerEntries', end.entries, end.offset, 'end_of_central_directory');
    this.#bytes = source.read(end.directoryOffset, end.directorySize);
    this.#headers = indexHeaders(this.#bytes, end, withFolders);
    this.#base = end.base;
    this.count = this.#headers.length;
  }

  /** UTF-8 whatever the entry's flags say, as the JVM reads it. */
  name(index: number): string {
    return this.#storedName(index).replaceAll('\\', '/');
  }

  /** Of equal names the last, as in `java.util.zip.ZipFile`. A name that we had to tidy yields to an exact one. */
  find(name: string): number {
    const length = /^[ -~]*$/.test(name) ? name.length : ANY_LENGTH;
    const names = this.#names.get(length) ?? keep(this.#names, length, this.#namesOfLength(length));
    return names.get(name) ?? -1;
  }

  isFile(index: number): boolean {
    return isFile(this.#bytes, this.#headers[index]);
  }

  /** The directory from an entry's header on. */
  header(index: number): Uint8Array {
    return this.#bytes.subarray(this.#headers[index]);
  }

  flags(index: number): number {
    return u16le(this.#bytes, this.#headers[index] + CENTRAL_HEADER.flags);
  }

  method(index: number): number {
    return u16le(this.#bytes, this.#headers[index] + CENTRAL_HEADER.method);
  }

  crc32(index: number): number {
    return u32le(this.#bytes, this.#headers[index] + CENTRAL_HEADER.crc32);
  }

  size(index: number): number {
    return wideField(this.#bytes, this.#headers[index], CENTRAL_HEADER.uncompressedSize);
  }

  compressedSize(index: number): number {
    return wideField(this.#bytes, this.#headers[index], CENTRAL_HEADER.compressedSize);
  }

  /** From the start of the file. */
  localHeaderOffset(index: number): number {
    return this.#base + wideField(this.#bytes, this.#headers[index], CENTRAL_HEADER.localHeaderOffset);
  }

  modified(index: number): number {
    return modifiedTime(this.#bytes, this.#headers[index]);
  }

  /** Past any separators in front. A file's name does not end in one, so this stays inside the name. */
  #nameStart(index: number): number {
    let start = this.#headers[index] + CENTRAL_HEADER.size;
    while (isSeparator(this.#bytes[start])) start++;
    return start;
  }

  #nameEnd(index: number): number {
    const header = this.#headers[index];
    return header + CENTRAL_HEADER.size + u16le(this.#bytes, header + CENTRAL_HEADER.nameLength);
  }

  #storedName(index: number): string {
    return decodeUtf8(this.#bytes.subarray(this.#nameStart(index), this.#nameEnd(index)));
  }

  #namesOfLength(length: number): Map<string, number> {
    const names = new Map<string, number>();
    for (let index = 0; index < this.count; index++) {
      const start = this.#nameStart(index);
      if (length !== ANY_LENGTH && this.#nameEnd(index) - start !== length) continue;
      const name = this.name(index);
      const isExact = (): boolean =>
        start === this.#headers[index] + CENTRAL_HEADER.size && name === this.#storedName(index);
      if (!names.has(name) || isExact()) names.set(name, index);
    }
    return names;
  }
}
