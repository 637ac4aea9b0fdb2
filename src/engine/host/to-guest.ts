/** JavaScript values as the slots of guest values. */
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { slotsAt, storeSlots } from '../runtime/services.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import { hostCode } from './bodies.ts';
import { collectionOf, copyingConstructorOf, dictionaryOf, rectangularArrayOf, vectorOf } from './collections.ts';
import { converted } from './conversions.ts';
import { Handle } from './handle.ts';
import { isList, isRecord, naturalType } from './host-values.ts';
import type { HostValue } from './options.ts';
import { instanceOf, structOf } from './records.ts';
import { refusal, scalarSlots } from './scalars.ts';
import type { Session } from './session.ts';
import { elementOf, isSpan, scalarNameOf } from './type-traits.ts';
import { Word } from './words.ts';

function spanOf(session: Session, value: HostValue, type: RuntimeType): Slot[] {
  const [element] = type.typeArguments;
  const items = typeof value === 'string' && element.primitive === 'char' ? value.split('') : value;
  if (!isList(items)) throw refusal(type, value, 'an array');
  return [vectorOf(session, items, element).data, 0, items.length];
}

function delegateOf(session: Session, body: HostValue, type: RuntimeType): GuestObject {
  const invoke = type.method('Invoke');
  const code = hostCode(session, invoke, invoke.parameters, body);
  return new type.Instance(null, invoke, (_: Slot, ...slots: Slot[]) => code(...slots), null);
}

/** Where the value has the very shape of `type`. */
function structuredAs(session: Session, value: HostValue, type: RuntimeType): GuestObject | undefined {
  if (typeof value === 'function') return type.isDelegate ? delegateOf(session, value, type) : undefined;
  if (value instanceof Map || isRecord(value)) return dictionaryOf(session, value, type);
  if (!isList(value)) return undefined;
  const { closed } = type;
  if (closed.kind === 'array' && !closed.isVector) return rectangularArrayOf(session, value, type, closed.rank);
  const element = elementOf(type);
  return element === undefined ? collectionOf(session, value, type) : vectorOf(session, value, element);
}

function objectOf(session: Session, value: HostValue, type: RuntimeType): GuestObject | null {
  const { kernel, runtime } = session.machine;
  if (value === null) return null;
  if (typeof value === 'string' && type === runtime.string) return kernel.newString(value);
  const structured = structuredAs(session, value, type);
  if (structured !== undefined) return structured;
  const natural = naturalType(session, value);
  if (natural?.isAssignableTo(type)) return kernel.box(natural, toGuest(session, value, natural), 0);
  if (isRecord(value) && type.primitive === undefined) return instanceOf(session, value, type);
  const slots = converted(session, value, type);
  if (slots === undefined) throw refusal(type, value);
  return slots[0];
}

function fromHandle(session: Session, handle: Handle, type: RuntimeType): Slot[] | undefined {
  const object = session.objectOf(handle);
  if (!object.type.isAssignableTo(type)) return converted(session, handle, type);
  const slots = [...type.shape.zeros];
  session.machine.kernel.unbox(type, object, slots, 0);
  return slotsAt(type, slots, 0);
}

function read(word: Word, type: RuntimeType): HostValue {
  const element = elementOf(type);
  if (element !== undefined) return isSpan(type) && element.primitive === 'char' ? word.as(type) : word.items;
  return type.closed.kind === 'array' || copyingConstructorOf(type) !== undefined ? word.items : word.as(type);
}

/** Throws a `ValueError` unless the value fits. It allocates, so call it while the machine runs. */
export function toGuest(session: Session, given: HostValue, type: RuntimeType): Slot[] {
  const { nullableArgument } = type.require();
  if (nullableArgument !== undefined) {
    const slots = [...type.shape.zeros];
    if (given === null || (given instanceof Word && given.text === 'null')) return slots;
    storeSlots(toGuest(session, given, nullableArgument), slots, type.field('value').slot);
    return slots.with(type.field('hasValue').slot, 1);
  }
  if (type.kind === 'byref') return [toGuest(session, given, type.element as RuntimeType), 0];
  const value = given instanceof Word ? read(given, type) : given;
  if (value instanceof Handle) {
    const slots = fromHandle(session, value, type);
    if (slots === undefined) throw refusal(type, value);
    return slots;
  }
  const name = scalarNameOf(type);
  if (name !== undefined) return scalarSlots(value, type, name);
  if (type.kind === 'object') return [objectOf(session, value, type)];
  return isSpan(type)
    ? spanOf(session, value, type)
    : (converted(session, value, type) ?? structOf(session, value, type));
}
