import { memoized } from '../../binary/maps.ts';

/** ASCII text that is written so often that it pays to hold it as pairs of 8-byte words, padded with zeros. */
export interface Phrase {
  readonly length: number;
  readonly words: readonly number[];
}

export const WORD = 8;

const word = new DataView(new ArrayBuffer(WORD));

export function phrase(ascii: string): Phrase {
  const words: number[] = [];
  for (let start = 0; start < ascii.length || words.length % 2 === 1; start += WORD) {
    for (let i = 0; i < WORD; i++) word.setUint8(i, start + i < ascii.length ? ascii.charCodeAt(start + i) : 0);
    words.push(word.getFloat64(0, true));
  }
  return { length: ascii.length, words };
}

/** Makes each phrase once. */
export function phraseByFlags(spell: (flags: number) => string): (flags: number) => Phrase {
  return memoized((flags) => phrase(spell(flags)));
}
