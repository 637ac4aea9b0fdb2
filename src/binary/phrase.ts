import { alignUp } from './alignment.ts';
import { memoized } from './maps.ts';

/**
 * Text that is written so often that it pays to hold it as pairs of 8-byte words, padded with zeros. It must have no
 * DEL: UTF-8 then never looks like a NaN, whose bits a copy might change.
 */
export interface Phrase {
  /** In bytes. */
  readonly length: number;
  readonly words: readonly number[];
}

export const WORD = 8;

const encoder = new TextEncoder();

export function phrase(text: string): Phrase {
  const bytes = encoder.encode(text);
  const padded = new Uint8Array(alignUp(bytes.length, 2 * WORD));
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  const words: number[] = [];
  for (let at = 0; at < padded.length; at += WORD) words.push(view.getFloat64(at, true));
  return { length: bytes.length, words };
}

/** Makes each phrase once. */
export function phraseByFlags(spell: (flags: number) => string): (flags: number) => Phrase {
  return memoized((flags) => phrase(spell(flags)));
}
