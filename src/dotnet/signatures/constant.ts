import type { Cursor } from '../../binary/cursor.ts';
import { within } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Token } from '../metadata/token.ts';
import { decodeUtf16 } from '../pe/windows-types.ts';
import { ELEMENT_TYPE, type PrimitiveName, primitiveOf } from './type-signature.ts';

/** A `char` is its UTF-16 code unit, and the 64-bit integers are bigints. */
export type ScalarValue = boolean | number | bigint;

/** The primitives that have a fixed size and can be written in a blob. */
const SCALARS = {
  bool: (input) => input.u8() !== 0,
  char: (input) => input.u16le(),
  int8: (input) => (input.u8() << 24) >> 24,
  uint8: (input) => input.u8(),
  int16: (input) => (input.u16le() << 16) >> 16,
  uint16: (input) => input.u16le(),
  int32: (input) => input.u32le() | 0,
  uint32: (input) => input.u32le(),
  int64: (input) => BigInt.asIntN(64, input.u64le()),
  uint64: (input) => input.u64le(),
  float32: (input) => input.view(4).getFloat32(0, true),
  float64: (input) => input.view(8).getFloat64(0, true),
} satisfies Partial<Record<PrimitiveName, (input: Cursor) => ScalarValue>>;

export type ScalarName = keyof typeof SCALARS;

// biome-ignore format: a small table
export const SCALAR_SIZES: Readonly<Record<ScalarName, number>> = {
  bool: 1, char: 2, int8: 1, uint8: 1, int16: 2, uint16: 2, int32: 4, uint32: 4, int64: 8, uint64: 8,
  float32: 4, float64: 8,
};

export function isScalar(name: PrimitiveName): name is ScalarName {
  return name in SCALARS;
}

export function readScalar(input: Cursor, type: ScalarName): ScalarValue {
  return SCALARS[type](input);
}

/** The value of a literal field, or the default of a parameter or property. */
export interface Constant {
  readonly type: ScalarName | 'string' | 'null';
  readonly value: ScalarValue | string | null;
  /** The blob. It keeps what `value` cannot, such as the payload of a NaN. */
  readonly bytes: Uint8Array;
}

/** Decodes a row of the Constant table, ECMA-335 II.22.9. */
export function constantValue(metadata: Metadata, constant: Token): Constant {
  const table = metadata.tables.Constant;
  const code = table.Type(constant);
  const input = metadata.blobs.cursor(table.Value(constant));
  const bytes = input.bytes.subarray(input.position, input.end);
  if (code === ELEMENT_TYPE.CLASS) return { type: 'null', value: null, bytes };
  const type = primitiveOf(code)?.name;
  if (type === 'string') return { type, value: decodeUtf16(bytes), bytes };
  if (type === undefined || !isScalar(type)) {
    throw table.columns.Type.fault(constant, 'a number, bool, char, string or class', `element type ${hex(code, 2)}`);
  }
  try {
    return { type, value: readScalar(input, type), bytes };
  } catch (error) {
    throw within(error, table.columns.Value.pathOf(constant));
  }
}

const FLOAT32_DIGITS = 9;

/** The fewest digits that give the same float back. */
export function shortestFloat(value: number, size: number): string {
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; size === 4 && digits <= FLOAT32_DIGITS && Number.isFinite(value); digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}
