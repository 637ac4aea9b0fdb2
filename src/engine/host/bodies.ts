/** JavaScript functions as guest methods. */
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { returnSlots, splitSlots, storeSlots } from '../runtime/services.ts';
import { hostError, Stop } from '../runtime/stop.ts';
import type { Code, Slot } from '../runtime/values.ts';
import { GuestException, inPart, RunStopped, ValueError } from './errors.ts';
import { isList } from './host-values.ts';
import { construct, instantiate } from './operations.ts';
import type { HostBody, HostValue } from './options.ts';
import { chooseOverload } from './overloads.ts';
import type { Session } from './session.ts';
import { toGuest } from './to-guest.ts';
import { runOf, toHost } from './to-host.ts';
import { constructorsOf } from './type-traits.ts';

/** One argument as the body sees it, and the way to take back what the body changes in it. */
interface Loan {
  readonly value: HostValue;
  readonly takeBack?: (value: HostValue) => void;
}

/** An array inside an array is a copy too, and must not take the place of the original. */
function isSameItem(item: HostValue, before: HostValue): boolean {
  return Object.is(item, before) || (isList(item) && isList(before));
}

function isSame(value: HostValue, before: HostValue): boolean {
  if (!isList(value) || !isList(before)) return Object.is(value, before);
  return value.length === before.length && value.every((item, i) => isSameItem(item, before[i]));
}

function lend(session: Session, type: RuntimeType, slots: Slot[]): Loan {
  const value = toHost(session, type, slots, 0);
  const before = isList(value) ? value.slice() : value;
  if (type.kind === 'byref') {
    const element = type.element as RuntimeType;
    const takeBack = (holder: HostValue): void => {
      // A struct's handle may have been changed from inside.
      const isKept = isSame(holder.value, before) && element.kind !== 'value';
      if (isKept || slots[0] === session.machine.kernel.nowhere) return;
      storeSlots(toGuest(session, holder.value, element), slots[0], slots[1]);
    };
    return { value: { value }, takeBack };
  }
  const run = runOf(type, slots);
  if (run === undefined || !isList(value)) return { value };
  const takeBack = (items: HostValue[]): void => {
    for (let i = 0; i < run.length; i++) {
      if (isSameItem(items[i], before[i])) continue;
      storeSlots(toGuest(session, items[i], run.element), run.base, stepKey(run.key, i * run.element.slots.length));
    }
  };
  return { value, takeBack };
}

/** What is to be thrown in the guest. Any other error is the host's own, and passes every guest handler. */
function asThrown(session: Session, error: unknown): unknown {
  if (error instanceof RunStopped) return new Stop(error.reason);
  if (!(error instanceof GuestException)) return hostError(error);
  const { kernel, runtime } = session.machine;
  if (error.handle !== undefined) return kernel.raise(session.objectOf(error.handle), true);
  const type = session.names.type(error.type);
  const exception = runtime.coreType('System.Exception');
  if (!type.isAssignableTo(exception)) return new ValueError(`${type.closed} is no exception`);
  if (error.message === '') return kernel.raise(construct(session, type, []));
  // The lone string of some constructors, such as ArgumentNullException's, is not the message.
  const withInner = constructorsOf(type).find(
    ({ parameters }) => parameters.length === 2 && parameters[1] === exception,
  );
  if (withInner === undefined) return kernel.raise(construct(session, type, [error.message]));
  return kernel.raise(instantiate(session, type, chooseOverload(session, [withInner], [error.message, null])));
}

/** `types` are those of the arguments that the code is called with. */
export function hostCode(session: Session, method: RuntimeMethod, types: readonly RuntimeType[], body: HostBody): Code {
  const { heap } = session.machine.runtime;
  const { returnType } = method;
  return (...slots) => {
    const loans = heap.uncounted(() => splitSlots(types, slots).map((own, i) => lend(session, types[i], own)));
    const args = loans.map(({ value }) => value);
    let result: HostValue;
    try {
      result = session.outside.call(session, body, args);
    } catch (error) {
      throw asThrown(session, error);
    }
    return inPart(
      () => `the body of ${method}`,
      () => {
        if (result instanceof Promise) throw new ValueError('it gave a promise, and the guest cannot wait');
        heap.uncounted(() => loans.forEach(({ takeBack }, i) => void takeBack?.(args[i])));
        return returnType.primitive === 'void'
          ? undefined
          : returnSlots(returnType, toGuest(session, result, returnType));
      },
    );
  };
}
