/**
 * Cuts text into tokens. There is no object for a token: the scanner's fields describe the current one, and its
 * `key` is all that most of the parser looks at. That is a keyword, a directive or a mark as it is written, or one
 * of the kinds in angle brackets below.
 */
import { hex } from '../../../binary/text.ts';
import { unescaped } from './escapes.ts';
import { isLineEnd } from './sources.ts';
import { isContinuation, type Utf8Text } from './utf8-text.ts';
import { type Word, Words } from './words.ts';

export const END = '<end>';
export const INTEGER = '<integer>';
export const FLOAT = '<float>';
/** In double quotes. */
export const STRING = '<string>';
/** A name in single quotes. */
export const QUOTED = '<quoted>';
/** Its `value` says what is wrong with it. */
export const INVALID = '<invalid>';

// What a byte can be. From DIGIT up it may be inside a word, and a LETTER may start one.
const OTHER = 0;
const SPACE = 1;
const MARK = 2;
const POINT = 3;
const DIGIT = 4;
const BACKTICK = 5;
const LETTER = 6;
const CLASSES = new Uint8Array(0x100).fill(DIGIT, 0x30, 0x3a).fill(LETTER, 0x3f, 0x5b).fill(LETTER, 0x61, 0x7b);
const MARKS: string[] = new Array(0x80).fill('');
for (const character of '$_') CLASSES[character.charCodeAt(0)] = LETTER;
CLASSES[0x2e] = POINT;
CLASSES[0x60] = BACKTICK;
// The last is the Ctrl+Z with which DOS tools end a file.
for (const character of ' \t\n\v\f\r\u001a') CLASSES[character.charCodeAt(0)] = SPACE;
for (const mark of ['(', ')', '[', ']', '{', '}', '<', '>', ',', '=', '!', '&', '*', '+', ';']) {
  CLASSES[mark.charCodeAt(0)] = MARK;
  MARKS[mark.charCodeAt(0)] = mark;
}

/** One more digit still leaves a small integer. */
const LARGEST_QUICK = 100_000_000;
/** How many bytes `isFollowedBy` looks at, unless it is told. */
const SHORT_REACH = 16;
const DOT = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
/** What a copy from a web page or a PDF leaves between words. */
const WIDE_SPACE = /[\s\u0085\u00ad\u200b-\u200f\u2060]/;
const WIDE_LETTER = /[\p{L}\p{N}\p{M}]/u;
const NUMBER = /^-?(?:0[xX][\da-fA-F]+|(?:\d+(\.(?!\.)\d*)?|(\.\d+))([eE][-+]?\d+)?)/;
/** Word processors and blogs turn straight quotes into these. By the opening one: the closing ones. */
const CURLY_QUOTES: Partial<Record<string, string>> = { '“': '”″"', '”': '”″"', '„': '“”', '‘': "’′'", '’': "’′'" };

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function strayCharacter(character: string): string {
  const code = character.codePointAt(0) as number;
  const name = `U+${hex(code, 4).slice(2).toUpperCase()}`;
  if (code === 0) return 'This is a NUL: save the text as UTF-8, or as UTF-16 with a byte order mark.';
  if (code === 0xfffd) return 'These bytes are not UTF-8: save the text as UTF-8.';
  if (/[\p{Dash}]/u.test(character)) return `This is a dash (${name}), not a minus sign: type - instead.`;
  if (character === '…') return `This is one character (${name}): type three dots instead.`;
  if (character === '`') return 'A backtick cannot start a name. If this is the fence of a Markdown block, remove it.';
  return `The character ${character} (${name}) has no meaning in IL. A name that holds it goes in single quotes.`;
}

export class Scanner {
  text: Utf8Text;
  /** The current token runs from the byte `start` up to `end`, where the search for the next begins. */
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

  constructor(text: Utf8Text) {
    this.text = text;
    this.number = 0;
  }

  scan(): void {
    const { bytes } = this.text;
    const { length } = bytes;
    let at = this.end;
    let code = 0;
    let kind = OTHER;
    for (; at < length; at++) {
      code = bytes[at];
      if (code === 0x20) continue;
      kind = CLASSES[code];
      if (kind > SPACE) break;
      if (kind === SPACE) continue;
      const next = this.skipBlank(at);
      if (next === at) break;
      at = next - 1;
    }
    this.start = at;
    if (kind === LETTER) this.#word(at + 1);
    else if (kind === MARK) this.#token(MARKS[code], at + 1);
    else this.#other(at < length ? code : -1);
  }

  /** Past one space or one whole comment, if there is one at `start`. */
  skipBlank(start: number): number {
    const { text } = this;
    const { bytes } = text;
    if (bytes[start] !== SLASH) return this.spaceEnd(start);
    const second = bytes[start + 1];
    // Only CR and LF end a comment: disassemblers put a string's characters into one as they are.
    if (second === SLASH) return text.lineEnd(start + 2, bytes.length);
    if (second !== 0x2a) return start;
    let close = bytes.indexOf(SLASH, start + 3);
    while (close > 0 && bytes[close - 1] !== 0x2a) close = bytes.indexOf(SLASH, close + 1);
    return close < 0 ? start : close + 1;
  }

  /** Past the space at `start`, if there is one. */
  spaceEnd(start: number): number {
    const code = this.text.bytes[start];
    if (code < 0x80) return CLASSES[code] === SPACE ? start + 1 : start;
    return this.#wideEnd(start, WIDE_SPACE);
  }

  /** Past the character at `start`, if it is of the `kind`, is past ASCII and takes one UTF-16 code unit. */
  #wideEnd(start: number, kind: RegExp): number {
    const { text } = this;
    const code = text.bytes[start];
    return code >= 0x80 && code < 0xf0 && kind.test(text.characterAt(start)) ? text.characterEnd(start) : start;
  }

  /** Past all that may be inside a word, other than dots. */
  #lettersEnd(start: number): number {
    const { bytes } = this.text;
    for (let at = start; ; ) {
      while (at < bytes.length && CLASSES[bytes[at]] >= DIGIT) at++;
      const next = bytes[at] >= 0x80 ? this.#wideEnd(at, WIDE_LETTER) : at;
      if (next === at) return at;
      at = next;
    }
  }

  /** The current token, as the text has it. */
  get written(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Where the spaces before the current token start. */
  get #spacesStart(): number {
    const { bytes } = this.text;
    for (let at = this.start; ; ) {
      let before = at - 1;
      while (before > 0 && before > at - 3 && isContinuation(bytes[before])) before--;
      if (before < 0 || this.spaceEnd(before) !== at) return at;
      at = before;
    }
  }

  /** Whether only spaces stand before the current token on its line. */
  get startsLine(): boolean {
    const first = this.#spacesStart;
    for (let at = first; at < this.start; at = this.spaceEnd(at))
      if (isLineEnd(this.text.characterAt(at).charCodeAt(0))) return true;
    return first === 0;
  }

  /** Whether only spaces stand between `ascii` and the current token. */
  isAfter(ascii: string): boolean {
    return this.text.has(ascii, this.#spacesStart - ascii.length);
  }

  /** Where the colon ends that makes the current token a label; zero if none follows. */
  labelEnd(): number {
    const { bytes } = this.text;
    let at = this.end - 1;
    let code = 0;
    do code = bytes[++at];
    while (code === 0x20 || code === 0x09);
    return code === COLON && bytes[at + 1] !== COLON ? at + 1 : 0;
  }

  /** The first character of the token after this one. */
  following(): string {
    return this.text.characterAt(this.followingStart());
  }

  /** `pattern` starts with `^`, and is given `reach` bytes. */
  isFollowedBy(pattern: RegExp, reach: number = SHORT_REACH): boolean {
    const start = this.followingStart();
    return pattern.test(this.text.slice(start, start + reach));
  }

  followingStart(): number {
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
  #word(second: number): void {
    const { text } = this;
    const { bytes } = text;
    const { length } = bytes;
    let at = second;
    for (let dots = 0; at < length; at++) {
      const code = bytes[at];
      if (CLASSES[code] >= POINT) {
        // Counted with no branch, since dots come at no pattern that a processor could learn.
        dots = (dots + 1) & (((code ^ DOT) - 1) >> 31);
        if (dots < 3) continue;
        at -= 2;
        break;
      }
      const next = code < 0x80 ? at : this.#wideEnd(at, WIDE_LETTER);
      if (next === at) break;
      at = next - 1;
      dots = 0;
    }
    const word = this.words.at(text, this.start, at);
    this.end = at;
    this.word = word;
    this.key = word.key;
  }

  #number(first: number): void {
    const { bytes } = this.text;
    let at = this.start + 1;
    let value = first - 0x30;
    let code = bytes[at];
    for (; value > 0 && value < LARGEST_QUICK && isDigit(code); code = bytes[++at]) value = value * 10 + code - 0x30;
    if (code === DOT || code >= 0x80 || CLASSES[code] >= DIGIT) this.#anyNumber();
    else {
      this.number = value;
      this.#token(INTEGER, at);
    }
  }

  #anyNumber(): void {
    const { text, start } = this;
    let reach = this.#lettersEnd(start + 1);
    if (text.has('.', reach)) reach = this.#lettersEnd(reach + 1);
    if (text.has('-', reach) || text.has('+', reach)) reach = this.#lettersEnd(reach + 1);
    const [written, fraction, onlyFraction, exponent] = NUMBER.exec(text.slice(start, reach + 1)) as RegExpExecArray;
    const end = start + written.length;
    const isFloat = (fraction ?? onlyFraction ?? exponent) !== undefined;
    const last = this.#lettersEnd(end);
    if (last > end) {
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

  /** `code` is -1 at the end of the text. */
  #other(code: number): void {
    const { text, start } = this;
    const { bytes } = text;
    const next = bytes[start + 1];
    if (code === COLON) this.#token(next === COLON ? '::' : ':', start + (next === COLON ? 2 : 1));
    else if (code === DOT) {
      if (isDigit(next)) this.#anyNumber();
      else if (CLASSES[next] >= DIGIT || this.#lettersEnd(start + 1) > start + 1) this.#word(start + 1);
      else if (text.has('...', start)) this.#token('...', start + 3);
      else this.#token('.', start + 1);
    } else if (isDigit(code)) this.#number(code);
    else if (code === 0x22 || code === 0x27) this.#quoted(code === 0x22 ? '"' : "'", start + 1);
    else this.#rare(code, next);
  }

  #rare(code: number, next: number): void {
    const { text, start } = this;
    const character = text.characterAt(start);
    if (code < 0) this.#token(END, text.bytes.length);
    else if (code === 0x2d) {
      if (isDigit(next) || (next === DOT && isDigit(text.bytes[start + 2]))) this.#anyNumber();
      else this.#token('-', start + 1);
    } else if (code === SLASH) {
      if (next === 0x2a) this.#invalid('This comment never ends: close it with */.', text.bytes.length);
      else this.#token('/', start + 1);
    } else {
      const end = text.characterEnd(start);
      if (code === 0x23 || this.#wideEnd(start, WIDE_LETTER) > start) this.#word(end);
      else if (CURLY_QUOTES[character] !== undefined) this.#quoted(CURLY_QUOTES[character], end);
      else this.#invalid(strayCharacter(text.slice(start, end)), end);
    }
  }

  #quoted(closers: string, first: number): void {
    const { text } = this;
    const { bytes } = text;
    const closer = closers.charCodeAt(0);
    const isCurly = closers.length > 1;
    const isString = closer === 0x22 || (isCurly && closers.includes('”'));
    let hasEscape = false;
    let at = first;
    for (; at < bytes.length; at++) {
      const code = bytes[at];
      if (code === 0x0a || code === 0x0d) break;
      if (isCurly ? closers.includes(text.characterAt(at)) : code === closer) {
        // Names repeat, so each is decoded once.
        const body = isString ? text.slice(first, at) : this.words.at(text, first, at).text;
        this.value = hasEscape ? unescaped(body) : body;
        this.#token(isString ? STRING : QUOTED, isCurly ? text.characterEnd(at) : at + 1);
        return;
      }
      if (code === BACKSLASH) {
        hasEscape = true;
        at += text.has('\r\n', at + 1) ? 2 : 1;
      }
    }
    const end = Math.min(at, bytes.length);
    const advice = /[”’]/.test(text.slice(this.start, end))
      ? 'a curly quote does not close a straight one'
      : `close it with ${isString ? '"' : "'"}`;
    this.#invalid(`This ${isString ? 'string' : 'name'} does not end on its line: ${advice}.`, end);
  }
}

/** An integer without its sign, as JavaScript writes it. */
function magnitudeOf(written: string): string {
  return written.replace(/^-/, '').replace(/^0(?=\d)/, '0o');
}
