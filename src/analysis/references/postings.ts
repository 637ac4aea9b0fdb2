const GOLDEN_RATIO = 0x9e3779b1;

/** Numbers the keys that are added, from 0, and finds those numbers by key. It makes no object for an entry. */
export class Postings {
  readonly #keys: number[] = [];
  /** Chains through the entries of each bucket, built on the first lookup. Entries are counted from 1 here. */
  #chains: { readonly first: number[]; readonly next: number[]; readonly shift: number } | undefined;

  add(key: number): void {
    this.#keys.push(key);
  }

  /** In the order in which they were added. */
  get(key: number): number[] {
    const keys = this.#keys;
    if (this.#chains === undefined) {
      const shift = Math.clz32(keys.length | 1);
      const first = new Array<number>(2 ** (32 - shift)).fill(0);
      const next = new Array<number>(keys.length).fill(0);
      for (let entry = keys.length; entry > 0; entry--) {
        const bucket = Math.imul(keys[entry - 1], GOLDEN_RATIO) >>> shift;
        next[entry - 1] = first[bucket];
        first[bucket] = entry;
      }
      this.#chains = { first, next, shift };
    }
    const { first, next, shift } = this.#chains;
    const found: number[] = [];
    for (let entry = first[Math.imul(key, GOLDEN_RATIO) >>> shift]; entry > 0; entry = next[entry - 1]) {
      if (keys[entry - 1] === key) found.push(entry - 1);
    }
    return found;
  }
}

/** Small enough for a JavaScript engine to keep unboxed. */
const KEY_MASK = 0x3fffffff;

/** Only ASCII counts, so that a text and its bytes in any kind of UTF-8 have one key. */
export function keyOfText(text: string, seed = 0): number {
  let key = seed;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x80 && code > 0) key = (Math.imul(key, 31) + code) | 0;
  }
  return key & KEY_MASK;
}

export function keyOfBytes(bytes: Uint8Array, start: number, end: number, seed = 0): number {
  let key = seed;
  for (let at = start; at < end; at++) {
    const code = bytes[at];
    if (code < 0x80 && code > 0) key = (Math.imul(key, 31) + code) | 0;
  }
  return key & KEY_MASK;
}
