/** JavaScript's arrays, maps and plain objects as the guest's arrays and collections. */
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { joinSlots, storeSlots } from '../runtime/services.ts';
import type { GuestArray, GuestObject } from '../runtime/values.ts';
import { inPart } from './errors.ts';
import { DICTIONARY, elementNameOf, isList } from './host-values.ts';
import type { HostValue } from './options.ts';
import { constructed } from './records.ts';
import { refusal } from './scalars.ts';
import type { Session } from './session.ts';
import { toGuest } from './to-guest.ts';
import { constructorsOf, elementOf } from './type-traits.ts';
import { Word } from './words.ts';

function fill(session: Session, array: GuestArray, items: HostValue[], element: RuntimeType): GuestArray {
  const width = element.slots.length;
  if (width === 1 && elementNameOf(items) !== undefined && elementNameOf(items) === element.closed.primitive) {
    (array.data as Uint8Array).set(items);
    return array;
  }
  let i = 0;
  inPart(
    () => `element ${i}`,
    () => {
      for (; i < items.length; i++) storeSlots(toGuest(session, items[i], element), array.data, i * width);
    },
  );
  return array;
}

export function vectorOf(session: Session, items: HostValue[], element: RuntimeType): GuestArray {
  return fill(session, session.machine.kernel.newArray(element, items.length), items, element);
}

/** From arrays within arrays, one level for each dimension. */
export function rectangularArrayOf(session: Session, value: HostValue, type: RuntimeType, rank: number): GuestArray {
  const bounds: number[] = [];
  let level: HostValue[] = [value];
  while (bounds.length < 2 * rank) {
    const rows = level.map((row) => (row instanceof Word ? row.items : row));
    const length = rows[0]?.length ?? 0;
    if (!rows.every((row) => isList(row) && row.length === length)) {
      throw refusal(type, value, `arrays ${rank} deep, of one length at each level`);
    }
    bounds.push(0, length);
    level = rows.flatMap((row) => Array.from(row));
  }
  return fill(session, session.machine.kernel.newMultiArray(type, bounds), level, type.element as RuntimeType);
}

/** `type` itself, or the class library's `usual` class where that can stand for it. */
function classFor(type: RuntimeType, usual: string): RuntimeType {
  const standIn = type.runtime.coreType(usual, ...type.typeArguments);
  return standIn.isAssignableTo(type) ? standIn : type;
}

/** The constructor from an `IEnumerable<T>` of a collection of `T`. */
export function copyingConstructorOf(type: RuntimeType): RuntimeMethod | undefined {
  if (type.kind !== 'object' || type.typeArguments.length !== 1) return undefined;
  const sequence = type.runtime.coreType('System.Collections.Generic.IEnumerable`1', ...type.typeArguments);
  if (!type.isAssignableTo(sequence)) return undefined;
  return constructorsOf(classFor(type, 'System.Collections.Generic.HashSet`1')).find(
    ({ parameters }) => parameters.length === 1 && elementOf(parameters[0]) === type.typeArguments[0],
  );
}

export function collectionOf(session: Session, items: HostValue[], type: RuntimeType): GuestObject | undefined {
  const copying = copyingConstructorOf(type);
  return copying && constructed(session, copying, [[vectorOf(session, items, type.typeArguments[0])]]);
}

/** A plain object's keys are always text, so they are read as the keys' type. */
export function dictionaryOf(session: Session, value: HostValue, wanted: RuntimeType): GuestObject | undefined {
  if (wanted.typeArguments.length !== 2) return undefined;
  const { kernel, runtime } = session.machine;
  const type = classFor(wanted, DICTIONARY);
  const dictionary = runtime.coreType('System.Collections.Generic.IDictionary`2', ...type.typeArguments);
  const empty = constructorsOf(type).find(({ parameters }) => parameters.length === 0);
  if (empty === undefined || !type.isAssignableTo(dictionary)) return undefined;
  const object = constructed(session, empty, []);
  const set = kernel.resolveVirtual(type, dictionary.method('set_Item'));
  const isText = runtime.string.isAssignableTo(type.typeArguments[0]);
  for (const [key, item] of value instanceof Map ? value : Object.entries(value)) {
    const entry = [value instanceof Map || isText ? key : new Word(key), item];
    const slots = inPart(
      () => `key ${String(key)}`,
      () => set.parameters.map((part, i) => toGuest(session, entry[i], part)),
    );
    session.aside(() => set.code(object, ...joinSlots(set.parameters, slots)));
  }
  return object;
}
