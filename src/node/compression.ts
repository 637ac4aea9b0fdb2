import { constants, deflateRawSync, gunzip, gunzipSync, inflateRawSync, type ZlibOptions } from 'node:zlib';
import type { DeflateStream } from '../binary/deflate-stream.ts';

/** How much of its window zlib cannot match against. */
const LOOKAHEAD = 262;
/** RFC 1952: a member is this header, a deflate stream, and then its CRC-32 and its size. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
const GZIP_TRAILER_SIZE = 8;

/** One chunk with a byte to spare lets zlib finish in a single pass, with no second buffer and no copy. */
function roomFor(size: number): ZlibOptions {
  return { chunkSize: Math.max(size + 1, constants.Z_MIN_CHUNK), maxOutputLength: Math.max(size, 1) };
}

/** `#compression` in Node. Throws when the stream is damaged, and a `RangeError` past `size` bytes. */
export function inflate(deflated: Uint8Array, size: number): Uint8Array {
  const inflated = inflateRawSync(deflated, roomFor(size));
  return new Uint8Array(inflated.buffer, inflated.byteOffset, inflated.length);
}

/** As the members of one gzip file, many streams go through zlib in one call. */
function asGzip(streams: readonly DeflateStream[]): Uint8Array {
  const framing = GZIP_HEADER.length + GZIP_TRAILER_SIZE;
  const members = new Uint8Array(streams.reduce((size, { deflated }) => size + framing + deflated.length, 0));
  const view = new DataView(members.buffer);
  let at = 0;
  for (const { deflated, size, crc32 } of streams) {
    members.set(GZIP_HEADER, at);
    members.set(deflated, at + GZIP_HEADER.length);
    at += framing + deflated.length;
    view.setUint32(at - 8, crc32, true);
    view.setUint32(at - 4, size, true);
  }
  return members;
}

function totalSize(streams: readonly DeflateStream[]): number {
  return streams.reduce((total, { size }) => total + size, 0);
}

function split(inflated: Uint8Array, streams: readonly DeflateStream[]): Uint8Array[] {
  let at = inflated.byteOffset;
  return streams.map(({ size }) => {
    at += size;
    return new Uint8Array(inflated.buffer, at - size, size);
  });
}

/** Throws unless each is as declared. */
export function inflateAll(streams: readonly DeflateStream[]): Uint8Array[] {
  const total = totalSize(streams);
  const inflated = gunzipSync(asGzip(streams), roomFor(total));
  if (inflated.length !== total) throw new RangeError('A stream is not of its declared size.');
  return split(inflated, streams);
}

/** Whether the event loop has turned since `inflateAllLater` was last called. If not, no result would arrive. */
let hasTurned = false;

/** On another thread. `take` may be called on a later turn of the event loop, and only if each is as declared. */
export function inflateAllLater(streams: readonly DeflateStream[], take: (inflated: Uint8Array[]) => void): void {
  const isWorthIt = hasTurned;
  hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  if (!isWorthIt) return;
  const total = totalSize(streams);
  gunzip(asGzip(streams), roomFor(total), (error, inflated) => {
    if (!error && inflated.length === total) take(split(inflated, streams));
  });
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
