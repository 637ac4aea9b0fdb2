import { i32le, u16le } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import { rowOf, type Token } from '../metadata/token.ts';
import { OPCODE_AT_SLOT, OPCODE_SLOTS, OPCODES, type Opcode, opcodeNamed, TWO_BYTE_LEAD } from './opcodes.ts';

/** Where a method's instructions lie in its file. A `MethodBody` is one. */
export interface Code {
  readonly method: Token;
  /** The whole file. */
  readonly bytes: Uint8Array;
  readonly codeOffset: number;
  readonly codeSize: number;
}

/** Zero for the slots that need a closer look: `switch`, the lead byte, and what is no opcode. */
const PLAIN_SIZES = new Uint8Array(OPCODE_SLOTS);
for (const opcode of OPCODES) if (opcode.operand !== 'switch') PLAIN_SIZES[opcode.slot] = opcode.size;
const SWITCH = opcodeNamed('switch');

/** `IL_002a`. */
export function labelOf(offset: number): string {
  return `IL_${offset.toString(16).padStart(4, '0')}`;
}

/**
 * Walks the instructions of a body and allocates nothing. A prefix is an instruction of its own.
 * It proves that each instruction is a known one and lies inside the body. Tokens and targets are given as they are.
 *
 *     for (const cursor = body.cursor(); cursor.next(); ) counts[cursor.slot]++;
 */
export class InstructionCursor {
  /** The current opcode's slot: cheaper than `opcode`, and fit to index an array of `OPCODE_SLOTS`. */
  declare slot: number;
  /** The file offset of the current instruction. */
  declare position: number;
  // Declared, not defined: a field that starts as undefined would cost every step a check of its type.
  declare protected nextPosition: number;
  declare protected end: number;
  declare private readonly bytes: Uint8Array;
  declare protected readonly code: Code;

  constructor(code: Code) {
    this.slot = 0;
    this.position = code.codeOffset;
    this.nextPosition = code.codeOffset;
    this.end = code.codeOffset + code.codeSize;
    this.bytes = code.bytes;
    this.code = code;
  }

  /** Moves to the next instruction, or to the first one at the start. False after the last. */
  next(): boolean {
    if (this.nextPosition >= this.end && !this.enterMoreCode()) return false;
    const position = this.nextPosition;
    const slot = this.bytes[position];
    const next = position + PLAIN_SIZES[slot];
    this.position = position;
    this.slot = slot;
    this.nextPosition = next === position || next > this.end ? this.measure() : next;
    return true;
  }

  /** `next`, until the slot is one that `wanted` has a 1 for. The rest are stepped over with no call. */
  nextAmong(wanted: Uint8Array): boolean {
    const { bytes } = this;
    do {
      const { end } = this;
      let position = this.nextPosition;
      while (position < end) {
        const slot = bytes[position];
        const next = position + PLAIN_SIZES[slot];
        if (wanted[slot] === 1 || next === position || next > end) break;
        position = next;
      }
      this.nextPosition = position;
      if (!this.next()) return false;
    } while (wanted[this.slot] === 0);
    return true;
  }

  /** Asked after the last instruction. `ModuleCursor` goes on with another method. */
  protected enterMoreCode(): boolean {
    return false;
  }

  /** Makes `next` go to the instruction at an IL offset. */
  seek(offset: number): void {
    this.nextPosition = this.code.codeOffset + Math.max(offset, 0);
  }

  get opcode(): Opcode {
    return OPCODE_AT_SLOT[this.slot] as Opcode;
  }

  /** From the start of the code, as in `IL_002a`. */
  get offset(): number {
    return this.position - this.code.codeOffset;
  }

  get nextOffset(): number {
    return this.nextPosition - this.code.codeOffset;
  }

  /** The file offset of the operand. */
  get operandPosition(): number {
    return this.position + 1 + (this.slot >> 8);
  }

  /** A token operand. For `ldstr` its low 24 bits are an offset into `#US`. */
  get token(): Token {
    const { bytes, nextPosition: end } = this;
    return (bytes[end - 4] | (bytes[end - 3] << 8) | (bytes[end - 2] << 16) | (bytes[end - 1] << 24)) as Token;
  }

  /** An integer operand of up to 32 bits, an argument's or a local's number, or the IL offset of a branch target. */
  get integer(): number {
    const at = this.operandPosition;
    switch (this.opcode.operand) {
      case 'int8':
        return (this.bytes[at] << 24) >> 24;
      case 'target8':
        return this.nextOffset + ((this.bytes[at] << 24) >> 24);
      case 'target32':
        return this.nextOffset + i32le(this.bytes, at);
      case 'uint8':
      case 'argument8':
      case 'local8':
        return this.bytes[at];
      case 'argument16':
      case 'local16':
        return u16le(this.bytes, at);
      default:
        return i32le(this.bytes, at);
    }
  }

  get int64(): bigint {
    return this.operandView().getBigInt64(0, true);
  }

  get float(): number {
    const view = this.operandView();
    return view.byteLength === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }

  /** How many targets a `switch` has. */
  get targetCount(): number {
    return i32le(this.bytes, this.position + 1) >>> 0;
  }

  /** The IL offset of one target of a `switch`. */
  target(index: number): number {
    return this.nextOffset + i32le(this.bytes, this.position + SWITCH.size + 4 * index);
  }

  /** The path of the current instruction, for an error. */
  get path(): string {
    return `${bodyPath(this.code.method)}.${labelOf(this.offset)}`;
  }

  private operandView(): DataView {
    const at = this.operandPosition;
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + at, this.nextPosition - at);
  }

  /** The slow way to the end of the current instruction. */
  private measure(): number {
    const { bytes, position, end } = this;
    if (this.slot === TWO_BYTE_LEAD) {
      if (position + 2 > end) throw cutOff(position, 2, end, this.path);
      this.slot = 0x100 | bytes[position + 1];
    }
    const opcode = OPCODE_AT_SLOT[this.slot];
    if (opcode === undefined) {
      const found = hex(this.slot > 0xff ? (TWO_BYTE_LEAD << 8) | (this.slot & 0xff) : this.slot, 2);
      throw new FormatError({ offset: position, structure: this.path, expected: 'an opcode', found });
    }
    // Masked, not branched around: a path that only the first `switch` opened would throw away the optimised loop.
    const countMask = position + opcode.size <= end && opcode === SWITCH ? -1 : 0;
    const size = opcode.size + 4 * ((i32le(bytes, position + 1) & countMask) >>> 0);
    if (size > end - position) throw cutOff(position, size, end, this.path);
    return position + size;
  }
}

/** The path of a method's body in errors and in `explain`. */
export function bodyPath(method: Token): string {
  return `MethodDef[${rowOf(method)}].body`;
}

export interface Instruction {
  readonly offset: number;
  readonly size: number;
  readonly opcode: Opcode;
  /** A number, a token or a target's IL offset; a bigint for `ldc.i8`; the targets' IL offsets for `switch`. */
  readonly operand: number | bigint | readonly number[] | undefined;
}

function operandAt(cursor: InstructionCursor): Instruction['operand'] {
  switch (cursor.opcode.operand) {
    case 'none':
      return undefined;
    case 'int64':
      return cursor.int64;
    case 'float32':
    case 'float64':
      return cursor.float;
    case 'switch':
      return Array.from({ length: cursor.targetCount }, (_, index) => cursor.target(index));
    default:
      return cursor.integer;
  }
}

/** One object for each instruction: easier than the cursor, and slower. */
export function* instructionsOf(code: Code): Generator<Instruction> {
  for (const cursor = new InstructionCursor(code); cursor.next(); ) {
    const { offset, opcode } = cursor;
    yield { offset, size: cursor.nextOffset - offset, opcode, operand: operandAt(cursor) };
  }
}
