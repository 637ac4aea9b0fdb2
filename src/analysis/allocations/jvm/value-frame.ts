import { isWide } from './descriptors.ts';
import { join, UNKNOWN, type Value, widen } from './values.ts';

/** Where a value came from, which lets a test of it say something about that place. */
export type Origin =
  | { readonly kind: 'this' }
  /** `isOwn`: static, or of `this`. */
  | { readonly kind: 'field'; readonly field: string; readonly isOwn: boolean }
  /** The length of the array in a field. */
  | { readonly kind: 'length'; readonly field: string }
  /** The object or array that the instruction at `offset` allocated. */
  | { readonly kind: 'new'; readonly offset: number };

export interface Slot {
  readonly value: Value;
  readonly origin?: Origin;
  /** The local variable of which this stack slot is a copy. */
  readonly local?: number;
}

export const UNKNOWN_SLOT: Slot = { value: UNKNOWN };

function isSameOrigin(a: Origin | undefined, b: Origin | undefined): boolean {
  return a === b || (a !== undefined && JSON.stringify(a) === JSON.stringify(b));
}

function absorbSlots(known: Slot[], arriving: readonly Slot[], widens: boolean): boolean {
  let hasChanged = false;
  for (let at = 0; at < known.length; at++) {
    const slot = known[at];
    const other = arriving[at] ?? UNKNOWN_SLOT;
    if (slot === other || slot === UNKNOWN_SLOT) continue;
    const joined = join(slot.value, other.value);
    const origin = isSameOrigin(slot.origin, other.origin) ? slot.origin : undefined;
    const local = slot.local === other.local ? slot.local : undefined;
    if (joined === slot.value && origin === slot.origin && local === slot.local) continue;
    known[at] = { value: widens ? widen(slot.value, joined) : joined, origin, local };
    hasChanged = true;
  }
  return hasChanged;
}

/** The values at one point of a method. Code that would not verify finds unknown values, and never fails here. */
export class ValueFrame {
  readonly locals: Slot[];
  /** A long or a double takes two slots, the second of them unknown. */
  stack: Slot[];

  constructor(locals: Slot[], stack: Slot[]) {
    this.locals = locals;
    this.stack = stack;
  }

  copy(): ValueFrame {
    return new ValueFrame(this.locals.slice(), this.stack.slice());
  }

  /** Takes in the values of another path, and tells whether that changed anything. */
  absorb(other: ValueFrame, widens: boolean): boolean {
    const hasNewLocals = absorbSlots(this.locals, other.locals, widens);
    return absorbSlots(this.stack, other.stack, widens) || hasNewLocals;
  }

  /** `type` is a descriptor or a letter of the opcode table. */
  push(slot: Slot, type = 'I'): void {
    this.stack.push(slot);
    if (isWide(type)) this.stack.push(UNKNOWN_SLOT);
  }

  pop(type = 'I'): Slot {
    if (isWide(type)) this.stack.pop();
    return this.stack.pop() ?? UNKNOWN_SLOT;
  }

  /** Deepest first. */
  popAll(types: ArrayLike<string>): Slot[] {
    const slots = new Array<Slot>(types.length);
    for (let at = types.length - 1; at >= 0; at--) slots[at] = this.pop(types[at]);
    return slots;
  }

  load(local: number): Slot {
    const { value, origin } = this.locals[local] ?? UNKNOWN_SLOT;
    return { value, origin, local };
  }

  store(local: number, { value, origin }: Slot): void {
    const { locals, stack } = this;
    while (locals.length < local) locals.push(UNKNOWN_SLOT);
    locals[local] = { value, origin };
    for (let at = 0; at < stack.length; at++) {
      if (stack[at].local === local) stack[at] = { value: stack[at].value, origin: stack[at].origin };
    }
  }

  /** A test has shown that `slot` holds `value`. */
  refine(slot: Slot, value: Value): void {
    if (slot.local !== undefined && slot.local < this.locals.length && value !== slot.value) {
      this.locals[slot.local] = { value, origin: slot.origin };
    }
  }
}
