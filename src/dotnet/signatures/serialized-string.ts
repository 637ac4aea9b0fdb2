import type { Cursor } from '../../binary/cursor.ts';
import { decodeUtf8 } from '../../binary/text.ts';
import { readCompressed } from '../metadata/compressed.ts';

export const NULL_STRING = 0xff;

/** A compressed length and then UTF-8: the SerString of ECMA-335 II.23.3. */
export function readSerializedString(input: Cursor): string {
  return decodeUtf8(input.take(readCompressed(input)));
}

export function readNullableString(input: Cursor): string | null {
  if (input.u8() === NULL_STRING) return null;
  input.position--;
  return readSerializedString(input);
}
