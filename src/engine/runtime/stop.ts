/** The ends of a run that no guest handler sees. */
import { ExpansionError } from '../../dotnet/types/system/type-system.ts';
import type { GuestObject } from './values.ts';

export type StopReason =
  | { readonly kind: 'exited'; readonly status: number }
  | { readonly kind: 'unhandled'; readonly exception: GuestObject }
  | { readonly kind: 'stackOverflow' }
  | { readonly kind: 'budget'; readonly budget: 'steps' | 'time' | 'memory' }
  /** `what` names a member or a type, and why it is not there. */
  | { readonly kind: 'missing'; readonly what: string };

const DEEPEST_CHAIN = 200;

/** The JavaScript stack, which is only turned into text when it is read. `sites.ts` finds the guest's frames in it. */
export function captureStack(depth: number): Error {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = depth;
  const error = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return error;
}

export class Stop {
  readonly reason: StopReason;
  readonly capture: Error;

  constructor(reason: StopReason, capture: Error = captureStack(DEEPEST_CHAIN)) {
    this.reason = reason;
    this.capture = capture;
  }
}

export const NO_RUNTIME_ASYNC =
  'it is async with no state machine, which the engine cannot suspend. Build it without the runtime-async feature';

export function missing(what: string): Stop {
  return new Stop({ kind: 'missing', what });
}

const HOST_ERRORS = new WeakSet<TypeError>();

/** Marks what a function of the host threw, which must reach the host unchanged. */
export function hostError(error: unknown): unknown {
  if (error instanceof TypeError) HOST_ERRORS.add(error);
  return error;
}

/** A function of the host, made fit to be called from under guest code. */
export function fromHost<Args extends unknown[], Result>(call: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      throw hostError(error);
    }
  };
}

/** Casts in unsafe code are not checked, so a wrong one shows only when JavaScript fails to find a property. */
export function asConfusion(error: unknown): Stop | undefined {
  if (!(error instanceof TypeError) || HOST_ERRORS.has(error)) return undefined;
  return new Stop({ kind: 'missing', what: 'using a value as a type that it does not have' }, error);
}

/** JavaScript engines report their own limits as errors that only the message tells apart. */
export function asStop(error: unknown): Stop | undefined {
  if (error instanceof Stop) return error;
  if (error instanceof ExpansionError) return missing(`room for more generic instances (${error.message})`);
  if (!(error instanceof Error)) return undefined;
  if (/call stack size|too much recursion|: Stack overflow$/.test(error.message)) {
    return new Stop({ kind: 'stackOverflow' }, error);
  }
  const isTooLarge = error instanceof RangeError && /allocation failed|(string|array) length/.test(error.message);
  return isTooLarge ? new Stop({ kind: 'budget', budget: 'memory' }, error) : undefined;
}
