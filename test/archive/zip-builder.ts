/* Writes zips from APPNOTE.TXT, odd ones too. It shares nothing with the reader. */
import { crc32, deflateRawSync } from 'node:zlib';
import { bytesOf, type Content, fields } from './bytes.ts';

export interface ZipEntry {
  readonly name: string;
  readonly content?: Content;
  /** Deflated unless this is set. */
  readonly stored?: boolean;
  /** Puts the sizes and the checksum after the data, as a streaming writer does. */
  readonly descriptor?: boolean;
  readonly extra?: Uint8Array;
  /** What the headers say in place of the truth. */
  readonly declared?: Partial<Record<'flags' | 'method' | 'crc' | 'size' | 'compressedSize' | 'offset', number>>;
}

interface ZipOptions {
  readonly prefix?: Content;
  /** Counts offsets from the start of the prefix, as `zip -A` does. */
  readonly adjusted?: boolean;
  readonly zip64?: boolean;
  readonly comment?: Content;
  /** The number of entries in the end record, in place of the true one. */
  readonly count?: number;
}

export const LAUNCH_SCRIPT = '#!/bin/sh\nexec java -jar "$0" "$@"\n';
export const JMOD_HEADER = Uint8Array.of(0x4a, 0x4d, 1, 0);
/** Every entry's MS-DOS time. */
export const ZIP_TIME = Date.UTC(2024, 1, 29, 13, 37, 42);
const DOS_DATE = ((2024 - 1980) << 9) | (2 << 5) | 29;
const DOS_TIME = (13 << 11) | (37 << 5) | (42 / 2);
const OVERFLOW = 0xffffffff;

export function extraField(id: number, data: Uint8Array): Buffer {
  return Buffer.concat([fields([2, id], [2, data.length]), data]);
}

function entryRecords(entry: ZipEntry, position: number, zip64: boolean): { local: Buffer; central: Buffer } {
  const name = bytesOf(entry.name);
  const content = bytesOf(entry.content ?? '');
  const data = entry.stored ? content : deflateRawSync(content);
  const { flags, method, crc, size, compressedSize, offset } = {
    flags: entry.descriptor ? 0x808 : 0x800,
    method: entry.stored ? 0 : 8,
    crc: crc32(content),
    size: content.length,
    compressedSize: data.length,
    offset: position,
    ...entry.declared,
  };
  const common = fields([2, zip64 ? 45 : 20], [2, flags], [2, method], [2, DOS_TIME], [2, DOS_DATE]);
  const sizes = fields([4, crc], [4, zip64 ? OVERFLOW : compressedSize], [4, zip64 ? OVERFLOW : size]);
  const extraOf = (...wide: number[]) =>
    Buffer.concat([
      bytesOf(entry.extra ?? ''),
      zip64 ? extraField(1, fields(...wide.map((value) => [8, value] as const))) : bytesOf(''),
    ]);
  const localExtra = extraOf(size, compressedSize);
  const centralExtra = extraOf(size, compressedSize, offset);
  const width = zip64 ? 8 : 4;
  const local = Buffer.concat([
    fields([4, 0x04034b50]),
    common,
    entry.descriptor ? Buffer.alloc(12) : sizes,
    fields([2, name.length], [2, localExtra.length]),
    name,
    localExtra,
    data,
    entry.descriptor ? fields([4, 0x08074b50], [4, crc], [width, compressedSize], [width, size]) : bytesOf(''),
  ]);
  const central = Buffer.concat([
    fields([4, 0x02014b50], [2, 45]),
    common,
    sizes,
    fields([2, name.length], [2, centralExtra.length], [2, 0], [2, 0], [2, 0], [4, 0], [4, zip64 ? OVERFLOW : offset]),
    name,
    centralExtra,
  ]);
  return { local, central };
}

function zip64Records(count: number, size: number, offset: number): Buffer {
  return Buffer.concat([
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [4, 0], [4, 0], [8, count], [8, count], [8, size], [8, offset]),
    fields([4, 0x07064b50], [4, 0], [8, offset + size], [4, 1]),
  ]);
}

/** `entries` may be just contents by name. */
export function buildZip(entries: readonly ZipEntry[] | Record<string, Content>, options: ZipOptions = {}): Buffer {
  const list: readonly ZipEntry[] = Array.isArray(entries)
    ? entries
    : Object.entries(entries).map(([name, content]) => ({ name, content }));
  const { zip64 = false, count = list.length } = options;
  const prefix = bytesOf(options.prefix ?? '');
  const comment = bytesOf(options.comment ?? '');
  let position = options.adjusted ? prefix.length : 0;
  const records = list.map((entry) => {
    const pair = entryRecords(entry, position, zip64);
    position += pair.local.length;
    return pair;
  });
  const directory = Buffer.concat(records.map(({ central }) => central));
  const shortCount = zip64 ? 0xffff : count & 0xffff;
  return Buffer.concat([
    prefix,
    Buffer.concat(records.map(({ local }) => local)),
    directory,
    zip64 ? zip64Records(count, directory.length, position) : bytesOf(''),
    fields([4, 0x06054b50], [2, 0], [2, 0], [2, shortCount], [2, shortCount]),
    fields([4, zip64 ? OVERFLOW : directory.length], [4, zip64 ? OVERFLOW : position], [2, comment.length]),
    comment,
  ]);
}
