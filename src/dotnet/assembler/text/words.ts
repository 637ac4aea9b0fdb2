/** Every distinct word of the text, made once, so that what it means is looked up once. */
import { type Mnemonic, type Opcode, opcodeNamed } from '../../cil/opcodes.ts';
import { isReserved } from '../../ilasm/reserved-words.ts';

/** Older spellings that ilasm still takes. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['il', 'cil'],
  ['wchar', 'char'],
  ['refany', 'typedref'],
  ['.culture', '.locale'],
]);

/** ECMA-335 Partition III gives these instructions a second name. */
// biome-ignore format: pairs
const OPCODE_ALIASES: ReadonlyMap<string, Mnemonic> = new Map([
  ['brinst', 'brtrue'], ['brinst.s', 'brtrue.s'], ['brnull', 'brfalse'], ['brnull.s', 'brfalse.s'],
  ['brzero', 'brfalse'], ['brzero.s', 'brfalse.s'], ['endfault', 'endfinally'], ['ldc.i4.M1', 'ldc.i4.m1'],
  ['ldelem.any', 'ldelem'], ['stelem.any', 'stelem'], ['ldelem.u8', 'ldelem.i8'], ['ldind.u8', 'ldind.i8'],
]);

/** The key of a word that is no keyword. */
export const NAME = '<name>';

/** V8 compares a property's name with a literal by identity, and any other string character by character. */
function asPropertyName(text: string): string {
  return Object.keys({ [text]: 0 })[0];
}

export class Word {
  readonly text: string;
  /** What the parser compares: the keyword, the directive or the instruction's name, or else `NAME`. */
  readonly key: string;
  readonly opcode: Opcode | undefined;
  /** What `#define` made it stand for; `null` when it gave no text. */
  macro: string | null | undefined = undefined;
  /** Whether it starts with `#`. */
  readonly isControl: boolean;
  /** Set while the labels of one method are looked up: that method's code, and the offset that this word labels there. */
  labelled: object | undefined = undefined;
  labelOffset = 0;
  /** The position of its last dot, or -1. */
  readonly lastDot: number;
  readonly hash: number;
  /** Where its table keeps its characters. */
  readonly spelling: number;
  next: Word | undefined;

  constructor(text: string, hash: number, spelling: number, next: Word | undefined) {
    this.text = text;
    this.hash = hash;
    this.spelling = spelling;
    this.next = next;
    this.lastDot = text.lastIndexOf('.');
    const first = text.charCodeAt(0);
    const isLowerCase = first >= 0x61 && first <= 0x7a;
    this.isControl = first === 0x23;
    this.opcode = isLowerCase ? opcodeNamed(OPCODE_ALIASES.get(text) ?? text) : undefined;
    const isKeyword = isLowerCase ? this.opcode !== undefined || isReserved(text) : first === 0x2e || this.isControl;
    this.key = isKeyword ? (SYNONYMS.get(text) ?? asPropertyName(text)) : NAME;
  }
}

export function hashWith(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x0100_0193) & 0x3fff_ffff;
}

/** A hash table that is asked with a piece of the text, so that a word seen before costs no string. */
export class Words {
  #buckets: (Word | undefined)[] = new Array(1 << 10).fill(undefined);
  #count = 0;
  /** Each word's length and then its characters, which are quicker to compare with here than in a slice of the text. */
  #units = new Int32Array(1 << 12);
  #used = 0;

  at(text: string, start: number, end: number, hash: number): Word {
    const units = this.#units;
    const bucket = (hash ^ (hash >>> 15)) & (this.#buckets.length - 1);
    for (let word = this.#buckets[bucket]; word !== undefined; word = word.next) {
      if (word.hash !== hash) continue;
      let known = word.spelling;
      if (units[known] !== end - start) continue;
      let at = start;
      while (at < end && text.charCodeAt(at) === units[++known]) at++;
      if (at === end) return word;
    }
    const word = new Word(text.slice(start, end), hash, this.#keep(text, start, end), this.#buckets[bucket]);
    this.#buckets[bucket] = word;
    if (++this.#count > this.#buckets.length) this.#grow();
    return word;
  }

  /** For a name that was in quotes. */
  named(text: string): Word {
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = hashWith(hash, text.charCodeAt(at));
    return this.at(text, 0, text.length, hash);
  }

  #keep(text: string, start: number, end: number): number {
    const spelling = this.#used;
    this.#used += 1 + end - start;
    if (this.#used > this.#units.length) {
      const larger = new Int32Array(2 * this.#used);
      larger.set(this.#units);
      this.#units = larger;
    }
    const units = this.#units;
    units[spelling] = end - start;
    for (let at = start, to = spelling + 1; at < end; at++) units[to++] = text.charCodeAt(at);
    return spelling;
  }

  #grow(): void {
    const buckets: (Word | undefined)[] = new Array(4 * this.#buckets.length).fill(undefined);
    for (let word of this.#buckets) {
      while (word !== undefined) {
        const { next, hash } = word;
        const bucket = (hash ^ (hash >>> 15)) & (buckets.length - 1);
        word.next = buckets[bucket];
        buckets[bucket] = word;
        word = next;
      }
    }
    this.#buckets = buckets;
  }
}
