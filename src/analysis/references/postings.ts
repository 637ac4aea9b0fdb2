const GOLDEN_RATIO = 0x9e3779b1;
/** For so few lookups, a pass over all rows costs less than a hash table. */
const LOOKUPS_BY_PASS = 8;

/** A key and the four numbers that were added with it. */
type Row = Int32Array;
const WIDTH = 5;

/** Rows of numbers by key. Millions of them make no work for the garbage collector. */
export class Postings {
  #cells = new Int32Array(16 * WIDTH);
  #count = 0;
  #lookups = 0;
  /** Chains through the rows of each bucket, which are counted from 1 here. */
  #chains: { readonly first: Int32Array; readonly next: Int32Array; readonly shift: number } | undefined;

  /** All rows are added before the first lookup. */
  add(key: number, a: number, b: number, c = 0, d = 0): void {
    const at = WIDTH * this.#count++;
    if (at === this.#cells.length) {
      const larger = new Int32Array(4 * at);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    const cells = this.#cells;
    cells[at] = key;
    cells[at + 1] = a;
    cells[at + 2] = b;
    cells[at + 3] = c;
    cells[at + 4] = d;
  }

  /** In the order in which they were added. */
  get(key: number): Row[] {
    const cells = this.#cells;
    const found: Row[] = [];
    if (this.#lookups++ < LOOKUPS_BY_PASS) {
      const end = WIDTH * this.#count;
      for (let at = 0; at < end; at += WIDTH) if (cells[at] === key) found.push(cells.subarray(at, at + WIDTH));
      return found;
    }
    const { first, next, shift } = this.#chains ?? this.#chain();
    for (let row = first[Math.imul(key, GOLDEN_RATIO) >>> shift]; row > 0; row = next[row - 1]) {
      if (cells[WIDTH * (row - 1)] === key) found.push(cells.subarray(WIDTH * (row - 1), WIDTH * row));
    }
    return found;
  }

  #chain(): { first: Int32Array; next: Int32Array; shift: number } {
    const cells = this.#cells;
    const shift = Math.clz32(this.#count | 1);
    const first = new Int32Array(2 ** (32 - shift));
    const next = new Int32Array(this.#count);
    for (let row = this.#count; row > 0; row--) {
      const bucket = Math.imul(cells[WIDTH * (row - 1)], GOLDEN_RATIO) >>> shift;
      next[row - 1] = first[bucket];
      first[bucket] = row;
    }
    this.#chains = { first, next, shift };
    return this.#chains;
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
