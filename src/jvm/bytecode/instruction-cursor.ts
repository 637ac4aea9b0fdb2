import { i32be, u16be } from '../../binary/cursor.ts';
import { cutOff, FormatError, within } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { ARRAY_TYPES, mnemonicOf, OPCODES, type Opcode, WIDE_FORM } from './opcodes.ts';

/** Where a method's instructions lie in the file. */
interface CodeRange {
  readonly pool: ConstantPool;
  readonly start: number;
  readonly length: number;
  readonly path: string;
}

/** By opcode; 0 where the size varies and for a byte that is no opcode. */
const SIZES = new Uint8Array(256);
for (const { code, size } of OPCODES) SIZES[code] = size;

export const FIRST_ARRAY_TYPE = 4;

/**
 * Steps through a method's instructions without making an object for each: `while (cursor.next()) …`.
 * `next` proves that the whole instruction lies inside the code. Each operand getter is meant only for the
 * instructions that have that operand. A `wide` prefix and what it modifies are one instruction.
 */
export class InstructionCursor {
  readonly code: CodeRange;
  /** For `wide`, that of the instruction that it modifies. */
  opcode = 0;
  /** The offset of the instruction in the file. */
  position: number;
  readonly #bytes: Uint8Array;
  readonly #end: number;
  #next: number;

  constructor(code: CodeRange) {
    this.code = code;
    this.position = code.start;
    this.#bytes = code.pool.bytes;
    this.#end = code.start + code.length;
    this.#next = code.start;
  }

  next(): boolean {
    const at = this.#next;
    if (at >= this.#end) return false;
    const opcode = this.#bytes[at];
    this.position = at;
    this.opcode = opcode;
    const next = at + (SIZES[opcode] || this.#measure());
    if (next > this.#end) throw this.#cutOff(next - at);
    this.#next = next;
    return true;
  }

  /** Makes `next` go on from a code offset, which must be the start of an instruction. */
  seek(offset: number): void {
    if (offset < 0 || offset >= this.code.length) throw this.#fault(0, 'a target inside the code', `${offset}`);
    this.#next = this.code.start + offset;
  }

  /** From the start of the method's code. */
  get offset(): number {
    return this.position - this.code.start;
  }

  get size(): number {
    return this.#next - this.position;
  }

  get info(): Opcode {
    return OPCODES[this.opcode];
  }

  get isWide(): boolean {
    return this.#bytes[this.position] !== this.opcode;
  }

  /** A number below `FORM_COUNT` for each mnemonic, to count by. */
  get form(): number {
    return this.isWide ? this.opcode + WIDE_FORM : this.opcode;
  }

  get mnemonic(): string {
    return mnemonicOf(this.form);
  }

  /** Checked to name the kind of entry that the instruction takes. */
  get poolIndex(): PoolIndex {
    const at = this.position + 1;
    const index = this.#next === at + 1 ? this.#bytes[at] : u16be(this.#bytes, at);
    try {
      return this.code.pool.check(index, OPCODES[this.opcode].refers, at);
    } catch (error) {
      throw within(error, this.#path());
    }
  }

  /** The slot of a load, a store, `iinc` or `ret`, also when the opcode implies it. */
  get local(): number {
    if (this.isWide) return u16be(this.#bytes, this.position + 2);
    return this.size === 1 ? this.info.implicitLocal : this.#bytes[this.position + 1];
  }

  /** The constant of `bipush`, `sipush` or `iinc`, the count of `invokeinterface`, the dimensions of `multianewarray`. */
  get value(): number {
    const bytes = this.#bytes;
    const { operand } = this.info;
    if (operand === 'short' || this.isWide) return (u16be(bytes, this.#next - 2) << 16) >> 16;
    if (operand === 'byte' || operand === 'increment') return (bytes[this.#next - 1] << 24) >> 24;
    return bytes[this.position + 3];
  }

  /** The element type of `newarray`. */
  get arrayType(): (typeof ARRAY_TYPES)[number] {
    const code = this.#bytes[this.position + 1];
    const name = ARRAY_TYPES[code - FIRST_ARRAY_TYPE];
    if (name === undefined) throw this.#fault(1, 'an array type from 4 to 11', `${code}`);
    return name;
  }

  /** The code offset that a branch goes to, or a switch by default. */
  get target(): number {
    const at = this.position + 1;
    if (this.size === 3) return this.offset + ((u16be(this.#bytes, at) << 16) >> 16);
    return this.offset + i32be(this.#bytes, this.size === 5 ? at : this.#table());
  }

  /** How many cases a switch has beside the default. */
  get caseCount(): number {
    const table = this.#table();
    const second = i32be(this.#bytes, table + 4);
    return this.info.operand === 'tableSwitch' ? i32be(this.#bytes, table + 8) - second + 1 : second;
  }

  caseValue(position: number): number {
    const table = this.#table();
    if (this.info.operand === 'tableSwitch') return i32be(this.#bytes, table + 4) + position;
    return i32be(this.#bytes, table + 8 + 8 * position);
  }

  caseTarget(position: number): number {
    const stride = this.info.operand === 'tableSwitch' ? 4 : 8;
    return this.offset + i32be(this.#bytes, this.#table() + 12 + stride * position);
  }

  /** Where the operands of a switch start: at the next multiple of four from the start of the code. */
  #table(): number {
    return this.code.start + ((this.offset + 4) & ~3);
  }

  /** The size of an instruction whose opcode does not tell. */
  #measure(): number {
    const operand = OPCODES[this.opcode]?.operand;
    if (operand === undefined) throw this.#fault(0, 'an opcode', hex(this.opcode, 2));
    if (operand === 'wide') return this.#measureWide();
    const isTable = operand === 'tableSwitch';
    const header = this.#table() - this.position + (isTable ? 12 : 8);
    if (this.position + header > this.#end) throw this.#cutOff(header);
    const count = this.caseCount;
    if (count < (isTable ? 1 : 0)) {
      const expected = isTable ? 'a highest case that is not below the lowest' : 'a number of cases';
      throw this.#fault(header - 4, expected, `${i32be(this.#bytes, this.position + header - 4)}`);
    }
    return header + count * (isTable ? 4 : 8);
  }

  #measureWide(): number {
    if (this.position + 2 > this.#end) throw this.#cutOff(4);
    this.opcode = this.#bytes[this.position + 1];
    const modified = OPCODES[this.opcode];
    if (modified?.operand === 'local' || modified?.operand === 'increment') return 2 * modified.size;
    throw this.#fault(1, 'a load, a store, iinc or ret after wide', modified?.mnemonic ?? hex(this.opcode, 2));
  }

  #path(): string {
    return `${this.code.path}.code[${this.offset}]`;
  }

  #cutOff(size: number): FormatError {
    return cutOff(this.position, size, this.#end, this.#path());
  }

  #fault(distance: number, expected: string, found: string): FormatError {
    return new FormatError({ offset: this.position + distance, structure: this.#path(), expected, found });
  }
}
