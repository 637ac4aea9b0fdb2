import type { DefinedType } from '../../dotnet/types/system/types.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { storeSlots } from '../runtime/services.ts';
import { type Base, BOX_KEY, type GuestObject, INTS, type Key, longSlots } from '../runtime/values.ts';

/** Returns an integer of `size` bytes as a `ulong`, without its sign. */
function readBits(size: number, base: Base, key: Key): number {
  INTS[1] = size === 8 ? base[stepKey(key, 1)] : 0;
  return size < 4 ? base[key] & ((1 << (8 * size)) - 1) : base[key];
}

/** The low slot of a value of `type` with these bits. */
function narrow(type: RuntimeType, low: number): number {
  const unused = Math.max(0, 32 - 8 * type.size);
  return type.slots[0].startsWith('i') ? (low << unused) >> unused : (low << unused) >>> unused;
}

export function enumBodies(kernel: Kernel): KernelBodies {
  return {
    BitsAt:
      ({ typeArguments: [{ size }] }) =>
      (base: Base, key: Key) =>
        readBits(size, base, key),
    BitsOf: () => (box: GuestObject) => readBits(box.type.size, box, BOX_KEY),
    FromBits:
      ({ typeArguments: [type] }) =>
      (low: number, high: number) => {
        INTS[1] = high;
        return narrow(type, low);
      },
    Box: () => (typeObject: GuestObject, low: number, high: number) => {
      const type = kernel.represented(typeObject);
      return kernel.box(type, [narrow(type, low), high], 0);
    },
  };
}

export function enumTableBodies(kernel: Kernel): KernelBodies {
  return {
    Read:
      ({ returnType: tableType }) =>
      (typeObject: GuestObject) => {
        const type = kernel.represented(typeObject);
        const { definition } = type.closed as DefinedType;
        const constants = definition.fields
          .filter(({ isLiteral }) => isLiteral)
          .map(({ name, constant }) => ({ name, bits: BigInt.asUintN(8 * type.size, BigInt(constant?.value ?? 0)) }))
          .sort((a, b) => Number(a.bits - b.bits));
        const names = kernel.scratchArray(kernel.coreType('System.String'), constants.length);
        const values = kernel.scratchArray(kernel.coreType('System.UInt64'), constants.length);
        constants.forEach(({ name, bits }, i) => {
          names.data[i] = kernel.intern(name);
          storeSlots(longSlots(bits), values.data, 2 * i);
        });
        const fields = {
          Names: names,
          Values: values,
          Bits: 8 * type.size,
          IsSigned: +/^(native )?int/.test(type.primitive ?? ''),
          IsFlags: +definition.hasAttribute('System.FlagsAttribute'),
        };
        const table = new tableType.Instance();
        for (const [name, value] of Object.entries(fields)) table[tableType.field(name).key] = value;
        return table;
      },
  };
}
