/**
 * Two-pass exceptions, ECMA-335 I.12.4.2.5.
 *
 * Each `try` with catches is on a list while it runs. A throw first walks that list, running filters, to choose its
 * handler. Only then is a JavaScript exception thrown, which runs `finally` blocks on its way and which every other
 * handler lets pass.
 */
import type { Runtime } from './runtime.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import { captureStack, Stop } from './stop.ts';
import type { GuestObject, Slot } from './values.ts';

export interface Catches {
  /** `undefined` for the host or the kernel. */
  readonly method: RuntimeMethod | undefined;
  /** `undefined` for a clause with a filter. */
  readonly types: readonly (RuntimeType | undefined)[];
}

/** Runs the filter of one clause. */
type Filter = (clause: number, exception: GuestObject) => number;

/** A `try` that is running. */
export interface Handler {
  readonly next: Handler | null;
  readonly catches: Catches;
  readonly filter: Filter | null;
  /** The dispatcher's when it was entered. */
  readonly tailDepth: number;
}

/** A guest exception in its second pass. */
export class Unwind {
  readonly exception: GuestObject;
  /** What the handler is given: the exception, or the object that it wraps. */
  readonly caught: GuestObject;
  readonly handler: Handler;
  readonly clause: number;

  constructor(exception: GuestObject, caught: GuestObject, handler: Handler, clause: number) {
    this.caught = caught;
    this.exception = exception;
    this.handler = handler;
    this.clause = clause;
  }
}

/** One throw of an exception. */
interface Flight {
  readonly capture: Error;
  readonly catcher: RuntimeMethod | undefined;
  /** `ExceptionDispatchInfo` marks the joint in the trace, and `rethrow` does not. */
  readonly isRethrow: boolean;
  readonly earlier: Flight | undefined;
}

/** Capturing costs time for each frame, and a trace ends at its handler, which is seldom far. */
const TRACE_DEPTH = 64;
const UNHANDLED_TRACE_DEPTH = 2000;
const COMPATIBILITY = 'System.Runtime.CompilerServices.RuntimeCompatibilityAttribute';
const JOINT = '--- End of stack trace from previous location ---';

export class Exceptions {
  top: Handler | null = null;
  readonly #runtime: Runtime;
  readonly #flights = new WeakMap<GuestObject, Flight>();
  readonly #wrapped = new WeakMap<GuestObject, GuestObject>();
  readonly #catchAll: Catches;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#catchAll = { method: undefined, types: [runtime.object] };
  }

  enter(catches: Catches, filter: Filter | null): Handler {
    this.top = { next: this.top, catches, filter, tailDepth: this.#runtime.dispatcher.tailDepth };
    return this.top;
  }

  /** The first pass. It returns what to throw for the second. */
  raise(exception: GuestObject, keepTrace = false, isRethrow = false): Unwind | Stop {
    const { tracer } = this.#runtime.options;
    let capture = captureStack(TRACE_DEPTH);
    const earlier = keepTrace ? this.#flights.get(exception) : undefined;
    const record = (catcher: RuntimeMethod | undefined): void => {
      this.#flights.set(exception, { capture, catcher, isRethrow, earlier });
    };
    tracer?.raise(exception);
    for (let handler = this.top; handler !== null; handler = handler.next) {
      const { types, method } = handler.catches;
      const caught = this.#seenBy(method, exception);
      for (let clause = 0; clause < types.length; clause++) {
        const type = types[clause];
        if (type !== undefined && !caught.type.isAssignableTo(type)) continue;
        record(method);
        if (type !== undefined || this.#passes(handler, clause, caught))
          return new Unwind(exception, caught, handler, clause);
      }
    }
    capture = captureStack(UNHANDLED_TRACE_DEPTH);
    record(undefined);
    return new Stop({ kind: 'unhandled', exception }, capture);
  }

  /** `throw`. IL can throw any object, which the runtime wraps. */
  throw(object: GuestObject | null): unknown {
    if (object === null) return this.nullReference();
    const runtime = this.#runtime;
    if (object.type.isAssignableTo(runtime.coreType('System.Exception'))) return this.raise(object);
    const type = runtime.coreType('System.Runtime.CompilerServices.RuntimeWrappedException');
    const wrapper = runtime.heap.newObject(type);
    type.method('.ctor', [runtime.object]).code(wrapper, object);
    this.#wrapped.set(wrapper, object);
    return this.raise(wrapper);
  }

  /** In a `catch` of compiled code: gives the clause that was chosen, or passes the error on. */
  land(error: unknown, handler: Handler): number {
    if (!(error instanceof Unwind) || error.handler !== handler) throw error;
    this.top = handler.next;
    this.#runtime.dispatcher.tailDepth = handler.tailDepth;
    return error.clause;
  }

  attempt(action: () => Slot): GuestObject | undefined {
    const handler = this.enter(this.#catchAll, null);
    try {
      action();
      this.top = handler.next;
      return undefined;
    } catch (error) {
      this.land(error, handler);
      return (error as Unwind).exception;
    }
  }

  /** Constructs an exception of the class library and raises it. */
  create(fullName: string, ...texts: string[]): unknown {
    const { heap, string } = this.#runtime;
    const type = this.#runtime.coreType(fullName);
    const exception = heap.newObject(type);
    const strings = texts.map((text) => heap.newString(text));
    type.method('.ctor', new Array(texts.length).fill(string)).code(exception, ...strings);
    return this.raise(exception);
  }

  nullReference(): unknown {
    return this.create('System.NullReferenceException');
  }

  indexOutOfRange(): unknown {
    return this.create('System.IndexOutOfRangeException');
  }

  divideByZero(): unknown {
    return this.create('System.DivideByZeroException');
  }

  overflow(): unknown {
    return this.create('System.OverflowException');
  }

  /** .NET names a nested type here without the types around it. */
  invalidCast(from: RuntimeType, to: RuntimeType): unknown {
    const [given, wanted] = [from, to].map((type) => `${type}`.replace(/^[^[]*\+/, ''));
    return this.create('System.InvalidCastException', `Unable to cast object of type '${given}' to type '${wanted}'.`);
  }

  stackTrace(exception: GuestObject): string | undefined {
    const { sites } = this.#runtime;
    let flight = this.#flights.get(exception);
    if (flight === undefined) return undefined;
    const lines: (string | undefined)[] = [];
    for (; flight !== undefined; flight = flight.earlier) {
      const { capture, catcher, isRethrow, earlier } = flight;
      const frames = sites.framesOf(capture);
      const last = frames.findIndex(({ method }) => method === catcher);
      const own = frames.slice(isRethrow ? 1 : 0, last < 0 ? undefined : last + 1).map((site) => sites.describe(site));
      lines.unshift(earlier === undefined || isRethrow ? undefined : JOINT, ...own);
    }
    return lines.filter(Boolean).join('\n');
  }

  /** Only an assembly that asks for it, as C#'s do, has an object that is no exception wrapped for its handlers. */
  #seenBy(method: RuntimeMethod | undefined, exception: GuestObject): GuestObject {
    const object = this.#wrapped.get(exception);
    if (object === undefined || method === undefined || method.isInClassLibrary) return exception;
    return method.definition?.module.assembly?.hasAttribute(COMPATIBILITY) ? exception : object;
  }

  /** An exception that escapes a filter is dropped, and the filter has then said no. */
  #passes({ filter }: Handler, clause: number, exception: GuestObject): boolean {
    let answer = 0;
    this.attempt(() => {
      answer = (filter as Filter)(clause, exception);
    });
    return answer === 1;
  }
}
