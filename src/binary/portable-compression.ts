import { inflateSync } from 'fflate';

/** `#compression` outside Node. Throws when the stream is damaged or holds more than `size` bytes; it may hold fewer. */
export function inflate(deflated: Uint8Array, size: number): Uint8Array {
  const inflated = inflateSync(deflated, { out: new Uint8Array(size + 1) });
  if (inflated.length > size) throw new RangeError('the stream is longer than its declared size');
  return inflated;
}
