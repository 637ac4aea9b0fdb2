import { inFile } from '../binary/errors.ts';
import { type InputFault, isInputFault } from './input-error.ts';

/** How a caller follows long work. Every part is optional. */
export interface Watcher {
  /** Checked before each file. */
  readonly signal?: Pick<AbortSignal, 'throwIfAborted'>;
  /** Takes each damaged or unreadable file, and the work goes on with the rest. Without it the first one is thrown. */
  readonly onFault?: (fault: InputFault) => void;
  /** Called for each assembly or class file, once it is open, with its size in bytes. */
  readonly onProgress?: (path: string, size: number) => void;
  /** Called by a command that opens all of its files before it works on them, with their size in bytes. */
  readonly onOpened?: (size: number) => void;
}

/** For a second walk over inputs whose faults the first one reports. */
export const QUIET: Watcher = { onFault: () => {} };

/** A watcher that shows each fault to `note` before `watcher` takes it. */
export function noting(watcher: Watcher, note: (fault: InputFault) => void): Watcher {
  const { onFault } = watcher;
  if (onFault === undefined) return watcher;
  return {
    ...watcher,
    onFault(fault) {
      note(fault);
      onFault(fault);
    },
  };
}

/** A watcher that passes on only the faults whose messages are not in `seen` yet, and adds them. */
export function eachFaultOnce(watcher: Watcher, seen = new Set<string>()): Watcher {
  const { onFault } = watcher;
  if (onFault === undefined) return watcher;
  return {
    ...watcher,
    onFault(fault) {
      if (!seen.has(fault.message)) onFault(fault);
      seen.add(fault.message);
    },
  };
}

/** For a `catch` block around the work on one file. Rethrows unless the watcher takes the fault. */
export function report(watcher: Watcher, error: unknown, path: string): void {
  const located = inFile(error, path);
  if (watcher.onFault === undefined || !isInputFault(located)) throw located;
  watcher.onFault(located);
}

/** The result of `work`, or `undefined` once the watcher has taken its fault. */
export function attempt<Result>(watcher: Watcher, path: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    report(watcher, error, path);
    return undefined;
  }
}

/** The items up to the first fault, which the watcher takes. */
export function* guarded<Item>(watcher: Watcher, path: string, items: Iterable<Item>): Generator<Item> {
  try {
    yield* items;
  } catch (error) {
    report(watcher, error, path);
  }
}
