/** Marshalling descriptors: ECMA-335 II.23.4, with the native types that the runtime's corhdr.h adds. */
import type { Cursor } from '../../binary/cursor.ts';
import { within } from '../../binary/errors.ts';
import { readCompressed } from '../metadata/compressed.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';
import { readSerializedString } from './serialized-string.ts';

// biome-ignore format: a table of facts
export const NATIVE_TYPE = {
  VOID: 0x01, BOOLEAN: 0x02, I1: 0x03, U1: 0x04, I2: 0x05, U2: 0x06, I4: 0x07, U4: 0x08, I8: 0x09, U8: 0x0a,
  R4: 0x0b, R8: 0x0c, SYSCHAR: 0x0d, VARIANT: 0x0e, CURRENCY: 0x0f, PTR: 0x10, DECIMAL: 0x11, DATE: 0x12,
  BSTR: 0x13, LPSTR: 0x14, LPWSTR: 0x15, LPTSTR: 0x16, FIXEDSYSSTRING: 0x17, OBJECTREF: 0x18, IUNKNOWN: 0x19,
  IDISPATCH: 0x1a, STRUCT: 0x1b, INTF: 0x1c, SAFEARRAY: 0x1d, FIXEDARRAY: 0x1e, INT: 0x1f, UINT: 0x20,
  NESTEDSTRUCT: 0x21, BYVALSTR: 0x22, ANSIBSTR: 0x23, TBSTR: 0x24, VARIANTBOOL: 0x25, FUNC: 0x26, ASANY: 0x28,
  ARRAY: 0x2a, LPSTRUCT: 0x2b, CUSTOMMARSHALER: 0x2c, ERROR: 0x2d, IINSPECTABLE: 0x2e, HSTRING: 0x2f,
  LPUTF8STR: 0x30, MAX: 0x50,
} as const;

export type NativeTypeName = keyof typeof NATIVE_TYPE;

/** A part that the blob stops short of is undefined. `element` is a native type; `MAX` there means unsaid. */
export type MarshalDescriptor =
  | { readonly kind: 'simple'; readonly nativeType: number }
  | { readonly kind: 'interface'; readonly nativeType: number; readonly iidParameter?: number }
  | { readonly kind: 'fixedString'; readonly size?: number }
  | { readonly kind: 'fixedArray'; readonly size?: number; readonly element?: number }
  | { readonly kind: 'safeArray'; readonly variantType?: number; readonly userDefinedType?: string }
  | {
      readonly kind: 'array';
      readonly element?: number;
      readonly sizeParameter?: number;
      readonly size?: number;
      /** Bit 0 says that `sizeParameter` is meant, and is not there only to fill its place. */
      readonly flags?: number;
    }
  | {
      readonly kind: 'custom';
      readonly guid: string;
      readonly nativeTypeName: string;
      readonly marshaler: string;
      readonly cookie: string;
    };

export function nativeTypeName(nativeType: number): NativeTypeName | undefined {
  return (Object.keys(NATIVE_TYPE) as NativeTypeName[]).find((name) => NATIVE_TYPE[name] === nativeType);
}

/** Stops after the last part that the native type defines. */
export function readMarshalDescriptor(input: Cursor): MarshalDescriptor {
  const number = (): number | undefined => (input.remaining > 0 ? readCompressed(input) : undefined);
  const text = (): string => readSerializedString(input);
  const nativeType = input.u8();
  switch (nativeType) {
    case NATIVE_TYPE.IUNKNOWN:
    case NATIVE_TYPE.IDISPATCH:
    case NATIVE_TYPE.INTF:
    case NATIVE_TYPE.IINSPECTABLE:
      return { kind: 'interface', nativeType, iidParameter: number() };
    case NATIVE_TYPE.FIXEDSYSSTRING:
      return { kind: 'fixedString', size: number() };
    case NATIVE_TYPE.FIXEDARRAY:
      return { kind: 'fixedArray', size: number(), element: number() };
    case NATIVE_TYPE.SAFEARRAY:
      return { kind: 'safeArray', variantType: number(), userDefinedType: input.remaining > 0 ? text() : undefined };
    case NATIVE_TYPE.ARRAY:
      return { kind: 'array', element: number(), sizeParameter: number(), size: number(), flags: number() };
    case NATIVE_TYPE.CUSTOMMARSHALER:
      return { kind: 'custom', guid: text(), nativeTypeName: text(), marshaler: text(), cookie: text() };
    default:
      return { kind: 'simple', nativeType };
  }
}

/** Decodes a row of the FieldMarshal table. */
export function marshalDescriptor(metadata: Metadata, fieldMarshal: Token): MarshalDescriptor {
  const { FieldMarshal } = metadata.tables;
  const input = metadata.blobs.cursor(FieldMarshal.NativeType(fieldMarshal));
  try {
    return readMarshalDescriptor(input);
  } catch (error) {
    throw within(error, FieldMarshal.columns.NativeType.pathOf(fieldMarshal));
  }
}
