import { DELEGATE_BYTES } from '../runtime/dispatcher.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { returnSlots, splitSlots } from '../runtime/services.ts';
import type { Base, Code, GuestDelegate, GuestObject, Key } from '../runtime/values.ts';
import { arrayOf, type Value } from './mirrors.ts';

/** The `object[]` behind a multicast delegate in .NET, kept only to count its bytes. Delegates that extend it share it. */
interface Store {
  readonly capacity: number;
  readonly items: GuestDelegate[];
}

function listOf(delegate: GuestDelegate): readonly GuestDelegate[] {
  return delegate.list ?? [delegate];
}

function callAlike(left: GuestDelegate, right: GuestDelegate): boolean {
  return left.method === right.method && left.target === right.target;
}

export function delegateBodies(kernel: Kernel): KernelBodies {
  const stores = new WeakMap<GuestDelegate, Store>();
  const newStore = (capacity: number): Store => {
    kernel.count(kernel.coreType('System.Object').arrayType, 24 + 8 * capacity);
    return { capacity, items: [] };
  };
  const multicast = (list: readonly GuestDelegate[], store: Store): GuestDelegate => {
    for (let i = store.items.length; i < list.length; i++) store.items.push(list[i]);
    const delegate = kernel.newMulticast(list);
    stores.set(delegate, store);
    return delegate;
  };
  return {
    get_Target: () => (delegate: GuestDelegate) => delegate.target,
    get_Count: () => (delegate: GuestDelegate) => listOf(delegate).length,
    Item: () => (delegate: GuestDelegate, index: number) => listOf(delegate)[index],
    CallAlike: () => (left: GuestDelegate, right: GuestDelegate) => +callAlike(left, right),
    Clone: () => (delegate: GuestDelegate) => {
      const { type, target, method, code, list } = delegate;
      kernel.count(type, DELEGATE_BYTES);
      const copy = new type.Instance(target, method, code, list) as GuestDelegate;
      if (list !== null) stores.set(copy, stores.get(delegate) as Store);
      return copy;
    },
    Join: () => (first: GuestDelegate, second: GuestDelegate) => {
      const list = listOf(first).concat(listOf(second));
      const store = stores.get(first);
      const taken = store?.items.slice(listOf(first).length, list.length) ?? [];
      const isFree = taken.every((item, i) => callAlike(item, listOf(second)[i]));
      if (store !== undefined && list.length <= store.capacity && isFree) return multicast(list, store);
      let capacity = store?.capacity ?? list.length;
      while (capacity < list.length) capacity *= 2;
      return multicast(list, newStore(capacity));
    },
    Without: () => (delegate: GuestDelegate, start: number, count: number) => {
      const list = listOf(delegate).filter((_, i) => i < start || i >= start + count);
      if (list.length < 2) return list[0] ?? null;
      let capacity = stores.get(delegate)?.capacity ?? list.length;
      while (capacity >> 1 >= list.length) capacity >>= 1;
      return multicast(list, newStore(capacity));
    },
  };
}

export function objectArrayDelegateBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  return {
    CreateObjectArrayDelegate: () => (typeObject: GuestObject, handler: GuestDelegate) => {
      const type = kernel.represented(typeObject);
      const invoke = type.method('Invoke');
      const { parameters, returnType } = invoke;
      const code: Code = (_, ...slots) => {
        const places = splitSlots(parameters, slots).map((own, i): [RuntimeType, Base, Key] =>
          parameters[i].kind === 'byref'
            ? [parameters[i].element as RuntimeType, own[0], own[1]]
            : [parameters[i], own, 0],
        );
        const values = arrayOf(
          kernel,
          object,
          places.map((place) => kernel.box(...place)),
        );
        const result = handler.code(handler.target, values);
        for (const [i, [element, base, key]] of places.entries())
          if (parameters[i].kind === 'byref') kernel.unbox(element, values.data[i] as Value, base, key);
        if (returnType.primitive === 'void') return undefined;
        const cell = [...returnType.shape.zeros];
        kernel.unbox(returnType, result, cell, 0);
        return returnSlots(returnType, cell);
      };
      kernel.count(type, DELEGATE_BYTES);
      return new type.Instance(handler, invoke, code, null);
    },
  };
}
