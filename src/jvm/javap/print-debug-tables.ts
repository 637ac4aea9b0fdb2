/* The attributes of a method body: frames, lines and variables. */
import { u16be } from '../../binary/cursor.ts';
import { ATTRIBUTES, type AttributeValue, CHARACTER_RANGE_FLAGS } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { FlatTable } from '../classfile/flat-table.ts';
import { FRAME_KINDS, type VerificationTypeInfo } from '../classfile/frame-layouts.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { type Stamp, stamp } from './line-writer.ts';
import type { Printer } from './printer.ts';

/** By tag. An Object is shown by its class. */
const TYPE_WORDS = ['top', 'int', 'float', 'double', 'long', 'null', 'this', '', 'uninitialized '].map(stamp);
const NAME_WIDTH = 5;

const COMMA = stamp(',');
const COLON = stamp(': ');
const BRACKET = stamp(']');
const LOCALS = stamp('locals = [');
const STACK = stamp('stack = [');
const FRAMES = stamp('StackMapTable: number_of_entries = ');
const OFFSET_DELTA = stamp('offset_delta = ');
const LINE = stamp('line ');
const LINES = stamp('LineNumberTable:');
const VARIABLE_COLUMNS = stamp('Start  Length  Slot  Name   Signature');

function printTypes(printer: Printer, label: Stamp, types: readonly VerificationTypeInfo[] | undefined): void {
  if (types === undefined) return;
  printer.open().put(label);
  for (let position = 0; position < types.length; position++) {
    const { tag, cpool_index, offset } = types[position];
    printer.pad(1).put(TYPE_WORDS[tag]);
    if (cpool_index !== undefined) printer.described(cpool_index);
    if (offset !== undefined) printer.number(offset);
    if (position < types.length - 1) printer.put(COMMA);
    else printer.pad(1);
  }
  printer.put(BRACKET).end();
}

/** By frame type. */
const FRAME_HEADINGS = new Array<Stamp | undefined>(256);

export function printStackMapTable(printer: Printer, { entries }: AttributeValue<'StackMapTable'>): void {
  printer.open().put(FRAMES).number(entries.length).nest();
  for (let position = 0; position < entries.length; position++) {
    const { frame_type, offset_delta, locals, stack } = entries[position];
    FRAME_HEADINGS[frame_type] ??= stamp(`frame_type = ${frame_type} /* ${FRAME_KINDS[frame_type]?.name} */`);
    printer.open().put(FRAME_HEADINGS[frame_type]).nest();
    if (offset_delta !== undefined) printer.open().put(OFFSET_DELTA).number(offset_delta).end();
    printTypes(printer, LOCALS, locals);
    printTypes(printer, STACK, stack);
    printer.close();
  }
  printer.close();
}

export function printStackMap(printer: Printer, { entries }: AttributeValue<'StackMap'>): void {
  printer.heading(`StackMap: number_of_entries = ${entries.length}`);
  for (const { offset, locals, stack } of entries) {
    printer.heading(`frame_type = 255 offset = ${offset}`);
    printTypes(printer, LOCALS, locals);
    printTypes(printer, STACK, stack);
    printer.close();
  }
  printer.close();
}

const LINE_TABLE = new FlatTable(ATTRIBUTES.LineNumberTable.layout);
/** LocalVariableTypeTable has the same columns, with a signature in place of the descriptor. */
const VARIABLE_TABLE = new FlatTable(ATTRIBUTES.LocalVariableTable.layout);

export function printLineNumbers(printer: Printer, attribute: Attribute): void {
  const { bytes } = printer.pool;
  const { line_number, start_pc } = LINE_TABLE.columns;
  const end = attribute.offset + attribute.size;
  printer.open().put(LINES).nest();
  for (let row = LINE_TABLE.firstRow(attribute); row < end; row += LINE_TABLE.rowSize) {
    printer
      .open()
      .put(LINE)
      .number(u16be(bytes, row + line_number));
    printer
      .put(COLON)
      .number(u16be(bytes, row + start_pc))
      .end();
  }
  printer.close();
}

export function printVariables(printer: Printer, attribute: Attribute): void {
  const { pool } = printer;
  const { bytes } = pool;
  const { start_pc, length, name_index, descriptor_index, index } = VARIABLE_TABLE.columns;
  const end = attribute.offset + attribute.size;
  printer.print(attribute.name).heading(':');
  printer.open().put(VARIABLE_COLUMNS).end();
  for (let row = VARIABLE_TABLE.firstRow(attribute); row < end; row += VARIABLE_TABLE.rowSize) {
    const name = u16be(bytes, row + name_index) as PoolIndex;
    const type = u16be(bytes, row + descriptor_index) as PoolIndex;
    if (pool.tag(name) !== Tag.Utf8 || pool.tag(type) !== Tag.Utf8) attribute.decode();
    printer
      .open()
      .number(u16be(bytes, row + start_pc), 5)
      .number(u16be(bytes, row + length), 8);
    printer
      .number(u16be(bytes, row + index), 6)
      .pad(1)
      .pad(NAME_WIDTH - printer.constants.columns(name));
    printer.value(name).pad(3).value(type).end();
  }
  printer.close();
}

function sourcePosition(packed: number): string {
  return `${`${packed >> 10}`.padStart(4)}:${`${packed & 0x3ff}`.padStart(2, '0')}`;
}

export function printCharacterRanges(printer: Printer, value: AttributeValue<'CharacterRangeTable'>): void {
  const padHex = (number: number, width: number): string => number.toString(16).padStart(width);
  printer.heading('CharacterRangeTable:');
  for (const row of value.character_range_table) {
    const { character_range_start: start, character_range_end: end } = row;
    const offsets = `${`${row.start_pc}`.padStart(2)}, ${`${row.end_pc}`.padStart(2)}`;
    printer.print(`    ${offsets}, ${padHex(start, 6)}, ${padHex(end, 6)}, ${padHex(row.flags, 4)}`).comment();
    printer.print(`${offsets}, ${sourcePosition(start)}, ${sourcePosition(end)}`);
    printer.flags(row.flags, CHARACTER_RANGE_FLAGS, ', ').end();
  }
  printer.close();
}
