/* JVMS 4.7.12 to 4.7.14 */
import { u16be } from '../../binary/cursor.ts';
import { ATTRIBUTES, type AttributeName } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../classfile/field-layouts.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { CodeMap } from '../flow/code-map.ts';
import { abridged } from '../flow/verification-type.ts';
import { checkAttributes } from './attribute-rules.ts';
import { type ClassCheck, faultIn } from './class-check.ts';
import { Since } from './versions.ts';

interface Variable {
  readonly start_pc: number;
  readonly length: number;
  readonly name_index: PoolIndex;
  readonly index: number;
}

const LINE_ROW_SIZE = 4;

/** The name of each table and the size of its rows. */
const TABLES: Readonly<Record<string, readonly [name: string, rowSize: number]>> = {
  LineNumberTable: ['line_number_table', LINE_ROW_SIZE],
  LocalVariableTable: ['local_variable_table', 10],
  LocalVariableTypeTable: ['local_variable_type_table', 10],
};

function rowFault(attribute: Attribute, row: number, expected: string, found: string): Error {
  const [table, rowSize] = TABLES[attribute.name];
  return faultIn(attribute, ATTRIBUTE_HEADER_SIZE + 2 + row * rowSize, `${table}[${row}]`, expected, found);
}

function keyOf({ start_pc, length, name_index, index }: Variable): string {
  return String.fromCharCode(start_pc, length, name_index, index);
}

class DebugTables {
  readonly #check: ClassCheck;
  readonly #map: CodeMap;
  readonly #variables = new Set<string>();
  readonly #typeTables: Attribute[] = [];

  constructor(check: ClassCheck, map: CodeMap) {
    this.#check = check;
    this.#map = map;
  }

  inspect(name: AttributeName, attribute: Attribute): void {
    if (name === 'LineNumberTable') this.#lines(attribute);
    else if (name === 'LocalVariableTable') this.#variableTable(attribute);
    else if (name === 'LocalVariableTypeTable') this.#typeTables.push(attribute);
  }

  /** A generic type belongs to a variable of the LocalVariableTable, which may come later in the file. */
  finish(): void {
    if (this.#variables.size === 0) {
      if (this.#check.readsReflection) for (const attribute of this.#typeTables) attribute.decode();
      return;
    }
    for (const attribute of this.#typeTables) {
      attribute.read(ATTRIBUTES.LocalVariableTypeTable.layout).local_variable_type_table.forEach((variable, row) => {
        if (this.#variables.delete(keyOf(variable))) return;
        throw rowFault(attribute, row, 'one row for a variable of the LocalVariableTable', this.#describe(variable));
      });
    }
  }

  #lines(attribute: Attribute): void {
    const { length } = this.#map.code;
    const { bytes } = this.#check.pool;
    const table = attribute.offset + ATTRIBUTE_HEADER_SIZE;
    const count = u16be(bytes, table);
    // Nearly every method has this table, so it is read in place. The layout knows what is wrong with its size.
    if (attribute.size !== ATTRIBUTE_HEADER_SIZE + 2 + LINE_ROW_SIZE * count) attribute.decode();
    for (let row = 0; row < count; row++) {
      const start = u16be(bytes, table + 2 + LINE_ROW_SIZE * row);
      if (start >= length) throw rowFault(attribute, row, 'an offset in the code', this.#map.describe(start));
    }
  }

  #variableTable(attribute: Attribute): void {
    const { names, major } = this.#check;
    const map = this.#map;
    const { maxLocals, length } = map.code;
    attribute.read(ATTRIBUTES.LocalVariableTable.layout).local_variable_table.forEach((variable, row) => {
      const { start_pc: start, index } = variable;
      const end = start + variable.length;
      // Only the type checker asks for whole instructions.
      const fits =
        major > Since.java6 ? map.isInstruction(start) && map.isBoundary(end) : start < length && end <= length;
      if (!fits) throw rowFault(attribute, row, 'a range of instructions', `${start} to ${end}`);
      names.fieldName(variable.name_index);
      if (index + (names.fieldDescriptor(variable.descriptor_index).isWide ? 2 : 1) > maxLocals) {
        throw rowFault(attribute, row, `a variable within max_locals, which is ${maxLocals}`, this.#describe(variable));
      }
      const { size } = this.#variables;
      if (this.#variables.add(keyOf(variable)).size === size && major >= Since.java5) {
        throw rowFault(attribute, row, 'each variable once', `${this.#describe(variable)} again`);
      }
    });
  }

  #describe({ name_index, index }: Variable): string {
    return `"${abridged(this.#check.pool.utf8(name_index))}" in slot ${index}`;
  }
}

export function checkCodeAttributes(check: ClassCheck, map: CodeMap): void {
  const tables = new DebugTables(check, map);
  checkAttributes(check, map.code, (name, attribute) => tables.inspect(name, attribute));
  tables.finish();
}
