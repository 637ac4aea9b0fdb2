import { CODED_INDEXES } from '../metadata/coded-index.ts';
import type { ColumnSchema } from '../metadata/schema.ts';
import { TableNumber } from '../metadata/table-number.ts';
import type { Token } from '../metadata/token.ts';

type CellArray = Uint32Array<ArrayBuffer>;

const NO_CELLS = new Uint32Array(0);
const NO_TAGS = new Int8Array(0);

/** By table number: the tag of its rows in such a column, or -1 if the column cannot name them. */
function tagsOf(schema: ColumnSchema): Int8Array {
  if (schema.kind === 'coded') return CODED_INDEXES[schema.index].tags;
  if (schema.kind !== 'index') return NO_TAGS;
  const tags = new Int8Array(256).fill(-1);
  tags[TableNumber[schema.table]] = 0;
  return tags;
}

/** One number for each row: the value, a heap offset or a token. */
export class ColumnBuilder {
  readonly name: string;
  readonly schema: ColumnSchema;
  /** These repeat what `schema` says, in one shape for every kind of column. An index is a coded index with no tag. */
  readonly kind: ColumnSchema['kind'];
  readonly size: number;
  readonly tags: Int8Array;
  readonly tagBits: number;
  /** Whether any cell was put since `takeFrom`. */
  isChanged = false;
  #cells: CellArray | undefined = NO_CELLS;
  #load: (() => CellArray) | undefined;
  /** By value, the rows that have it. Made by the first search. */
  #rows: Map<number, Set<number>> | undefined;

  constructor(name: string, schema: ColumnSchema) {
    this.name = name;
    this.schema = schema;
    this.kind = schema.kind;
    this.size = schema.kind === 'number' ? schema.size : 0;
    this.tags = tagsOf(schema);
    this.tagBits = schema.kind === 'coded' ? CODED_INDEXES[schema.index].tagBits : 0;
  }

  /** By row, from 1. It may be longer than the table. */
  get cells(): CellArray {
    this.#cells ??= this.#load?.() ?? NO_CELLS;
    return this.#cells;
  }

  /** The cells will be what `load` gives when they are first needed. */
  takeFrom(load: () => CellArray): void {
    this.#cells = undefined;
    this.#load = load;
  }

  put(row: number, value: number): void {
    let cells = this.#cells ?? this.cells;
    if (row >= cells.length) {
      this.#cells = new Uint32Array(4 * row + 12);
      this.#cells.set(cells);
      cells = this.#cells;
    }
    this.#rows?.get(cells[row])?.delete(row);
    cells[row] = value;
    this.isChanged = true;
    if (this.#rows !== undefined) index(this.#rows, value, row);
  }

  /** `first` is the token of row 1. */
  changeAll(first: Token, count: number, change: (value: number, token: Token) => number): void {
    const { cells } = this;
    let differences = 0;
    for (let row = 1; row <= count; row++) {
      const value = change(cells[row], (first + row - 1) as Token);
      differences |= value ^ cells[row];
      cells[row] = value;
    }
    this.isChanged ||= differences !== 0;
    this.#rows = undefined;
  }

  rowsWith(value: number, count: number): Iterable<number> {
    if (this.#rows === undefined) {
      this.#rows = new Map();
      for (let row = 1, { cells } = this; row <= count; row++) index(this.#rows, cells[row], row);
    }
    return this.#rows.get(value) ?? [];
  }
}

function index(rows: Map<number, Set<number>>, value: number, row: number): void {
  rows.set(value, (rows.get(value) ?? new Set<number>()).add(row));
}
