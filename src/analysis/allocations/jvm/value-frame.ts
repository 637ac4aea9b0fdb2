import { isWide } from '../../source/jvm/descriptors.ts';
import { Deferred, holding, type Origin, Slot, UNKNOWN_SLOT } from './slot.ts';
import { join, type Value, widen } from './values.ts';

function isSameOrigin(a: Origin | undefined, b: Origin | undefined): boolean {
  if (a === b || a === undefined || b === undefined) return a === b;
  for (const fact in a) if (a[fact as keyof Origin] !== b[fact as keyof Origin]) return false;
  return true;
}

function joinDeferred(known: Deferred, other: Deferred, widens: boolean): Deferred {
  if (known === other || known === UNKNOWN_SLOT.deferred) return known;
  if (other === UNKNOWN_SLOT.deferred) return other;
  const joined = join(known.value, other.value);
  return joined === known.value ? known : new Deferred(widens ? widen(known.value, joined) : joined);
}

function absorbSlots(known: Slot[], arriving: readonly Slot[], widens: boolean): boolean {
  let hasChanged = false;
  for (let at = 0; at < known.length; at++) {
    const slot = known[at];
    const other = arriving[at] ?? UNKNOWN_SLOT;
    if (slot === other || slot === UNKNOWN_SLOT) continue;
    const deferred = joinDeferred(slot.deferred, other.deferred, widens);
    const origin = isSameOrigin(slot.origin, other.origin) ? slot.origin : undefined;
    const local = slot.local === other.local ? slot.local : undefined;
    if (deferred === slot.deferred && origin === slot.origin && local === slot.local) continue;
    known[at] = new Slot(deferred, origin, local);
    hasChanged = true;
  }
  return hasChanged;
}

/** The values at one point of a method. Code that would not verify finds unknown values, and never fails here. */
export class ValueFrame {
  declare readonly locals: Slot[];
  /** A long or a double takes two slots, the second of them unknown. */
  declare stack: Slot[];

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

  /** Deepest first, which is the receiver if there is one. */
  popAll(types: ArrayLike<string>, withReceiver = false): Slot[] {
    const first = withReceiver ? 1 : 0;
    const slots = new Array<Slot>(first + types.length);
    for (let at = types.length - 1; at >= 0; at--) slots[first + at] = this.pop(types[at]);
    if (withReceiver) slots[0] = this.pop();
    return slots;
  }

  load(local: number): Slot {
    const { deferred, origin } = this.locals[local] ?? UNKNOWN_SLOT;
    return new Slot(deferred, origin, local);
  }

  store(local: number, { deferred, origin }: Slot): void {
    const { locals, stack } = this;
    while (locals.length < local) locals.push(UNKNOWN_SLOT);
    locals[local] = new Slot(deferred, origin);
    for (let at = 0; at < stack.length; at++) {
      if (stack[at].local === local) stack[at] = new Slot(stack[at].deferred, stack[at].origin);
    }
  }

  /** A test has shown that `slot` holds `value`. */
  refine(slot: Slot, value: Value): void {
    if (slot.local !== undefined && slot.local < this.locals.length && value !== slot.value) {
      this.locals[slot.local] = holding(value, slot.origin);
    }
  }
}
