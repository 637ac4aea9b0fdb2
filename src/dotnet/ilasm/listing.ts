import { viewOf } from '../../binary/cursor.ts';
import { checkLimit } from '../../binary/limits.ts';
import { type Phrase, phrase, storeCopy, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import { escapeControls } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';

export const INDENT = 2;
const COMMENT_COLUMN = 40;
const BYTES_A_LINE = 16;
/** The most that one step of a hex dump writes before its caller can drain the sink. */
const BYTES_A_STEP = 1 << 16;
const TEXT_A_PIECE = 1 << 16;
const OPEN = phrase('{\n');
const SPACE = 0x20;
export const STRIDE = 32;

/** The two characters of each byte in hexadecimal, as a little-endian 16-bit number. */
export function hexPairs(digits: string): Uint16Array {
  const pairs = new Uint16Array(256);
  for (let byte = 0; byte < 256; byte++)
    pairs[byte] = digits.charCodeAt(byte >> 4) | (digits.charCodeAt(byte & 15) << 8);
  return pairs;
}

const UPPER_PAIRS = hexPairs('0123456789ABCDEF');

/** Indented lines and blocks, on a sink. */
export class Listing {
  readonly out: TextSink;
  indent = 0;
  /** Where the text since the last chance to drain the sink starts. */
  pieceStart: number;
  /** The file offset that an error about too much text points at. */
  readonly #source: number;
  #buffer: Uint8Array;
  #view: DataView;
  /** The size of `#buffer`, less a stride. */
  #capacity: number;

  constructor(out: TextSink, source: number) {
    this.out = out;
    this.pieceStart = out.length;
    this.#source = source;
    this.#buffer = out.buffer;
    this.#view = viewOf(out.buffer);
    this.#capacity = out.buffer.length - STRIDE;
  }

  /** Whether enough is written since the last pause to be worth another, which passes through many generators. */
  get isPauseDue(): boolean {
    return this.out.length - this.pieceStart > TEXT_A_PIECE;
  }

  /** Makes room for `size` more bytes and a stride to spare, and gives a view of the sink's buffer. */
  room(size: number): DataView {
    const { out } = this;
    if (out.length + size > this.#capacity || out.buffer !== this.#buffer) this.#grow(size);
    return this.#view;
  }

  /** A small file can repeat one long name or blob without end. Each time the sink has to grow, that is ruled out. */
  #grow(size: number): void {
    checkLimit('declarationText', this.out.length + size - this.pieceStart, this.#source, 'metadata');
    this.#buffer = this.out.reserve(size + STRIDE);
    this.#view = viewOf(this.#buffer);
    this.#capacity = this.#buffer.length - STRIDE;
  }

  copy(source: DataView, from: number, length: number): void {
    const { out } = this;
    out.length = storeCopy(this.room(length), out.length, source, from, length);
  }

  put(text: Phrase): TextSink {
    const { out } = this;
    out.length = storePhrase(this.room(text.length), out.length, text);
    return out;
  }

  /** Starts a line with a phrase. */
  startWith(first: Phrase): TextSink {
    this.start();
    return this.put(first);
  }

  /** Starts a line, `extra` columns further in than the block. */
  start(extra = 0): TextSink {
    const { out } = this;
    const count = this.indent + extra;
    out.length = storeSpaces(this.room(count), out.length, count);
    return out;
  }

  line(text: string): void {
    this.start().text(text).newline();
  }

  /** Adds a comment to the line that has just ended, in a column of its own if the line leaves room. */
  annotateLine(comment: string | undefined): void {
    const { out } = this;
    if (comment === undefined) return;
    const width = --out.length - out.buffer.lastIndexOf(0x0a, out.length - 1) - 1;
    out
      .spaces(this.indent + COMMENT_COLUMN - width)
      .text('  // ')
      .text(escapeControls(comment))
      .newline();
  }

  open(): void {
    this.startWith(OPEN);
    this.indent += INDENT;
  }

  /** Leaves the line open for a comment. */
  close(): TextSink {
    this.indent -= INDENT;
    return this.start().char(0x7d);
  }

  /** `01 00 FF`, on the current line. */
  hex(bytes: Uint8Array, start = 0, end: number = bytes.length): TextSink {
    const { out } = this;
    const view = this.room(3 * (end - start) + 1);
    let at = out.length;
    for (let i = start; i < end; i++, at += 3) view.setUint32(at, UPPER_PAIRS[bytes[i]] | (SPACE << 16), true);
    if (end > start) out.length = at - 1;
    return out;
  }

  /** Ends the line with `( 01 00 ) // comment`. Many bytes go on lines of their own, after the comment. */
  blob(bytes: Uint8Array, comment = ''): void {
    this.blobHead(bytes, comment, 0, bytes.length);
    this.blobRest(bytes, 0, bytes.length);
  }

  /** The first line of `blob`, which is the same at any indentation. */
  blobHead(bytes: Uint8Array, comment: string, start: number, end: number): void {
    const { out } = this;
    if (end - start <= BYTES_A_LINE) {
      out.text('( ');
      this.hex(bytes, start, end).text(end > start ? ' )' : ')');
    } else out.text('(');
    if (comment !== '') out.text(' // ').text(comment);
    out.newline();
  }

  blobRest(bytes: Uint8Array, start: number, end: number): void {
    if (end - start > BYTES_A_LINE) this.#hexLines(bytes, start, end).text(' )\n');
  }

  /** As `blob`, for bytes of any size. */
  *largeBlob(bytes: Uint8Array): Generator<void> {
    if (bytes.length <= BYTES_A_STEP) return this.blob(bytes);
    this.out.text('(\n');
    for (let start = 0; start < bytes.length; start += BYTES_A_STEP) {
      const end = Math.min(start + BYTES_A_STEP, bytes.length);
      this.#hexLines(bytes, start, end).text(end === bytes.length ? ' )\n' : '\n');
      yield;
    }
  }

  #hexLines(bytes: Uint8Array, start: number, end: number): TextSink {
    for (let at = start; at < end; at += BYTES_A_LINE) {
      if (at > start) this.out.newline();
      this.start(2 * INDENT);
      this.hex(bytes, at, Math.min(at + BYTES_A_LINE, end));
    }
    return this.out;
  }
}
