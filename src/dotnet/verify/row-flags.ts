import type { FormatError } from '../../binary/errors.ts';
import { type FlagTable, flagNames, hasFlag } from '../../binary/flags.ts';
import type { Column } from '../metadata/table.ts';
import type { Token } from '../metadata/token.ts';

/** One cell of flags, and rules about it in the specification's names. `what` says whom a rule is for: "an enum". */
export class RowFlags<Name extends string> {
  readonly #column: Column;
  readonly #row: Token;
  readonly #table: FlagTable;
  readonly #value: number;

  constructor(column: Column, row: Token, table: Record<Name, FlagTable[string]>) {
    this.#column = column;
    this.#row = row;
    this.#table = table;
    this.#value = column.raw(row);
  }

  has(name: Name): boolean {
    return hasFlag(this.#value, this.#table[name]);
  }

  need(what: string, ...names: Name[]): void {
    for (const name of names) if (!this.has(name)) throw this.fault(`${name} on ${what}`);
  }

  needOneOf(what: string, ...names: Name[]): void {
    if (!names.some((name) => this.has(name))) throw this.fault(`one of ${names.join(', ')} on ${what}`);
  }

  forbid(what: string, ...names: Name[]): void {
    for (const name of names) if (this.has(name)) throw this.fault(`no ${name} on ${what}`);
  }

  /** A flag that says that a row of another table points at this one. */
  announces(name: Name, column: Column): void {
    if (this.has(name) && column.rowsPointingAt(this.#row).length === 0) {
      throw this.#column.fault(this.#row, `a ${column.table.name} row to go with ${name}`, 'none');
    }
  }

  fault(expected: string): FormatError {
    return this.#column.fault(this.#row, expected, flagNames(this.#value, this.#table).join(' ') || 'no flag');
  }
}
