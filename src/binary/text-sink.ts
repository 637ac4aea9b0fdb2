import { decodeUtf8, escapeControls, unitAt } from './text.ts';

const SPACE = 0x20;
const TILDE = 0x7e;
const ZERO = 0x30;
/** From this length on, one call to the native encoder beats a loop over the characters. */
const LONG_TEXT = 96;
const encoder = new TextEncoder();
const LOWER_DIGITS = encoder.encode('0123456789abcdef');
const UPPER_DIGITS = encoder.encode('0123456789ABCDEF');

/**
 * Collects text as UTF-8 in one reused buffer, so that large output makes no strings.
 * Nothing is flushed behind the writer's back: whoever owns the sink calls `take` between pieces of work,
 * which is where back-pressure comes from. Until then a writer may look back at, copy or drop what it wrote.
 */
export class TextSink {
  buffer: Uint8Array;
  /** How many bytes of `buffer` are written. Lowering it drops the end of the text. */
  length = 0;

  constructor(capacity = 1 << 16) {
    this.buffer = new Uint8Array(capacity);
  }

  /** Makes room for `size` more bytes and returns the buffer, which may be a new one. */
  reserve(size: number): Uint8Array {
    if (this.length + size > this.buffer.length) this.#grow(size);
    return this.buffer;
  }

  /** A lone surrogate becomes U+FFFD. */
  text(text: string): this {
    const count = text.length;
    if (count >= LONG_TEXT) return this.#encode(text);
    const buffer = this.reserve(count);
    const start = this.length;
    for (let i = 0; i < count; i++) {
      const unit = unitAt(text, i);
      if (unit > 0x7f) return this.#encode(text);
      buffer[start + i] = unit;
    }
    this.length = start + count;
    return this;
  }

  /** `text(escapeControls(text))`, with one look at each character. */
  escaped(text: string): this {
    const count = text.length;
    if (count >= LONG_TEXT) return this.#encode(escapeControls(text));
    const buffer = this.reserve(count);
    const start = this.length;
    for (let i = 0; i < count; i++) {
      const unit = unitAt(text, i);
      if (unit < SPACE || unit > TILDE) return this.#encode(escapeControls(text));
      buffer[start + i] = unit;
    }
    this.length = start + count;
    return this;
  }

  /** Copies `source[start..end)`, which must be UTF-8 already. */
  bytes(source: Uint8Array, start = 0, end: number = source.length): this {
    const buffer = this.reserve(end - start);
    let at = this.length;
    this.length += end - start;
    if (end - start >= LONG_TEXT) buffer.set(source.subarray(start, end), at);
    else for (let i = start; i < end; i++) buffer[at++] = source[i];
    return this;
  }

  /** One ASCII character, by its code. */
  char(code: number): this {
    this.reserve(1)[this.length++] = code;
    return this;
  }

  newline(): this {
    return this.char(0x0a);
  }

  /** Writes nothing when `count` is zero or less. */
  spaces(count: number): this {
    if (count <= 0) return this;
    const buffer = this.reserve(count);
    const end = this.length + count;
    for (let at = this.length; at < end; at++) buffer[at] = SPACE;
    this.length = end;
    return this;
  }

  /** An integer, right-aligned with spaces in `width` columns. */
  decimal(value: number, width = 0): this {
    if (value < 0 || value > 0x7fffffff) return this.text(String(value).padStart(width));
    const digits = decimalDigits(value);
    this.spaces(width - digits);
    const buffer = this.reserve(digits);
    let rest = value | 0;
    for (let at = this.length + digits - 1; at >= this.length; at--) {
      const tens = (rest / 10) | 0;
      buffer[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length += digits;
    return this;
  }

  /** An unsigned 32-bit integer, padded with zeros to `width` digits, with no prefix. */
  hex(value: number, width = 1, upperCase = false): this {
    const alphabet = upperCase ? UPPER_DIGITS : LOWER_DIGITS;
    const digits = Math.max(width, (35 - Math.clz32(value)) >> 2);
    const buffer = this.reserve(digits);
    for (let at = this.length + digits - 1, rest = value; at >= this.length; at--, rest >>>= 4) {
      buffer[at] = alphabet[rest & 15];
    }
    this.length += digits;
    return this;
  }

  /** Empties the sink and returns what it held, as a view that the next write overwrites. */
  take(): Uint8Array {
    const written = this.buffer.subarray(0, this.length);
    this.length = 0;
    return written;
  }

  toString(): string {
    return decodeUtf8(this.buffer.subarray(0, this.length));
  }

  #encode(text: string): this {
    const buffer = this.reserve(text.length * 3);
    this.length += encoder.encodeInto(text, buffer.subarray(this.length)).written;
    return this;
  }

  #grow(size: number): void {
    const larger = new Uint8Array(Math.max(this.buffer.length * 2, this.length + size));
    larger.set(this.buffer.subarray(0, this.length));
    this.buffer = larger;
  }
}

export function decimalDigits(value: number): number {
  let digits = 1;
  for (let bound = 10; value >= bound; bound *= 10) digits++;
  return digits;
}
