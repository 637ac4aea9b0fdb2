/* A compressed resource is a header and a body, which may be a compressed resource again. */

import { viewOf } from '../binary/cursor.ts';
import { cutOff, FormatError } from '../binary/errors.ts';
import { inflateEntry } from '../binary/inflate-entry.ts';
import { checkLimit } from '../binary/limits.ts';
import { hex } from '../binary/text.ts';
import { expandSharedStrings } from './jimage-string-sharing.ts';
import type { JimageStrings } from './jimage-strings.ts';

/** `CompressedResourceHeader` in the JDK's `jdk.internal.jimage.decompressor`. */
const HEADER = { magic: 0xcafefafa, size: 29, uncompressedSize: 12, decompressorName: 20, isTerminal: 28 } as const;
/** jlink has two compressors, and applies each at most once. */
const MOST_LAYERS = 2;
const ZLIB_HEADER = 2;
const ADLER_SIZE = 4;
const ADLER_MODULUS = 65521;
/** The most bytes after which both sums of Adler-32 still fit in 31 bits. */
const ADLER_RUN = 3800;

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; ) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) {
      low += bytes[at];
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}

function fault(offset: number, expected: string, found: string): FormatError {
  return new FormatError({ offset, structure: 'compressed_resource', expected, found });
}

/** RFC 1950: two bytes of header, a deflate stream and a checksum. */
function inflateZlib(body: Uint8Array, size: number, offset: number): Uint8Array {
  if (body.length < ZLIB_HEADER + ADLER_SIZE) throw cutOff(offset, ZLIB_HEADER + ADLER_SIZE, offset + body.length);
  const bytes = inflateEntry(body.subarray(ZLIB_HEADER, -ADLER_SIZE), size, offset);
  const declared = viewOf(body).getUint32(body.length - ADLER_SIZE);
  const actual = adler32(bytes);
  if (actual !== declared) throw fault(offset, `the Adler-32 ${hex(declared, 8)}`, hex(actual, 8));
  return bytes;
}

interface CompressedResource {
  readonly packed: Uint8Array;
  /** Of `packed` in the image. */
  readonly offset: number;
  /** Once every layer is undone. */
  readonly size: number;
}

export function decompressResource(
  { packed, offset, size }: CompressedResource,
  strings: JimageStrings,
  littleEndian: boolean,
): Uint8Array {
  checkLimit('entrySize', size, offset, 'compressed_resource');
  let bytes = packed;
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const header = viewOf(bytes);
    if (bytes.length < HEADER.size || header.getUint32(0, littleEndian) !== HEADER.magic) break;
    const layerSize = Number(header.getBigUint64(HEADER.uncompressedSize, littleEndian));
    // Sharing strings can lengthen a class a little. More than that would get around the limits on inflating.
    if (layerSize > 2 * size + HEADER.size) throw fault(offset, `a resource of ${size} bytes`, `one of ${layerSize}`);
    const method = strings.text(header.getUint32(HEADER.decompressorName, littleEndian));
    const body = bytes.subarray(HEADER.size);
    if (method === 'zip') bytes = inflateZlib(body, layerSize, offset + HEADER.size);
    else if (method === 'compact-cp') bytes = expandAt(body, layerSize, strings, offset);
    else throw fault(offset, 'the compression zip or compact-cp', `'${method}'`);
    if (header.getUint8(HEADER.isTerminal) === 1) break;
  }
  if (bytes === packed) throw fault(offset, `a header that starts with ${hex(HEADER.magic)}`, 'none');
  if (bytes.length !== size) throw fault(offset, `a resource of ${size} bytes`, `one of ${bytes.length}`);
  return bytes;
}

/** The packed class may itself have been inflated, so its faults are located at the resource. */
function expandAt(body: Uint8Array, size: number, strings: JimageStrings, offset: number): Uint8Array {
  try {
    return expandSharedStrings(body, size, strings);
  } catch (error) {
    throw error instanceof FormatError ? fault(offset, error.expected, error.found) : error;
  }
}
