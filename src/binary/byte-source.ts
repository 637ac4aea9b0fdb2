import { cutOff } from './errors.ts';

/** Bytes read by range and synchronously, so that one entry of a large file costs one entry. */
export interface ByteSource {
  readonly size: number;
  /** Exactly `length` bytes, which the caller may keep but not change. Past `size` it throws a `FormatError`. */
  read(offset: number, length: number): Uint8Array;
}

export function checkRange(source: ByteSource, offset: number, length: number, structure = ''): void {
  if (offset + length > source.size) throw cutOff(offset, length, source.size, structure);
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read(offset: number, length: number): Uint8Array {
      checkRange(this, offset, length);
      // Never a Node Buffer: readers stay fastest when they meet one kind of array.
      return new Uint8Array(bytes.buffer, bytes.byteOffset + offset, length);
    },
  };
}

export function sliceSource(parent: ByteSource, start: number, size: number): ByteSource {
  checkRange(parent, start, size);
  return {
    size,
    read(offset: number, length: number): Uint8Array {
      checkRange(this, offset, length);
      return parent.read(start + offset, length);
    },
  };
}
