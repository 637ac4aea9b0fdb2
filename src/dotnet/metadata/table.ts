import { FormatError } from '../../binary/errors.ts';
import { CODED_INDEXES } from './coded-index.ts';
import type { ColumnSchema } from './schema.ts';
import { type RowCounts, type TableName, TableNumber, tableName } from './table-number.ts';
import { formatToken, NIL, rowOf, type Token, tableOf } from './token.ts';

const NO_ROWS: readonly Token[] = [];

const NO_TARGETS = new Int32Array(0);

/** What a column needs of its table stream. */
interface ColumnSource {
  readonly file: DataView;
  /** For a PDB, these include its assembly's tables. */
  readonly rows: RowCounts;
}

/** One column of one table, as the numbers that the file holds. */
export class Column {
  readonly table: TableRows;
  readonly name: string;
  readonly schema: ColumnSchema;
  /** 1, 2 or 4 bytes. */
  readonly width: number;
  readonly #file: DataView;
  /** File offset of the cell in row 1. */
  readonly #first: number;
  // Copies of the table's facts: each table has its own shape, which makes reading them there slow.
  readonly #firstToken: number;
  readonly #count: number;
  readonly #rowSize: number;
  readonly #rows: RowCounts;
  /** By table and then by row, the first row of this table that points there. Each is made when it is first asked about. */
  readonly #firstPointing: (Int32Array | undefined)[] = [];
  /** By position, the next row that points where that one does. */
  #nextPointing = NO_TARGETS;

  constructor(
    table: TableRows,
    name: string,
    schema: ColumnSchema,
    width: number,
    source: ColumnSource,
    first: number,
  ) {
    this.table = table;
    this.name = name;
    this.schema = schema;
    this.width = width;
    this.#file = source.file;
    this.#first = first;
    this.#firstToken = table.token(1);
    this.#count = table.count;
    this.#rowSize = table.rowSize;
    this.#rows = source.rows;
  }

  /** File offset of the row's cell. */
  offsetOf(token: Token): number {
    const index = token - this.#firstToken;
    return this.#first + (index >= 0 && index < this.#count ? index : this.table.indexOf(token)) * this.#rowSize;
  }

  raw(token: Token): number {
    const at = this.offsetOf(token);
    if (this.width === 2) return this.#file.getUint16(at, true);
    return this.width === 4 ? this.#file.getUint32(at, true) : this.#file.getUint8(at);
  }

  /** `raw` of every row, by its number. */
  rawCells(): Uint32Array<ArrayBuffer> {
    const cells = new Uint32Array(this.#count + 1);
    const file = this.#file;
    const { width } = this;
    const step = this.#rowSize;
    const end = cells.length;
    let at = this.#first;
    if (width === 2) for (let row = 1; row < end; row++, at += step) cells[row] = file.getUint16(at, true);
    else if (width === 1) for (let row = 1; row < end; row++, at += step) cells[row] = file.getUint8(at);
    else for (let row = 1; row < end; row++, at += step) cells[row] = file.getUint32(at, true);
    return cells;
  }

  /**
   * The first row of an index or heap column whose cell is above the limit for the tag in its low bits, or `NIL`.
   * There are as many limits as tags can be spelled.
   */
  firstAbove(limits: readonly number[]): Token {
    const file = this.#file;
    const step = this.#rowSize;
    const isWide = this.width === 4;
    const mask = limits.length - 1;
    const lowest = Math.min(...limits);
    for (let at = this.#first, end = at + step * this.#count; at < end; at += step) {
      const cell = isWide ? file.getUint32(at, true) : file.getUint16(at, true);
      if (cell > lowest && cell > limits[cell & mask]) return (this.#firstToken + (at - this.#first) / step) as Token;
    }
    return NIL;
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
    const first = this.firstPointingAt(target);
    if (first === NIL) return NO_ROWS;
    const found = [first];
    for (let row = this.nextAlike(first); row !== NIL; row = this.nextAlike(row)) found.push(row);
    return found;
  }

  /** The first such row, or `NIL`. */
  firstPointingAt(target: Token): Token {
    const firsts = this.#firstPointing[tableOf(target)] ?? this.#link(tableOf(target));
    const row = rowOf(target);
    return row < firsts.length ? (firsts[row] as Token) : NIL;
  }

  /** The next row that points at the same target, or `NIL`. `row` came from `firstPointingAt` or from here. */
  nextAlike(row: Token): Token {
    return this.#nextPointing[row - this.#firstToken] as Token;
  }

  /** Chains the rows that point into a table. The header's `Sorted` bits play no part: obfuscators leave them wrong. */
  #link(table: number): Int32Array {
    const { schema } = this;
    const name = tableName(table);
    const { tables, tagBits } =
      schema.kind === 'coded'
        ? CODED_INDEXES[schema.index]
        : { tables: schema.kind === 'index' ? [schema.table] : [], tagBits: 0 };
    let firsts = NO_TARGETS;
    if (this.#count > 0 && name !== undefined && tables.includes(name)) {
      firsts = new Int32Array((this.#rows[name] ?? 0) + 1);
      if (this.#nextPointing === NO_TARGETS) this.#nextPointing = new Int32Array(this.#count);
      chain(this.rawCells(), tables.indexOf(name), tagBits, this.#firstToken, firsts, this.#nextPointing);
    }
    this.#firstPointing[table] = firsts;
    return firsts;
  }
}

/** Goes backwards, so that each chain is in table order. */
function chain(
  cells: Uint32Array,
  tag: number,
  tagBits: number,
  firstToken: number,
  firsts: Int32Array,
  next: Int32Array,
): void {
  const tagMask = (1 << tagBits) - 1;
  for (let index = next.length - 1; index >= 0; index--) {
    const cell = cells[index + 1];
    const row = cell >>> tagBits;
    if ((cell & tagMask) !== tag || row >= firsts.length) continue;
    next[index] = firsts[row];
    firsts[row] = firstToken + index;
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

  /** Every row. Far sooner than spreading the iterator, while the code is cold. */
  tokens(): Token[] {
    const tokens: Token[] = [];
    for (let token = this.#firstToken, end = token + this.count; token < end; token++) tokens.push(token as Token);
    return tokens;
  }

  *[Symbol.iterator](): Generator<Token> {
    for (let row = 1; row <= this.count; row++) yield this.token(row);
  }

  #noSuchRow(token: Token): FormatError {
    const found = `token ${formatToken(token)}`;
    return new FormatError({ offset: this.offset, structure: this.path, expected: this.bounds, found });
  }
}
