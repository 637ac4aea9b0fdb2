/** Guest values as JavaScript's. Strings, numbers and vectors are copied, and anything else is held by a handle. */
import type { Constant } from '../../dotnet/signatures/constant.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { heldAt, slotsAt } from '../runtime/services.ts';
import { type Base, BOX_KEY, type GuestObject, type Key } from '../runtime/values.ts';
import type { HostValue } from './options.ts';
import type { Session } from './session.ts';
import { isCoreType, isSpan, isVector, scalarNameOf, scalarOf } from './type-traits.ts';

/** Arrays that are already copied, since they may be shared or hold themselves. */
type Copies = Map<GuestObject, HostValue[]>;

/** Some values side by side: those of an array or a span. */
export interface Run {
  readonly element: RuntimeType;
  readonly base: Base;
  readonly key: Key;
  readonly length: number;
}

export function runOf(type: RuntimeType, [first, key, length]: readonly HostValue[]): Run | undefined {
  if (isSpan(type)) return { element: type.typeArguments[0], base: first, key, length };
  if (type.kind !== 'object' || first === null || !isVector(first.type)) return undefined;
  return { element: first.type.element, base: first.data, key: 0, length: first.length };
}

export function constantOf({ type, value }: Constant): HostValue {
  return type === 'char' ? String.fromCharCode(Number(value)) : value;
}

function listOf(
  session: Session,
  { element, base, key, length }: Run,
  copies?: Copies,
  list: HostValue[] = [],
): HostValue {
  if (element.closed.primitive === 'uint8') {
    if (base instanceof Uint8Array) return base.slice(key, key + length);
    return Uint8Array.from({ length }, (_, i) => base[stepKey(key, i)]);
  }
  const width = element.slots.length;
  for (let i = 0; i < length; i++) list.push(toHost(session, element, base, stepKey(key, i * width), copies));
  return list;
}

function fromObject(session: Session, object: GuestObject | null, copies: Copies | undefined): HostValue {
  if (object === null) return null;
  const { type } = object;
  if (type.primitive === 'string') return object.text;
  if (scalarNameOf(type) !== undefined) return toHost(session, type, ...heldAt(type, object, BOX_KEY));
  const run = runOf(type, [object]);
  if (run === undefined) return session.handleOf(object);
  const known = copies?.get(object);
  if (known !== undefined) return known;
  const list: HostValue[] = [];
  return listOf(
    session,
    run,
    run.element.closed.primitive === 'uint8' ? undefined : (copies ?? new Map()).set(object, list),
    list,
  );
}

/** The value at a pointer. A struct is boxed, so call it while the machine runs. */
export function toHost(session: Session, type: RuntimeType, base: Base, key: Key, copies?: Copies): HostValue {
  const { kernel } = session.machine;
  if (type.primitive === 'void') return undefined;
  if (type.kind === 'object') return fromObject(session, base[key], copies);
  const slots = slotsAt(type, base, key);
  const [first, second] = slots;
  if (type.kind === 'byref')
    return first === kernel.nowhere ? null : toHost(session, type.element as RuntimeType, first, second);
  const name = scalarNameOf(type);
  if (name !== undefined) return name === 'char' ? String.fromCharCode(first) : scalarOf(name, first, second);
  const run = runOf(type, slots);
  if (run === undefined) return fromObject(session, kernel.box(type, base, key), copies);
  const isText = run.element.primitive === 'char' && isCoreType(type, 'System.ReadOnlySpan`1');
  return isText ? kernel.textAt(first, second, run.length) : listOf(session, run);
}
