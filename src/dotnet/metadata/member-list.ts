import { FormatError } from '../../binary/errors.ts';
import type { Tables } from './accessors.ts';
import type { ColumnSchema } from './schema.ts';
import type { Column, TableRows } from './table.ts';
import { NIL, type Token } from './token.ts';

/**
 * The runs that a list column marks out: a type's fields, a method's parameters. A cell holds where its run
 * starts, and the run ends where the next one starts. When the file has a pointer table the run is in that table,
 * and each of its rows names the real member.
 */
export class MemberList {
  readonly #column: Column;
  readonly #members: TableRows;
  readonly #pointers: Column | undefined;
  // Copies of the tables' facts: each table has its own shape, which makes reading them there slow.
  readonly #lastOwner: number;
  readonly #firstMember: number;
  /** The position after the last run. */
  readonly #limit: number;
  /** By member position, the token of its owner. */
  #owners: Int32Array | undefined;
  /** What stopped `#owners` short. It is kept, so that each question does not walk up to it again. */
  #fault: FormatError | undefined;

  constructor(column: Column, tables: Tables) {
    const { table, pointers } = column.schema as ColumnSchema<'list'>;
    const pointerTable: TableRows | undefined = pointers && tables[pointers];
    this.#column = column;
    this.#members = tables[table];
    this.#pointers = pointerTable?.count ? Object.values(pointerTable.columns)[0] : undefined;
    this.#lastOwner = column.table.token(column.table.count);
    this.#firstMember = this.#members.token(1);
    this.#limit = this.runTable.count + 1;
  }

  /** The table that the column's cells count in. */
  get runTable(): TableRows {
    return this.#pointers?.table ?? this.#members;
  }

  countOf(owner: Token): number {
    const start = this.startOf(owner);
    return this.endOf(owner, start) - start;
  }

  membersOf(owner: Token): Token[] {
    const members: Token[] = [];
    const start = this.startOf(owner);
    const end = this.endOf(owner, start);
    for (let position = start; position < end; position++) members.push(this.memberAt(position));
    return members;
  }

  /** `NIL` for a member that is in no list. */
  ownerOf(member: Token): Token {
    this.#owners ??= this.#mapOwners();
    const index = member - this.#firstMember;
    const owner = this.#owners[
      index >= 0 && index < this.#owners.length ? index : this.#members.indexOf(member)
    ] as Token;
    if (owner === NIL && this.#fault !== undefined) throw new FormatError(this.#fault);
    return owner;
  }

  /** `ownerOf` for every member, by its position from 0. */
  allOwners(): Int32Array {
    this.#owners ??= this.#mapOwners();
    if (this.#fault !== undefined) throw new FormatError(this.#fault);
    return this.#owners;
  }

  /** With `endOf` and `memberAt`, it walks a run and makes no array. */
  startOf(owner: Token): number {
    return this.#column.raw(owner);
  }

  endOf(owner: Token, start: number): number {
    // Zero is an empty list. It is also what row 65,536 becomes in a 2-byte cell, after a full table.
    if (start === 0) return start;
    const column = this.#column;
    const limit = this.#limit;
    if (start > limit) throw column.fault(owner, this.runTable.bounds, `row ${start}`);
    for (let next = (owner + 1) as Token; next <= this.#lastOwner; next++) {
      const end = column.raw(next);
      if (end === 0) continue;
      if (end < start || end > limit) throw column.fault(next, `a row from ${start} to ${limit}`, `row ${end}`);
      return end;
    }
    return limit;
  }

  memberAt(position: number): Token {
    if (this.#pointers === undefined) return (this.#firstMember + position - 1) as Token;
    const pointer = this.#pointers.table.token(position);
    const row = this.#pointers.raw(pointer);
    if (row === 0 || row > this.#members.count) throw this.#pointers.fault(pointer, this.#members.bounds, `row ${row}`);
    return this.#members.token(row);
  }

  #mapOwners(): Int32Array {
    const owners = new Int32Array(this.#members.count).fill(NIL);
    const { table } = this.#column;
    try {
      for (let row = 1; row <= table.count; row++) {
        const owner = table.token(row);
        const start = this.startOf(owner);
        const end = this.endOf(owner, start);
        if (this.#pointers === undefined) owners.fill(owner, start - 1, end - 1);
        else for (let at = start; at < end; at++) owners[this.#members.indexOf(this.memberAt(at))] = owner;
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      this.#fault = error;
    }
    return owners;
  }
}
