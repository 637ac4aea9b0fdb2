/** Makes a call whose arguments are bound. */
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { heldAt, joinSlots, resultSlots } from '../runtime/services.ts';
import { BOX_KEY, type GuestArray, type GuestObject, type Slot } from '../runtime/values.ts';
import { isHolder, isList } from './host-values.ts';
import type { HostValue } from './options.ts';
import type { Binding } from './overloads.ts';
import type { Session } from './session.ts';
import { type Run, runOf, toHost } from './to-host.ts';
import { isCoreType } from './type-traits.ts';

const TASKS = ['Task', 'Task`1', 'ValueTask', 'ValueTask`1'].map((name) => `System.Threading.Tasks.${name}`);

function callOn(type: RuntimeType, slots: Slot[], name: string): [RuntimeType, Slot[]] {
  const method = type.method(name, 0);
  return [
    method.returnType,
    resultSlots(method.returnType, type.isValueType ? method.code(slots, 0) : method.code(slots[0])),
  ];
}

function rectangularRunOf({ element }: RuntimeType, array: GuestArray): Pick<Run, 'element' | 'base'> | undefined {
  return element && { element, base: array.data };
}

/** The innermost arrays of those that stand for an array of this rank. */
function rowsOf(value: HostValue[], rank: number): HostValue[][] {
  return rank === 1 ? [value] : value.flatMap((row) => rowsOf(row, rank - 1));
}

/** Gives what the call changed in an array or by reference back to the host. */
function prepareCopyBack(
  session: Session,
  type: RuntimeType,
  value: HostValue,
  slots: Slot[],
): (() => void) | undefined {
  if (type.kind === 'byref') {
    return isHolder(value) ? () => Reflect.set(value, 'value', toHost(session, type, slots, 0)) : undefined;
  }
  const run = isList(value) ? (runOf(type, slots) ?? rectangularRunOf(type, slots[0])) : undefined;
  if (run === undefined) return undefined;
  const { element, base } = run;
  const width = element.slots.length;
  const before = base.slice();
  return () => {
    const rows = type.closed.kind === 'array' ? rowsOf(value, type.closed.rank) : [value];
    for (let at = 0; at < before.length; at++) {
      if (Object.is(base[at], before[at])) continue;
      const [index, { length }] = [Math.floor(at / width), rows[0]];
      Reflect.set(rows[Math.floor(index / length)], index % length, toHost(session, element, base, index * width));
    }
  };
}

/** A task is run to its end, and its result is the call's. Gives the result's type and slots. */
export function invoke(
  session: Session,
  { method, values, slots }: Binding,
  target?: GuestObject,
): [RuntimeType, Slot[]] {
  const { dispatcher, heap } = session.machine.runtime;
  const { parameters, returnType, owner } = method;
  const copyBacks = parameters.map((type, i) => prepareCopyBack(session, type, values[i], slots[i]));
  const args = joinSlots(parameters, slots);
  let first: Slot;
  if (target === undefined) first = method.code(...args);
  else if (method.definition?.isVirtual) first = dispatcher.resolve(target.type, method).virtualCode(target, ...args);
  else first = method.code(...(owner.isValueType ? heldAt(owner, target, BOX_KEY) : [target]), ...args);
  let result: [RuntimeType, Slot[]] = [returnType, resultSlots(returnType, first)];
  if (isCoreType(returnType, ...TASKS) && (returnType.isValueType || first !== null)) {
    result = callOn(...callOn(...result, 'GetAwaiter'), 'GetResult');
  }
  heap.uncounted(() => copyBacks.forEach((copyBack) => void copyBack?.()));
  return result;
}
