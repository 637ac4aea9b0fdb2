import { firstIndexWhere } from '../../binary/search.ts';
import type { Token } from '../metadata/token.ts';

/** Which half of a 64-bit number is the high one on this machine. */
const HIGH = new Uint8Array(Uint32Array.of(1).buffer)[0];
const LOW = 1 - HIGH;

/**
 * The rows that point at offsets, in the order of those offsets. Each pair is one 64-bit number, so that the
 * runtime's own sort orders several hundred thousand in a few milliseconds.
 */
export class OwnerIndex {
  readonly #words: Uint32Array;
  readonly #count: number;

  /** `fill` may add up to `capacity` pairs. Of the rows that share an offset, the lowest token is kept. */
  constructor(capacity: number, fill: (add: (offset: number, owner: Token) => void) => void) {
    const words = new Uint32Array(2 * capacity);
    let added = 0;
    fill((offset, owner) => {
      words[2 * added + HIGH] = offset;
      words[2 * added++ + LOW] = owner;
    });
    new BigUint64Array(words.buffer, 0, added).sort();
    let kept = 0;
    for (let i = 0; i < 2 * added; i += 2) {
      if (kept > 0 && words[i + HIGH] === words[kept - 2 + HIGH]) continue;
      words[kept++] = words[i];
      words[kept++] = words[i + 1];
    }
    this.#words = words;
    this.#count = kept / 2;
  }

  /** Infinite past the last pair. */
  offsetAt(index: number): number {
    return index < this.#count ? this.#words[2 * index + HIGH] : Number.POSITIVE_INFINITY;
  }

  ownerAt(index: number): Token {
    return this.#words[2 * index + LOW] as Token;
  }

  /** The index of the last pair at or before `offset`, or -1. */
  seek(offset: number): number {
    return firstIndexWhere(this.#count, (i) => this.offsetAt(i) > offset) - 1;
  }
}
