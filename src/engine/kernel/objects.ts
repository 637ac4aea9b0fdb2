/** What any object, box or exception can do. */
import { cached } from '../../binary/maps.ts';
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

const HIGH_KEY = `${BOX_KEY}1`;

/** A field of a boxed struct. */
interface Part {
  readonly field: RuntimeField;
  /** In the box's array of slots; -1 if it is not found there. */
  readonly slot: number;
  /** 0 unless its type is plain. */
  readonly plainSlots: number;
  /** Whoever reads a small integer extends its sign, so the same value can be stored in two ways. */
  readonly mask: number | undefined;
}

function partOf(field: RuntimeField): Part {
  const { type, owner } = field;
  return {
    field,
    slot: owner.isHeldApart ? field.slot : -1,
    plainSlots: isPlain(type) ? type.slots.length : 0,
    mask: type.size < 4 ? (1 << (8 * type.size)) - 1 : undefined,
  };
}

export function valueTypeBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const [equals, hashCode] = [object.method('Equals', 1), object.method('GetHashCode', 0)].map((method) =>
    object.runtime.dispatcher.slotName(method),
  );
  const parts = new Map<RuntimeType, Part[]>();
  const partsOf = (type: RuntimeType): Part[] =>
    parts.get(type) ?? cached(parts, type, () => type.ownFields.map(partOf));
  const slotOf = ({ field, slot, mask }: Part, box: GuestObject, i: number): number => {
    const [base, key] = slot < 0 ? kernel.addressOf(field, box) : [box[BOX_KEY], slot];
    return mask === undefined ? base[stepKey(key, i)] : base[key] & mask;
  };
  const boxOf = ({ field }: Part, box: GuestObject): GuestObject | null =>
    kernel.box(field.type, ...kernel.addressOf(field, box));
  const partEquals = (part: Part, left: GuestObject, right: GuestObject): boolean => {
    if (part.plainSlots === 0) {
      const [a, b] = [boxOf(part, left), boxOf(part, right)];
      return a === null || b === null ? a === b : a[equals](a, b) !== 0;
    }
    for (let i = 0; i < part.plainSlots; i++) {
      const [a, b] = [slotOf(part, left, i), slotOf(part, right, i)];
      if (a !== b && !Object.is(a, b)) return false;
    }
    return true;
  };
  const partHash = (part: Part, box: GuestObject): number => {
    const value = part.plainSlots === 0 ? boxOf(part, box) : null;
    let hash = value === null ? 0 : value[hashCode](value);
    for (let i = 0; i < part.plainSlots; i++) {
      const slot = slotOf(part, box, i);
      hash ^= slot ^ (slot * 0x10000);
    }
    return hash;
  };
  return {
    FieldsEqual: () => (left: GuestObject, right: GuestObject) =>
      +(isPlain(left.type)
        ? left[BOX_KEY] === right[BOX_KEY] && left[HIGH_KEY] === right[HIGH_KEY]
        : partsOf(left.type).every((part) => partEquals(part, left, right))),
    HashOfFields: () => (box: GuestObject) =>
      partsOf(box.type).reduce((hash, part) => Math.imul(hash ^ partHash(part, box), 0x9e3779b1), 1),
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
  const locks = new WeakMap<GuestObject, GuestObject>();
  return {
    OwnershipOf:
      ({ returnType }) =>
      (object: GuestObject) => {
        const lock = locks.get(object);
        if (lock !== undefined) return lock;
        locks.set(object, new returnType.Instance());
        return locks.get(object);
      },
  };
}
