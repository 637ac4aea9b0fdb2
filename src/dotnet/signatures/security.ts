import { Cursor } from '../../binary/cursor.ts';
import { within } from '../../binary/errors.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';
import { decodeUtf16 } from '../pe/windows-types.ts';
import { type AttributeArguments, AttributeReader, type EnumResolver } from './attribute-reader.ts';
import { readSerializedString } from './serialized-string.ts';

/** A security attribute has named arguments only. */
export interface SecurityAttribute extends AttributeArguments {
  /** A serialised type name. */
  readonly typeName: string;
}

/** .NET 1 wrote XML; later compilers write attributes. */
export type PermissionSet =
  | { readonly kind: 'xml'; readonly xml: string }
  | { readonly kind: 'attributes'; readonly attributes: readonly SecurityAttribute[] };

/** A full stop, which no XML starts with. */
export const BINARY_MARK = 0x2e;

function readAttributes(input: Cursor, resolveEnum: EnumResolver): SecurityAttribute[] {
  const attributes: SecurityAttribute[] = [];
  input.skip(1);
  for (let left = readCompressed(input); left > 0; left--) {
    const typeName = readSerializedString(input);
    const start = input.skip(readCompressed(input));
    const reader = new AttributeReader(new Cursor(input.bytes, start, input.position), resolveEnum);
    attributes.push({ typeName, ...reader.arguments([], readCompressed) });
  }
  return attributes;
}

/** Decodes a row of the DeclSecurity table, ECMA-335 II.22.11. */
export function permissionSet(metadata: Metadata, declSecurity: Token, resolveEnum: EnumResolver): PermissionSet {
  const { DeclSecurity } = metadata.tables;
  const input = metadata.blobs.cursor(DeclSecurity.PermissionSet(declSecurity));
  if (input.remaining === 0 || input.bytes[input.position] !== BINARY_MARK)
    return { kind: 'xml', xml: decodeUtf16(input.take(input.remaining)) };
  try {
    return { kind: 'attributes', attributes: readAttributes(input, resolveEnum) };
  } catch (error) {
    throw within(error, DeclSecurity.columns.PermissionSet.pathOf(declSecurity));
  }
}
