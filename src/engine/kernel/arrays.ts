import { canCast } from '../../dotnet/types/system/casting.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { BYTE } from '../runtime/shape.ts';
import { type Base, type GuestArray, type GuestObject, INTS, type Key, type Numbers } from '../runtime/values.ts';

function elementOf(array: GuestArray): RuntimeType {
  return array.type.element as RuntimeType;
}

/** The key of an element in `data`. */
function keyOf(array: GuestArray, position: number): number {
  return position * elementOf(array).slots.length;
}

export function arrayBodies(kernel: Kernel): KernelBodies {
  const boundsOf = (array: GuestArray, dimension: number): readonly number[] => {
    const bounds = array.bounds ?? [0, array.length];
    if (dimension >>> 0 < bounds.length / 2) return bounds;
    throw kernel.exception('System.IndexOutOfRangeException', 'Array does not have that many dimensions.');
  };
  return {
    get_Rank: () => (array: GuestArray) => (array.bounds?.length ?? 2) >> 1,
    GetLowerBound: () => (array: GuestArray, dimension: number) => boundsOf(array, dimension)[2 * dimension],
    GetLength: () => (array: GuestArray, dimension: number) => boundsOf(array, dimension)[2 * dimension + 1],
    BoxAt: () => (array: GuestArray, position: number) =>
      kernel.box(elementOf(array), array.data, keyOf(array, position)),
    UnboxAt: () => (array: GuestArray, position: number, value: GuestObject | null) =>
      kernel.unbox(elementOf(array), value, array.data, keyOf(array, position)),
    ClearRun: () => (array: GuestArray, position: number, length: number) =>
      kernel.clear(elementOf(array), array.data, keyOf(array, position), length),
    TryCopyRun: () => (source: GuestArray, from: number, destination: GuestArray, to: number, length: number) => {
      const element = elementOf(source);
      const wanted = elementOf(destination);
      if (element !== wanted && !canCast(element.arrayType.closed, wanted.arrayType.closed)) return 0;
      kernel.copy(element, source.data, keyOf(source, from), destination.data, keyOf(destination, to), length);
      return 1;
    },
    Create: () => (type: GuestObject, base: Base, key: Key, rank: number, lowerBounds: GuestArray | null) => {
      const [lengths, first] = kernel.indexed(kernel.coreType('System.Int32'), base, key);
      const bounds = Array.from({ length: rank }, (_, i) => [lowerBounds?.data[i] ?? 0, lengths[first + i]]).flat();
      return kernel.newMultiArray(kernel.typeOf(kernel.types.array(kernel.represented(type).closed, rank)), bounds);
    },
  };
}

export function bufferBodies(kernel: Kernel): KernelBodies {
  return {
    Clear:
      ({ typeArguments: [element] }) =>
      (base: Base, key: Key, count: number) =>
        kernel.clear(element, base, key, count),
    BytesOfPrimitives: () => (array: GuestArray) => {
      const data = array.data as Numbers;
      const { pointers } = array.type.runtime;
      INTS[2] = data.byteLength;
      return pointers.memoryOf(data).view(BYTE, 0);
    },
  };
}
