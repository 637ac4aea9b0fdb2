import { i32le, u16le } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { CODED_INDEXES, type CodedIndex } from './coded-index.ts';
import type { ColumnSchema } from './schema.ts';
import { type TableName, TableNumber } from './table-number.ts';
import { formatToken, NIL, rowOf, type Token, tableOf } from './token.ts';

const NO_ROWS: readonly Token[] = [];

/** A column's values in ascending order, and the row that each came from when that is not simply its position. */
interface SortedColumn {
  readonly keys: Uint32Array;
  readonly rows: Uint32Array | undefined;
  /** One bit for each hash of a value. Most questions are about a row that nothing points at, and end here. */
  readonly present: Int32Array;
  readonly hashShift: number;
}

function hashOf(key: number, shift: number): number {
  return Math.imul(key, 0x9e3779b1) >>> shift;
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
  // Copies of the table's facts: each table has its own shape, which makes reading them there slow.
  readonly #firstToken: number;
  readonly #count: number;
  readonly #rowSize: number;
  readonly #coded: CodedIndex | undefined;
  readonly #indexed: number;
  #sorted: SortedColumn | undefined;

  constructor(table: TableRows, name: string, schema: ColumnSchema, width: number, file: Uint8Array, first: number) {
    this.table = table;
    this.name = name;
    this.schema = schema;
    this.width = width;
    this.#file = file;
    this.#first = first;
    this.#firstToken = table.token(1);
    this.#count = table.count;
    this.#rowSize = table.rowSize;
    this.#coded = schema.kind === 'coded' ? CODED_INDEXES[schema.index] : undefined;
    this.#indexed = schema.kind === 'index' ? TableNumber[schema.table] : -1;
  }

  /** File offset of the row's cell. */
  offsetOf(token: Token): number {
    const index = token - this.#firstToken;
    return this.#first + (index >= 0 && index < this.#count ? index : this.table.indexOf(token)) * this.#rowSize;
  }

  raw(token: Token): number {
    const at = this.offsetOf(token);
    if (this.width === 2) return u16le(this.#file, at);
    return this.width === 4 ? i32le(this.#file, at) >>> 0 : this.#file[at];
  }

  /** `raw` of every row, by its number. */
  rawCells(): Uint32Array<ArrayBuffer> {
    const cells = new Uint32Array(this.#count + 1);
    const file = this.#file;
    const { width } = this;
    const step = this.#rowSize;
    const end = cells.length;
    let at = this.#first;
    if (width === 2) for (let row = 1; row < end; row++, at += step) cells[row] = file[at] | (file[at + 1] << 8);
    else if (width === 1) for (let row = 1; row < end; row++, at += step) cells[row] = file[at];
    else for (let row = 1; row < end; row++, at += step) cells[row] = i32le(file, at);
    return cells;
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
    if (this.#count === 0) return NO_ROWS;
    const key = this.#encode(target);
    this.#sorted ??= this.#sort();
    const { keys, rows, present, hashShift } = this.#sorted;
    const hash = hashOf(key, hashShift);
    if ((present[hash >>> 5] & (1 << hash)) === 0) return NO_ROWS;
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    if (low === keys.length || keys[low] !== key) return NO_ROWS;
    const found = [(this.#firstToken + (rows ? rows[low] : low)) as Token];
    while (++low < keys.length && keys[low] === key) found.push((this.#firstToken + (rows ? rows[low] : low)) as Token);
    return found;
  }

  /** The first such row, or `NIL`. */
  firstPointingAt(target: Token): Token {
    const rows = this.rowsPointingAt(target);
    return rows.length === 0 ? NIL : rows[0];
  }

  #encode(target: Token): number {
    if (this.#coded !== undefined) return this.#coded.encode(target);
    return tableOf(target) === this.#indexed ? rowOf(target) : -1;
  }

  /** Looks at the values, not the header's `Sorted` bits: editors and obfuscators leave those wrong. */
  #sort(): SortedColumn {
    const keys = new Uint32Array(this.table.count);
    const hashShift = Math.clz32(keys.length) - 4;
    const present = new Int32Array(1 << (27 - hashShift));
    const file = this.#file;
    const isWide = this.width === 4;
    let ascending = true;
    for (let i = 0, at = this.#first, previous = 0; i < keys.length; i++, at += this.#rowSize) {
      const key = isWide ? i32le(file, at) >>> 0 : u16le(file, at);
      const hash = hashOf(key, hashShift);
      present[hash >>> 5] |= 1 << hash;
      if (key < previous) ascending = false;
      keys[i] = key;
      previous = key;
    }
    if (ascending) return { keys, rows: undefined, present, hashShift };
    const rows = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
    return { keys: rows.map((i) => keys[i]), rows, present, hashShift };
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
    return this.columns[column].firstPointingAt(target);
  }

  *[Symbol.iterator](): Generator<Token> {
    for (let row = 1; row <= this.count; row++) yield this.token(row);
  }

  #noSuchRow(token: Token): FormatError {
    const found = `token ${formatToken(token)}`;
    return new FormatError({ offset: this.offset, structure: this.path, expected: this.bounds, found });
  }
}
