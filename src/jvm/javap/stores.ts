/*
 * A disassembly is millions of short lines made of padding, small numbers and fixed words. These functions store them
 * several bytes at a time and return the position after the text. They check nothing, and may write up to `OVERRUN`
 * bytes past that position, where the next store overwrites them.
 *
 * Eight bytes move as one double. That keeps their bits unless they spell a NaN, whose top byte is 0x7f or 0xff:
 * the first is always escaped, and the second is not UTF-8.
 */

const OVERRUN = 24;
const SPACE = 0x20;
const ZERO = 0x30;

const packing = new DataView(new ArrayBuffer(OVERRUN));

/** ASCII text of at most `OVERRUN` bytes that is written often. */
export interface Stamp {
  readonly size: number;
  readonly first: number;
  readonly second: number;
  readonly third: number;
}

export function stamp(ascii: string): Stamp {
  if (ascii.length > OVERRUN) throw new RangeError(`too long for a stamp: ${ascii}`);
  for (let i = 0; i < OVERRUN; i++) packing.setUint8(i, i < ascii.length ? ascii.charCodeAt(i) : SPACE);
  const word = (position: number): number => packing.getFloat64(8 * position, true);
  return { size: ascii.length, first: word(0), second: word(1), third: word(2) };
}

/** Longer text, as stamps that follow one another. */
export function stamps(ascii: string): Stamp[] {
  const pieces: Stamp[] = [];
  for (let start = 0; start < ascii.length; start += OVERRUN) pieces.push(stamp(ascii.slice(start, start + OVERRUN)));
  return pieces;
}

export function storeStamp(view: DataView, at: number, text: Stamp): number {
  view.setFloat64(at, text.first, true);
  view.setFloat64(at + 8, text.second, true);
  view.setFloat64(at + 16, text.third, true);
  return at + text.size;
}

const EIGHT_SPACES = stamp('').first;

/** `count` must not be negative. */
export function storeSpaces(view: DataView, at: number, count: number): number {
  const end = at + count;
  let next = at;
  do {
    view.setFloat64(next, EIGHT_SPACES, true);
    view.setFloat64(next + 8, EIGHT_SPACES, true);
    next += 16;
  } while (next < end);
  return end;
}

const WORD_LIMIT = 10_000;
/** The digits of each number that fits in one word, or 0 until it is first written. */
const DIGIT_WORDS = new Int32Array(WORD_LIMIT);

function digitWord(value: number): number {
  let word = ZERO + (value % 10);
  for (let rest = (value / 10) | 0; rest > 0; rest = (rest / 10) | 0) word = (word << 8) | (ZERO + (rest % 10));
  DIGIT_WORDS[value] = word;
  return word;
}

/** An integer, right-aligned in `width` columns. */
export function storeNumber(view: DataView, at: number, value: number, width: number): number {
  if (value < 0 || value >= WORD_LIMIT) return storeLongNumber(view, at, value, width);
  const word = DIGIT_WORDS[value] || digitWord(value);
  const digits = 4 - (Math.clz32(word) >> 3);
  const start = width > digits ? storeSpaces(view, at, width - digits) : at;
  view.setInt32(start, word, true);
  return start + digits;
}

function storeLongNumber(view: DataView, at: number, value: number, width: number): number {
  const text = `${value}`;
  const start = storeSpaces(view, at, Math.max(width - text.length, 0));
  for (let i = 0; i < text.length; i++) view.setUint8(start + i, text.charCodeAt(i));
  return start + text.length;
}

/** Writes again the text that stands at `start..end`, which lies before `at`. */
export function storeCopy(view: DataView, at: number, start: number, end: number): number {
  const shift = at - start;
  if (end - start < 8) {
    const second = view.getInt32(start + 4, true);
    view.setInt32(at, view.getInt32(start, true), true);
    view.setInt32(at + 4, second, true);
  } else {
    // The last word overlaps the one before it, since what follows the text might make a NaN.
    const last = end - 8;
    for (let from = start; from < last; from += 8) view.setFloat64(from + shift, view.getFloat64(from, true), true);
    view.setFloat64(last + shift, view.getFloat64(last, true), true);
  }
  return end + shift;
}
