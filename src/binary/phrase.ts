import { memoized } from './maps.ts';

/**
 * Text that is written so often that it pays to hold it as 8-byte words, padded with zeros. It must have no DEL: UTF-8
 * then never looks like a NaN, whose bits a copy might change.
 */
export interface Phrase {
  /** In bytes. */
  readonly length: number;
  /** Most phrases fit in three words, which are stored whatever the length: that is quicker than a loop. */
  readonly first: number;
  readonly second: number;
  readonly third: number;
  readonly rest: readonly number[];
}

const WORD = 8;
/** How far a store may write past the position that it returns. The next store overwrites that. */
export const OVERRUN = 3 * WORD;

const encoder = new TextEncoder();

export function phrase(text: string): Phrase {
  const bytes = encoder.encode(text);
  const padded = new Uint8Array(bytes.length + OVERRUN);
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  const word = (at: number): number => view.getFloat64(at, true);
  const rest: number[] = [];
  for (let at = OVERRUN; at < bytes.length; at += WORD) rest.push(word(at));
  return { length: bytes.length, first: word(0), second: word(WORD), third: word(2 * WORD), rest };
}

/** Makes each phrase once. */
export function phraseByFlags(spell: (flags: number) => string): (flags: number) => Phrase {
  return memoized((flags) => phrase(spell(flags)));
}

/** Returns the position after the text. The caller has made room for it and the overrun. */
export function storePhrase(view: DataView, at: number, text: Phrase): number {
  view.setFloat64(at, text.first, true);
  view.setFloat64(at + 8, text.second, true);
  view.setFloat64(at + 16, text.third, true);
  if (text.length > OVERRUN) storeWords(view, at + OVERRUN, text.rest);
  return at + text.length;
}

function storeWords(view: DataView, at: number, words: readonly number[]): void {
  for (let i = 0; i < words.length; i++) view.setFloat64(at + i * WORD, words[i], true);
}

const EIGHT_SPACES: number = phrase(' '.repeat(WORD)).first;

/** As `storePhrase`. `count` must not be negative. */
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

/**
 * As `storePhrase`, for `length` bytes of `source`, which may be `view` if they lie before `at`. It copies whole strides, which
 * spares the processor a guess at where each text ends, so `source` needs an overrun to spare too. The words are integers,
 * since what follows the text might make a NaN.
 */
export function storeCopy(view: DataView, at: number, source: DataView, start: number, length: number): number {
  for (let i = 0; i < length; i += 16) {
    view.setInt32(at + i, source.getInt32(start + i, true), true);
    view.setInt32(at + i + 4, source.getInt32(start + i + 4, true), true);
    view.setInt32(at + i + 8, source.getInt32(start + i + 8, true), true);
    view.setInt32(at + i + 12, source.getInt32(start + i + 12, true), true);
  }
  return at + length;
}
