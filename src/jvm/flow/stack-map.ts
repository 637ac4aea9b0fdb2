/* Expands a StackMapTable attribute (JVMS 4.7.4), in which each frame is told as a change to the one before. */
import { FormatError } from '../../binary/errors.ts';
import { ATTRIBUTES } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from '../classfile/field-layouts.ts';
import {
  FRAME_KINDS,
  STACK_MAP_FRAME,
  type StackMapFrame,
  VERIFICATION_TYPES,
  type VerificationTypeInfo,
} from '../classfile/frame-layouts.ts';
import { Construction, type Frame, NO_SUBROUTINES } from './frame.ts';
import { type Locals, localAt, localsOf, withLocal } from './locals.ts';
import type { Machine } from './machine.ts';
import { EMPTY_STACK } from './operand-stack.ts';
import { DOUBLE, FLOAT, INT, LONG, NULL, TOP, UNINITIALIZED_THIS, type VerificationType } from './verification-type.ts';

/** In the order of `VERIFICATION_TYPES`. */
export const SIMPLE_TYPES = [TOP, INT, FLOAT, DOUBLE, LONG, NULL, UNINITIALIZED_THIS];
export const SAME_FRAME_EXTENDED = 251;
const NO_TYPES: readonly VerificationTypeInfo[] = [];

class StackMapReader {
  readonly #machine: Machine;
  readonly #attribute: Attribute;
  #row = 0;
  #locals: Locals;
  /** How many slots the last frame declared. */
  #size: number;
  /** How many of them hold `uninitializedThis`. */
  #thisCount: number;

  constructor(machine: Machine, attribute: Attribute) {
    this.#machine = machine;
    this.#attribute = attribute;
    this.#locals = machine.locals;
    this.#size = machine.parameterSlots.length;
    this.#thisCount = machine.construction === Construction.done ? 0 : 1;
  }

  read(frames: Map<number, Frame>): void {
    const { map } = this.#machine;
    const { maxLocals, maxStack } = map.code;
    let offset = -1;
    for (const entry of this.#attribute.read(ATTRIBUTES.StackMapTable.layout).entries) {
      offset += 1 + (entry.offset_delta ?? entry.frame_type & 63);
      if (!map.isInstruction(offset)) throw this.#fault('a frame at the start of an instruction', map.describe(offset));
      this.#changeLocals(entry);
      let stack = EMPTY_STACK;
      for (const info of entry.stack ?? NO_TYPES) stack = stack.push(this.#type(info));
      if (this.#size > maxLocals) throw this.#fault(`at most max_locals, ${maxLocals}, locals`, `${this.#size}`);
      if (stack.height > maxStack) throw this.#fault(`at most max_stack, ${maxStack}, slots`, `${stack.height}`);
      const construction = this.#thisCount > 0 ? Construction.pending : Construction.done;
      frames.set(offset, { locals: this.#locals, stack, construction, subroutines: NO_SUBROUTINES });
      this.#row++;
    }
  }

  #changeLocals({ frame_type, locals }: StackMapFrame): void {
    const kind = FRAME_KINDS[frame_type]?.name;
    if (kind === 'chop') for (let left = SAME_FRAME_EXTENDED - frame_type; left > 0; left--) this.#chop();
    if (locals === undefined) return;
    const isFull = kind === 'full_frame';
    if (isFull) this.#thisCount = 0;
    const slots: VerificationType[] = [];
    for (const info of locals) {
      const type = this.#type(info);
      slots.push(type);
      if (type.isWide) slots.push(TOP);
      if (type === UNINITIALIZED_THIS) this.#thisCount++;
    }
    if (isFull) {
      this.#locals = localsOf(slots);
      this.#size = slots.length;
    } else for (const type of slots) this.#set(this.#size++, type);
  }

  #chop(): void {
    if (this.#size === 0) throw this.#fault('a local to remove', 'none');
    this.#size -= this.#size > 1 && localAt(this.#locals, this.#size - 2).isWide ? 2 : 1;
    if (localAt(this.#locals, this.#size) === UNINITIALIZED_THIS) this.#thisCount--;
    this.#set(this.#size, TOP);
  }

  #set(slot: number, type: VerificationType): void {
    this.#locals = withLocal(this.#locals, slot, type);
    this.#machine.context.budget.spend(this.#locals.length);
  }

  #type({ tag, cpool_index, offset = 0 }: VerificationTypeInfo): VerificationType {
    const machine = this.#machine;
    if (cpool_index !== undefined) return machine.context.constants.classType(cpool_index);
    if (VERIFICATION_TYPES[tag].startsWith('Uninitialized')) machine.mayHoldUninitialized = true;
    if (tag < SIMPLE_TYPES.length) return SIMPLE_TYPES[tag];
    const expected = 'the offset of a new instruction';
    if (!machine.map.isInstruction(offset)) throw this.#fault(expected, machine.map.describe(offset));
    const cursor = machine.map.code.cursor();
    cursor.seek(offset);
    cursor.next();
    if (cursor.mnemonic !== 'new') throw this.#fault(expected, `${offset}, that of ${cursor.mnemonic}`);
    return machine.uninitialized(offset, cursor.poolIndex);
  }

  #fault(expected: string, found: string): FormatError {
    const { owner, offset, path } = this.#attribute;
    const input = new PoolCursor(owner.pool, offset + ATTRIBUTE_HEADER_SIZE + 2);
    for (let row = 0; row < this.#row; row++) STACK_MAP_FRAME.read(input);
    return new FormatError({ offset: input.position, structure: `${path}.entries[${this.#row}]`, expected, found });
  }
}

/** By code offset, in rising order. The machine must still hold the frame on entry. */
export function declaredFrames(machine: Machine): Map<number, Frame> {
  const frames = new Map<number, Frame>();
  const attribute = machine.map.code.findAttribute('StackMapTable');
  if (attribute !== undefined) new StackMapReader(machine, attribute).read(frames);
  return frames;
}
