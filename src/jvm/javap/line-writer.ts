/*
 * A disassembly is millions of short lines made of padding, small numbers and fixed words. Those are stored four bytes
 * at a time, so a store may run up to three bytes past the end of the text, where the next one overwrites it.
 */

import { viewOf } from '../../binary/cursor.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { escapeTerminalCodes } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';

const SPACE = 0x20;
const FOUR_SPACES = 0x20202020;
const LINE_FEED = 0x0a;
const WORD = 4;
const MOST_TEXT = LIMITS.classText.most;
const INDENT_WIDTH = 2;
/** Comments start this many columns after the indentation. */
const COMMENT_COLUMN = 40;
/** From this length on, the native copy beats a loop. */
const LONG_COPY = 128;

const NOT_PRINTABLE_ASCII = /[^ -~]/;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;

/** Text from a file as it is shown: controls are escaped, and a lone surrogate is `?`, as Java's encoder has it. */
export function displayable(text: string): string {
  return NOT_PRINTABLE_ASCII.test(text) ? escapeTerminalCodes(text).replace(LONE_SURROGATE, '?') : text;
}

/** ASCII text that is written often: its length, and then its bytes as little-endian words. */
export type Stamp = readonly number[];

export function stamp(ascii: string): Stamp {
  const words = [ascii.length];
  for (let i = 0; i < ascii.length; i++) {
    if (i % WORD === 0) words.push(0);
    words[words.length - 1] |= ascii.charCodeAt(i) << (8 * (i % WORD));
  }
  return words;
}

export const INDEX = stamp('#');
export const SEMICOLON = stamp(';');
const COMMENT = stamp('// ');

/** The digits of each number that fits in one word, or 0 until it is first written. */
const DIGIT_WORDS = new Int32Array(10_000);

/** Lays out lines as `javap` does: indented, with comments in one column, and with no space at the end. */
export class LineWriter {
  readonly out: TextSink;
  /** In levels of two columns. */
  depth = 0;
  readonly #start: number;
  #lineStart: number;
  /** The sink's buffer as it was when `#view` was made. */
  #buffer: Uint8Array;
  #view: DataView;

  constructor(out: TextSink) {
    this.out = out;
    this.#start = out.length;
    this.#lineStart = out.length;
    this.#buffer = out.buffer;
    this.#view = viewOf(out.buffer);
  }

  /** Indents if the line is still empty. `put`, `number`, `pad` and `repeat` leave that to their caller. */
  open(): this {
    return this.out.length === this.#lineStart ? this.pad(this.depth * INDENT_WIDTH) : this;
  }

  put(text: Stamp): this {
    const view = this.#room(text[0]);
    const at = this.out.length;
    for (let i = 1; i < text.length; i++) view.setInt32(at + WORD * (i - 1), text[i], true);
    this.out.length = at + text[0];
    return this;
  }

  /** Writes nothing when `count` is zero or less. */
  pad(count: number): this {
    if (count <= 0) return this;
    const view = this.#room(count);
    const end = this.out.length + count;
    for (let at = this.out.length; at < end; at += WORD) view.setInt32(at, FOUR_SPACES, true);
    this.out.length = end;
    return this;
  }

  /** An integer, right-aligned in `width` columns. */
  number(value: number, width = 0): this {
    const { out } = this;
    if (value < 0 || value >= DIGIT_WORDS.length) {
      out.decimal(value, width);
      return this;
    }
    const digits = value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4;
    if (width > digits) this.pad(width - digits);
    this.#room(0).setInt32(out.length, DIGIT_WORDS[value] || firstDigitWord(value), true);
    out.length += digits;
    return this;
  }

  /** Writes again what stands at `start..end` in the output. */
  repeat(start: number, end: number): void {
    const size = end - start;
    const view = this.#room(size);
    const at = this.out.length;
    if (size >= LONG_COPY) this.#buffer.copyWithin(at, start, end);
    else for (let i = 0; i < size; i += WORD) view.setInt32(at + i, view.getInt32(start + i, true), true);
    this.out.length = at + size;
  }

  /** Text from the file must have been through `displayable`. */
  print(text: string): this {
    this.open().out.text(text);
    this.checkSize();
    return this;
  }

  line(text: string): void {
    this.print(text).end();
  }

  /** A line, and then one level more of indentation until `close`. */
  heading(text: string): void {
    this.print(text).nest();
  }

  /** Ends the line, and indents one level more until `close`. */
  nest(): void {
    this.end();
    this.depth++;
  }

  close(): void {
    this.depth--;
  }

  /** Starts a comment in its column, or after one space if the line, which must be ASCII so far, is past it. */
  comment(): this {
    const gap = this.#lineStart + this.depth * INDENT_WIDTH + COMMENT_COLUMN - this.out.length;
    return this.pad(gap > 0 ? gap : 1).put(COMMENT);
  }

  end(): void {
    const { out } = this;
    const buffer = out.reserve(1);
    let end = out.length;
    while (end > this.#lineStart && buffer[end - 1] === SPACE) end--;
    buffer[end] = LINE_FEED;
    out.length = end + 1;
    this.#lineStart = end + 1;
  }

  /** Drops a last line that was never ended, as `javap` does. */
  finish(): void {
    this.out.length = this.#lineStart;
  }

  /** A small file can name one long string many times over. Whoever writes text from the file calls this. */
  checkSize(): void {
    const size = this.out.length - this.#start;
    if (size > MOST_TEXT) checkLimit('classText', size, 0, 'ClassFile');
  }

  /** Makes room for `size` bytes and one word more. */
  #room(size: number): DataView {
    const { out } = this;
    if (out.buffer !== this.#buffer || out.length + size + WORD > this.#buffer.length) this.#follow(size);
    return this.#view;
  }

  #follow(size: number): void {
    this.#buffer = this.out.reserve(size + WORD);
    this.#view = viewOf(this.#buffer);
  }
}

function firstDigitWord(value: number): number {
  DIGIT_WORDS[value] = stamp(`${value}`)[1];
  return DIGIT_WORDS[value];
}
