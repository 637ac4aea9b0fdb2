/** What any object, box or exception can do. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { BOX_KEY, type GuestObject, OBJECTS, type Slot } from '../runtime/values.ts';

export function objectBodies(kernel: Kernel): KernelBodies {
  return {
    MemberwiseClone: () => (object: GuestObject) => kernel.clone(object),
    GetHashCode: () => (object: GuestObject | null) => (object === null ? 0 : kernel.identityHash(object)),
    RunClassConstructor: () => (type: GuestObject) => kernel.initialize(kernel.represented(type)),
    ToObject:
      ({ owner }) =>
      (...slots: Slot[]) => {
        const [type] = slots.splice(owner.field('_type').slot, 1);
        return type === null ? null : kernel.box(kernel.represented(type), slots[0], slots[1]);
      },
    Unbox:
      ({ typeArguments: [type] }) =>
      (box: GuestObject | null) => {
        type.runtime.dispatcher.checkUnbox(box, type);
        OBJECTS[1] = type.isHeldApart ? 0 : BOX_KEY;
        return type.isHeldApart ? box?.[BOX_KEY] : box;
      },
  };
}

/** A primitive, an enum or a pointer: its slots are all there is to compare. */
function isPlain(type: RuntimeType): boolean {
  return type.kind !== 'value' && type.kind !== 'object';
}

export function valueTypeBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const call = (name: string, target: GuestObject, ...values: GuestObject[]): number =>
    kernel.resolveVirtual(target.type, object.method(name, values.length)).virtualCode(target, ...values);
  const slotsOf = (field: RuntimeField, box: GuestObject): number[] => {
    const [base, key] = kernel.addressOf(field, box);
    // Whoever reads a small integer extends its sign, so the same value can be stored in two ways.
    const mask = field.type.size < 4 ? (1 << (8 * field.type.size)) - 1 : undefined;
    return field.type.slots.map((_, i) => (mask === undefined ? base[stepKey(key, i)] : base[key] & mask));
  };
  const boxOf = (field: RuntimeField, box: GuestObject): GuestObject | null =>
    kernel.box(field.type, ...kernel.addressOf(field, box));
  const fieldEquals = (field: RuntimeField, left: GuestObject, right: GuestObject): boolean => {
    if (isPlain(field.type)) {
      const others = slotsOf(field, right);
      return slotsOf(field, left).every((slot, i) => slot === others[i] || Object.is(slot, others[i]));
    }
    const [a, b] = [boxOf(field, left), boxOf(field, right)];
    return a === null || b === null ? a === b : call('Equals', a, b) !== 0;
  };
  const fieldHash = (field: RuntimeField, box: GuestObject): number => {
    if (isPlain(field.type)) return slotsOf(field, box).reduce((hash, slot) => hash ^ slot ^ (slot * 0x10000), 0);
    const value = boxOf(field, box);
    return value === null ? 0 : call('GetHashCode', value);
  };
  return {
    FieldsEqual: () => (left: GuestObject, right: GuestObject) =>
      +(isPlain(left.type)
        ? left[BOX_KEY] === right[BOX_KEY] && left[stepKey(BOX_KEY, 1)] === right[stepKey(BOX_KEY, 1)]
        : left.type.ownFields.every((field) => fieldEquals(field, left, right))),
    HashOfFields: () => (box: GuestObject) =>
      box.type.ownFields.reduce((hash, field) => Math.imul(hash ^ fieldHash(field, box), 0x9e3779b1), 1),
  };
}

export function exceptionBodies(kernel: Kernel): KernelBodies {
  return {
    Frames: () => (exception: GuestObject) => {
      const text = kernel.stackTrace(exception);
      return text === undefined ? null : kernel.newString(text);
    },
  };
}

export function dispatchInfoBodies(kernel: Kernel): KernelBodies {
  return {
    Rethrow: () => (exception: GuestObject) => {
      throw kernel.raise(exception, true);
    },
  };
}

export function monitorBodies(): KernelBodies {
  const counts = new WeakMap<GuestObject, number>();
  return {
    Adjust: () => (object: GuestObject, change: number) => {
      const count = counts.get(object) ?? 0;
      counts.set(object, Math.max(0, count + change));
      return count;
    },
  };
}
