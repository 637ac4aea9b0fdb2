/*
 * Numbers and repeated text, stored several bytes at a time as phrases are. Each function returns the position after
 * the text. It checks nothing, and may write a few bytes past that position, where the next store overwrites them.
 */
import { storeSpaces } from '../../binary/phrase.ts';

const ZERO = 0x30;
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
