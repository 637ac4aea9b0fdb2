import { viewOf } from '../../binary/cursor.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { type Phrase, phrase, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import { escapeTerminalCodes, isPlain } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import { storeNumber } from './stores.ts';

const SPACE = 0x20;
export const LINE_FEED = 0x0a;
const INDENT_WIDTH = 2;
/** Comments start this many columns after the indentation. */
const COMMENT_COLUMN = 40;
/** More than the numbers, phrases and comment padding of any one line take. */
const SLACK = 512;

const LONE_SURROGATE = /[\ud800-\udfff]/gu;

/** Text from a file as it is shown: controls are escaped, and a lone surrogate is `?`, as Java's encoder has it. */
export function displayable(text: string): string {
  return isPlain(text) ? text : escapeTerminalCodes(text).replace(LONE_SURROGATE, '?');
}

export const INDEX = phrase('#');
export const SEMICOLON = phrase(';');
const COMMENT = phrase('// ');

/** Starts a comment in its column, or after one space if the line, which must be ASCII so far, is past it. */
export function storeComment(view: DataView, at: number, indentEnd: number): number {
  return storePhrase(view, storeSpaces(view, at, Math.max(indentEnd + COMMENT_COLUMN - at, 1)), COMMENT);
}

/** Ends the line that starts at `lineStart`, with no space at its end. */
export function storeLineEnd(view: DataView, at: number, lineStart: number): number {
  let end = at;
  while (end > lineStart && view.getUint8(end - 1) === SPACE) end--;
  view.setUint8(end, LINE_FEED);
  return end + 1;
}

/**
 * Lays out lines as `javap` does: indented, with comments in one column, and with no space at the end.
 * Opening a line and writing text of any length leave `SLACK` bytes free, so numbers and phrases need not ask for room.
 * The longest tables are written by loops that take `room`, keep the position themselves, and hand it to `endLinesAt`.
 */
export class LineWriter {
  /** In levels of two columns. */
  depth = 0;
  /** The position of the next byte. The sink's length follows it only when the sink is used. */
  at: number;
  /** Of the sink's buffer. Making room may replace it. */
  view: DataView;
  readonly #out: TextSink;
  readonly #start: number;
  #lineStart: number;
  #buffer: Uint8Array;
  /** Past this position the buffer must grow, or the class has too much text. */
  #limit = 0;

  constructor(out: TextSink) {
    this.#out = out;
    this.#start = out.length;
    this.#lineStart = out.length;
    this.at = out.length;
    this.#buffer = out.buffer;
    this.view = viewOf(out.buffer);
    this.#grow(out.length, 0);
  }

  get indent(): number {
    return this.depth * INDENT_WIDTH;
  }

  /** Makes room for `size` bytes at `at`, and the slack. */
  room(at: number, size: number): DataView {
    if (at + size > this.#limit) this.#grow(at, size);
    return this.view;
  }

  /** Indents if the line is still empty. `put`, `number` and `pad` leave that to their caller. */
  open(): this {
    const { at, indent } = this;
    if (at === this.#lineStart) this.at = storeSpaces(this.room(at, indent), at, indent);
    return this;
  }

  put(text: Phrase): this {
    this.at = storePhrase(this.view, this.at, text);
    return this;
  }

  /** Writes nothing when `count` is zero or less. */
  pad(count: number): this {
    if (count > 0) this.at = storeSpaces(this.room(this.at, count), this.at, count);
    return this;
  }

  /** An integer, right-aligned in `width` columns. */
  number(value: number, width = 0): this {
    this.at = storeNumber(this.view, this.at, value, width);
    return this;
  }

  /** Lends the sink to `write`, for text that is longer than a phrase or comes from the file. */
  write(write: (out: TextSink) => void): this {
    this.open().#out.length = this.at;
    write(this.#out);
    this.at = this.#resume();
    return this;
  }

  /** Text from the file must have been through `displayable`. */
  print(text: string): this {
    this.at = this.storeText(this.open().at, text);
    return this;
  }

  storeText(at: number, text: string): number {
    this.#out.length = at;
    this.#out.text(text);
    return this.#resume();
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

  comment(): this {
    this.at = storeComment(this.view, this.at, this.#lineStart + this.indent);
    return this;
  }

  end(): void {
    this.endLinesAt(storeLineEnd(this.room(this.at, 0), this.at, this.#lineStart));
  }

  /** Goes on after whole lines that the caller has stored. */
  endLinesAt(at: number): void {
    this.at = at;
    this.#lineStart = at;
  }

  /** Goes on in a line that the caller has begun. */
  continueLine(lineStart: number, at: number): void {
    this.at = at;
    this.#lineStart = lineStart;
  }

  /** Hands the text to the sink, less a last line that was never ended, which `javap` drops too. */
  finish(): void {
    this.#out.length = this.#lineStart;
  }

  #resume(): number {
    const { buffer, length } = this.#out;
    if (buffer !== this.#buffer || length > this.#limit) this.#grow(length, 0);
    return length;
  }

  #grow(at: number, size: number): void {
    // A small file can name one long string many times over.
    checkLimit('classText', at - this.#start, 0, 'ClassFile');
    this.#out.length = at;
    const buffer = this.#out.reserve(size + SLACK);
    if (buffer !== this.#buffer) this.view = viewOf(buffer);
    this.#buffer = buffer;
    this.#limit = Math.min(buffer.length - SLACK, this.#start + LIMITS.classText.most);
  }
}
