/** The kinds of JavaScript value that the guest takes, and the type that each has where no parameter says. */
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { Handle } from './handle.ts';
import type { HostValue } from './options.ts';
import type { Session } from './session.ts';
import { Word } from './words.ts';

// biome-ignore format: a small table
const TYPED_ARRAYS: Readonly<Record<string, PrimitiveName>> = {
  Uint8Array: 'uint8', Uint8ClampedArray: 'uint8', Int8Array: 'int8', Uint16Array: 'uint16', Int16Array: 'int16',
  Int32Array: 'int32', Uint32Array: 'uint32', BigInt64Array: 'int64', BigUint64Array: 'uint64',
  Float32Array: 'float32', Float64Array: 'float64',
};

export const DICTIONARY = 'System.Collections.Generic.Dictionary`2';

/** Of a typed array. */
export function elementNameOf(value: HostValue): PrimitiveName | undefined {
  return ArrayBuffer.isView(value) ? TYPED_ARRAYS[(value as Uint8Array)[Symbol.toStringTag]] : undefined;
}

export function isList(value: HostValue): value is HostValue[] {
  return Array.isArray(value) || elementNameOf(value) !== undefined;
}

/** An object of no class. Its own `constructor` may be data. */
export function isRecord(value: HostValue): boolean {
  return typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** `{ value }`, which stands for a `ref` or `out` argument. */
export function isHolder(value: HostValue): boolean {
  return isRecord(value) && Object.keys(value).every((key) => key === 'value');
}

export function naturalType(session: Session, value: HostValue): RuntimeType | undefined {
  const { runtime } = session.machine;
  switch (typeof value) {
    case 'number':
      return runtime.primitive(Object.is(value | 0, value) ? 'int32' : 'float64');
    case 'bigint':
      return runtime.primitive(value >= 2n ** 63n ? 'uint64' : 'int64');
    case 'boolean':
      return runtime.primitive('bool');
    case 'string':
      return runtime.string;
  }
  if (value instanceof Handle) return session.objectOf(value).type;
  if (value instanceof Word) return naturalType(session, value.natural);
  if (value instanceof Date) return runtime.coreType('System.DateTime');
  if (isList(value)) return runtime.primitive(elementNameOf(value) ?? 'object').arrayType;
  if (value instanceof Map) return runtime.coreType(DICTIONARY, runtime.object, runtime.object);
  return isRecord(value) ? runtime.coreType(DICTIONARY, runtime.string, runtime.object) : undefined;
}
