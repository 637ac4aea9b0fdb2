/* Writes a changed copy of a zip. Each record starts as a copy of the original, so what is not named here is kept. */
import { crc32 } from '#checksum';
import { deflate } from '#compression';
import type { ByteSource } from '../binary/byte-source.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { u16le } from '../binary/cursor.ts';
import { LIMITS } from '../binary/limits.ts';
import { checkFits, WriteError } from '../binary/write-error.ts';
import { readAhead } from './read-ahead.ts';
import { localHeaderSize } from './zip.ts';
import { ZipDirectory } from './zip-directory.ts';
import { requireEnd, type ZipEnd } from './zip-end.ts';
import { fieldsIn } from './zip-extra.ts';
import {
  CENTRAL_HEADER,
  END,
  ENTRY_FLAGS,
  EXTRA_FIELD,
  LOCAL_HEADER,
  METHOD,
  ZIP64_END,
  ZIP64_LOCATOR,
} from './zip-records.ts';

/** APPNOTE 4.4.3.2 */
const ZIP64_VERSION = 45;
const MOST_SHORT = 0xffff;

/** A file or a folder of the original. */
export interface ZipItem {
  /** A folder's ends in a slash. */
  readonly name: string;
  /** Its place in the directory. */
  readonly row: number;
  /** Its position in the `Archive`, which leaves folders out: undefined for those. */
  readonly position: number | undefined;
}

/** An entry of the copy. It has the times, the attributes, the comment and the method of `from`. */
export interface ZipOutput {
  readonly from: ZipItem;
  readonly name: string;
  /** Without it, the data is copied as it is stored. */
  readonly content?: Uint8Array;
}

/** What the two headers of an entry say alike. */
interface Facts {
  /** Undefined if the name stays. */
  readonly name: Uint8Array | undefined;
  readonly crc: number;
  readonly compressedSize: number;
  readonly size: number;
}

/** Where a kind of header has those facts. The checksum and the two sizes follow one another. */
type HeaderLayout = Record<'size' | 'flags' | 'crc32' | 'nameLength' | 'extraLength', number>;

/** No size or offset needs a zip64 field below the limit of a container, and a second spelling of an old name is wrong. */
function writeExtra(out: ByteWriter, header: Uint8Array, start: number, end: number, isRenamed: boolean): void {
  let at = start;
  for (const [id, { length }] of fieldsIn(header, start, end)) {
    const isStale = id === EXTRA_FIELD.zip64 || (isRenamed && id === EXTRA_FIELD.unicodePath);
    if (!isStale) out.bytes(header, at, at + 4 + length);
    at += 4 + length;
  }
  out.bytes(header, at, end);
}

/** Copies a header with its name and extra fields, and returns its old size. The sizes are known, so no descriptor follows. */
function writeHeader(out: ByteWriter, header: Uint8Array, layout: HeaderLayout, facts: Facts): number {
  const start = out.length;
  const { name } = facts;
  const nameEnd = layout.size + u16le(header, layout.nameLength);
  const extraEnd = nameEnd + u16le(header, layout.extraLength);
  const flags = u16le(header, layout.flags) & ~ENTRY_FLAGS.dataDescriptor;
  out.bytes(header, 0, name ? layout.size : nameEnd);
  out.patchU16le(start + layout.flags, name?.some((byte) => byte >= 0x80) ? flags | ENTRY_FLAGS.utf8 : flags);
  out.patchU32le(start + layout.crc32, facts.crc);
  out.patchU32le(start + layout.crc32 + 4, facts.compressedSize).patchU32le(start + layout.crc32 + 8, facts.size);
  if (name) out.bytes(name).patchU16le(start + layout.nameLength, name.length);
  const extraStart = out.length;
  writeExtra(out, header, nameEnd, extraEnd, name !== undefined);
  out.patchU16le(start + layout.extraLength, out.length - extraStart);
  return extraEnd;
}

export class ZipWriter {
  /** In the order of the directory. */
  readonly items: ZipItem[] = [];
  readonly #source: ByteSource;
  readonly #end: ZipEnd;
  readonly #directory: ZipDirectory;

  constructor(source: ByteSource) {
    this.#source = readAhead(source);
    this.#end = requireEnd(source);
    this.#directory = new ZipDirectory(source, this.#end, true);
    for (let row = 0, files = 0; row < this.#directory.count; row++) {
      const position = this.#directory.isFile(row) ? files++ : undefined;
      this.items.push({ name: this.#directory.name(row), row, position });
    }
  }

  /** What stands before the first entry, a launch script for one, and the comment at the end are kept. */
  write(entries: readonly ZipOutput[]): Uint8Array {
    const source = this.#source;
    const { base, directoryOffset, directorySize } = this.#end;
    const first = this.items.reduce(
      (least, { row }) => Math.min(least, this.#directory.localHeaderOffset(row)),
      directoryOffset,
    );
    const out = new ByteWriter(source.size).bytes(source.read(0, first));
    const central = new ByteWriter(directorySize);
    for (const entry of entries) {
      this.#writeEntry(out, central, entry);
      if (out.length + central.length > LIMITS.containerSize.most) {
        throw new WriteError(`the copy is past the limit of ${LIMITS.containerSize.text}`);
      }
    }
    const offset = out.length - base;
    this.#writeEnd(out.bytes(central.written()), entries.length, offset, central.length);
    return out.written();
  }

  #writeEntry(out: ByteWriter, central: ByteWriter, { from, name, content }: ZipOutput): void {
    const directory = this.#directory;
    const { row } = from;
    const offset = directory.localHeaderOffset(row);
    const local = this.#source.read(offset, localHeaderSize(this.#source, offset));
    const isStored = directory.method(row) === METHOD.stored;
    const packed = content && (isStored ? content : deflate(content));
    const data = packed ?? this.#source.read(offset + local.length, directory.compressedSize(row));
    const facts: Facts = {
      name: name === from.name ? undefined : new TextEncoder().encode(name),
      crc: content ? crc32(content) : directory.crc32(row),
      compressedSize: data.length,
      size: content?.length ?? directory.size(row),
    };
    checkFits(facts.name?.length ?? 0, MOST_SHORT, 'bytes in the name of a zip entry');

    const header = directory.header(row);
    const start = central.length;
    const comment = writeHeader(central, header, CENTRAL_HEADER, facts);
    central.bytes(header, comment, comment + u16le(header, CENTRAL_HEADER.commentLength));
    central.patchU32le(start + CENTRAL_HEADER.localHeaderOffset, out.length - this.#end.base);
    writeHeader(out, local, LOCAL_HEADER, facts);
    out.bytes(data);
  }

  /** APPNOTE 4.3.14 to 4.3.16 */
  #writeEnd(out: ByteWriter, count: number, offset: number, size: number): void {
    const end = this.#end;
    if (end.zip64 || count >= MOST_SHORT) {
      out.u32le(ZIP64_END.signature).u64le(BigInt(ZIP64_END.size - 12));
      out.u16le(ZIP64_VERSION).u16le(ZIP64_VERSION).zeros(8);
      for (const value of [count, count, size, offset]) out.u64le(BigInt(value));
      // Behind a prefix, the JDK takes the locator's offset to count from the start of the file.
      const position = out.length - ZIP64_END.size;
      out.u32le(ZIP64_LOCATOR.signature).u32le(0).u64le(BigInt(position)).u32le(1);
    }
    const shortCount = Math.min(count, MOST_SHORT);
    out.u32le(END.signature).zeros(4).u16le(shortCount).u16le(shortCount).u32le(size).u32le(offset);
    const comment = end.offset + END.commentLength;
    out.bytes(this.#source.read(comment, this.#source.size - comment));
  }
}
