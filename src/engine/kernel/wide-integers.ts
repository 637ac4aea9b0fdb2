/** What is slow or long in IL for 128-bit integers, whose four slots start with the lowest. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { returnSlots } from '../runtime/services.ts';
import { longSlots } from '../runtime/values.ts';

export function wideOf(...slots: number[]): bigint {
  return slots.reduceRight((value, slot) => (value << 32n) | BigInt(slot >>> 0), 0n);
}

export function wideSlots(value: bigint): number[] {
  return [...longSlots(value), ...longSlots(value >> 64n)];
}

export function wideBodies(kernel: Kernel): KernelBodies {
  const type = kernel.coreType('System.UInt128');
  return {
    Divide:
      () =>
      (...slots: number[]) =>
        returnSlots(type, wideSlots(wideOf(...slots.slice(0, 4)) / wideOf(...slots.slice(4)))),
    ToDouble:
      () =>
      (...slots: number[]) =>
        Number(wideOf(...slots)),
    FromDouble: () => (value: number) => returnSlots(type, wideSlots(BigInt(Math.trunc(value)))),
  };
}
