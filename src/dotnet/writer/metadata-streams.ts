/** The metadata root, the `#~` stream and the heaps, of a module or of a PDB. ECMA-335 II.24 */

import { alignUp } from '../../binary/alignment.ts';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { checkFits } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { METADATA_SIGNATURE, ROOT_END, ROOT_START, STREAM_RANGE } from '../metadata/root.ts';
import { SCHEMA, type TableSchema } from '../metadata/schema.ts';
import type { RowCounts } from '../metadata/table-number.ts';
import { TABLE_NAMES, type TableName, TableNumber } from '../metadata/table-number.ts';
import { columnWidth, HeapSizes, TABLE_STREAM_HEADER } from '../metadata/table-stream.ts';
import type { HeapBuilders } from './heap-builders.ts';
import { encodeUtf8 } from './primitives.ts';

/** By column, what the file holds in each row. */
export type Cells = Record<string, Uint32Array>;

export interface TableStreamBytes {
  readonly bytes: Uint8Array;
  /** Where in them the RVA cell of a FieldRVA row is, by its position. */
  fieldAddress(index: number): number;
}

const LONGEST_VERSION = 254;

export function maskOf(tables: readonly TableName[]): bigint {
  return tables.reduce((mask, name) => mask | (1n << BigInt(TableNumber[name])), 0n);
}

export function writeColumn(
  buffer: Uint8Array,
  start: number,
  rowSize: number,
  width: number,
  cells: Uint32Array,
): void {
  for (let i = 0, at = start; i < cells.length; i++, at += rowSize) {
    const cell = cells[i];
    buffer[at] = cell;
    if (width === 1) continue;
    buffer[at + 1] = cell >> 8;
    if (width === 2) continue;
    buffer[at + 2] = cell >> 16;
    buffer[at + 3] = cell >> 24;
  }
}

export function heapStreams({ strings, userStrings, guids, blobs }: HeapBuilders): Record<string, Uint8Array> {
  return {
    '#Strings': strings.bytes,
    '#US': userStrings.bytes,
    '#GUID': Uint8Array.from(guids.flatMap((guid) => [...guid])),
    '#Blob': blobs.bytes,
  };
}

/** Gives where in `out` each stream starts. */
export function writeRoot(
  out: ByteWriter,
  metadataVersion: string,
  streams: Readonly<Record<string, Uint8Array>>,
): Record<string, number> {
  const root = out.length;
  const names = Object.keys(streams);
  const version = encodeUtf8(metadataVersion);
  checkFits(version.length, LONGEST_VERSION, 'bytes in the metadata version');
  const padded = (size: number): number => alignUp(size, 4);
  const Length = padded(version.length + 1);
  writeLayout(out, ROOT_START, {
    Signature: METADATA_SIGNATURE,
    MajorVersion: 1,
    MinorVersion: 1,
    Reserved: 0,
    Length,
  });
  writeLayout(out.bytes(version).u8(0).align(4), ROOT_END, { Flags: 0, Streams: names.length });
  const offsets: Record<string, number> = {};
  let next = names.reduce((offset, name) => offset + 8 + padded(name.length + 1), out.length);
  for (const name of names) {
    offsets[name] = next;
    const Size = padded(streams[name].length);
    writeLayout(out, STREAM_RANGE, { Offset: next - root, Size });
    out.bytes(encodeUtf8(name)).u8(0).align(4);
    next += Size;
  }
  for (const name of names) out.bytes(streams[name]).align(4);
  return offsets;
}

/** For a PDB, `externalRows` are the row counts of its assembly. */
export function tableStream(
  tables: Record<string, Cells>,
  heaps: HeapBuilders,
  sorted: readonly TableName[],
  externalRows: RowCounts = {},
): TableStreamBytes {
  const counts = Object.fromEntries(
    Object.entries(tables).map(([name, cells]) => [name, Object.values(cells)[0].length]),
  );
  const present = TABLE_NAMES.filter((name) => counts[name] > 0);
  const isWide = (heap: { bytes: Uint8Array }): boolean => heap.bytes.length + 3 > 0xffff;
  const heapSizes =
    (isWide(heaps.strings) ? HeapSizes.WideStrings : 0) | (isWide(heaps.blobs) ? HeapSizes.WideBlobs : 0);
  const out = new ByteWriter();
  writeLayout(out, TABLE_STREAM_HEADER, {
    Reserved: 0,
    MajorVersion: 2,
    MinorVersion: 0,
    HeapSizes: heapSizes,
    Reserved2: 1,
    Valid: maskOf(present),
    Sorted: maskOf(sorted),
  });
  for (const name of present) out.u32le(counts[name]);

  let fieldAddress = (_index: number): number => 0;
  for (const name of present) {
    const columns: TableSchema['columns'] = SCHEMA[name].columns;
    const widths = Object.values(columns).map((column) =>
      columnWidth(column, heapSizes, { ...externalRows, ...counts }),
    );
    const rowSize = widths.reduce((sum, width) => sum + width);
    const start = out.claim(rowSize * counts[name]);
    let at = start;
    Object.keys(columns).forEach((column, i) => {
      writeColumn(out.buffer, at, rowSize, widths[i], tables[name][column]);
      at += widths[i];
    });
    if (name === 'FieldRVA') fieldAddress = (index) => start + index * rowSize;
  }
  // The runtime may read a cell of the last row as four bytes.
  return { bytes: out.u8(0).written(), fieldAddress };
}
