/**
 * Numbers each distinct run of bytes, from 0 in the order in which they are first seen. A `Map` would need a string
 * for each question, and hashes it a character at a time; this takes four bytes at a time and allocates nothing.
 */

/** An entry is its hash, its number and its length, and then its bytes in fours. */
const HASH = 0;
const NUMBER = 1;
const LENGTH = 2;
const BYTES = 3;

/** What four bytes that end at `end` would read as, where the view has fewer. */
function shortEnd(view: DataView, end: number): number {
  let four = 0;
  for (let at = 0; at < end; at++) four = (four >>> 8) | (view.getUint8(at) << 24);
  return four;
}

export class Spellings {
  #count = 0;
  #entries = new Int32Array(256);
  #used = 1;
  /** By hash, or in the next free slot: where an entry starts. Zero is free. */
  #slots = new Int32Array(64);

  numberOf(view: DataView, start: number, end: number): number {
    const length = end - start;
    const entry = this.#used;
    const last = entry + BYTES + (length >> 2);
    if (last >= this.#entries.length || 2 * this.#count >= this.#slots.length) this.#grow(last);

    // The bytes are made an entry in any case, and that is kept only if it is new.
    const entries = this.#entries;
    let hash = length;
    let at = start;
    for (let to = entry + BYTES; to < last; to++, at += 4) {
      const four = view.getInt32(at, true);
      entries[to] = four;
      hash = Math.imul(hash ^ four, 0x2c1b_3c6d);
      hash ^= hash >> 15;
    }
    // The last few are read with the bytes before them, which are then shifted out: a loop would be mispredicted.
    const rest = ((end < 4 ? shortEnd(view, end) : view.getInt32(end - 4, true)) >>> 1) >> (31 - 8 * (end - at));
    hash = Math.imul(hash ^ rest, 0x297a_2d39);
    hash ^= hash >> 15;
    entries[entry + LENGTH] = length;
    entries[last] = rest;

    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (let known = slots[slot]; known !== 0; known = slots[slot]) {
      slot = (slot + 1) & mask;
      if (entries[known + HASH] !== hash) continue;
      let same = LENGTH;
      while (entry + same <= last && entries[known + same] === entries[entry + same]) same++;
      if (entry + same > last) return entries[known + NUMBER];
    }
    slots[slot] = entry;
    entries[entry + HASH] = hash;
    entries[entry + NUMBER] = this.#count;
    this.#used = last + 1;
    return this.#count++;
  }

  #grow(last: number): void {
    const entries = this.#entries;
    if (last >= entries.length) {
      this.#entries = new Int32Array(4 * last);
      this.#entries.set(entries);
    }
    const old = this.#slots;
    if (2 * this.#count < old.length) return;
    const slots = new Int32Array(4 * old.length);
    const mask = slots.length - 1;
    for (let entry = 1; entry < this.#used; entry += BYTES + (entries[entry + LENGTH] >> 2) + 1) {
      let slot = entries[entry + HASH] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = entry;
    }
    this.#slots = slots;
  }
}
