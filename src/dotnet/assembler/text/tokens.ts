/** The small pieces of the grammar that every declaration is made of: marks, names, numbers, strings and bytes. */
import { LIMITS } from '../../../binary/limits.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { ABANDONED, cited, suggestion } from '../diagnostics.ts';
import { Preprocessor } from './preprocessor.ts';
import { END, FLOAT, INTEGER, INVALID, QUOTED, STRING } from './scanner.ts';
import type { Span } from './sources.ts';
import { NAME } from './words.ts';

const DOT = 0x2e;
const MOST_NESTING = LIMITS.nesting.most;
const HEX_DIGITS = new Int8Array(0x100).fill(-1);
for (let digit = 0; digit < 16; digit++) {
  for (const text of [digit.toString(16), digit.toString(16).toUpperCase()]) HEX_DIGITS[text.charCodeAt(0)] = digit;
}

/** -1 for any other byte, and past the end of the text. */
export function hexDigitOf(byte: number): number {
  return HEX_DIGITS[byte] ?? -1;
}

export interface TypeName {
  readonly text: string;
  /** The position of the last dot that is not inside quotes, or -1. */
  readonly dot: number;
  readonly span: Span;
}

export class Tokens extends Preprocessor {
  /** How many rules that can contain themselves are open. */
  depth = 0;
  #lastDot = -1;
  #bytes = new Uint8Array(256);

  /** From `from` to the end of the last token that was taken. */
  since(from: number): Span {
    return { from, to: this.previousEnd };
  }

  accept(key: string): boolean {
    if (this.key !== key) return false;
    this.next();
    return true;
  }

  expect(key: string): void {
    if (this.key !== key) this.expected(`'${key}'`);
    this.next();
  }

  /** Reports that the current token is not `what`, and gives up the statement. */
  expected(what: string, advice = ''): never {
    if (this.key === INVALID) this.diagnostics.fail(this.span, this.value);
    const ending = advice && ` ${advice}`;
    if (this.key !== END && !this.startsLine) {
      this.diagnostics.fail(this.span, `Expected ${what}, found ${cited(this.written)}.${ending}`);
    }
    // What is missing belongs on the line before, so that is where to point.
    const found = this.key === END ? 'the end of the text' : `${cited(this.written)} on the next line`;
    this.diagnostics.fail(this.since(this.previousEnd), `Expected ${what}, found ${found}.${ending}`);
  }

  /** Guards a rule that can contain itself. Each call is paired with `leave`. */
  enter(): void {
    if (++this.depth > MOST_NESTING) this.checkNesting(0);
  }

  checkNesting(moreLevels: number): void {
    if (this.depth + moreLevels <= MOST_NESTING) return;
    this.diagnostics.fail(this.span, `This goes past the limit of ${LIMITS.nesting.text}.`);
  }

  leave(): void {
    this.depth--;
  }

  /** Reads statements until the `}` that closes the block. One that has an error is skipped. */
  block(statement: () => void): void {
    const { span } = this;
    this.expect('{');
    this.enter();
    this.statements(statement, '}');
    this.leave();
    if (!this.accept('}') && !this.hasSkippedBlock) this.diagnostics.error(span, "This '{' is never closed by a '}'.");
  }

  /** Stops at `closer` or at the end of the text, and takes neither. */
  statements(statement: () => void, closer: string): void {
    const depth = this.depth;
    while (this.key !== closer && this.key !== END) {
      const { start, place, generation } = this;
      try {
        if (this.key === ';') this.next();
        else statement();
      } catch (error) {
        if (error instanceof WriteError) this.diagnostics.cannotWrite(this.since(place), error);
        else if (error !== ABANDONED) throw error;
        this.depth = depth;
        this.#recover(this.start === start && this.generation === generation);
      }
    }
  }

  /** Goes on to what looks like the next statement, past any block that belongs to this one. */
  #recover(isStuck: boolean): void {
    if (this.diagnostics.isFull) this.stop();
    for (let depth = 0, mustMove = isStuck; this.key !== END; this.next(), mustMove = false) {
      const { key } = this;
      if (depth === 0 && !mustMove && (key === '}' || (this.startsLine && this.#mayStartStatement()))) return;
      this.hasSkippedBlock ||= key === '{';
      if (key === '{') depth++;
      else if (key === '}' && depth > 0) depth--;
    }
  }

  #mayStartStatement(): boolean {
    const { word } = this;
    if (word === undefined) return this.key === INVALID;
    return word.key === NAME || word.opcode !== undefined || word.text.charCodeAt(0) === DOT;
  }

  /** After an error in the header this goes to the block that follows, if one does, so that its errors are found too. */
  header<Value>(read: () => Value): Value | undefined {
    const depth = this.depth;
    try {
      const value = read();
      if (this.key !== '{') this.expected("'{'");
      return value;
    } catch (error) {
      if (error !== ABANDONED) throw error;
      this.depth = depth;
      this.#skipToBlock();
      return undefined;
    }
  }

  #skipToBlock(): void {
    while (this.key !== '{') {
      const { key } = this;
      const startsNext = key.startsWith('.') && this.startsLine && !key.endsWith('ctor');
      if (key === END || key === '}' || startsNext) throw ABANDONED;
      this.next();
    }
  }

  /** A keyword may be a name, as it may not for ilasm, except where it more likely starts the next statement. */
  get isName(): boolean {
    const { key, word } = this;
    if (key === NAME || key === QUOTED) return true;
    return word !== undefined && !word.isControl && key.charCodeAt(0) !== DOT && !this.startsLine;
  }

  /** One word, or one name in quotes. */
  id(what: string): string {
    const { word } = this;
    if (this.key !== NAME && !this.isName) this.expected(what);
    const text = word === undefined ? this.#quotedText() : word.text;
    this.next();
    return text;
  }

  /** `System.Console`, or with quoted parts: `System.'<>c'`. */
  dottedName(what: string): string {
    let isWord = this.word !== undefined;
    this.#lastDot = this.word?.lastDot ?? -1;
    let name = this.id(what);
    for (;;) {
      const { word, key } = this;
      if (key === '.') {
        this.#lastDot = name.length;
        name += '.';
        isWord = true;
      } else if (
        isWord &&
        this.#lastDot === name.length - 1 &&
        (key === QUOTED || word !== undefined) &&
        !this.startsLine
      ) {
        name += word === undefined ? this.#quotedText() : word.text;
        isWord = word !== undefined;
      } else if (!isWord && this.place === this.previousEnd && word?.text.charCodeAt(0) === DOT) {
        name += word.text;
        isWord = true;
      } else return name;
      if (word !== undefined) this.#lastDot = name.lastIndexOf('.');
      this.next();
    }
  }

  typeName(what: string, place: number = this.place): TypeName {
    const text = this.dottedName(what);
    return { text, dot: this.#lastDot, span: this.since(place) };
  }

  #quotedText(): string {
    const { value } = this;
    if (value.includes('\ufffd') && this.file.text.isMisencoded) {
      this.diagnostics.error(this.span, 'This has bytes that are not UTF-8: save the text as UTF-8.');
    }
    if (this.key === QUOTED && value.includes('\0')) this.diagnostics.error(this.span, 'A name cannot hold a NUL.');
    return value;
  }

  /** A string in single quotes. */
  quoted(): string {
    if (this.key !== QUOTED && this.key !== STRING) this.expected('a string in single quotes');
    this.key = STRING;
    return this.string();
  }

  /** A string in double quotes, or several with `+` between them. */
  string(): string {
    let text = '';
    do {
      if (this.key !== STRING) this.expected('a string in double quotes');
      text += this.#quotedText();
      this.next();
    } while (this.accept('+'));
    return text;
  }

  integer(least: number, most: number, what = 'a whole number'): number {
    if (this.key !== INTEGER) this.expected(what);
    const value = this.number;
    if (value < least || value > most) this.expected(`a number from ${least} to ${most}`);
    this.next();
    return value;
  }

  /** Written with a sign or without. The result is signed. */
  int32(): number {
    return this.integer(-(2 ** 31), 2 ** 32 - 1) | 0;
  }

  uint32(): number {
    return this.int32() >>> 0;
  }

  /** An integer of 8, 16 or 32 bits. As ilasm does, this takes any of 32 bits, and keeps the low ones. */
  narrowInteger(bits: number): number {
    const { place } = this;
    const value = this.int32();
    if (value >= 2 ** bits || value < -(2 ** (bits - 1))) this.#warnOfLoss(this.since(place), bits);
    return value;
  }

  #warnOfLoss(span: Span, bits: number): void {
    this.diagnostics.warning(span, `This does not fit in ${bits} bits, and only the low ones are kept.`);
  }

  int64(): bigint {
    if (this.key !== INTEGER) this.expected('a whole number');
    if (!Number.isFinite(this.number)) this.expected('a number that fits in 64 bits');
    const value = this.bigint;
    if (value < -(2n ** 63n) || value >= 2n ** 64n) this.#warnOfLoss(this.span, 64);
    this.next();
    return BigInt.asIntN(64, value);
  }

  /** A number with a point or without, or what C's `printf` makes of an infinity or a NaN. */
  float(): number {
    // Sixteen hexadecimal digits are an int64, and so may be negative.
    if (this.key === INTEGER && /^0x/i.test(this.written)) return Number(this.int64());
    let value = this.number;
    if (this.key !== FLOAT && this.key !== INTEGER) {
      const sign = this.accept('-') ? -1 : 1;
      const name = this.word?.text.toLowerCase();
      if (name !== 'inf' && name !== 'infinity' && name !== 'nan') this.expected('a number');
      value = name === 'nan' ? Number.NaN : sign * Number.POSITIVE_INFINITY;
    }
    this.next();
    return value;
  }

  /** Takes a keyword, of which `unsigned int8` and `unsigned int` are the long spellings `uint8` and `uint`. */
  keyword(): string {
    const prefix = this.accept('unsigned') ? 'u' : '';
    if (prefix !== '' && !this.key.startsWith('int')) this.expected("an integer type after 'unsigned'");
    const { key } = this;
    this.next();
    return prefix + key;
  }

  /** `a, b, c`, up to and past `closer`. It may be empty. */
  list(closer: string, readItem: () => void): void {
    for (let more = this.hasFirst(closer); more; more = this.hasNext(closer)) readItem();
  }

  /** Whether a list that has just been opened has an item. If not, this takes `closer`. */
  hasFirst(closer: string): boolean {
    return !this.accept(closer);
  }

  /** After an item, takes the comma before the next one, or else `closer`. */
  hasNext(closer: string): boolean {
    const { key } = this;
    if (key !== ',' && key !== closer) this.expected(`',' or '${closer}'`);
    this.next();
    return key === ',';
  }

  /** For the statement that is none of those that `place` may hold, which `directives` lists for a suggestion. */
  unexpected(place: string, directives: string): never {
    if (this.key === INVALID) this.diagnostics.fail(this.span, this.value);
    const { written } = this;
    const advice = (): string =>
      suggestion(written, directives.split(' '), `Expected ${directives.replaceAll(' ', ', ')}.`);
    return this.diagnostics.fail(this.span, () => `${cited(written)} has no meaning ${place}.${advice()}`);
  }

  /** `(4)` */
  parenthesised<Value>(read: () => Value): Value {
    this.expect('(');
    const value = read();
    this.expect(')');
    return value;
  }

  /** `[4]` */
  bracketed(least = 0, most: number = 2 ** 32 - 1): number {
    this.expect('[');
    const value = this.integer(least, most);
    this.expect(']');
    return value;
  }

  /** `( 01 00 FF )`. The pairs are not tokens, so this reads the characters itself. */
  bytes(opener = '(', closer = ')'): Uint8Array {
    if (this.key !== opener) this.expected(`'${opener}' and bytes in hexadecimal`);
    const { bytes } = this.text;
    let count = 0;
    let at = this.end;
    while (at < bytes.length) {
      const code = bytes[at];
      const high = HEX_DIGITS[code];
      if (high < 0) {
        const next = code === 0x20 ? at + 1 : this.skipBlank(at);
        if (next === at) break;
        at = next;
        continue;
      }
      const low = hexDigitOf(bytes[++at]);
      if (count === this.#bytes.length) {
        const larger = new Uint8Array(2 * count);
        larger.set(this.#bytes);
        this.#bytes = larger;
      }
      this.#bytes[count++] = low < 0 ? high : (high << 4) | low;
      if (low >= 0) at++;
    }
    this.skipTo(at);
    if (!this.accept(closer)) this.expected(`a byte in hexadecimal, with no 0x, or '${closer}'`);
    return this.#bytes.slice(0, count);
  }
}
