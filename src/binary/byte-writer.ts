/** Below this length a loop copies faster than making a view for `set`. */
const LONG_COPY = 48;

/**
 * Appends numbers and bytes to one buffer that grows. It is the mirror of `Cursor`.
 * A number gives its low bits, so signed values need no conversion. Use `checkFits` where a value may be too large.
 */
export class ByteWriter {
  buffer: Uint8Array;
  /** How many bytes of `buffer` are written. Lowering it drops the end, and the buffer can be used again. */
  length = 0;

  constructor(capacity = 256) {
    this.buffer = new Uint8Array(capacity);
  }

  /** Adds `size` bytes for the caller to fill, and returns the offset of the first. `buffer` may be a new one. */
  claim(size: number): number {
    const start = this.length;
    if (start + size > this.buffer.length) this.#grow(start + size);
    this.length = start + size;
    return start;
  }

  u8(value: number): this {
    if (this.length >= this.buffer.length) this.#grow(this.length + 1);
    this.buffer[this.length++] = value;
    return this;
  }

  u16be(value: number): this {
    return this.patchU16be(this.claim(2), value);
  }

  u32be(value: number): this {
    return this.patchU32be(this.claim(4), value);
  }

  u16le(value: number): this {
    return this.patchU16le(this.claim(2), value);
  }

  u32le(value: number): this {
    return this.patchU32le(this.claim(4), value);
  }

  u64le(value: bigint): this {
    this.view(8).setBigUint64(0, value, true);
    return this;
  }

  /** `size` is 4 or 8. */
  floatLe(value: number, size: number): this {
    if (size === 4) this.view(4).setFloat32(0, value, true);
    else this.view(8).setFloat64(0, value, true);
    return this;
  }

  /** Adds `size` bytes for the rarer writes: floats and 64-bit integers. Fill the view before the next write. */
  view(size: number): DataView {
    const at = this.claim(size);
    return new DataView(this.buffer.buffer, at, size);
  }

  /** Copies `source[start..end)`. */
  bytes(source: Uint8Array, start = 0, end: number = source.length): this {
    let at = this.claim(end - start);
    const buffer = this.buffer;
    if (end - start < LONG_COPY) for (let i = start; i < end; i++) buffer[at++] = source[i];
    else buffer.set(end - start === source.length ? source : source.subarray(start, end), at);
    return this;
  }

  zeros(count: number): this {
    const at = this.claim(count);
    this.buffer.fill(0, at, at + count);
    return this;
  }

  /** Pads with zeros until the length, counted from `origin`, is a multiple of `boundary`. */
  align(boundary: number, origin = 0): this {
    const excess = (this.length - origin) % boundary;
    return excess === 0 ? this : this.zeros(boundary - excess);
  }

  patchU16be(at: number, value: number): this {
    const buffer = this.buffer;
    buffer[at] = value >> 8;
    buffer[at + 1] = value;
    return this;
  }

  patchU32be(at: number, value: number): this {
    return this.patchU16be(at, value >> 16).patchU16be(at + 2, value);
  }

  patchU16le(at: number, value: number): this {
    const buffer = this.buffer;
    buffer[at] = value;
    buffer[at + 1] = value >> 8;
    return this;
  }

  patchU32le(at: number, value: number): this {
    const buffer = this.buffer;
    buffer[at] = value;
    buffer[at + 1] = value >> 8;
    buffer[at + 2] = value >> 16;
    buffer[at + 3] = value >> 24;
    return this;
  }

  /** What is written, as a view of the buffer: `slice` it to keep it while the writer is used again. */
  written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  #grow(size: number): void {
    const larger = new Uint8Array(Math.max(size, Math.min(this.buffer.length * 2, 2 ** 32 - 1)));
    larger.set(this.written());
    this.buffer = larger;
  }
}
