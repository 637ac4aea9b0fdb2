import type { Code } from '../classfile/code.ts';
import { FORM_COUNT, mnemonicOf } from './opcodes.ts';

/** A histogram of instructions over any number of methods. */
export class OpcodeCounts {
  readonly #counts = new Float64Array(FORM_COUNT);

  /** Counts a method's instructions and returns how many it has. */
  add(code: Code): number {
    const counts = this.#counts;
    let total = 0;
    for (const cursor = code.cursor(); cursor.next(); total++) counts[cursor.form]++;
    return total;
  }

  /** Each mnemonic that occurred, as `javap` spells it, and how often. */
  *[Symbol.iterator](): Generator<[mnemonic: string, count: number]> {
    const counts = this.#counts;
    for (let form = 0; form < FORM_COUNT; form++) if (counts[form] > 0) yield [mnemonicOf(form), counts[form]];
  }
}
