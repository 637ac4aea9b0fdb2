import { i32le } from '../../binary/cursor.ts';
import { decodeUtf8 } from '../../binary/text.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { rowOf, type Token, tableOf } from '../metadata/token.ts';

/** `ELEMENT_TYPE_MAX + 1`, which depends on the version of `ilasm`. */
const MARKS = [0x23, 0x24];
const TOKEN_SIZE = 4;

/**
 * `ilasm` keeps each `.typedef` for `ildasm` in a TypeSpec that nothing points at, and that holds no type: a mark, the
 * name with a zero after it, and a token. This gives where the name ends, or `undefined` for any other TypeSpec.
 */
function nameEnd(blob: Uint8Array): number | undefined {
  const end = MARKS.includes(blob[0]) ? blob.indexOf(0) : -1;
  return end > 1 && end + TOKEN_SIZE < blob.length ? end : undefined;
}

export function isAlias(blob: Uint8Array): boolean {
  return nameEnd(blob) !== undefined;
}

export function aliasName({ blobs, tables }: Metadata, typeSpec: Token): string | undefined {
  const blob = blobs.bytes(tables.TypeSpec.Signature(typeSpec));
  const end = nameEnd(blob);
  return end === undefined ? undefined : decodeUtf8(blob.subarray(1, end));
}

/** Where an alias's blob names rows. That of an attribute goes on with its constructor and its owner. */
export function aliasTokenOffsets(blob: Uint8Array): number[] {
  const first = (nameEnd(blob) as number) + 1;
  const tokenAt = (at: number): Token => i32le(blob, at) as Token;
  const isAttribute = tableOf(tokenAt(first)) === TableNumber.CustomAttribute;
  // For a constructor of the module's own, `ilasm` leaves a number of no table.
  return (isAttribute ? [first + TOKEN_SIZE, first + 2 * TOKEN_SIZE] : [first]).filter(
    (at) => at + TOKEN_SIZE <= blob.length && rowOf(tokenAt(at)) > 0 && tableOf(tokenAt(at)) < TableNumber.Document,
  );
}
