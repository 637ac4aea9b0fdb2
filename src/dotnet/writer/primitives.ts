/** The small encodings that heaps and blobs share. */
import type { ByteWriter } from '../../binary/byte-writer.ts';
import { LIMITS } from '../../binary/limits.ts';
import { checkWrittenLimit, WriteError } from '../../binary/write-error.ts';

const LARGEST_COMPRESSED = 0x1fff_ffff;
const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const encoder = new TextEncoder();

export function checkRange(value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new WriteError(`expected a whole number from ${least} to ${most}, found ${String(value)}`);
}

/** Parts of a file may share their bytes, so what is written can be far larger than what was read. */
export function checkSize(size: number): void {
  if (size > LIMITS.assemblySize.most) checkWrittenLimit('assemblySize', size);
}

function writeInBytes(out: ByteWriter, value: number, size: number): void {
  if (size === 1) out.u8(value);
  else if (size === 2) out.u8(0x80 | (value >> 8)).u8(value);
  else out.u32be(0xc000_0000 | value);
}

/** ECMA-335 II.23.2 */
export function writeCompressed(out: ByteWriter, value: number): void {
  if (typeof value === 'number' && (value & 0x7f) === value) out.u8(value);
  else writeInBytes(out, checkRange(value, 0, LARGEST_COMPRESSED), value < 0x4000 ? 2 : 4);
}

export function writeCompressedSigned(out: ByteWriter, value: number): void {
  checkRange(value, -0x1000_0000, 0x0fff_ffff);
  const magnitude = value < 0 ? ~value : value;
  const [size, mask] = magnitude < 0x40 ? [1, 0x7f] : magnitude < 0x2000 ? [2, 0x3fff] : [4, LARGEST_COMPRESSED];
  writeInBytes(out, ((value << 1) & mask) | (value >>> 31), size);
}

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

export function writeUtf8(out: ByteWriter, text: string): void {
  const start = out.claim(text.length);
  const { buffer } = out;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit >= 0x80) {
      out.length = start;
      out.bytes(encodeUtf8(text));
      return;
    }
    buffer[start + i] = unit;
  }
}

export function writeUtf16(out: ByteWriter, text: string): void {
  let at = out.claim(2 * text.length);
  const { buffer } = out;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    buffer[at++] = unit;
    buffer[at++] = unit >> 8;
  }
}

/** A compressed length and then the bytes. */
export function writeSized(out: ByteWriter, bytes: Uint8Array): void {
  writeCompressed(out, bytes.length);
  out.bytes(bytes);
}

export function parseHex(digits: string): Uint8Array {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The inverse of `formatGuid`. */
export function encodeGuid(text: string): Uint8Array {
  if (!GUID.test(text)) throw new WriteError(`expected a GUID, found ${text}`);
  return Uint8Array.from(
    text.split('-').flatMap((group, i) => [...(i < 3 ? parseHex(group).reverse() : parseHex(group))]),
  );
}
