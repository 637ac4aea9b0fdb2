import { crc32 } from '#checksum';
import { type ByteSource, bytesSource, sliceSource } from '../binary/byte-source.ts';
import { i32le, startsWith, u16le } from '../binary/cursor.ts';
import type { DeflateStream } from '../binary/deflate-stream.ts';
import { cutOff, FormatError } from '../binary/errors.ts';
import { inflateEntry, inflateHead } from '../binary/inflate-entry.ts';
import { checkLimit, LIMITS } from '../binary/limits.ts';
import { hex } from '../binary/text.ts';
import type { Archive } from './archive.ts';
import { overlapFault, overlappingEntries } from './extents.ts';
import { inflateAhead } from './inflate-ahead.ts';
import { readAhead } from './read-ahead.ts';
import { u32le } from './unsigned.ts';
import { ZipDirectory } from './zip-directory.ts';
import { isInsideZip, missingEnd, requireEnd } from './zip-end.ts';
import { ENTRY_FLAGS, JMOD_MAGIC, LOCAL_HEADER, METHOD } from './zip-records.ts';

/** Up to this size `head` inflates the whole entry and keeps it for the `open` that usually follows. */
const SMALL_ENTRY = 1 << 15;

/** APPNOTE 4.4.5: the methods that real tools offer, to name them when refusing. */
const OTHER_METHODS: Readonly<Record<number, string>> = {
  1: 'Shrink',
  6: 'Implode',
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

class Zip implements Archive {
  readonly format: 'zip' | 'jmod';
  readonly count: number;
  readonly #source: ByteSource;
  readonly #directory: ZipDirectory;
  /** Entries lie before this offset. */
  readonly #directoryOffset: number;
  readonly #inflatedAhead: (index: number) => Uint8Array | undefined;
  #overlapping: ReadonlySet<number> | undefined;
  #lastInflated: { readonly index: number; readonly bytes: Uint8Array } | undefined;

  constructor(source: ByteSource) {
    checkLimit('containerSize', source.size, 0);
    const end = requireEnd(source);
    const directory = new ZipDirectory(source, end);
    let inflatedTotal = 0;
    for (let index = 0; index < directory.count; index++) {
      const size = directory.size(index);
      // An entry past its own limit is refused alone, and so is never inflated.
      if (size <= LIMITS.entrySize.most) inflatedTotal += size;
    }
    checkLimit('inflatedTotal', inflatedTotal, end.directoryOffset, 'central_directory');
    // Offsets that count from the start of the file cannot be those of a zip inside another.
    if (isInsideZip(source, end.base)) throw missingEnd(source);

    this.format = startsWith(source.read(0, JMOD_MAGIC.length), JMOD_MAGIC) ? 'jmod' : 'zip';
    this.count = directory.count;
    this.#source = readAhead(source);
    this.#directory = directory;
    this.#directoryOffset = end.directoryOffset;
    this.#inflatedAhead = inflateAhead(this.count, (index) => this.#smallStream(index));
  }

  name(index: number): string {
    return this.#directory.name(index);
  }

  size(index: number): number {
    return this.#directory.size(index);
  }

  modified(index: number): number {
    return this.#directory.modified(index);
  }

  find(name: string): number {
    return this.#directory.find(name);
  }

  open(index: number): ByteSource {
    if (this.#directory.method(index) !== METHOD.stored) return bytesSource(this.#inflate(index));
    const offset = this.#dataOffset(index);
    const window = sliceSource(this.#source, offset, this.size(index));
    return {
      size: window.size,
      // Only a read of the whole can be checked. What is read in parts is a container, whose entries are checked.
      read: (start: number, length: number): Uint8Array => {
        const bytes = window.read(start, length);
        if (length === window.size) this.#checkCrc(index, bytes, offset);
        return bytes;
      },
    };
  }

  head(index: number, length: number): Uint8Array {
    const size = this.size(index);
    if (this.#directory.method(index) === METHOD.stored) return this.open(index).read(0, Math.min(length, size));
    if (size <= Math.max(length, SMALL_ENTRY)) return this.#inflate(index);
    const offset = this.#dataOffset(index);
    return inflateHead(sliceSource(this.#source, offset, this.#directory.compressedSize(index)), size, length, offset);
  }

  #inflate(index: number): Uint8Array {
    if (this.#lastInflated?.index === index) return this.#lastInflated.bytes;
    const ahead = this.#inflatedAhead(index);
    if (ahead !== undefined) {
      this.#lastInflated = { index, bytes: ahead };
      return ahead;
    }
    const offset = this.#dataOffset(index);
    const deflated = this.#source.read(offset, this.#directory.compressedSize(index));
    const bytes = inflateEntry(deflated, this.size(index), offset);
    this.#checkCrc(index, bytes, offset);
    if (bytes.length <= SMALL_ENTRY) this.#lastInflated = { index, bytes };
    return bytes;
  }

  #smallStream(index: number): DeflateStream | undefined {
    const directory = this.#directory;
    const size = directory.size(index);
    const compressedSize = directory.compressedSize(index);
    if (directory.method(index) !== METHOD.deflated || Math.max(size, compressedSize) > SMALL_ENTRY) return undefined;
    return {
      deflated: this.#source.read(this.#dataOffset(index), compressedSize),
      size,
      crc32: directory.crc32(index),
    };
  }

  #checkCrc(index: number, bytes: Uint8Array, offset: number): void {
    const declared = this.#directory.crc32(index);
    const actual = crc32(bytes);
    if (actual !== declared) throw fault(offset, 'data', `the CRC-32 ${hex(declared, 8)}`, hex(actual, 8));
  }

  /** Checks all that can be checked without reading the data. Sizes come from the directory, which always has them. */
  #dataOffset(index: number): number {
    const directory = this.#directory;
    const offset = directory.localHeaderOffset(index);
    const compressedSize = directory.compressedSize(index);
    const end = this.#directoryOffset;
    if (offset + LOCAL_HEADER.size > end) throw cutOff(offset, LOCAL_HEADER.size, end, 'local_header');
    const data = offset + localHeaderSize(this.#source, offset);
    this.#checkMethod(index, offset);
    if (data + compressedSize > end) throw cutOff(data, compressedSize, end, 'data');
    this.#overlapping ??= overlappingEntries(
      this.count,
      end,
      (each) => directory.localHeaderOffset(each),
      (each) => LOCAL_HEADER.size + directory.compressedSize(each),
    );
    if (this.#overlapping.has(index)) throw overlapFault(data);
    return data;
  }

  #checkMethod(index: number, offset: number): void {
    const directory = this.#directory;
    const method = directory.method(index);
    if (directory.flags(index) & ENTRY_FLAGS.encrypted) {
      const found = 'an encrypted one: unpack the zip with its password first';
      throw fault(offset + LOCAL_HEADER.flags, 'local_header.flags', 'a plain entry', found);
    }
    if (method !== METHOD.stored && method !== METHOD.deflated) {
      const found = `${OTHER_METHODS[method] ?? 'an unknown method'} (${method}): unpack the zip with another tool first`;
      throw fault(offset + LOCAL_HEADER.method, 'local_header.method', 'a stored or deflated entry', found);
    }
    if (method === METHOD.stored && directory.compressedSize(index) !== directory.size(index)) {
      const expected = `a stored entry of ${directory.size(index)} bytes`;
      throw fault(offset, 'local_header', expected, `one of ${directory.compressedSize(index)}`);
    }
  }
}

function fault(offset: number, structure: string, expected: string, found: string): FormatError {
  return new FormatError({ offset, structure, expected, found });
}

/** With its name and extra fields. */
export function localHeaderSize(source: ByteSource, offset: number): number {
  const header = source.read(offset, LOCAL_HEADER.size);
  if (i32le(header, 0) !== LOCAL_HEADER.signature) {
    throw fault(offset, 'local_header', `the signature ${hex(LOCAL_HEADER.signature, 8)}`, hex(u32le(header, 0), 8));
  }
  return LOCAL_HEADER.size + u16le(header, LOCAL_HEADER.nameLength) + u16le(header, LOCAL_HEADER.extraLength);
}

/** Any zip: a jar, war, aar, nupkg or jmod. The offset in a damaged entry's error counts from the start of the zip. */
export function openZip(source: ByteSource): Archive {
  return new Zip(source);
}
