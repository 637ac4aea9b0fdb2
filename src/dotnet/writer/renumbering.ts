/** The place of each row in the file: members together by owner, sorted tables sorted, and removed rows gone. */
import { WriteError } from '../../binary/write-error.ts';
import { SORT_KEYS } from '../metadata/schema.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, makeToken, NIL, type Token } from '../metadata/token.ts';
import type { ColumnBuilder } from './column-builder.ts';
import type { ModuleBuilder } from './module-builder.ts';
import { removedRows } from './removal.ts';
import type { BuiltTableName, TableBuilder } from './table-builder.ts';

/** Among rows with one owner. */
const SECOND_KEYS: Partial<Record<BuiltTableName, string>> = { Param: 'Sequence', GenericParam: 'Number' };
/** Above any second key, and any place in a list. */
const SECOND_KEY_RANGE = 2 ** 24;

interface TableOrder {
  /** The builder's rows, in the order of the file. */
  readonly rows: Uint32Array;
  /** By the builder's row, the file's; 0 for a removed one. */
  readonly newRows: Uint32Array;
  readonly isMoved: boolean;
}

export class Renumbering {
  readonly #module: ModuleBuilder;
  readonly #removed: ReadonlyMap<Token, Token>;
  /** By table number. Each is worked out when first needed, so a table that another is sorted by comes before it. */
  readonly #orders: (TableOrder | undefined)[] = new Array(TableNumber.Document).fill(undefined);

  constructor(module: ModuleBuilder) {
    this.#module = module;
    this.#removed = removedRows(module);
    for (const token of [module.token, module.globalType]) {
      if (this.#removed.has(token)) throw new WriteError(`${module.describe(token)} cannot be removed`);
    }
  }

  /** The builder's rows, in the order of the file. */
  rowsOf(name: BuiltTableName): Uint32Array {
    return this.#order(TableNumber[name]).rows;
  }

  tokensOf(name: BuiltTableName): Token[] {
    return Array.from(this.rowsOf(name), (row) => makeToken(TableNumber[name], row));
  }

  /** Whether any row of these tables is gone or has another token in the file. */
  moves(...names: readonly BuiltTableName[]): boolean {
    return this.#module.changes.reshaped && names.some((name) => this.isMoved(TableNumber[name]));
  }

  isMoved(table: number): boolean {
    return this.#order(table).isMoved;
  }

  isRemoved(token: Token): boolean {
    return this.#removed.has(token);
  }

  /** The token that a row has in the file. */
  readonly map = (token: Token): Token => {
    if (token === NIL) return token;
    const table = token >>> 24;
    const row = (this.#orders[table] ?? this.#order(table)).newRows[token & 0xff_ffff];
    if (!row) throw this.#missing(token);
    return ((table << 24) | row) as Token;
  };

  /** What the file holds in an index or coded column for `token`. */
  cell({ tags, tagBits }: ColumnBuilder, token: Token): number {
    if (token === NIL) return 0;
    return ((this.map(token) & 0xff_ffff) << tagBits) | tags[token >>> 24];
  }

  #missing(token: Token): WriteError {
    const cause = this.#removed.get(token);
    if (cause === undefined) return new WriteError(`uses the token ${formatToken(token)}, which names no row`);
    return new WriteError(`still uses ${this.#module.describe(cause)}, which was removed`);
  }

  #order(number: number): TableOrder {
    this.#orders[number] ??= this.#sort(this.#module.table(number));
    return this.#orders[number];
  }

  #sort(table: TableBuilder | undefined): TableOrder {
    const count = table?.count ?? 0;
    let rows = new Uint32Array(count);
    for (let i = 0; i < count; i++) rows[i] = i + 1;
    if (table !== undefined) {
      if (this.#removed.size > 0) rows = rows.filter((row) => !this.#removed.has(makeToken(table.number, row)));
      const keys = this.#module.changes.reshaped ? this.#keysOf(table, rows) : undefined;
      if (keys !== undefined && !isAscending(keys, rows)) rows.sort((a, b) => keys[a] - keys[b] || a - b);
    }
    const newRows = new Uint32Array(count + 1);
    let isMoved = rows.length < count;
    for (let i = 0; i < rows.length; i++) {
      newRows[rows[i]] = i + 1;
      if (rows[i] !== i + 1) isMoved = true;
    }
    return { rows, newRows, isMoved };
  }

  /** By row. Undefined for a table that may be in any order. */
  #keysOf(table: TableBuilder, rows: Uint32Array): Float64Array | undefined {
    const sortKey = SORT_KEYS[table.name];
    const column = sortKey ? table.column(sortKey) : table.owners;
    if (column === undefined) return undefined;
    const secondKey = SECOND_KEYS[table.name];
    const second = secondKey ? table.column(secondKey).cells : table.places;
    // The map tables may list types in any order, so these rows need only be together.
    const ranks = table.name === 'Property' || table.name === 'Event' ? new Map<number, number>() : undefined;
    const keys = new Float64Array(table.count + 1);
    const { cells } = column;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const cell = this.cell(column, cells[row] as Token);
      if (ranks !== undefined && !ranks.has(cell)) ranks.set(cell, cell === 0 ? 0 : ranks.size + 1);
      const minor = second === undefined ? 0 : row < second.length ? second[row] : row;
      keys[row] = (ranks?.get(cell) ?? cell) * SECOND_KEY_RANGE + minor;
    }
    return keys;
  }
}

function isAscending(keys: Float64Array, rows: Uint32Array): boolean {
  for (let i = 1; i < rows.length; i++) if (keys[rows[i - 1]] > keys[rows[i]]) return false;
  return true;
}
