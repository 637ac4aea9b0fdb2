import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { decodeUtf8, escapeControls } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';

const SPACE = 0x20;
const MOST_TEXT = LIMITS.classText.most;
const INDENT_WIDTH = 2;
/** Comments start this many columns after the indentation. */
const COMMENT_COLUMN = 40;

const NOT_PRINTABLE_ASCII = /[^ -~]/;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;

/** Text from a file as it is shown: controls are escaped, and a lone surrogate is `?`, as Java's encoder has it. */
export function displayable(text: string): string {
  return NOT_PRINTABLE_ASCII.test(text) ? escapeControls(text).replace(LONE_SURROGATE, '?') : text;
}

/** Lays out lines as `javap` does: indented, with comments in one column, and with no space at the end. */
export class LineWriter {
  readonly out: TextSink;
  /** In levels of two columns. */
  depth = 0;
  readonly #start: number;
  #lineStart: number;

  constructor(out: TextSink) {
    this.out = out;
    this.#start = out.length;
    this.#lineStart = out.length;
  }

  get indentation(): number {
    return this.depth * INDENT_WIDTH;
  }

  /** Indents if the line is still empty, and gives the sink to write to. */
  open(): TextSink {
    const { out } = this;
    return out.length === this.#lineStart ? out.spaces(this.depth * INDENT_WIDTH) : out;
  }

  /** Text from the file must have been through `displayable`. */
  print(text: string): this {
    this.open().text(text);
    this.checkSize();
    return this;
  }

  line(text: string): void {
    this.print(text).end();
  }

  /** A line, and then one level more of indentation until `close`. */
  heading(text: string): void {
    this.line(text);
    this.depth++;
  }

  close(): void {
    this.depth--;
  }

  /** Moves to the comment column, or by one space if the line is past it, and starts a comment. */
  comment(): this {
    const { out } = this;
    let columns = out.length - this.#lineStart;
    let bits = 0;
    for (let at = this.#lineStart; at < out.length; at++) bits |= out.buffer[at];
    if (bits > 0x7f) columns = decodeUtf8(out.buffer.subarray(this.#lineStart, out.length)).length;
    out.spaces(Math.max(1, this.indentation + COMMENT_COLUMN - columns)).text('// ');
    return this;
  }

  end(): void {
    const { out } = this;
    const { buffer } = out;
    let end = out.length;
    while (end > this.#lineStart && buffer[end - 1] === SPACE) end--;
    out.length = end;
    this.#lineStart = out.newline().length;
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
}
