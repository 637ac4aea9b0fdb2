import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** How much of its window zlib cannot match against. */
const LOOKAHEAD = 262;

/** `#compression` in Node. Throws when the stream is damaged, and a `RangeError` past `size` bytes. */
export function inflate(deflated: Uint8Array, size: number): Uint8Array {
  // One chunk with a byte to spare lets zlib finish in a single pass, with no second buffer and no copy.
  const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
  const inflated = inflateRawSync(deflated, { chunkSize, maxOutputLength: Math.max(size, 1) });
  return new Uint8Array(inflated.buffer, inflated.byteOffset, inflated.length);
}

/** All that the first bytes of a stream hold. Throws when they are damaged. */
export function inflateStart(deflated: Uint8Array): Uint8Array {
  const inflated = inflateRawSync(deflated, { finishFlush: constants.Z_SYNC_FLUSH });
  return new Uint8Array(inflated.buffer, inflated.byteOffset, inflated.length);
}

export function deflate(bytes: Uint8Array): Uint8Array {
  // Setting up zlib's tables for the largest window costs more than deflating a small class does.
  const windowBits = Math.min(Math.max(32 - Math.clz32(bytes.length + LOOKAHEAD), 9), 15);
  return deflateRawSync(bytes, { windowBits, memLevel: windowBits - 7, chunkSize: bytes.length + LOOKAHEAD });
}
