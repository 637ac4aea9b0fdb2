/** Gives each table one function a column, `TypeDef.TypeName(token)`, that checks the cell and decodes it. */
import { hex } from '../../binary/text.ts';
import { CODED_INDEXES } from './coded-index.ts';
import type { BlobOffset, GuidIndex, Heaps, StringOffset } from './heaps.ts';
import type { ColumnSchema, SCHEMA } from './schema.ts';
import type { Column, TableRows } from './table.ts';
import { type TableName, TableNumber } from './table-number.ts';
import { makeToken, NIL, rowOf, type Token, tableOf } from './token.ts';

interface CellValues {
  number: number;
  string: string;
  guid: string | undefined;
  blob: BlobOffset;
  index: Token;
  coded: Token;
  /** The position where the run starts. `Metadata` has the runs themselves: `fieldsOf`, `methodsOf`. */
  list: number;
}

export type CellValue = CellValues[keyof CellValues];
type ColumnsOf<Name extends TableName> = (typeof SCHEMA)[Name]['columns'];

export type Table<Name extends TableName> = TableRows<keyof ColumnsOf<Name> & string> & {
  readonly [C in keyof ColumnsOf<Name>]: (token: Token) => CellValues[(ColumnsOf<Name>[C] & ColumnSchema)['kind']];
};

export type Tables = { readonly [Name in TableName]: Table<Name> };

/** How many rows a table has; for a PDB, that includes its assembly's tables. */
type RowCountByNumber = readonly number[];

function heapReader<Value>(
  column: Column,
  heap: Heaps[keyof Heaps],
  get: (at: number) => Value,
): (token: Token) => Value {
  return (token) => {
    const at = column.raw(token);
    if (!heap.has(at)) throw column.fault(token, heap.bounds, hex(at));
    return get(at);
  };
}

function cellReader(column: Column, heaps: Heaps, rowCounts: RowCountByNumber): (token: Token) => CellValue {
  const { schema } = column;
  switch (schema.kind) {
    case 'number':
    case 'list':
      return (token) => column.raw(token);
    case 'string':
      return heapReader(column, heaps.strings, (at) => heaps.strings.get(at as StringOffset));
    case 'guid':
      return heapReader(column, heaps.guids, (at) => heaps.guids.get(at as GuidIndex));
    case 'blob':
      return heapReader(column, heaps.blobs, (at) => at as BlobOffset);
    case 'index': {
      const table = TableNumber[schema.table];
      return (token) => {
        const row = column.raw(token);
        if (row <= rowCounts[table]) return makeToken(table, row);
        throw column.fault(token, `a row of ${schema.table}, which has ${rowCounts[table]}`, `row ${row}`);
      };
    }
    case 'coded': {
      const index = CODED_INDEXES[schema.index];
      return (token) => {
        const raw = column.raw(token);
        const target = index.decode(raw);
        if (target === NIL || (target !== undefined && rowOf(target) <= rowCounts[tableOf(target)])) return target;
        const tag = raw & ((1 << index.tagBits) - 1);
        const name = index.tables[tag];
        if (name === undefined) throw column.fault(token, `a ${schema.index} tag`, `${tag}`);
        const expected = `a row of ${name}, which has ${rowCounts[TableNumber[name]]}`;
        throw column.fault(token, expected, `row ${raw >>> index.tagBits}`);
      };
    }
  }
}

export function withAccessors(tables: readonly TableRows[], heaps: Heaps, rowCounts: RowCountByNumber): Tables {
  for (const table of tables) {
    const accessors = table as unknown as Record<string, (token: Token) => CellValue>;
    // Most tables are empty, and all that their accessors can do is refuse a row.
    const refuse = table.count === 0 ? (token: Token): number => table.indexOf(token) : undefined;
    for (const name in table.columns) accessors[name] = refuse ?? cellReader(table.columns[name], heaps, rowCounts);
  }
  return Object.fromEntries(tables.map((table) => [table.name, table])) as Tables;
}

/** A cell through its column's accessor, for code that walks columns and does not know their names. */
export function cellOf(column: Column, token: Token): CellValue {
  return Reflect.get(column.table, column.name)(token);
}

/** The rows that a row's index columns point at. */
export function targetsOf(table: TableRows, token: Token): { column: string; target: Token }[] {
  return Object.values(table.columns)
    .filter(({ schema }) => schema.kind === 'index' || schema.kind === 'coded')
    .map((column) => ({ column: column.name, target: cellOf(column, token) as Token }))
    .filter(({ target }) => target !== NIL);
}

/** The generic method, if `token` is an instance of one. */
export function withoutInstantiation({ MethodSpec }: Tables, token: Token): Token {
  return MethodSpec.has(token) ? MethodSpec.Method(token) : token;
}
