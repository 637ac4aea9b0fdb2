/**
 * The one place where text becomes code. Sources are made of numbered names, numbers and our own words alone: whatever
 * comes from a file reaches them as one of `constants`.
 */
import type { Slot } from './values.ts';

/** The first constants are parameters, which JavaScript engines fold. A function can only have so many. */
const MOST_NAMED = 2000;

export class Constants {
  readonly #names = new Map<unknown, string>();
  readonly #values = new Map<string, Slot>();

  nameOf(value: unknown): string {
    let name = this.#names.get(value);
    if (name === undefined) {
      const index = this.#names.size;
      name = index < MOST_NAMED ? `k${index}` : `K[${index}]`;
      this.#names.set(value, name);
      this.#values.set(name, value);
    }
    return name;
  }

  /** `undefined` unless the expression is a name that this has given. */
  valueAt(expression: string): Slot {
    return this.#values.get(expression);
  }

  /** A number or null as a literal, and anything else by name. */
  literal(value: Slot): string {
    if (value === null) return 'null';
    if (typeof value !== 'number') return this.nameOf(value);
    if (Object.is(value, -0)) return '(-0)';
    return value < 0 ? `(${value})` : `${value}`;
  }

  /** Runs a function body. Its first line is line 3 of the script, because of the header that `Function` adds. */
  run(source: string): Slot {
    const values = [...this.#names.keys()];
    const named = values.slice(0, MOST_NAMED);
    return new Function(['K', ...named.map((_, i) => `k${i}`)].join(), `"use strict";${source}`)(values, ...named);
  }
}

export const FIRST_LINE = 3;
