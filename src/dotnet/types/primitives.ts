import type { PrimitiveName } from '../signatures/type-signature.ts';

interface PrimitiveFacts {
  /** Its definition in the core library. */
  readonly fullName: string;
  /** C#'s word for it. */
  readonly keyword: string;
}

export const PRIMITIVES: Readonly<Record<PrimitiveName, PrimitiveFacts>> = {
  void: { fullName: 'System.Void', keyword: 'void' },
  bool: { fullName: 'System.Boolean', keyword: 'bool' },
  char: { fullName: 'System.Char', keyword: 'char' },
  int8: { fullName: 'System.SByte', keyword: 'sbyte' },
  uint8: { fullName: 'System.Byte', keyword: 'byte' },
  int16: { fullName: 'System.Int16', keyword: 'short' },
  uint16: { fullName: 'System.UInt16', keyword: 'ushort' },
  int32: { fullName: 'System.Int32', keyword: 'int' },
  uint32: { fullName: 'System.UInt32', keyword: 'uint' },
  int64: { fullName: 'System.Int64', keyword: 'long' },
  uint64: { fullName: 'System.UInt64', keyword: 'ulong' },
  float32: { fullName: 'System.Single', keyword: 'float' },
  float64: { fullName: 'System.Double', keyword: 'double' },
  string: { fullName: 'System.String', keyword: 'string' },
  typedref: { fullName: 'System.TypedReference', keyword: 'TypedReference' },
  'native int': { fullName: 'System.IntPtr', keyword: 'nint' },
  'native uint': { fullName: 'System.UIntPtr', keyword: 'nuint' },
  object: { fullName: 'System.Object', keyword: 'object' },
};

const BY_FULL_NAME = new Map(
  Object.entries(PRIMITIVES).map(([name, facts]) => [facts.fullName, name as PrimitiveName]),
);

export function primitiveNamed(fullName: string): PrimitiveName | undefined {
  return BY_FULL_NAME.get(fullName);
}
