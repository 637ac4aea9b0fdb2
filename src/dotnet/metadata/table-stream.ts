/** The `#~` or `#-` stream: a header, row counts, and then the tables with nothing between them. ECMA-335 II.24.2.6 */
import { type Cursor, viewOf } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import { type FlagTable, hasFlag } from '../../binary/flags.ts';
import { type Fields, struct, uint8, uint32le, uint64le, type ValueOf } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { hex } from '../../binary/text.ts';
import { CODED_INDEXES } from './coded-index.ts';
import { type ColumnSchema, SCHEMA, type TableSchema } from './schema.ts';
import { Column, TableRows } from './table.ts';
import { type RowCounts, TABLE_NAMES, type TableName, tableName } from './table-number.ts';

export const HeapSizes = {
  WideStrings: 0x01,
  WideGuids: 0x02,
  WideBlobs: 0x04,
  Delta: 0x20,
  ExtraData: 0x40,
  HasDeletedRows: 0x80,
} as const satisfies FlagTable;

export const TABLE_STREAM_HEADER = struct({
  Reserved: uint32le('Zero.'),
  MajorVersion: uint8('Major version of the table schema: 2, or 1 before generics.'),
  MinorVersion: uint8('Minor version of the table schema.'),
  HeapSizes: uint8({ meaning: 'Which heaps need 4-byte offsets.', flags: HeapSizes }),
  Reserved2: uint8('Ignored; usually 1.'),
  Valid: uint64le('One bit for each table that is present.'),
  Sorted: uint64le('One bit for each table that is sorted by its key.'),
});
const VALID_OFFSET = 8;
const ROW_COUNT = uint32le('How many rows the table has.');
const EXTRA_DATA = uint32le('Four bytes that the ExtraData flag announces; runtimes skip them.');

export type TableStreamHeader = ValueOf<typeof TABLE_STREAM_HEADER>;

interface TableStreamOptions {
  /** `#~` or `#-`. */
  readonly name: string;
  /** A `#JTD` stream makes every index 4 bytes wide. */
  readonly allWide: boolean;
  /** In a PDB, the row counts of its assembly, which decide the width of indexes into it. */
  readonly externalRows: RowCounts;
}

/** Reads one count for each bit of `present`, the mask found at `maskOffset`. */
export function readRowCounts(
  present: bigint,
  maskOffset: number,
  input: Cursor,
  path: string,
  log?: Placement[],
): RowCounts {
  const fields: Record<string, Fields[string]> = {};
  for (let number = 0, rest = present; rest !== 0n; number++, rest >>= 1n) {
    if ((rest & 1n) === 0n) continue;
    const name = tableName(number);
    if (name === undefined) {
      const expected = 'only tables 0x00 to 0x2c and 0x30 to 0x37';
      throw new FormatError({ offset: maskOffset, structure: path, expected, found: `table ${hex(number, 2)}` });
    }
    fields[name] = ROW_COUNT;
  }
  let offset = input.position;
  const counts = readPlaced(struct(fields), input, path, log) as Record<string, number>;
  for (const name in counts) {
    checkLimit('tableRows', counts[name], offset, `${path}.${name}`);
    offset += 4;
  }
  return counts;
}

export function columnWidth(column: ColumnSchema, heapSizes: number, rows: RowCounts): number {
  switch (column.kind) {
    case 'number':
      return column.size;
    case 'string':
      return heapSizes & HeapSizes.WideStrings ? 4 : 2;
    case 'guid':
      return heapSizes & HeapSizes.WideGuids ? 4 : 2;
    case 'blob':
      return heapSizes & HeapSizes.WideBlobs ? 4 : 2;
    case 'index':
      return indexWidth([column.table], 0, rows);
    case 'list':
      return indexWidth([column.table, column.pointers], 0, rows);
    case 'coded':
      return indexWidth(CODED_INDEXES[column.index].tables, CODED_INDEXES[column.index].tagBits, rows);
  }
}

function indexWidth(tables: readonly (TableName | undefined)[], tagBits: number, rows: RowCounts): number {
  for (let i = 0; i < tables.length; i++) {
    const table = tables[i];
    if (table !== undefined && (rows[table] ?? 0) >= 0x1_0000 >> tagBits) return 4;
  }
  return 2;
}

interface TableStream {
  readonly header: TableStreamHeader;
  /** Every known table, present or not, in file order. */
  readonly tables: readonly TableRows[];
}

export function readTableStream(input: Cursor, options: TableStreamOptions, log?: Placement[]): TableStream {
  const { name: stream, allWide } = options;
  const start = input.position;
  const header = readPlaced(TABLE_STREAM_HEADER, input, stream, log);
  const counts = readRowCounts(header.Valid, start + VALID_OFFSET, input, `${stream}.Rows`, log);
  if (hasFlag(header.HeapSizes, HeapSizes.ExtraData)) readPlaced(EXTRA_DATA, input, `${stream}.ExtraData`, log);
  if (header.MajorVersion < 2 && counts.GenericParam) {
    // Betas of .NET 2.0 laid this table out differently, so everything from it on would be misread.
    const found = `${header.MajorVersion}.${header.MinorVersion}`;
    throw new FormatError({
      offset: start + 4,
      structure: stream,
      expected: 'schema 2.0 in a file with generics',
      found,
    });
  }

  const rows = { ...options.externalRows, ...counts };
  const source = { file: viewOf(input.bytes), rows };
  const tables = TABLE_NAMES.map((name) => {
    const columns: TableSchema['columns'] = SCHEMA[name].columns;
    const widths: number[] = [];
    let rowSize = 0;
    for (const columnName in columns) {
      const column = columns[columnName];
      const width = allWide && column.kind !== 'number' ? 4 : columnWidth(column, header.HeapSizes, rows);
      widths.push(width);
      rowSize += width;
    }
    const declared = counts[name] ?? 0;
    const count = Math.min(declared, Math.floor(input.remaining / rowSize));
    const table = new TableRows(stream, name, count, input.position, rowSize);
    if (count < declared && log === undefined) throw cutOff(table.offset, declared * rowSize, input.end, table.path);
    let cell = input.skip(Math.min(declared * rowSize, input.remaining));
    let i = 0;
    for (const columnName in columns) {
      table.columns[columnName] = new Column(table, columnName, columns[columnName], widths[i], source, cell);
      cell += widths[i++];
    }
    return table;
  });
  return { header, tables };
}
