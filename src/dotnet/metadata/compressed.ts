/** The variable-length integers of blobs and signatures. ECMA-335 II.23.2 */
import type { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';

export function readCompressed(input: Cursor): number {
  const first = input.u8();
  if (first < 0x80) return first;
  if (first < 0xc0) return ((first & 0x3f) << 8) | input.u8();
  if (first < 0xe0) return ((first & 0x1f) << 24) | (input.u8() << 16) | input.u16be();
  throw new FormatError({
    offset: input.position - 1,
    structure: '',
    expected: 'a compressed integer, which starts below 0xe0',
    found: hex(first),
  });
}

/** The sign is rotated into the lowest bit of however many bits the encoding has: 7, 14 or 29. */
export function readCompressedSigned(input: Cursor): number {
  const start = input.position;
  const rotated = readCompressed(input);
  if ((rotated & 1) === 0) return rotated >> 1;
  const size = input.position - start;
  return (rotated >> 1) - (size === 1 ? 0x40 : size === 2 ? 0x2000 : 0x1000_0000);
}
