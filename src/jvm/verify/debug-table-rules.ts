/* JVMS 4.7.12 to 4.7.14 */
import { u16be } from '../../binary/cursor.ts';
import type { AttributeName } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { LINE_ROW_SIZE } from '../classfile/code.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../classfile/field-layouts.ts';
import { firstRowOf } from '../classfile/flat-table.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import type { CodeMap } from '../flow/code-map.ts';
import { abridged } from '../flow/verification-type.ts';
import { checkAttributes } from './attribute-rules.ts';
import { type ClassCheck, faultIn } from './class-check.ts';

const VARIABLE_ROW_SIZE = 10;
/** Where the fields of a variable's row lie in it. */
const [START, LENGTH, NAME, TYPE, SLOT] = [0, 2, 4, 6, 8];
/** So few variables are compared with each other, which makes no key for any. */
const FEW_VARIABLES = 32;

/** The name of each table and the size of its rows. */
const TABLES: Readonly<Record<string, readonly [name: string, rowSize: number]>> = {
  LineNumberTable: ['line_number_table', LINE_ROW_SIZE],
  LocalVariableTable: ['local_variable_table', VARIABLE_ROW_SIZE],
  LocalVariableTypeTable: ['local_variable_type_table', VARIABLE_ROW_SIZE],
};

/** Of a table whose size is already checked. */
function startOfRows({ offset }: Attribute): number {
  return offset + ATTRIBUTE_HEADER_SIZE + 2;
}

function rowFault(attribute: Attribute, row: number, expected: string, found: string): Error {
  const [table, rowSize] = TABLES[attribute.name];
  return faultIn(attribute, ATTRIBUTE_HEADER_SIZE + 2 + row * rowSize, `${table}[${row}]`, expected, found);
}

/** A set of variables, each named by where its row lies in the file. The type is no part of a variable's identity. */
class Variables {
  readonly #bytes: Uint8Array;
  readonly #few: number[] = [];
  #many: Set<string> | undefined;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isEmpty(): boolean {
    return this.#few.length === 0;
  }

  /** Tells whether it is new. */
  add(row: number): boolean {
    if (this.#few.length >= FEW_VARIABLES) this.#many ??= new Set(this.#few.map(this.#keyOf, this));
    if (this.#many !== undefined) return this.#many.size < this.#many.add(this.#keyOf(row)).size;
    return this.#positionOf(row) < 0 && this.#few.push(row) > 0;
  }

  /** Tells whether it was there. */
  delete(row: number): boolean {
    if (this.#many !== undefined) return this.#many.delete(this.#keyOf(row));
    const position = this.#positionOf(row);
    if (position >= 0) this.#few[position] = -1;
    return position >= 0;
  }

  #positionOf(row: number): number {
    const bytes = this.#bytes;
    const few = this.#few;
    for (let i = 0; i < few.length; i++) {
      let isSame = few[i] >= 0;
      for (let at = VARIABLE_ROW_SIZE - 1; isSame && at >= 0; at--)
        isSame = bytes[few[i] + at] === bytes[row + at] || at >> 1 === TYPE >> 1;
      if (isSame) return i;
    }
    return -1;
  }

  #keyOf(row: number): string {
    return String.fromCharCode(...[START, LENGTH, NAME, SLOT].map((field) => u16be(this.#bytes, row + field)));
  }
}

class DebugTables {
  readonly #check: ClassCheck;
  readonly #map: CodeMap;
  readonly #variables: Variables;
  readonly #typeTables: Attribute[] = [];

  constructor(check: ClassCheck, map: CodeMap) {
    this.#check = check;
    this.#map = map;
    this.#variables = new Variables(check.pool.bytes);
  }

  inspect(name: AttributeName, attribute: Attribute): void {
    if (name === 'LineNumberTable') this.#lines(attribute);
    else if (name === 'LocalVariableTable') this.#variableTable(attribute);
    else if (name === 'LocalVariableTypeTable') this.#typeTables.push(attribute);
  }

  /** A generic type belongs to a variable of the LocalVariableTable, which may come later in the file. */
  finish(): void {
    if (this.#variables.isEmpty) {
      if (this.#check.readsReflection) for (const attribute of this.#typeTables) attribute.decode();
      return;
    }
    for (const attribute of this.#typeTables) {
      const count = this.#variableCount(attribute);
      for (let row = 0, at = startOfRows(attribute); row < count; row++, at += VARIABLE_ROW_SIZE) {
        if (this.#variables.delete(at)) continue;
        throw rowFault(attribute, row, 'one row for a variable of the LocalVariableTable', this.#describe(at));
      }
    }
  }

  #lines(attribute: Attribute): void {
    const { length } = this.#map.code;
    const { bytes } = this.#check.pool;
    const end = attribute.offset + attribute.size;
    for (let row = 0, at = firstRowOf(attribute, LINE_ROW_SIZE); at < end; row++, at += LINE_ROW_SIZE) {
      const start = u16be(bytes, at);
      if (start >= length) throw rowFault(attribute, row, 'an offset in the code', this.#map.describe(start));
    }
  }

  /** These tables are read in place, and the layout knows what is wrong with a size or an index. */
  #variableCount(attribute: Attribute): number {
    const { pool } = this.#check;
    const first = startOfRows(attribute);
    const count = u16be(pool.bytes, first - 2);
    const end = first + VARIABLE_ROW_SIZE * count;
    let isSound = end === attribute.offset + attribute.size;
    for (let at = first; isSound && at < end; at += VARIABLE_ROW_SIZE)
      isSound =
        pool.tag(u16be(pool.bytes, at + NAME)) === Tag.Utf8 && pool.tag(u16be(pool.bytes, at + TYPE)) === Tag.Utf8;
    if (!isSound) attribute.decode();
    return count;
  }

  #variableTable(attribute: Attribute): void {
    const {
      names,
      major,
      pool: { bytes },
    } = this.#check;
    const map = this.#map;
    const { maxLocals, length } = map.code;
    const count = this.#variableCount(attribute);
    for (let row = 0, at = startOfRows(attribute); row < count; row++, at += VARIABLE_ROW_SIZE) {
      const start = u16be(bytes, at + START);
      const end = start + u16be(bytes, at + LENGTH);
      // Only the type checker asks for whole instructions.
      const fits =
        major > Since.java6 ? map.isInstruction(start) && map.isBoundary(end) : start < length && end <= length;
      if (!fits) throw rowFault(attribute, row, 'a range of instructions', `${start} to ${end}`);
      names.fieldName(u16be(bytes, at + NAME) as PoolIndex);
      const { isWide } = names.fieldDescriptor(u16be(bytes, at + TYPE) as PoolIndex);
      if (u16be(bytes, at + SLOT) + (isWide ? 2 : 1) > maxLocals) {
        throw rowFault(attribute, row, `a variable within max_locals, which is ${maxLocals}`, this.#describe(at));
      }
      if (!this.#variables.add(at) && major >= Since.java5) {
        throw rowFault(attribute, row, 'each variable once', `${this.#describe(at)} again`);
      }
    }
  }

  #describe(row: number): string {
    const { pool } = this.#check;
    const name = pool.utf8(u16be(pool.bytes, row + NAME) as PoolIndex);
    return `"${abridged(name)}" in slot ${u16be(pool.bytes, row + SLOT)}`;
  }
}

export function checkCodeAttributes(check: ClassCheck, map: CodeMap): void {
  const tables = new DebugTables(check, map);
  checkAttributes(check, map.code, (name, attribute) => tables.inspect(name, attribute));
  tables.finish();
}
