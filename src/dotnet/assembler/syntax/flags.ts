/** Reads flags by the same words that the printer writes them with. */
import { type FlagBits, hasFlag } from '../../../binary/flags.ts';
import type { FlagWords } from '../../ilasm/flag-words.ts';
import type { Tokens } from '../text/tokens.ts';

/** For a word that starts a phrase, such as `nested public` or `bestfit:on`: the words that may follow. */
type Phrases = Map<string, FlagBits | Phrases>;

const known = new Map<FlagWords, Phrases>();

function phrasesOf(words: FlagWords): Phrases {
  let root = known.get(words);
  if (root !== undefined) return root;
  root = new Map();
  known.set(words, root);
  for (const [name, phrase = ''] of Object.entries(words.words)) {
    const keys = phrase.match(/[:[\]]|[^ :[\]]+/g) ?? [];
    let phrases = root;
    for (const key of keys.slice(0, -1)) {
      if (!phrases.has(key)) phrases.set(key, new Map());
      phrases = phrases.get(key) as Phrases;
    }
    if (keys.length > 0) phrases.set(keys.at(-1) as string, words.table[name]);
  }
  return root;
}

/** From the comment with which `disasm` ends a list of flags, the bits that have no word. Words may have been edited. */
export function unspelledFlags({ text, start }: Tokens, { table, words }: FlagWords): number {
  if (!text.has('*/ ', start - 3)) return 0;
  let flags = Number(/\/\* flags (0x[\da-f]+) \*\/ $/.exec(text.slice(Math.max(start - 24, 0), start))?.[1] ?? 0);
  for (const name in words) {
    const bits = table[name];
    if (hasFlag(flags, bits)) flags &= ~(typeof bits === 'number' ? bits : bits[0]);
  }
  return flags;
}

/** Adds to `flags` each word that stands next, up to `most` of them, and stops at the first that is none. */
export function readFlags(
  tokens: Tokens,
  words: FlagWords,
  flags = 0,
  most: number = Number.POSITIVE_INFINITY,
): number {
  const root = phrasesOf(words);
  let result = flags;
  for (let count = 0; count < most; count++) {
    let found = root.get(tokens.key);
    if (found === undefined) {
      if (tokens.key !== 'flags' || tokens.following() !== '(')
        return words.usesComment ? result | unspelledFlags(tokens, words) : result;
      tokens.next();
      result = tokens.parenthesised(() => tokens.uint32());
      continue;
    }
    for (tokens.next(); found instanceof Map; tokens.next()) {
      const phrases: Phrases = found;
      found = phrases.get(tokens.key) ?? tokens.expected([...phrases.keys()].map((key) => `'${key}'`).join(' or '));
    }
    result = typeof found === 'number' ? result | found : (result & ~found[0]) | found[1];
  }
  return result;
}
