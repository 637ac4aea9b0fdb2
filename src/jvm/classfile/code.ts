import { i32be, u16be } from '../../binary/cursor.ts';
import { within } from '../../binary/errors.ts';
import type { ValueOf } from '../../binary/layout.ts';
import { type Instruction, instructionAt } from '../bytecode/instruction.ts';
import { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import { type TypeAnnotation, typeAnnotationsOf } from './annotations.ts';
import { ATTRIBUTES, EXCEPTION_TABLE } from './attribute-layouts.ts';
import { type Attribute, AttributeOwner, skipAttributes } from './attributes.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from './field-layouts.ts';
import { firstRowOf } from './flat-table.ts';

export type ExceptionHandler = ValueOf<typeof EXCEPTION_TABLE>[number];

/** From the start of the attribute to the first instruction: its header, `max_stack`, `max_locals`, `code_length`. */
const CODE_START = ATTRIBUTE_HEADER_SIZE + 8;
export const HANDLER_SIZE = 8;

export const LINE_ROW_SIZE = 4;

/** The body of a method. */
export class Code extends AttributeOwner {
  readonly #attribute: Attribute;
  /** The offset of the first instruction in the file. */
  readonly start: number;
  /** The size of the instructions in bytes. */
  readonly length: number;

  private constructor(attribute: Attribute, length: number, attributesOffset: number) {
    super(attribute.pool, attributesOffset);
    this.#attribute = attribute;
    this.start = attribute.offset + CODE_START;
    this.length = length;
  }

  /** Checks that the parts of a Code attribute fill it exactly. */
  static of(attribute: Attribute): Code {
    const { bytes } = attribute.pool;
    const start = attribute.offset + CODE_START;
    const end = attribute.offset + attribute.size;
    const length = i32be(bytes, start - 4);
    const attributesOffset = start + length + 2 + HANDLER_SIZE * u16be(bytes, start + length);
    // The layout knows which field is wrong.
    if (length < 0 || skipAttributes(bytes, attributesOffset, end) !== end) attribute.read(ATTRIBUTES.Code.layout);
    return new Code(attribute, length, attributesOffset);
  }

  get location(): 'code' {
    return 'code';
  }

  get path(): string {
    return this.#attribute.path;
  }

  get maxStack(): number {
    return u16be(this.pool.bytes, this.start - 8);
  }

  get maxLocals(): number {
    return u16be(this.pool.bytes, this.start - 6);
  }

  /** The instructions as a view of the file. */
  get bytes(): Uint8Array {
    return this.pool.bytes.subarray(this.start, this.start + this.length);
  }

  get exceptionTable(): readonly ExceptionHandler[] {
    if (this.attributesOffset === this.start + this.length + 2) return [];
    try {
      return EXCEPTION_TABLE.read(new PoolCursor(this.pool, this.start + this.length));
    } catch (error) {
      throw within(error, `${this.path}.exception_table`);
    }
  }

  /** In order of code offset. */
  get lineNumbers(): { readonly start_pc: number; readonly line_number: number }[] {
    const { bytes } = this.pool;
    const rows: { start_pc: number; line_number: number }[] = [];
    let isSorted = true;
    for (const attribute of this.attributes) {
      if (attribute.name !== 'LineNumberTable') continue;
      for (
        let at = firstRowOf(attribute, LINE_ROW_SIZE), end = attribute.offset + attribute.size;
        at < end;
        at += LINE_ROW_SIZE
      ) {
        const row = { start_pc: u16be(bytes, at), line_number: u16be(bytes, at + 2) };
        isSorted &&= rows.length === 0 || rows[rows.length - 1].start_pc <= row.start_pc;
        rows.push(row);
      }
    }
    return isSorted ? rows : rows.sort((a, b) => a.start_pc - b.start_pc);
  }

  get typeAnnotations(): TypeAnnotation[] {
    return typeAnnotationsOf(this);
  }

  /** The fast way through the instructions: it makes no object for each. */
  cursor(): InstructionCursor {
    return new InstructionCursor(this);
  }

  *instructions(): Generator<Instruction> {
    for (const cursor = this.cursor(); cursor.next(); ) yield instructionAt(cursor);
  }
}
