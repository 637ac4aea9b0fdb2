import type { ByteSource } from '../binary/byte-source.ts';

/** Enough that an entry's header and the data after it usually come in one read. */
const FIRST_READ = 1 << 12;
const LONGEST_READ = 1 << 18;

/** Reads more at a time the longer reading goes forward, so that thousands of small entries cost a few reads. */
export function readAhead(source: ByteSource): ByteSource {
  let window: Uint8Array = new Uint8Array(0);
  let start = 0;
  let stride = FIRST_READ;
  return {
    size: source.size,
    read(offset: number, length: number): Uint8Array {
      if (offset < start || offset + length > start + window.length) {
        if (length >= LONGEST_READ) return source.read(offset, length);
        const goesOn = offset >= start && offset < start + window.length + stride;
        stride = goesOn ? Math.min(stride * 2, LONGEST_READ) : FIRST_READ;
        window = source.read(offset, Math.max(length, Math.min(stride, source.size - offset)));
        start = offset;
      }
      return window.subarray(offset - start, offset - start + length);
    },
  };
}
