import { i32le, u16le } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { CODED_INDEXES } from './coded-index.ts';
import type { ColumnSchema } from './schema.ts';
import { type TableName, TableNumber } from './table-number.ts';
import { formatToken, NIL, rowOf, type Token, tableOf } from './token.ts';

const NO_ROWS: readonly Token[] = [];

/** A column's values in ascending order, and the row that each came from when that is not simply its position. */
interface SortedColumn {
  readonly keys: Uint32Array;
  readonly rows: Uint32Array | undefined;
}

/** One column of one table, as the numbers that the file holds. */
export class Column {
  readonly table: TableRows;
  readonly name: string;
  readonly schema: ColumnSchema;
  /** 1, 2 or 4 bytes. */
  readonly width: number;
  readonly #file: Uint8Array;
  /** File offset of the cell in row 1. */
  readonly #first: number;
  #sorted: SortedColumn | undefined;

  constructor(table: TableRows, name: string, schema: ColumnSchema, width: number, file: Uint8Array, first: number) {
    this.table = table;
    this.name = name;
    this.schema = schema;
    this.width = width;
    this.#file = file;
    this.#first = first;
  }

  /** File offset of the row's cell. */
  offsetOf(token: Token): number {
    return this.#first + this.table.indexOf(token) * this.table.rowSize;
  }

  raw(token: Token): number {
    const at = this.offsetOf(token);
    if (this.width === 2) return u16le(this.#file, at);
    return this.width === 4 ? i32le(this.#file, at) >>> 0 : this.#file[at];
  }

  /** `#~/MethodDef[3].Signature` */
  pathOf(token: Token): string {
    return `${this.table.pathOf(token)}.${this.name}`;
  }

  fault(token: Token, expected: string, found: string): FormatError {
    return new FormatError({ offset: this.offsetOf(token), structure: this.pathOf(token), expected, found });
  }

  /** The rows whose cell points at `target`, in table order. */
  rowsPointingAt(target: Token): readonly Token[] {
    if (this.table.count === 0) return NO_ROWS;
    const key = this.#encode(target);
    this.#sorted ??= this.#sort();
    const { keys, rows } = this.#sorted;
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    if (low === keys.length || keys[low] !== key) return NO_ROWS;
    const found: Token[] = [];
    for (; low < keys.length && keys[low] === key; low++) found.push(this.table.token(1 + (rows ? rows[low] : low)));
    return found;
  }

  #encode(target: Token): number {
    const { schema } = this;
    if (schema.kind === 'coded') return CODED_INDEXES[schema.index].encode(target);
    return schema.kind === 'index' && tableOf(target) === TableNumber[schema.table] ? rowOf(target) : -1;
  }

  /** Looks at the values, not the header's `Sorted` bits: editors and obfuscators leave those wrong. */
  #sort(): SortedColumn {
    const keys = new Uint32Array(this.table.count);
    let ascending = true;
    for (let i = 0; i < keys.length; i++) {
      keys[i] = this.raw(this.table.token(i + 1));
      if (i > 0 && keys[i] < keys[i - 1]) ascending = false;
    }
    if (ascending) return { keys, rows: undefined };
    const rows = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
    return { keys: rows.map((i) => keys[i]), rows };
  }
}

/** The rows of one table. A row is named by its token, and nothing is made for a row until it is asked for. */
export class TableRows<ColumnName extends string = string> implements Iterable<Token> {
  readonly name: TableName;
  readonly number: number;
  readonly count: number;
  /** File offset of row 1. */
  readonly offset: number;
  readonly rowSize: number;
  /** In file order. */
  readonly columns = {} as Record<ColumnName, Column>;
  readonly #stream: string;
  readonly #firstToken: number;

  constructor(stream: string, name: TableName, count: number, offset: number, rowSize: number) {
    this.name = name;
    this.number = TableNumber[name];
    this.count = count;
    this.offset = offset;
    this.rowSize = rowSize;
    this.#stream = stream;
    this.#firstToken = (this.number << 24) + 1;
  }

  /** `row` counts from 1. */
  token(row: number): Token {
    return (this.#firstToken + row - 1) as Token;
  }

  has(token: Token): boolean {
    const index = token - this.#firstToken;
    return index >= 0 && index < this.count;
  }

  /** The row's position from 0. Fails for a token that is not a row of this table. */
  indexOf(token: Token): number {
    const index = token - this.#firstToken;
    if (index >= 0 && index < this.count) return index;
    throw this.#noSuchRow(token);
  }

  /** `#~/MethodDef` */
  get path(): string {
    return `${this.#stream}/${this.name}`;
  }

  pathOf(token: Token): string {
    return `${this.path}[${rowOf(token)}]`;
  }

  /** What `has` wants, for an error. */
  get bounds(): string {
    return `a row of ${this.name}, which has ${this.count}`;
  }

  /** The rows whose `column` points at `target`: `CustomAttribute.where('Parent', method)`. */
  where(column: ColumnName, target: Token): readonly Token[] {
    return this.columns[column].rowsPointingAt(target);
  }

  /** The first such row, or `NIL`. */
  firstWhere(column: ColumnName, target: Token): Token {
    return this.where(column, target)[0] ?? NIL;
  }

  *[Symbol.iterator](): Generator<Token> {
    for (let row = 1; row <= this.count; row++) yield this.token(row);
  }

  #noSuchRow(token: Token): FormatError {
    const found = `token ${formatToken(token)}`;
    return new FormatError({ offset: this.offset, structure: this.path, expected: this.bounds, found });
  }
}
