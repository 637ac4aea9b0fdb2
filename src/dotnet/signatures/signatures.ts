/** The signature of a row. Nothing is cached: each call decodes the blob. */
import { FormatError, within } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import type { BlobOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column } from '../metadata/table.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { formatToken, NIL, type Token, tableOf } from '../metadata/token.ts';
import { SignatureReader } from './signature-reader.ts';
import type { FieldSignature, MethodSignature, PropertySignature, Signature, TypeSignature } from './type-signature.ts';

type Kind = Signature['kind'];

export function signatureColumn({ tables, tableStream }: Metadata, token: Token): Column {
  switch (tableOf(token)) {
    case TableNumber.MethodDef:
      return tables.MethodDef.columns.Signature;
    case TableNumber.MemberRef:
      return tables.MemberRef.columns.Signature;
    case TableNumber.Field:
      return tables.Field.columns.Signature;
    case TableNumber.StandAloneSig:
      return tables.StandAloneSig.columns.Signature;
    case TableNumber.MethodSpec:
      return tables.MethodSpec.columns.Instantiation;
    case TableNumber.Property:
      return tables.Property.columns.Type;
    default: {
      const found = `token ${formatToken(token)}`;
      throw new FormatError({ offset: tableStream.offset, structure: '', expected: 'a row with a signature', found });
    }
  }
}

function readerAt(metadata: Metadata, column: Column, token: Token): SignatureReader {
  const blob = column.raw(token) as BlobOffset;
  if (blob === 0 || !metadata.blobs.has(blob)) throw column.fault(token, metadata.blobs.bounds, hex(blob));
  return new SignatureReader(metadata, metadata.blobs.cursor(blob));
}

/** The signature of a Field, MethodDef, MemberRef, StandAloneSig, Property or MethodSpec row. */
export function signatureOf(metadata: Metadata, token: Token): Signature {
  const column = signatureColumn(metadata, token);
  const reader = readerAt(metadata, column, token);
  try {
    return reader.signature();
  } catch (error) {
    throw within(error, column.pathOf(token));
  }
}

function signatureOfKind<K extends Kind>(
  metadata: Metadata,
  token: Token,
  kind: K,
  other: K = kind,
): Signature & { kind: K } {
  const signature = signatureOf(metadata, token);
  if (signature.kind === kind || signature.kind === other) return signature as Signature & { kind: K };
  const expected = `a signature of kind ${kind === other ? kind : `${kind} or ${other}`}`;
  throw signatureColumn(metadata, token).fault(token, expected, `one of kind ${signature.kind}`);
}

/** Of a MethodDef, of a MemberRef to a method, or of the StandAloneSig of a `calli`. */
export function methodSignature(metadata: Metadata, token: Token): MethodSignature {
  return signatureOfKind(metadata, token, 'method');
}

/** Of a Field, or of a MemberRef to one. */
export function fieldType(metadata: Metadata, token: Token): TypeSignature {
  return signatureOfKind(metadata, token, 'field').type;
}

/** Only its signature tells whether a MemberRef names a method or a field. */
export function memberSignature(metadata: Metadata, token: Token): MethodSignature | FieldSignature {
  return signatureOfKind(metadata, token, 'method', 'field');
}

export function propertySignature(metadata: Metadata, property: Token): PropertySignature {
  return signatureOfKind(metadata, property, 'property');
}

/** `token` is a body's `localSignature`; `NIL` gives no types. */
export function localTypes(metadata: Metadata, token: Token): readonly TypeSignature[] {
  return token === NIL ? [] : signatureOfKind(metadata, token, 'locals').types;
}

export function methodSpecArguments(metadata: Metadata, methodSpec: Token): readonly TypeSignature[] {
  return signatureOfKind(metadata, methodSpec, 'instantiation').arguments;
}

export function typeSpec(metadata: Metadata, token: Token): TypeSignature {
  const column = metadata.tables.TypeSpec.columns.Signature;
  const reader = readerAt(metadata, column, token);
  try {
    return reader.type();
  } catch (error) {
    throw within(error, column.pathOf(token));
  }
}
