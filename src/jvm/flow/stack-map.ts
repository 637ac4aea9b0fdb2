/* Expands a StackMapTable attribute (JVMS 4.7.4), in which each frame is told as a change to the one before. */
import { FormatError } from '../../binary/errors.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { FrameCursor, OBJECT_TAG, UNINITIALIZED_TAG } from '../classfile/frame-cursor.ts';
import { COUNTED, type FrameKind } from '../classfile/frame-layouts.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { Construction, type Frame, NO_SUBROUTINES } from './frame.ts';
import { type Locals, localAt, localsOf, withLocal } from './locals.ts';
import type { Machine } from './machine.ts';
import { EMPTY_STACK } from './operand-stack.ts';
import { DOUBLE, FLOAT, INT, LONG, NULL, TOP, UNINITIALIZED_THIS, type VerificationType } from './verification-type.ts';

/** In the order of `VERIFICATION_TYPES`. */
export const SIMPLE_TYPES = [TOP, INT, FLOAT, DOUBLE, LONG, NULL, UNINITIALIZED_THIS];
export const SAME_FRAME_EXTENDED = 251;

const NO_FRAMES: ReadonlyMap<number, Frame> = new Map();

class StackMapReader {
  readonly #machine: Machine;
  readonly #attribute: Attribute;
  readonly #frames: FrameCursor;
  #row = 0;
  /** Where the frame starts in the file. */
  #rowOffset = 0;
  #locals: Locals;
  /** How many slots the last frame declared. */
  #size: number;
  /** How many of them hold `uninitializedThis`. */
  #thisCount: number;

  constructor(machine: Machine, attribute: Attribute) {
    this.#machine = machine;
    this.#attribute = attribute;
    this.#frames = new FrameCursor(attribute);
    this.#locals = machine.locals;
    this.#size = machine.parameterSlots.length;
    this.#thisCount = machine.construction === Construction.done ? 0 : 1;
  }

  read(): Map<number, Frame> {
    const frames = new Map<number, Frame>();
    const { map } = this.#machine;
    const { maxLocals, maxStack } = map.code;
    const input = this.#frames;
    let offset = -1;
    for (const count = input.number(); this.#row < count; this.#row++) {
      this.#rowOffset = input.position;
      const kind = input.frame();
      offset += 1 + (kind.hasDelta ? input.number() : input.frameType & 63);
      if (!map.isInstruction(offset)) throw this.#fault('a frame at the start of an instruction', map.describe(offset));
      this.#changeLocals(kind);
      let stack = EMPTY_STACK;
      for (let left = input.typeCount(kind.stack); left > 0; left--) stack = stack.push(this.#type());
      if (this.#size > maxLocals) throw this.#fault(`at most max_locals, ${maxLocals}, locals`, `${this.#size}`);
      if (stack.height > maxStack) throw this.#fault(`at most max_stack, ${maxStack}, slots`, `${stack.height}`);
      const construction = this.#thisCount > 0 ? Construction.pending : Construction.done;
      frames.set(offset, { locals: this.#locals, stack, construction, subroutines: NO_SUBROUTINES });
    }
    input.finish();
    return frames;
  }

  #changeLocals({ name, locals }: FrameKind): void {
    const input = this.#frames;
    if (name === 'chop') for (let left = SAME_FRAME_EXTENDED - input.frameType; left > 0; left--) this.#chop();
    if (locals === 0) return;
    const isFull = locals === COUNTED;
    if (isFull) this.#thisCount = 0;
    const slots: VerificationType[] = [];
    for (let left = input.typeCount(locals); left > 0; left--) {
      const type = this.#type();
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

  #type(): VerificationType {
    const machine = this.#machine;
    const tag = this.#frames.type();
    if (tag === OBJECT_TAG) return machine.context.constants.classType(this.#frames.operand as PoolIndex);
    if (tag === UNINITIALIZED_TAG || SIMPLE_TYPES[tag] === UNINITIALIZED_THIS) machine.mayHoldUninitialized = true;
    if (tag < SIMPLE_TYPES.length) return SIMPLE_TYPES[tag];
    const offset = this.#frames.operand;
    const expected = 'the offset of a new instruction';
    if (!machine.map.isInstruction(offset)) throw this.#fault(expected, machine.map.describe(offset));
    const cursor = machine.map.code.cursor();
    cursor.seek(offset);
    cursor.next();
    if (cursor.mnemonic !== 'new') throw this.#fault(expected, `${offset}, that of ${cursor.mnemonic}`);
    return machine.uninitialized(offset, cursor.poolIndex);
  }

  #fault(expected: string, found: string): FormatError {
    const structure = `${this.#attribute.path}.entries[${this.#row}]`;
    return new FormatError({ offset: this.#rowOffset, structure, expected, found });
  }
}

/** By code offset, in rising order. The machine must still hold the frame on entry. */
export function declaredFrames(machine: Machine): ReadonlyMap<number, Frame> {
  const attribute = machine.map.code.findAttribute('StackMapTable');
  return attribute === undefined ? NO_FRAMES : new StackMapReader(machine, attribute).read();
}
