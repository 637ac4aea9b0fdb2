/* The attributes of a method body: frames, lines and variables. */
import { type AttributeValue, CHARACTER_RANGE_FLAGS } from '../classfile/attribute-layouts.ts';
import { FRAME_KINDS, type VerificationTypeInfo } from '../classfile/frame-layouts.ts';
import type { Printer } from './printer.ts';

/** By tag. An Object is shown by its class. */
const TYPE_WORDS = ['top', 'int', 'float', 'double', 'long', 'null', 'this', '', 'uninitialized '];
const NAME_WIDTH = 5;

function printTypes(printer: Printer, label: string, types: readonly VerificationTypeInfo[] | undefined): void {
  if (types === undefined) return;
  const out = printer.open().text(label);
  for (let position = 0; position < types.length; position++) {
    const type = types[position];
    out.text(position === 0 ? ' ' : ', ');
    if (type.cpool_index !== undefined) printer.described(type.cpool_index);
    else out.text(TYPE_WORDS[type.tag]);
    if (type.offset !== undefined) out.decimal(type.offset);
  }
  printer.line(types.length === 0 ? ']' : ' ]');
}

/** By frame type. */
const FRAME_HEADINGS = new Array<string | undefined>(256);

export function printStackMapTable(printer: Printer, { entries }: AttributeValue<'StackMapTable'>): void {
  printer.open().text('StackMapTable: number_of_entries = ').decimal(entries.length);
  printer.heading('');
  for (const { frame_type, offset_delta, locals, stack } of entries) {
    FRAME_HEADINGS[frame_type] ??= `frame_type = ${frame_type} /* ${FRAME_KINDS[frame_type]?.name} */`;
    printer.heading(FRAME_HEADINGS[frame_type]);
    if (offset_delta !== undefined) {
      printer.open().text('offset_delta = ').decimal(offset_delta);
      printer.end();
    }
    printTypes(printer, 'locals = [', locals);
    printTypes(printer, 'stack = [', stack);
    printer.close();
  }
  printer.close();
}

export function printStackMap(printer: Printer, { entries }: AttributeValue<'StackMap'>): void {
  printer.heading(`StackMap: number_of_entries = ${entries.length}`);
  for (const { offset, locals, stack } of entries) {
    printer.heading(`frame_type = 255 offset = ${offset}`);
    printTypes(printer, 'locals = [', locals);
    printTypes(printer, 'stack = [', stack);
    printer.close();
  }
  printer.close();
}

export function printLineNumbers(printer: Printer, { line_number_table }: AttributeValue<'LineNumberTable'>): void {
  printer.heading('LineNumberTable:');
  for (const row of line_number_table) {
    printer.open().text('line ').decimal(row.line_number).text(': ').decimal(row.start_pc);
    printer.end();
  }
  printer.close();
}

type Variable =
  | AttributeValue<'LocalVariableTable'>['local_variable_table'][number]
  | AttributeValue<'LocalVariableTypeTable'>['local_variable_type_table'][number];

export function printVariables(printer: Printer, heading: string, variables: readonly Variable[]): void {
  printer.heading(heading);
  printer.line('Start  Length  Slot  Name   Signature');
  for (const row of variables) {
    const out = printer.open().decimal(row.start_pc, 5).decimal(row.length, 8).decimal(row.index, 6);
    out.spaces(1 + Math.max(0, NAME_WIDTH - printer.constants.columns(row.name_index)));
    printer.value(row.name_index);
    out.spaces(3);
    printer.value('descriptor_index' in row ? row.descriptor_index : row.signature_index).end();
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
