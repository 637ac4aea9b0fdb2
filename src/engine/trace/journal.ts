/** All that a recorded run got from outside, in order. A replay takes it from here, and reaches nothing else. */
import { keep } from '../../binary/maps.ts';
import { isInputFault } from '../../workspace/input-error.ts';
import { GuestException, RunStopped } from '../host/errors.ts';
import { isList, isRecord } from '../host/host-values.ts';
import type { Operation } from '../host/operations.ts';
import type { HostValue } from '../host/options.ts';
import type { Outside, Session } from '../host/session.ts';
import type { Host } from '../runtime/kernel.ts';

/** Input, the clock or a seed; what a body asked of the guest; or the end of a body. */
type Entry =
  | { readonly kind: 'answer'; readonly value: HostValue }
  | { readonly kind: 'operation'; readonly operation: Operation }
  | { readonly kind: 'returned'; readonly value: HostValue; readonly args: HostValue[] }
  | { readonly kind: 'thrown'; readonly error: unknown };

/** The host may change its arrays and objects later. Handles and functions stay as they are. */
export function snapshot(value: HostValue, copies = new Map<HostValue, HostValue>()): HostValue {
  if (ArrayBuffer.isView(value) && isList(value)) return Object.getPrototypeOf(Uint8Array.prototype).slice.call(value);
  if (value instanceof Date) return new Date(value);
  if (copies.has(value)) return copies.get(value);
  if (value instanceof Map) {
    const copy = keep(copies, value, new Map());
    for (const [key, item] of value) copy.set(snapshot(key, copies), snapshot(item, copies));
    return copy;
  }
  if (!Array.isArray(value) && !isRecord(value)) return value;
  // With no prototype, a key such as `__proto__` is like any other.
  const copy = keep(copies, value, Array.isArray(value) ? [] : Object.create(null));
  for (const key of Object.keys(value)) copy[key] = snapshot(value[key], copies);
  return copy;
}

export class Journal {
  readonly #entries: Entry[] = [];

  recording(host: Host): Outside {
    const entries = this.#entries;
    const noted =
      <Args extends unknown[], Value>(ask: (...args: Args) => Value) =>
      (...args: Args): Value => {
        const value = ask(...args);
        entries.push({ kind: 'answer', value });
        return value;
      };
    return {
      host: { write: host.write, read: noted(host.read), now: noted(host.now), randomWord: noted(host.randomWord) },
      onOperation: (operation) => entries.push({ kind: 'operation', operation: snapshot(operation) }),
      call: (_, body, args) => {
        try {
          const value = body(...args);
          entries.push({ kind: 'returned', value: snapshot(value), args: snapshot(args) });
          return value;
        } catch (error) {
          entries.push({ kind: 'thrown', error });
          throw error;
        }
      },
    };
  }

  replaying(): Outside {
    let position = 0;
    const next = (): Entry =>
      this.#entries[position++] ?? { kind: 'thrown', error: new Error('the replay went past its recording') };
    const answer = (): HostValue => (next() as { value?: HostValue }).value;
    const call = (session: Session, _: unknown, args: HostValue[]): HostValue => {
      for (let entry = next(); ; entry = next()) {
        if (entry.kind === 'thrown') throw entry.error;
        if (entry.kind === 'operation') redo(session, entry.operation);
        if (entry.kind !== 'returned') continue;
        args.splice(0, args.length, ...snapshot(entry.args));
        return snapshot(entry.value);
      }
    };
    return { host: { write: () => {}, read: answer, now: answer, randomWord: answer }, call, replayed: [] };
  }
}

/** What the body made of a failure is in the entries that follow. */
function redo(session: Session, operation: Operation): void {
  try {
    session.perform(snapshot(operation));
  } catch (error) {
    if (!(error instanceof GuestException || error instanceof RunStopped || isInputFault(error))) throw error;
  }
}
