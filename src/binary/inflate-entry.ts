/* Deflate streams inside containers, with every way that one can be wrong turned into a located error. */
import { inflate, inflateStart } from '#compression';
import type { ByteSource } from './byte-source.ts';
import { FormatError } from './errors.ts';
import { checkLimit } from './limits.ts';

/** Deflate spends at least two bits on a match of 258 bytes. */
const BEST_RATIO = 1032;
/** Room for the code tables that come before a stream's first byte. */
const BLOCK_HEADER = 512;

function damaged(offset: number, size: number, found: string): FormatError {
  return new FormatError({ offset, structure: 'data', expected: `a deflate stream of ${size} bytes`, found });
}

function unreadable(offset: number, size: number, error: unknown): FormatError {
  return damaged(offset, size, error instanceof RangeError ? 'a longer one' : 'a damaged one');
}

/** Exactly `size` bytes. `offset` is where `deflated` lies in its container. */
export function inflateEntry(deflated: Uint8Array, size: number, offset: number): Uint8Array {
  checkLimit('entrySize', size, offset, 'data');
  if (size > deflated.length * BEST_RATIO) throw damaged(offset, size, `${deflated.length} bytes, too few to hold it`);
  if (deflated.length === 0) return deflated;
  let inflated: Uint8Array;
  try {
    inflated = inflate(deflated, size);
  } catch (error) {
    throw unreadable(offset, size, error);
  }
  if (inflated.length !== size) throw damaged(offset, size, `one of ${inflated.length}`);
  return inflated;
}

/** At least the first `length` of the `size` bytes that `deflated` holds. */
export function inflateHead(deflated: ByteSource, size: number, length: number, offset: number): Uint8Array {
  for (let taken = length + BLOCK_HEADER; taken < deflated.size; taken *= 2) {
    const start = deflated.read(0, taken);
    try {
      const head = inflateStart(start);
      if (head.length >= length) return head;
    } catch (error) {
      throw unreadable(offset, size, error);
    }
  }
  return inflateEntry(deflated.read(0, deflated.size), size, offset);
}
