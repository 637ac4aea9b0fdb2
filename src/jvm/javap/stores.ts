/*
 * Numbers, stored several bytes at a time as phrases are. Each function returns the position after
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
