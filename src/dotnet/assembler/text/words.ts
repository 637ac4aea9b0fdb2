/** Every distinct word of the text, made once, so that what it means is looked up once. */
import { memoized } from '../../../binary/maps.ts';
import { Spellings } from '../../../binary/spellings.ts';
import { type Mnemonic, type Opcode, opcodeNamed } from '../../cil/opcodes.ts';
import { isReserved } from '../../ilasm/reserved-words.ts';
import { Utf8Text } from './utf8-text.ts';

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
  macro: Utf8Text | null | undefined = undefined;
  /** Whether it starts with `#`. */
  readonly isControl: boolean;
  /** The position of its last dot, or -1. */
  readonly lastDot: number;
  /** Its place in `Words.all`. */
  readonly number: number;

  constructor(text: string, number: number) {
    this.text = text;
    this.number = number;
    this.lastDot = text.lastIndexOf('.');
    const first = text.charCodeAt(0);
    const isLowerCase = first >= 0x61 && first <= 0x7a;
    this.isControl = first === 0x23;
    this.opcode = isLowerCase ? opcodeNamed(OPCODE_ALIASES.get(text) ?? text) : undefined;
    const isKeyword = isLowerCase ? this.opcode !== undefined || isReserved(text) : first === 0x2e || this.isControl;
    this.key = isKeyword ? (SYNONYMS.get(text) ?? asPropertyName(text)) : NAME;
  }
}

/** It is asked with a piece of the text, so that a word seen before costs no string. */
export class Words {
  readonly all: Word[] = [];
  readonly #spellings = new Spellings();

  at(text: Utf8Text, start: number, end: number): Word {
    const { all } = this;
    const number = this.#spellings.numberOf(text.view, start, end);
    if (number === all.length) all.push(new Word(text.slice(start, end), number));
    return all[number];
  }

  /** For a name that was in quotes. */
  readonly named = memoized((name: string): Word => {
    const text = new Utf8Text(name);
    return this.at(text, 0, text.bytes.length);
  });
}
