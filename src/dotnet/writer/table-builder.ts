/*
 * A table that can be changed. A row keeps the token that it was given for as long as the builder lives, and cells
 * hold such tokens; only `writeModule` puts rows in the order that the format wants. In place of list columns and
 * of the map and pointer tables, each member row has an owner.
 */
import { LIMITS } from '../../binary/limits.ts';
import { decodeUtf8 } from '../../binary/text.ts';
import { checkFits, WriteError, writing } from '../../binary/write-error.ts';
import { CODED_INDEXES } from '../metadata/coded-index.ts';
import { type ColumnSchema, SCHEMA, type TableSchema } from '../metadata/schema.ts';
import { TABLE_NAMES, type TableName, TableNumber } from '../metadata/table-number.ts';
import { formatToken, makeToken, NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { formatGuid } from '../pe/windows-types.ts';
import { ColumnBuilder } from './column-builder.ts';
import type { HeapBuilders } from './heap-builders.ts';
import { checkRange, encodeGuid } from './primitives.ts';

type ColumnsOf<Name extends TableName> = (typeof SCHEMA)[Name]['columns'];
type KindOf<Name extends TableName, Column extends keyof ColumnsOf<Name>> = (ColumnsOf<Name>[Column] &
  ColumnSchema)['kind'];

interface CellValues {
  number: number;
  string: string;
  guid: string | undefined;
  blob: Uint8Array;
  index: Token;
  coded: Token;
  list: never;
}

export type CellsOf<Name extends TableName> = { [Column in keyof ColumnsOf<Name>]: CellValues[KindOf<Name, Column>] };
/** A name may be given as bytes, and a blob by its offset in the heap. A cell that is left out is zero, empty or `NIL`. */
type Row<Cells> = {
  readonly [Column in keyof Cells]?:
    | Cells[Column]
    | (string extends Cells[Column] ? Uint8Array : Uint8Array extends Cells[Column] ? number : never);
};

type Derived = `${string}Ptr` | 'PropertyMap' | 'EventMap' | `Enc${string}`;
type PdbOnly = 'Document' | `${string}DebugInformation` | `Local${string}` | 'ImportScope' | 'StateMachineMethod';
export type BuiltTableName = Exclude<TableName, Derived | PdbOnly>;

export const BUILT_TABLES = TABLE_NAMES.filter(
  (name) => TableNumber[name] < TableNumber.Document && !/Ptr$|^Enc|^(Property|Event)Map$/.test(name),
) as readonly BuiltTableName[];

/** The tables whose rows belong to a row of another. */
const OWNER_TABLES: Readonly<Partial<Record<TableName, 'TypeDef' | 'MethodDef'>>> = {
  Field: 'TypeDef',
  MethodDef: 'TypeDef',
  Param: 'MethodDef',
  Property: 'TypeDef',
  Event: 'TypeDef',
};

/** What has happened to a module since it was made or taken over. */
export interface Changes {
  any: boolean;
  /** Something was removed or replaced, so the heaps may hold entries that nothing uses. */
  discarded: boolean;
  /** The tables differ from the source's in more than flags, or cannot be copied from it. */
  reshaped: boolean;
}

export class TableBuilder<Cells = Record<string, unknown>> implements Iterable<Token> {
  readonly name: BuiltTableName;
  readonly number: number;
  /** Removed rows count too. */
  count = 0;
  /** In file order, without the list columns. */
  readonly columns: readonly ColumnBuilder[];
  readonly owners: ColumnBuilder | undefined;
  readonly signatures: ColumnBuilder | undefined;
  readonly removed = new Set<number>();
  /** By row, its place among its owner's members where a pointer table said so. Other rows come after, in order. */
  places: Uint32Array | undefined;
  readonly #byName: Readonly<Record<string, ColumnBuilder>>;
  readonly #heaps: HeapBuilders;
  readonly #changes: Changes;
  readonly #newCells: number[];
  /** By content. Made by the first `intern`. */
  #interned: Map<string, Token> | undefined;

  constructor(name: BuiltTableName, heaps: HeapBuilders, changes: Changes) {
    const columns: TableSchema['columns'] = SCHEMA[name].columns;
    const owner = OWNER_TABLES[name];
    this.name = name;
    this.number = TableNumber[name];
    this.columns = Object.keys(columns)
      .filter((column) => columns[column].kind !== 'list')
      .map((column) => new ColumnBuilder(column, columns[column]));
    this.owners = owner && new ColumnBuilder('owner', { kind: 'index', table: owner, meaning: '' });
    this.signatures = this.columns.find(({ schema }) => schema.kind === 'blob' && schema.content === 'signature');
    this.#byName = Object.fromEntries(this.columns.map((column) => [column.name, column]));
    this.#newCells = this.columns.map(() => 0);
    this.#heaps = heaps;
    this.#changes = changes;
  }

  /** `owner` is the TypeDef of a field, method, property or event, or the MethodDef of a Param. */
  add(row: Row<Cells>, owner: Token = NIL): Token {
    if (this.owners !== undefined && owner === NIL) throw new WriteError('a row needs an owner', this.name);
    return this.#append(this.#encodeRow(row), this.owners ? this.#encode(this.owners, owner) : NIL);
  }

  /** The row with just these cells, which is added if there is none. */
  intern(row: Row<Cells>): Token {
    if (this.#interned === undefined) {
      this.#interned = new Map();
      for (const token of [...this].reverse()) this.#interned.set(this.#keyOfRow(rowOf(token)), token);
    }
    const cells = this.#encodeRow(row);
    return this.#interned.get(this.#keyOf(cells)) ?? this.#append(cells, NIL);
  }

  get<Column extends keyof Cells & string>(token: Token, name: Column): Cells[Column] {
    const { schema, cells } = this.column(name);
    const cell = cells[this.#rowOf(token)];
    const { strings, blobs, guids } = this.#heaps;
    if (schema.kind === 'string') return decodeUtf8(strings.get(cell)) as Cells[Column];
    if (schema.kind === 'guid') return (cell === 0 ? undefined : formatGuid(guids[cell - 1])) as Cells[Column];
    return (schema.kind === 'blob' ? blobs.get(cell) : cell) as Cells[Column];
  }

  set<Column extends keyof Cells & string>(token: Token, name: Column, value: Row<Cells>[Column]): void {
    const column = this.column(name);
    const row = this.#rowOf(token);
    const cell = this.#encode(column, value);
    const old = column.cells[row];
    if (cell === old) return;
    this.#changes.any = true;
    this.#changes.reshaped ||= !name.endsWith('Flags');
    this.#changes.discarded ||= old !== 0 && (column.schema.kind === 'string' || column.schema.kind === 'blob');
    this.#forget(token);
    column.put(row, cell);
    this.#interned?.set(this.#keyOfRow(row), token);
  }

  /** `set` for every row of a table's flags, at a fraction of the cost. `change` is given the old flags. */
  changeFlags(change: (flags: number, token: Token) => number): void {
    const column = this.column('Flags' as keyof Cells & string);
    column.changeAll(makeToken(this.number, 1), this.count, change);
    this.#interned = undefined;
    this.#changes.any ||= column.isChanged;
  }

  /** What belongs to the row goes with it when the module is written. Any other use of it is then an error. */
  remove(token: Token): void {
    this.removed.add(this.#rowOf(token));
    this.#forget(token);
    Object.assign(this.#changes, { any: true, discarded: true, reshaped: true });
  }

  has(token: Token): boolean {
    const row = rowOf(token);
    return tableOf(token) === this.number && row >= 1 && row <= this.count && !this.removed.has(row);
  }

  /** The rows whose `column` points at `target`. */
  where(column: keyof Cells & string, target: Token): Token[] {
    return this.#tokens(this.column(column).rowsWith(target, this.count));
  }

  ownerOf(member: Token): Token {
    return (this.owners?.cells[this.#rowOf(member)] ?? NIL) as Token;
  }

  membersOf(owner: Token): Token[] {
    return this.#tokens(this.owners?.rowsWith(owner, this.count) ?? []);
  }

  column(name: keyof Cells & string): ColumnBuilder {
    if (!Object.hasOwn(this.#byName, name)) throw new WriteError(`has no column ${name} to change`, this.name);
    return this.#byName[name];
  }

  *[Symbol.iterator](): Generator<Token> {
    for (let row = 1; row <= this.count; row++) if (!this.removed.has(row)) yield makeToken(this.number, row);
  }

  #tokens(rows: Iterable<number>): Token[] {
    return [...rows].filter((row) => !this.removed.has(row)).map((row) => makeToken(this.number, row));
  }

  /** A removed row can still be read, which names it in errors. */
  #rowOf(token: Token): number {
    const row = rowOf(token);
    if (tableOf(token) === this.number && row >= 1 && row <= this.count) return row;
    throw new WriteError(`expected a row of ${this.name}, which has ${this.count}, found token ${formatToken(token)}`);
  }

  #append(cells: readonly number[], owner: number): Token {
    if (this.count >= LIMITS.tableRows.most) checkFits(this.count + 1, LIMITS.tableRows.most, `rows in ${this.name}`);
    const row = ++this.count;
    const token = makeToken(this.number, row);
    for (let i = 0; i < cells.length; i++) this.columns[i].put(row, cells[i]);
    this.owners?.put(row, owner);
    this.#interned?.set(this.#keyOf(cells), token);
    this.#changes.any = true;
    this.#changes.reshaped = true;
    return token;
  }

  #forget(token: Token): void {
    const key = this.#interned && this.#keyOfRow(rowOf(token));
    if (key !== undefined && this.#interned?.get(key) === token) this.#interned.delete(key);
  }

  #keyOfRow(row: number): string {
    return this.#keyOf(this.columns.map(({ cells }) => cells[row]));
  }

  /** Names go by their text, because a compiler may have pointed at the tail of a longer one. */
  #keyOf(cells: readonly number[]): string {
    let key = '';
    for (let i = 0; i < cells.length; i++) {
      const isName = this.columns[i].schema.kind === 'string';
      key += `${isName ? this.#heaps.strings.key(cells[i]) : cells[i]}\0`;
    }
    return key;
  }

  /** The result is good until the next call. */
  #encodeRow(row: Row<Cells>): number[] {
    const { columns } = this;
    const cells = this.#newCells;
    for (let i = 0; i < columns.length; i++) cells[i] = this.#encode(columns[i], row[columns[i].name as keyof Cells]);
    return cells;
  }

  #encode(column: ColumnBuilder, value: unknown): number {
    if (value === undefined) return 0;
    const { kind } = column;
    try {
      if (kind === 'string') return this.#heaps.strings.add(value as string);
      if (kind === 'number') {
        const { size } = column;
        // Bitwise operators leave a 32-bit value negative.
        return size === 4
          ? checkRange(value, -(2 ** 31), 2 ** 32 - 1) >>> 0
          : checkRange(value, 0, (1 << (8 * size)) - 1);
      }
      if (kind === 'blob') {
        const { blobs } = this.#heaps;
        return typeof value === 'number' ? checkRange(value, 0, blobs.size - 1) : blobs.add(value as Uint8Array);
      }
      if (kind === 'guid') return this.#heaps.guids.push(encodeGuid(value as string));
      if (value === NIL || column.tags[tableOf(value as Token)] >= 0) return value as Token;
      throw wrongTarget(column, value as Token);
    } catch (error) {
      throw writing(error, `${this.name}.${column.name}`);
    }
  }
}

function wrongTarget({ schema }: ColumnBuilder, token: Token): WriteError {
  const tables = schema.kind === 'coded' ? CODED_INDEXES[schema.index].tables : 'table' in schema ? [schema.table] : [];
  return new WriteError(`expected a row of ${tables.filter(Boolean).join(', ')}, found token ${formatToken(token)}`);
}

export type TableBuilders = { readonly [Name in BuiltTableName]: TableBuilder<CellsOf<Name>> };
