/** A result as a person reads it: what `Console.WriteLine` would print, but with the items of a collection. */
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import type { Session } from './session.ts';
import { runOf, toHost } from './to-host.ts';
import { isEnum, scalarNameOf } from './type-traits.ts';

export type PlainValue = null | boolean | number | string | readonly PlainValue[];

/** `value` is for JSON, and is the text too for an object, an integer past 2^53 and a number that is not finite. */
export interface ShownValue {
  readonly value: PlainValue;
  readonly text: string;
}

/** A sequence may never end, and a collection may hold itself. */
const MOST_ITEMS = 10_000;
const DEEPEST_LEVEL = 8;

function listOf(items: readonly ShownValue[]): ShownValue {
  return { value: items.map(({ value }) => value), text: `[${items.map(({ text }) => text).join(', ')}]` };
}

function showObject(session: Session, object: GuestObject | null, level: number): ShownValue {
  const { kernel, runtime } = session.machine;
  if (object === null) return { value: null, text: 'null' };
  if (level > DEEPEST_LEVEL) return { value: '…', text: '…' };
  const { type } = object;
  const call = (target: GuestObject, owner: string, name: string): Slot =>
    kernel.resolveVirtual(target.type, runtime.coreType(owner).method(name, 0)).virtualCode(target);
  if (runOf(type, [object]) !== undefined) return show(session, type, [object], level);
  const hasOwnText = kernel.resolveVirtual(type, runtime.object.method('ToString')).owner !== runtime.object;
  if (!hasOwnText && type.isAssignableTo(runtime.coreType('System.Collections.IEnumerable'))) {
    const enumerator = call(object, 'System.Collections.IEnumerable', 'GetEnumerator');
    const items: ShownValue[] = [];
    while (items.length <= MOST_ITEMS && call(enumerator, 'System.Collections.IEnumerator', 'MoveNext')) {
      const item = call(enumerator, 'System.Collections.IEnumerator', 'get_Current');
      items.push(showObject(session, item, items.length === MOST_ITEMS ? Number.POSITIVE_INFINITY : level + 1));
    }
    return listOf(items);
  }
  const text = call(object, 'System.Object', 'ToString')?.text ?? '';
  const scalar = scalarNameOf(type) === undefined || isEnum(type) ? text : toHost(session, runtime.object, [object], 0);
  if (typeof scalar === 'bigint') return { value: Number.isSafeInteger(Number(scalar)) ? Number(scalar) : text, text };
  return { value: typeof scalar !== 'number' ? scalar : Number.isFinite(scalar) ? Number(text) : text, text };
}

/** It runs guest code. */
export function show(session: Session, type: RuntimeType, slots: Slot[], level = 0): ShownValue {
  const { kernel } = session.machine;
  const at = (element: RuntimeType, base: Slot, key: Slot): ShownValue =>
    showObject(session, kernel.box(element, base, key), level + 1);
  if (type.kind === 'byref') return at(type.element as RuntimeType, slots[0], slots[1]);
  const run = runOf(type, slots);
  if (run === undefined) return at(type, slots, 0);
  const { element, base, key, length } = run;
  if (type.isValueType && element.primitive === 'char')
    return showObject(session, kernel.newString(kernel.textAt(base, key, length)), level);
  return listOf(Array.from({ length }, (_, i) => at(element, base, stepKey(key, i * element.slots.length))));
}
