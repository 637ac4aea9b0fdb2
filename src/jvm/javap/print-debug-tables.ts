/* What a compiler leaves for a debugger: lines, variables and character ranges. */
import { u16be } from '../../binary/cursor.ts';
import { type Phrase, phrase, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import { ATTRIBUTES, type AttributeValue, CHARACTER_RANGE_FLAGS } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { FlatTable } from '../classfile/flat-table.ts';
import { type PoolIndex, Tag } from '../classfile/pool-tags.ts';
import { LINE_FEED, storeLineEnd } from './line-writer.ts';
import type { Printer } from './printer.ts';
import { storeNumber } from './stores.ts';

const NAME_WIDTH = 5;

const COLON = phrase(': ');
const LINE = phrase('line ');
const LINES = phrase('LineNumberTable:');
const VARIABLES = phrase('LocalVariableTable:');
const VARIABLE_TYPES = phrase('LocalVariableTypeTable:');
const VARIABLE_COLUMNS = phrase('Start  Length  Slot  Name   Signature');

const LINE_TABLE = new FlatTable(ATTRIBUTES.LineNumberTable.layout);
/** LocalVariableTypeTable has the same columns, with a signature in place of the descriptor. */
const VARIABLE_TABLE = new FlatTable(ATTRIBUTES.LocalVariableTable.layout);

export function printLineNumbers(printer: Printer, attribute: Attribute): void {
  const { bytes } = printer.pool;
  const { line_number, start_pc } = LINE_TABLE.columns;
  const end = attribute.offset + attribute.size;
  printer.open().put(LINES).nest();
  const { indent } = printer;
  let { at } = printer;
  for (let row = LINE_TABLE.firstRow(attribute); row < end; row += LINE_TABLE.rowSize) {
    const view = printer.room(at, indent);
    at = storeNumber(view, storePhrase(view, storeSpaces(view, at, indent), LINE), u16be(bytes, row + line_number), 0);
    at = storeNumber(view, storePhrase(view, at, COLON), u16be(bytes, row + start_pc), 0);
    view.setUint8(at++, LINE_FEED);
  }
  printer.endLinesAt(at);
  printer.close();
}

function storeVariable(printer: Printer, lineStart: number, attribute: Attribute, row: number): number {
  const { pool, constants, indent } = printer;
  const { bytes } = pool;
  const { start_pc, length, name_index, descriptor_index, index } = VARIABLE_TABLE.columns;
  const name = u16be(bytes, row + name_index) as PoolIndex;
  const type = u16be(bytes, row + descriptor_index) as PoolIndex;
  if (pool.tag(name) !== Tag.Utf8 || pool.tag(type) !== Tag.Utf8) attribute.decode();
  const view = printer.room(lineStart, indent);
  let at = storeNumber(view, storeSpaces(view, lineStart, indent), u16be(bytes, row + start_pc), 5);
  at = storeNumber(view, storeNumber(view, at, u16be(bytes, row + length), 8), u16be(bytes, row + index), 6);
  at = constants.value(storeSpaces(view, at, 1 + Math.max(NAME_WIDTH - constants.columns(name), 0)), name);
  at = constants.value(storeSpaces(printer.view, at, 3), type);
  return storeLineEnd(printer.view, at, lineStart);
}

function printVariableRows(printer: Printer, attribute: Attribute, heading: Phrase): void {
  const end = attribute.offset + attribute.size;
  printer.open().put(heading).nest();
  printer.open().put(VARIABLE_COLUMNS).end();
  let { at } = printer;
  for (let row = VARIABLE_TABLE.firstRow(attribute); row < end; row += VARIABLE_TABLE.rowSize) {
    at = storeVariable(printer, at, attribute, row);
  }
  printer.endLinesAt(at);
  printer.close();
}

export function printVariables(printer: Printer, attribute: Attribute): void {
  printVariableRows(printer, attribute, VARIABLES);
}

export function printVariableTypes(printer: Printer, attribute: Attribute): void {
  printVariableRows(printer, attribute, VARIABLE_TYPES);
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
