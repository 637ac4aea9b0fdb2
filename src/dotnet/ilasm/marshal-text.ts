import { hexBytes } from '../../binary/text.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';
import {
  type MarshalDescriptor,
  marshalDescriptor,
  NATIVE_TYPE,
  type NativeTypeName,
  nativeTypeName,
  readMarshalDescriptor,
} from '../signatures/marshal.ts';
import { commentText, quoted } from './quoting.ts';

/** The native types that ILAsm has a word for, less those that something must follow. */
// biome-ignore format: a table of facts
export const NATIVE_WORDS: Partial<Record<NativeTypeName, string>> = {
  VOID: 'void', BOOLEAN: 'bool', I1: 'int8', U1: 'uint8', I2: 'int16', U2: 'uint16', I4: 'int32', U4: 'uint32',
  I8: 'int64', U8: 'uint64', R4: 'float32', R8: 'float64', SYSCHAR: 'syschar', VARIANT: 'variant',
  CURRENCY: 'currency', DECIMAL: 'decimal', DATE: 'date', BSTR: 'bstr', LPSTR: 'lpstr', LPWSTR: 'lpwstr',
  LPTSTR: 'lptstr', OBJECTREF: 'objectref', IUNKNOWN: 'iunknown', IDISPATCH: 'idispatch', STRUCT: 'struct',
  INTF: 'interface', INT: 'int', UINT: 'uint', NESTEDSTRUCT: 'nested struct', BYVALSTR: 'byvalstr',
  ANSIBSTR: 'ansi bstr', TBSTR: 'tbstr', VARIANTBOOL: 'variant bool', FUNC: 'method', ASANY: 'as any',
  LPSTRUCT: 'lpstruct', ERROR: 'error',
};

/** By COM's VARENUM. */
// biome-ignore format: a table of facts
export const VARIANT_WORDS: Partial<Record<number, string>> = {
  0: '', 2: 'int16', 3: 'int32', 4: 'float32', 5: 'float64', 6: 'currency', 7: 'date', 8: 'bstr', 9: 'idispatch',
  10: 'error', 11: 'bool', 12: 'variant', 13: 'iunknown', 14: 'decimal', 16: 'int8', 17: 'uint8', 18: 'uint16',
  19: 'uint32', 20: 'int64', 21: 'uint64', 22: 'int', 23: 'uint', 24: 'void', 25: 'hresult', 26: '*', 27: 'safearray',
  28: 'carray', 29: 'userdefined', 30: 'lpstr', 31: 'lpwstr', 36: 'record', 64: 'filetime', 65: 'blob', 66: 'stream',
  67: 'storage', 68: 'streamed_object', 69: 'stored_object', 70: 'blob_object', 71: 'cf', 72: 'clsid',
};

function nativeWord(nativeType: number): string | undefined {
  const name = nativeTypeName(nativeType);
  return name && NATIVE_WORDS[name];
}

function arrayText({ element, sizeParameter, size, flags }: MarshalDescriptor & { kind: 'array' }): string | undefined {
  const word = element === NATIVE_TYPE.MAX ? '' : element && nativeWord(element);
  if (typeof word !== 'string') return undefined;
  if (sizeParameter === undefined) return `${word}[]`;
  if (size === undefined) return `${word}[+${sizeParameter}]`;
  if (flags === 1) return `${word}[${size}+${sizeParameter}]`;
  return flags === 0 && sizeParameter === 0 ? `${word}[${size}]` : undefined;
}

/** Undefined unless the assembler makes this very descriptor of the text. */
function nativeTypeText(descriptor: MarshalDescriptor): string | undefined {
  switch (descriptor.kind) {
    case 'simple':
      return nativeWord(descriptor.nativeType);
    case 'interface': {
      const word = nativeWord(descriptor.nativeType);
      return word && (descriptor.iidParameter === undefined ? word : `${word}(iidparam = ${descriptor.iidParameter})`);
    }
    case 'fixedString':
      return descriptor.size === undefined ? undefined : `fixed sysstring [${descriptor.size}]`;
    case 'fixedArray': {
      const word = descriptor.element === undefined ? '' : nativeWord(descriptor.element);
      if (descriptor.size === undefined || word === undefined) return undefined;
      return `fixed array [${descriptor.size}] ${word}`.trimEnd();
    }
    case 'safeArray': {
      // The assembler always writes a type name here, if only an empty one.
      const word = VARIANT_WORDS[descriptor.variantType ?? -1];
      if (word === undefined || descriptor.userDefinedType === undefined) return undefined;
      return `safearray${word && ` ${word}`}${descriptor.userDefinedType && `, ${quoted(descriptor.userDefinedType)}`}`;
    }
    case 'array':
      return arrayText(descriptor);
    case 'custom': {
      const { guid, nativeTypeName, marshaler, cookie } = descriptor;
      const parts =
        guid === '' && nativeTypeName === '' ? [marshaler, cookie] : [guid, nativeTypeName, marshaler, cookie];
      return `custom(${parts.map((part) => quoted(part)).join(', ')})`;
    }
  }
}

/** What the bytes mean, where ILAsm has no exact words for it. */
function describe(descriptor: MarshalDescriptor, nativeType: number): string {
  const parts = Object.entries(descriptor).flatMap(([part, value]) => {
    if (part === 'kind' || part === 'nativeType' || value === undefined) return [];
    const name = part === 'element' ? nativeTypeName(value as number) : undefined;
    return `${part} ${name ?? ((part === 'variantType' && VARIANT_WORDS[value as number]) || value)}`;
  });
  const text = [nativeTypeName(nativeType) ?? 'no known native type', ...parts].join(', ');
  return commentText(text).replaceAll('*/', '* /');
}

/** `marshal(lpwstr)`, for a row of the FieldMarshal table. */
export function marshalText(metadata: Metadata, fieldMarshal: Token): string {
  const blob = metadata.tables.FieldMarshal.NativeType(fieldMarshal);
  const bytes = metadata.blobs.bytes(blob);
  if (bytes.length === 0) return 'marshal()';
  const descriptor = marshalDescriptor(metadata, fieldMarshal);
  const rest = metadata.blobs.cursor(blob);
  readMarshalDescriptor(rest);
  const text = rest.remaining === 0 ? nativeTypeText(descriptor) : undefined;
  if (text !== undefined && !text.includes('\ufffd')) return `marshal(${text})`;
  return `marshal({ ${hexBytes(bytes, ' ').toUpperCase()} } /* ${describe(descriptor, bytes[0])} */)`;
}
