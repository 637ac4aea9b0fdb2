import { FormatError } from '../../binary/errors.ts';

/**
 * Structures that do not overlap add up to no more than the space they are in. Counting what a walk reads
 * therefore stops cycles, and pointers that all lead to the same large thing, after linear work.
 */
export class ReadBudget {
  readonly #size: number;
  #spent = 0;

  constructor(size: number) {
    this.#size = size;
  }

  spend(size: number, offset: number, structure: string): void {
    this.#spent += size;
    if (this.#spent <= this.#size) return;
    const expected = `structures that fit side by side in ${this.#size} bytes`;
    throw new FormatError({ offset, structure, expected, found: 'ones that overlap or form a cycle' });
  }
}
