import { decodeUtf8 } from '../../binary/text.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';

/** `ELEMENT_TYPE_MAX + 1`, which depends on the version of `ilasm`. */
const MARKS = [0x23, 0x24];
const TOKEN_SIZE = 4;

/**
 * `ilasm` keeps each `.typedef` for `ildasm` in a TypeSpec that nothing points at, and that holds no type: a mark, the
 * name with a zero after it, and a token. This gives the name, or `undefined` for any other TypeSpec.
 */
export function aliasName({ blobs, tables }: Metadata, typeSpec: Token): string | undefined {
  const blob = blobs.bytes(tables.TypeSpec.Signature(typeSpec));
  const end = MARKS.includes(blob[0]) ? blob.indexOf(0) : -1;
  return end > 1 && end + TOKEN_SIZE < blob.length ? decodeUtf8(blob.subarray(1, end)) : undefined;
}
