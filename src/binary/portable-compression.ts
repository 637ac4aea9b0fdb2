import { deflateSync, Inflate } from 'fflate';
import type { DeflateStream } from './deflate-stream.ts';
import { crc32 } from './portable-checksum.ts';

/** Input is fed in pieces, so that a stream longer than it declares is stopped within a few megabytes. */
const PIECE = 1 << 14;

/** `#compression` outside Node. Throws when the stream is damaged, and a `RangeError` past `size` bytes. */
export function inflate(deflated: Uint8Array, size: number): Uint8Array {
  const inflated = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((chunk) => {
    inflated.set(chunk, length);
    length += chunk.length;
  });
  for (let at = 0; at < deflated.length; at += PIECE) {
    stream.push(deflated.subarray(at, at + PIECE), at + PIECE >= deflated.length);
  }
  return inflated.subarray(0, length);
}

/** Throws unless each is as declared. */
export function inflateAll(streams: readonly DeflateStream[]): Uint8Array[] {
  return streams.map((stream) => {
    const bytes = inflate(stream.deflated, stream.size);
    if (bytes.length === stream.size && crc32(bytes) === stream.crc32) return bytes;
    throw new RangeError('A stream is not as declared.');
  });
}

/** There is no other thread to do it on, so `take` is never called. */
export function inflateAllLater(_streams: readonly DeflateStream[], _take: (inflated: Uint8Array[]) => void): void {}

/** All that the first bytes of a stream hold. Throws when they are damaged. */
export function inflateStart(deflated: Uint8Array): Uint8Array {
  let inflated: Uint8Array = new Uint8Array(0);
  new Inflate((chunk) => {
    inflated = chunk;
  }).push(deflated);
  return inflated;
}

export function deflate(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes);
}
