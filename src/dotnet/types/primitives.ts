import type { PrimitiveName } from '../signatures/type-signature.ts';

interface PrimitiveFacts {
  /** Its definition in the core library. */
  readonly fullName: string;
  /** C#'s word for it. */
  readonly keyword: string;
  /** Of a number, a `bool` or a `char`, on x64. */
  readonly size?: number;
}

export const PRIMITIVES: Readonly<Record<PrimitiveName, PrimitiveFacts>> = {
  void: { fullName: 'System.Void', keyword: 'void' },
  bool: { fullName: 'System.Boolean', keyword: 'bool', size: 1 },
  char: { fullName: 'System.Char', keyword: 'char', size: 2 },
  int8: { fullName: 'System.SByte', keyword: 'sbyte', size: 1 },
  uint8: { fullName: 'System.Byte', keyword: 'byte', size: 1 },
  int16: { fullName: 'System.Int16', keyword: 'short', size: 2 },
  uint16: { fullName: 'System.UInt16', keyword: 'ushort', size: 2 },
  int32: { fullName: 'System.Int32', keyword: 'int', size: 4 },
  uint32: { fullName: 'System.UInt32', keyword: 'uint', size: 4 },
  int64: { fullName: 'System.Int64', keyword: 'long', size: 8 },
  uint64: { fullName: 'System.UInt64', keyword: 'ulong', size: 8 },
  float32: { fullName: 'System.Single', keyword: 'float', size: 4 },
  float64: { fullName: 'System.Double', keyword: 'double', size: 8 },
  string: { fullName: 'System.String', keyword: 'string' },
  typedref: { fullName: 'System.TypedReference', keyword: 'TypedReference' },
  'native int': { fullName: 'System.IntPtr', keyword: 'nint', size: 8 },
  'native uint': { fullName: 'System.UIntPtr', keyword: 'nuint', size: 8 },
  object: { fullName: 'System.Object', keyword: 'object' },
};

const BY_FULL_NAME = new Map(
  Object.entries(PRIMITIVES).map(([name, facts]) => [facts.fullName, name as PrimitiveName]),
);

export function primitiveNamed(fullName: string): PrimitiveName | undefined {
  return BY_FULL_NAME.get(fullName);
}
