import { cutOff } from './errors.ts';

/**
 * Reads numbers one after another from `bytes[position..end)` and refuses to pass `end`.
 * `bytes` is always the whole file, so a position is a file offset and goes straight into an error.
 */
export class Cursor {
  readonly bytes: Uint8Array;
  position: number;
  end: number;
  /** How many recursive structures are open, for the nesting limit. */
  depth = 0;

  constructor(bytes: Uint8Array, position = 0, end: number = bytes.length) {
    this.bytes = bytes;
    this.position = position;
    this.end = Math.min(end, bytes.length);
  }

  get remaining(): number {
    return this.end - this.position;
  }

  /** Fails unless `size` bytes are left. Call it with a count from the file before allocating for that count. */
  need(size: number): void {
    if (size > this.end - this.position) throw cutOff(this.position, size, this.end);
  }

  /** Moves past `size` bytes and returns the offset of the first. */
  skip(size: number): number {
    const start = this.position;
    if (size > this.end - start) throw cutOff(start, size, this.end);
    this.position = start + size;
    return start;
  }

  /** The next `size` bytes, as a view of the file. */
  take(size: number): Uint8Array {
    const start = this.skip(size);
    return this.bytes.subarray(start, start + size);
  }

  u8(): number {
    return this.bytes[this.skip(1)];
  }

  u16be(): number {
    return u16be(this.bytes, this.skip(2));
  }

  u32be(): number {
    return i32be(this.bytes, this.skip(4)) >>> 0;
  }

  u16le(): number {
    return u16le(this.bytes, this.skip(2));
  }

  u32le(): number {
    return i32le(this.bytes, this.skip(4)) >>> 0;
  }

  u64le(): bigint {
    return this.view(8).getBigUint64(0, true);
  }

  /** The next `size` bytes, for the rarer reads: floats and 64-bit integers. */
  view(size: number): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.skip(size), size);
  }
}

// Unchecked reads for hot paths, at offsets that an index has already proved to lie inside the file.

export function u16be(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 8) | bytes[at + 1];
}

export function i32be(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

export function u16le(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

export function i32le(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

export function startsWith(bytes: Uint8Array, prefix: ArrayLike<number>, at = 0): boolean {
  for (let i = 0; i < prefix.length; i++) if (bytes[at + i] !== prefix[i]) return false;
  return true;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
