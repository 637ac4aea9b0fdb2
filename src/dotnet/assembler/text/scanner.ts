/**
 * Cuts text into tokens. There is no object for a token: the scanner's fields describe the current one, and its
 * `key` is all that most of the parser looks at. That is a keyword, a directive or a mark as it is written, or one
 * of the kinds in angle brackets below.
 */
import { hex } from '../../../binary/text.ts';
import { unescaped } from './escapes.ts';
import { isLineEnd } from './sources.ts';
import { hashWith, type Word, Words } from './words.ts';

export const END = '<end>';
export const INTEGER = '<integer>';
export const FLOAT = '<float>';
/** In double quotes. */
export const STRING = '<string>';
/** A name in single quotes. */
export const QUOTED = '<quoted>';
/** Its `value` says what is wrong with it. */
export const INVALID = '<invalid>';

// What an ASCII character can be. From DIGIT up it may be inside a word, and a LETTER may start one.
const OTHER = 0;
const SPACE = 1;
const MARK = 2;
const DIGIT = 3;
const BACKTICK = 4;
const LETTER = 5;
const CLASSES = new Uint8Array(0x80).fill(DIGIT, 0x30, 0x3a).fill(LETTER, 0x3f, 0x5b).fill(LETTER, 0x61, 0x7b);
const MARKS: string[] = new Array(0x80).fill('');
for (const character of '$_') CLASSES[character.charCodeAt(0)] = LETTER;
CLASSES[0x60] = BACKTICK;
// The last is the Ctrl+Z with which DOS tools end a file.
for (const character of ' \t\n\v\f\r\u001a') CLASSES[character.charCodeAt(0)] = SPACE;
for (const mark of ['(', ')', '[', ']', '{', '}', '<', '>', ',', '=', '!', '&', '*', '+', ';']) {
  CLASSES[mark.charCodeAt(0)] = MARK;
  MARKS[mark.charCodeAt(0)] = mark;
}

/** One more digit still leaves a small integer. */
const LARGEST_QUICK = 100_000_000;
const DOT = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
/** What a copy from a web page or a PDF leaves between words. */
const WIDE_SPACE = /[\s\u0085\u00ad\u200b-\u200f\u2060]/;
const WIDE_LETTER = /[\p{L}\p{N}\p{M}]/u;
const NUMBER = /-?(?:0[xX][\da-fA-F]+|(?:\d+(\.(?!\.)\d*)?|(\.\d+))([eE][-+]?\d+)?)/y;
/** Word processors and blogs turn straight quotes into these. By the opening one: the closing ones. */
const CURLY_QUOTES: Partial<Record<string, string>> = { '“': '”″"', '”': '”″"', '„': '“”', '‘': "’′'", '’': "’′'" };

export function isSpace(code: number): boolean {
  return code < 0x80 ? CLASSES[code] === SPACE : WIDE_SPACE.test(String.fromCharCode(code));
}

function isInWord(code: number): boolean {
  return code < 0x80 ? CLASSES[code] >= DIGIT : code >= 0x80 && WIDE_LETTER.test(String.fromCharCode(code));
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function strayCharacter(code: number): string {
  const character = String.fromCodePoint(code);
  const name = `U+${hex(code, 4).slice(2).toUpperCase()}`;
  if (code === 0) return 'This is a NUL: save the text as UTF-8, or as UTF-16 with a byte order mark.';
  if (code === 0xfffd) return 'These bytes are not UTF-8: save the text as UTF-8.';
  if (/[\p{Dash}]/u.test(character)) return `This is a dash (${name}), not a minus sign: type - instead.`;
  if (character === '…') return `This is one character (${name}): type three dots instead.`;
  if (character === '`') return 'A backtick cannot start a name. If this is the fence of a Markdown block, remove it.';
  return `The character ${character} (${name}) has no meaning in IL. A name that holds it goes in single quotes.`;
}

export class Scanner {
  text: string;
  /** The current token runs from `start` up to `end`, where the search for the next begins. */
  start = 0;
  end = 0;
  key = END;
  /** Set when the token is a name, a keyword, a directive or an instruction. */
  word: Word | undefined = undefined;
  /** Of a string or a quoted name, what it stands for. */
  value = '';
  /** Of a float, or of an integer, which past 2^53 is rounded. */
  // It has no initialiser: V8 would make the field a float at the first float, and with it every integer read from it.
  number: number;
  readonly words = new Words();

  constructor(text: string) {
    this.text = text;
    this.number = 0;
  }

  scan(): void {
    const { text } = this;
    const { length } = text;
    let at = this.end;
    let code = 0;
    let kind = OTHER;
    for (; at < length; at++) {
      code = text.charCodeAt(at);
      if (code === 0x20) continue;
      kind = code < 0x80 ? CLASSES[code] : OTHER;
      if (kind > SPACE) break;
      if (kind === SPACE) continue;
      const next = this.skipBlank(at);
      if (next === at) break;
      at = next - 1;
    }
    this.start = at;
    if (at >= length) this.#token(END, length);
    else if (kind === LETTER) this.#word(code);
    else if (kind === MARK) this.#token(MARKS[code], at + 1);
    else if (kind === DIGIT) this.#number(code);
    else this.#other(code);
  }

  /** Past one space or one whole comment, if there is one at `start`. */
  skipBlank(start: number): number {
    const { text } = this;
    const code = text.charCodeAt(start);
    if (code !== SLASH) return isSpace(code) ? start + 1 : start;
    const second = text.charCodeAt(start + 1);
    if (second === 0x2a) {
      const close = text.indexOf('*/', start + 2);
      return close < 0 ? start : close + 2;
    }
    if (second !== SLASH) return start;
    let at = start + 2;
    // Only these two end a comment: disassemblers put a string's characters into one as they are.
    for (; at < text.length; at++) {
      const inside = text.charCodeAt(at);
      if (inside === 0x0a || inside === 0x0d) break;
    }
    return at;
  }

  /** The current token, as the text has it. */
  get written(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Whether only spaces stand before the current token on its line. */
  get startsLine(): boolean {
    let at = this.start - 1;
    while (at >= 0 && !isLineEnd(this.text.charCodeAt(at))) if (!isSpace(this.text.charCodeAt(at--))) return false;
    return true;
  }

  /** Whether only spaces stand between `comment` and the current token. */
  isAfter(comment: string): boolean {
    let at = this.start;
    while (at > 0 && isSpace(this.text.charCodeAt(at - 1))) at--;
    return this.text.endsWith(comment, at);
  }

  /** Where the colon ends that makes the current token a label; zero if none follows. */
  labelEnd(): number {
    const { text } = this;
    let at = this.end;
    while (at < text.length && (text.charCodeAt(at) === 0x20 || text.charCodeAt(at) === 0x09)) at++;
    return text.charCodeAt(at) === COLON && text.charCodeAt(at + 1) !== COLON ? at + 1 : 0;
  }

  /** The first character of the token after this one. */
  following(): string {
    return this.text.charAt(this.#followingStart());
  }

  /** `pattern` is sticky. */
  isFollowedBy(pattern: RegExp): boolean {
    pattern.lastIndex = this.#followingStart();
    return pattern.test(this.text);
  }

  #followingStart(): number {
    let at = this.end;
    for (let next = this.skipBlank(at); next > at; next = this.skipBlank(at)) at = next;
    return at;
  }

  #token(key: string, end: number): void {
    this.key = key;
    this.end = end;
    this.word = undefined;
  }

  #invalid(problem: string, end: number): void {
    this.value = problem;
    this.#token(INVALID, end);
  }

  /** Dots are part of a word, a last one too, as in `tail.`. Three in a row are not. */
  #word(first: number): void {
    const { text, start } = this;
    const { length } = text;
    let hash = hashWith(0, first);
    let at = start + 1;
    for (; at < length; at++) {
      const code = text.charCodeAt(at);
      if (
        code >= 0x80
          ? !isInWord(code)
          : CLASSES[code] < DIGIT &&
            (code !== DOT || (text.charCodeAt(at + 1) === DOT && text.charCodeAt(at + 2) === DOT))
      )
        break;
      hash = hashWith(hash, code);
    }
    const word = this.words.at(text, start, at, hash);
    this.end = at;
    this.word = word;
    this.key = word.key;
  }

  #number(first: number): void {
    const { text, start } = this;
    let at = start + 1;
    let value = first - 0x30;
    let code = text.charCodeAt(at);
    for (; value > 0 && value < LARGEST_QUICK && isDigit(code); code = text.charCodeAt(++at))
      value = value * 10 + code - 0x30;
    if (code === DOT || isInWord(code)) this.#anyNumber();
    else {
      this.number = value;
      this.#token(INTEGER, at);
    }
  }

  #anyNumber(): void {
    NUMBER.lastIndex = this.start;
    const [written, fraction, onlyFraction, exponent] = NUMBER.exec(this.text) as RegExpExecArray;
    const end = NUMBER.lastIndex;
    const isFloat = (fraction ?? onlyFraction ?? exponent) !== undefined;
    if (isInWord(this.text.charCodeAt(end))) {
      let last = end;
      while (isInWord(this.text.charCodeAt(last))) last++;
      this.#invalid(
        'This is not a number. One is written as 42, 0x2A or 4.2e1, with no suffix. A name that starts with a digit goes in single quotes.',
        last,
      );
      return;
    }
    if (!isFloat && /^-?0\d*[89]/.test(written)) {
      this.#invalid(`A number that starts with 0 is octal, and ${written} cannot be: remove the zero.`, end);
      return;
    }
    const isNegative = written.charCodeAt(0) === 0x2d;
    const size = Number(isFloat ? written : magnitudeOf(written));
    this.number = isNegative && !isFloat ? 0 - size : size;
    this.#token(isFloat ? FLOAT : INTEGER, end);
  }

  /** The current integer, exactly. */
  get bigint(): bigint {
    if (Number.isSafeInteger(this.number)) return BigInt(this.number);
    const size = BigInt(magnitudeOf(this.written));
    return this.number < 0 ? -size : size;
  }

  #other(code: number): void {
    const { text, start } = this;
    const next = text.charCodeAt(start + 1);
    const character = text[start];
    if (code === COLON) this.#token(next === COLON ? '::' : ':', start + (next === COLON ? 2 : 1));
    else if (code === 0x22 || code === 0x27) this.#quoted(character);
    else if (code === DOT) {
      if (isDigit(next)) this.#anyNumber();
      else if (isInWord(next)) this.#word(code);
      else if (text.startsWith('...', start)) this.#token('...', start + 3);
      else this.#token('.', start + 1);
    } else if (code === 0x2d) {
      if (isDigit(next) || (next === DOT && isDigit(text.charCodeAt(start + 2)))) this.#anyNumber();
      else this.#token('-', start + 1);
    } else if (code === SLASH) {
      if (next === 0x2a) this.#invalid('This comment never ends: close it with */.', text.length);
      else this.#token('/', start + 1);
    } else if (code === 0x23 || (code >= 0x80 && isInWord(code))) this.#word(code);
    else if (CURLY_QUOTES[character] !== undefined) this.#quoted(CURLY_QUOTES[character]);
    else {
      const point = text.codePointAt(start) as number;
      this.#invalid(strayCharacter(point), start + (point > 0xffff ? 2 : 1));
    }
  }

  #quoted(closers: string): void {
    const { text, start } = this;
    const closer = closers.charCodeAt(0);
    const isString = closer === 0x22 || closers.includes('”');
    let hasEscape = false;
    for (let at = start + 1; ; at++) {
      const code = text.charCodeAt(at);
      if (code === closer || (closers.length > 1 && closers.includes(text[at]))) {
        const body = text.slice(start + 1, at);
        this.value = hasEscape ? unescaped(body) : body;
        this.#token(isString ? STRING : QUOTED, at + 1);
        return;
      }
      if (code === BACKSLASH) {
        hasEscape = true;
        at += text.startsWith('\r\n', at + 1) ? 2 : 1;
      } else if (code === 0x0a || code === 0x0d || at >= text.length) {
        const end = Math.min(at, text.length);
        const isCurly = /[”’]/.test(text.slice(start, end));
        const advice = isCurly
          ? 'a curly quote does not close a straight one'
          : `close it with ${isString ? '"' : "'"}`;
        this.#invalid(`This ${isString ? 'string' : 'name'} does not end on its line: ${advice}.`, end);
        return;
      }
    }
  }
}

/** An integer without its sign, as JavaScript writes it. */
function magnitudeOf(written: string): string {
  return written.replace(/^-/, '').replace(/^0(?=\d)/, '0o');
}
