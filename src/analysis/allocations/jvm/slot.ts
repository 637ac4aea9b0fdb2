import { UNKNOWN, type Value } from './values.ts';

/** Where a value came from, which lets a test of it say something about that place. */
export type Origin =
  | { readonly kind: 'this' }
  /** `isOwn`: static, or of `this`. */
  | { readonly kind: 'field'; readonly field: string; readonly isOwn: boolean }
  /** The length of the array in a field. */
  | { readonly kind: 'length'; readonly field: string }
  /** The result of a call that tells how full a collection is. */
  | { readonly kind: 'poll' | 'size' | 'isEmpty' }
  /** The object or array that the instruction at `offset` allocated. */
  | { readonly kind: 'new'; readonly offset: number };

/** A value that waits on a longer chain of others is worked out at once, which keeps the JavaScript stack small. */
const LONGEST_WAIT = 6;

/**
 * Finding what a call returns or a field holds may take many other methods, and most of those values are never looked
 * at. So a value is worked out only when it is first read.
 */
export class Deferred {
  #value: Value | undefined;
  #compute: (() => Value) | undefined;
  #wait = 0;

  constructor(source: Value | (() => Value), operands: readonly Slot[] = []) {
    if (typeof source !== 'function') this.#value = source;
    else {
      for (const { deferred } of operands) this.#wait = Math.max(this.#wait, deferred.#wait);
      if (++this.#wait > LONGEST_WAIT) this.#settle(source());
      else this.#compute = source;
    }
  }

  get value(): Value {
    if (this.#compute !== undefined) this.#settle(this.#compute());
    return this.#value as Value;
  }

  #settle(value: Value): void {
    this.#value = value;
    this.#compute = undefined;
    this.#wait = 0;
  }
}

/** What a local variable or a place on the stack holds. */
export class Slot {
  declare readonly deferred: Deferred;
  declare readonly origin: Origin | undefined;
  /** The local variable of which this stack slot is a copy. */
  declare readonly local: number | undefined;

  constructor(deferred: Deferred, origin?: Origin, local?: number) {
    this.deferred = deferred;
    this.origin = origin;
    this.local = local;
  }

  get value(): Value {
    return this.deferred.value;
  }
}

export function holding(value: Value, origin?: Origin): Slot {
  return new Slot(new Deferred(value), origin);
}

/** `compute` may read the values of `operands`. */
export function derived(operands: readonly Slot[], compute: () => Value, origin?: Origin): Slot {
  return new Slot(new Deferred(compute, operands), origin);
}

export const UNKNOWN_SLOT = holding(UNKNOWN);
