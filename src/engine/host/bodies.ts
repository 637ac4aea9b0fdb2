/** JavaScript functions as guest methods. */
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { Stop } from '../runtime/stop.ts';
import { type Code, resultRegister, type Slot } from '../runtime/values.ts';
import { GuestException, RunStopped, ValueError } from './errors.ts';
import type { HostBody, HostValue } from './options.ts';
import type { Session } from './session.ts';
import { inPart, isList, storeSlots, toGuest } from './to-guest.ts';
import { runOf, toHost } from './to-host.ts';

/** One argument as the body sees it, and the way to take back what the body changes in it. */
interface Loan {
  readonly value: HostValue;
  readonly takeBack?: (value: HostValue) => void;
}

function lend(session: Session, type: RuntimeType, slots: Slot[]): Loan {
  const value = toHost(session, type, slots, 0);
  if (type.kind === 'byref') {
    const takeBack = (holder: HostValue): void => {
      if (slots[0] === session.machine.kernel.nowhere || (isList(value) && holder.value === value)) return;
      storeSlots(toGuest(session, holder.value, type.element as RuntimeType), slots[0], slots[1]);
    };
    return { value: { value }, takeBack };
  }
  const run = runOf(type, slots);
  if (run === undefined || !isList(value)) return { value };
  const before = value.slice();
  const takeBack = (items: HostValue[]): void => {
    for (let i = 0; i < run.length; i++) {
      // An array inside it is a copy too, and must not take the place of the original.
      if (Object.is(items[i], before[i]) || (isList(items[i]) && isList(before[i]))) continue;
      storeSlots(toGuest(session, items[i], run.element), run.base, stepKey(run.key, i * run.element.slots.length));
    }
  };
  return { value, takeBack };
}

function split(types: readonly RuntimeType[], slots: Slot[]): Slot[][] {
  return types.map(({ shape }) => (shape.isPacked ? slots.shift() : slots.splice(0, shape.slots.length)));
}

/** What is to be thrown in the guest. Any other error is the host's own, and passes every guest handler. */
function asThrown(session: Session, error: unknown): unknown {
  if (error instanceof RunStopped) return new Stop(error.reason);
  if (!(error instanceof GuestException)) return error;
  const { kernel, runtime } = session.machine;
  if (error.handle !== undefined) return kernel.raise(session.objectOf(error.handle), true);
  const type = session.names.type(error.type);
  const exception = runtime.coreType('System.Exception');
  if (!type.isAssignableTo(exception)) return new ValueError(`${type.closed} is no exception`);
  // The one string of some constructors, such as ArgumentNullException's, is not the message.
  const object = kernel.newObject(type);
  const message = error.message === '' ? [] : [kernel.newString(error.message), null];
  const takesMessage = (types: RuntimeType[]): boolean =>
    type.closed.kind === 'defined' &&
    type.closed.methods.some(
      ({ name, signature }) => name === '.ctor' && `${signature.parameters}` === `${types.map(({ closed }) => closed)}`,
    );
  const both = [runtime.string, exception];
  const parameters = message.length === 0 ? [] : takesMessage(both) ? both : [runtime.string];
  type.method('.ctor', parameters).code(object, ...message);
  return kernel.raise(object);
}

function returned({ shape }: RuntimeType, slots: Slot[]): Slot {
  if (shape.isPacked) return slots;
  for (let i = 1; i < slots.length; i++) resultRegister(shape.slots[i])[i] = slots[i];
  return slots[0];
}

/** `types` are those of the arguments that the code is called with. */
export function hostCode(session: Session, method: RuntimeMethod, types: readonly RuntimeType[], body: HostBody): Code {
  const { heap } = session.machine.runtime;
  const { returnType } = method;
  return (...slots) => {
    const loans = heap.uncounted(() => split(types, slots).map((own, i) => lend(session, types[i], own)));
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
        return returnType.primitive === 'void' ? undefined : returned(returnType, toGuest(session, result, returnType));
      },
    );
  };
}
