/** Decoded signatures, ECMA-335 II.23.2, as plain trees. */
import type { Token } from '../metadata/token.ts';

/** ECMA-335 II.23.1.16: the element types that are a whole type, by their ILAsm names. */
export const PRIMITIVE_CODES = {
  void: 0x01,
  bool: 0x02,
  char: 0x03,
  int8: 0x04,
  uint8: 0x05,
  int16: 0x06,
  uint16: 0x07,
  int32: 0x08,
  uint32: 0x09,
  int64: 0x0a,
  uint64: 0x0b,
  float32: 0x0c,
  float64: 0x0d,
  string: 0x0e,
  typedref: 0x16,
  'native int': 0x18,
  'native uint': 0x19,
  object: 0x1c,
} as const;

/** ECMA-335 II.23.1.16: the element types that something follows, and those of attribute blobs. */
export const ELEMENT_TYPE = {
  PTR: 0x0f,
  BYREF: 0x10,
  VALUETYPE: 0x11,
  CLASS: 0x12,
  VAR: 0x13,
  ARRAY: 0x14,
  GENERICINST: 0x15,
  FNPTR: 0x1b,
  SZARRAY: 0x1d,
  MVAR: 0x1e,
  CMOD_REQD: 0x1f,
  CMOD_OPT: 0x20,
  SENTINEL: 0x41,
  PINNED: 0x45,
  SYSTEM_TYPE: 0x50,
  BOXED: 0x51,
  FIELD: 0x53,
  PROPERTY: 0x54,
  ENUM: 0x55,
} as const;

/** The first byte of a signature: its low four bits, then its flags. */
export const SIGNATURE_HEADER = {
  KIND_MASK: 0x0f,
  FIELD: 0x06,
  LOCAL_SIG: 0x07,
  PROPERTY: 0x08,
  GENERICINST: 0x0a,
  GENERIC: 0x10,
  HASTHIS: 0x20,
  EXPLICITTHIS: 0x40,
} as const;

/** By the low four bits of a method signature. With `unmanaged`, modifiers on the return type name the convention. */
export const CALLING_CONVENTIONS = {
  0: 'default',
  1: 'cdecl',
  2: 'stdcall',
  3: 'thiscall',
  4: 'fastcall',
  5: 'vararg',
  9: 'unmanaged',
  11: 'nativeVararg',
} as const;

export type PrimitiveName = keyof typeof PRIMITIVE_CODES;
export type CallingConvention = (typeof CALLING_CONVENTIONS)[keyof typeof CALLING_CONVENTIONS];

export interface PrimitiveType {
  readonly kind: 'primitive';
  readonly name: PrimitiveName;
}

/** `token` is a TypeDef or a TypeRef, and in rare files a TypeSpec. */
export interface NamedType {
  readonly kind: 'named';
  readonly token: Token;
  readonly isValueType: boolean;
}

/** An array of any rank. Dimensions past the end of `sizes` or `lowerBounds` leave that unsaid. */
export interface ArrayType {
  readonly kind: 'array';
  readonly element: TypeSignature;
  readonly rank: number;
  readonly sizes: readonly number[];
  readonly lowerBounds: readonly number[];
}

export type TypeSignature =
  | PrimitiveType
  | NamedType
  | ArrayType
  | { readonly kind: 'generic'; readonly type: NamedType; readonly arguments: readonly TypeSignature[] }
  | { readonly kind: 'typeParameter' | 'methodParameter'; readonly index: number }
  /** A vector is the usual array: one dimension, counted from zero. */
  | { readonly kind: 'vector' | 'pointer' | 'byref' | 'pinned'; readonly element: TypeSignature }
  | { readonly kind: 'modified'; readonly required: boolean; readonly modifier: Token; readonly element: TypeSignature }
  | { readonly kind: 'functionPointer'; readonly signature: MethodSignature };

export interface MethodSignature {
  readonly kind: 'method';
  readonly convention: CallingConvention;
  readonly hasThis: boolean;
  /** The first parameter is `this`. */
  readonly explicitThis: boolean;
  readonly genericParameterCount: number;
  readonly returnType: TypeSignature;
  readonly parameters: readonly TypeSignature[];
  /** How many parameters are fixed. Those after them are the extra arguments of a vararg call. */
  readonly fixedParameterCount: number;
}

export interface FieldSignature {
  readonly kind: 'field';
  readonly type: TypeSignature;
}

export interface PropertySignature {
  readonly kind: 'property';
  readonly hasThis: boolean;
  readonly type: TypeSignature;
  readonly parameters: readonly TypeSignature[];
}

export interface LocalsSignature {
  readonly kind: 'locals';
  readonly types: readonly TypeSignature[];
}

/** The type arguments of a MethodSpec. */
export interface InstantiationSignature {
  readonly kind: 'instantiation';
  readonly arguments: readonly TypeSignature[];
}

/** Every signature whose first byte says what it is, which is all but a TypeSpec's. */
export type Signature = MethodSignature | FieldSignature | PropertySignature | LocalsSignature | InstantiationSignature;

const PRIMITIVES: (PrimitiveType | undefined)[] = new Array(PRIMITIVE_CODES.object + 1).fill(undefined);
for (const name of Object.keys(PRIMITIVE_CODES) as PrimitiveName[]) {
  PRIMITIVES[PRIMITIVE_CODES[name]] = { kind: 'primitive', name };
}

/** The one shared node for an element type, if that is a primitive. */
export function primitiveOf(elementType: number): PrimitiveType | undefined {
  return elementType < PRIMITIVES.length ? PRIMITIVES[elementType] : undefined;
}

export function withoutModifiers(type: TypeSignature): TypeSignature {
  let bare = type;
  while (bare.kind === 'modified') bare = bare.element;
  return bare;
}
