/** The guest's objects for what the type system has. */
import { cached } from '../../binary/maps.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { Kernel } from '../runtime/kernel.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { Code, GuestArray, GuestObject } from '../runtime/values.ts';

export type Value = GuestObject | null;

const ROWS = new WeakMap<object, GuestObject>();

export function arrayOf(kernel: Kernel, element: RuntimeType, values: readonly Value[]): GuestArray {
  const array = kernel.newArray(element, values.length);
  for (const [i, value] of values.entries()) kernel.unbox(element, value, array.data, i * element.slots.length);
  return array;
}

export function typeObjectOf(kernel: Kernel, type: Type | undefined): Value {
  return type === undefined ? null : kernel.typeOf(type).typeObject;
}

export function typeArrayOf(kernel: Kernel, types: readonly Type[]): GuestArray {
  return arrayOf(
    kernel,
    kernel.coreType('System.Type'),
    types.map((type) => typeObjectOf(kernel, type)),
  );
}

/** The one opaque object for a row of metadata, whose `represents` is the row. Like a handle, it is not counted. */
export function rowOf(kernel: Kernel, row: object | undefined): Value {
  if (row === undefined) return null;
  return cached(ROWS, row, () => Object.assign(new (kernel.coreType('System.Object').Instance)(), { represents: row }));
}

/** A body whose one argument stands for a `What`. */
export function on<What>(read: (what: What) => unknown): () => Code {
  return () => (mirror: GuestObject) => read(mirror.represents);
}
