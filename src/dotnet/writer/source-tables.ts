/*
 * The tables of a file that is taken over. Many edits change only flags and code. Then the tables are checked and
 * copied as bytes, which on one file takes a fraction of the time that decoding and encoding their cells would.
 */
import { cellOf } from '../metadata/accessors.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { SORT_KEYS } from '../metadata/schema.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import { TABLE_NAMES, type TableName } from '../metadata/table-number.ts';
import { NIL } from '../metadata/token.ts';
import { GUID_SIZE } from '../pe/windows-types.ts';
import { type Cells, type TableStreamBytes, writeColumn } from './metadata-streams.ts';
import { BUILT_TABLES } from './table-builder.ts';

/** By the tag in a cell's low bits, the largest cell that is valid. The length is a power of two. */
function largestCells({ tables, strings, blobs, guids }: Metadata, { schema }: Column): number[] {
  switch (schema.kind) {
    case 'number':
      return [];
    case 'string':
    case 'blob':
      return [Math.max((schema.kind === 'string' ? strings : blobs).size - 1, 0)];
    case 'guid':
      return [Math.floor(guids.size / GUID_SIZE)];
    case 'index':
      return [tables[schema.table].count];
    case 'list':
      return [tables[schema.table].count + 1];
    case 'coded': {
      const { tagBits, tables: names } = CODED_INDEXES[schema.index];
      const largest: number[] = [];
      for (let tag = 0; tag < 1 << tagBits; tag++) {
        const name = names[tag];
        largest.push(name === undefined ? tag : (tables[name].count << tagBits) + tag);
      }
      return largest;
    }
  }
}

function isAscending(cells: Uint32Array): boolean {
  for (let row = 1, end = cells.length, previous = 0; row < end; row++) {
    const cell = cells[row];
    if (cell < previous) return false;
    previous = cell;
  }
  return true;
}

function isBuilt(name: TableName): boolean {
  return name === 'PropertyMap' || name === 'EventMap' || (BUILT_TABLES as readonly TableName[]).includes(name);
}

/**
 * Fails for a cell that points nowhere. Returns whether the tables can be copied: they are a `#~` stream's, with only
 * the tables that a builder would write, sorted and with sound lists.
 */
export function checkTables(metadata: Metadata): boolean {
  const { tables, root } = metadata;
  let isRegular = tables.Module.Mvid(tables.Module.token(1)) !== undefined;
  if (root.streams.some(({ name }) => name === '#-' || name === '#JTD')) isRegular = false;
  for (const name of TABLE_NAMES) {
    const table: TableRows = tables[name];
    if (table.count > 0 && !isBuilt(name)) isRegular = false;
    if (table.count === 0 || !isBuilt(name)) continue;
    for (const column of Object.values(table.columns)) {
      const { kind } = column.schema;
      if (kind === 'number') continue;
      const row = column.firstAbove(largestCells(metadata, column));
      // The accessor says what is wrong. A list is checked when its members are asked for.
      if (row !== NIL) cellOf(column, row);
      if (row !== NIL || ((kind === 'list' || column.name === SORT_KEYS[name]) && !isAscending(column.rawCells())))
        isRegular = false;
    }
  }
  return isRegular;
}

/** The file's `#~` stream with some columns replaced. */
export function copyTableStream(metadata: Metadata, replaced: Record<string, Cells>): TableStreamBytes {
  const { offset, size } = metadata.tableStream;
  const bytes = metadata.bytes.slice(offset, offset + size);
  for (const name in replaced) {
    const table: TableRows = metadata.tables[name as TableName];
    for (const [column, cells] of table.count === 0 ? [] : Object.entries(replaced[name])) {
      const first = table.columns[column].offsetOf(table.token(1));
      writeColumn(bytes, first - offset, table.rowSize, table.columns[column].width, cells);
    }
  }
  const { FieldRVA } = metadata.tables;
  return { bytes, fieldAddress: (index) => FieldRVA.offset - offset + index * FieldRVA.rowSize };
}
