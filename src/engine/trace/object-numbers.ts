/** Objects are numbered as they first come onto a traced stack, which is the same in every replay. */
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { Base, GuestObject } from '../runtime/values.ts';

/** A property is far cheaper than a `WeakMap`, and `MemberwiseClone` copies no symbol. */
const NUMBER = Symbol('number');

type Numbered = GuestObject & { [NUMBER]?: number };

export class ObjectNumbers {
  /** The static fields that traced code uses, by their cells. */
  readonly statics = new Map<Base, RuntimeField>();
  /** By a base that is a part of an object: an array's data, or a struct that is held apart. */
  readonly #owners = new WeakMap<object, GuestObject>();
  readonly #partKeys = new Map<GuestObject['type'], readonly string[]>();
  #count = 0;

  /** A string is shown by its text, and gets no number. */
  meet(object: Numbered | null): void {
    if (object === null || object[NUMBER] !== undefined || object.type.primitive === 'string') return;
    object[NUMBER] = ++this.#count;
    let keys = this.#partKeys.get(object.type);
    if (keys === undefined) {
      keys = Object.keys(object).filter((key) => key === 'data' || (key[0] === 'f' && isPart(object[key])));
      this.#partKeys.set(object.type, keys);
    }
    for (const key of keys) this.#owners.set(object[key], object);
  }

  meetStatic(field: RuntimeField): void {
    this.statics.set(field.cell, field);
  }

  numberOf(object: Numbered): number | undefined {
    return object[NUMBER];
  }

  /** The object that a managed pointer's base is, or is in. */
  ownerOf(base: Base): GuestObject | undefined {
    return isPart(base) ? this.#owners.get(base) : base.type === undefined ? undefined : base;
  }
}

function isPart(value: unknown): boolean {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}
