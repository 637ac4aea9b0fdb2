/**
 * Two-pass exceptions, ECMA-335 I.12.4.2.5.
 *
 * Each `try` with catches is on a list while it runs. A throw first walks that list, running filters, to choose its
 * handler. Only then is a JavaScript exception thrown, which runs `finally` blocks on its way and which every other
 * handler lets pass.
 */

import { FLIGHT, type Flight, type Thrown } from './flights.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import { captureStack, Stop } from './stop.ts';
import type { GuestObject, Slot } from './values.ts';

export interface Catches {
  /** `undefined` for the host or the kernel. */
  readonly method: RuntimeMethod | undefined;
  /** The offsets that the `try` covers, with the end left out. */
  readonly start: number;
  readonly end: number;
  /** `undefined` for a clause with a filter. */
  readonly types: readonly (RuntimeType | undefined)[];
  /** Whether a clause may read the trace of an exception of this type, or keep it for other code to read. */
  readonly needsTrace: (clause: number, type: RuntimeType) => boolean;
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
class Unwind {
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

/** An exception that nothing catches. It ends the run, but as on .NET for Linux, only after its `finally` blocks. */
class Unhandled extends Stop {}

/** Capturing costs time for each frame, so a program that keeps throwing gets shorter traces. */
const FULL_TRACES = 1000;
const FULL_DEPTH = 2000;
const SHORT_DEPTH = 64;
/** Room to compile and construct the exception, after the calls that are not probed. */
const PROBE_SLOTS = 20_000;
const CALLS_PER_PROBE = 32;
const COMPATIBILITY = 'System.Runtime.CompilerServices.RuntimeCompatibilityAttribute';

export type Fault = 'nullReference' | 'indexOutOfRange' | 'divideByZero' | 'overflow';

export class Exceptions {
  /**
   * Each throws when it is turned into text. V8 moves nothing out of a loop that holds a call which has never run, but
   * it does not count that as a call.
   */
  readonly faults: Readonly<Record<Fault, object>> = {
    nullReference: this.#thrower('nullReference'),
    indexOutOfRange: this.#thrower('indexOutOfRange'),
    divideByZero: this.#thrower('divideByZero'),
    overflow: this.#thrower('overflow'),
  };
  top: Handler | null = null;
  /** An `Unwind` is on its way, and no code is running but that which passes it on. */
  isUnwinding = false;
  /** Told of an exception that nothing catches, before any `finally` runs. */
  onUnhandled: ((exception: GuestObject) => void) | undefined;
  readonly #runtime: Runtime;
  readonly #wrapped = new WeakMap<GuestObject, GuestObject>();
  readonly #catchAll: Catches;
  #baseType: RuntimeType | undefined;
  #raised = 0;
  #unprobed = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#catchAll = { method: undefined, start: 0, end: 0, types: [runtime.object], needsTrace: () => true };
  }

  enter(catches: Catches, filter: Filter | null): Handler {
    this.top = { next: this.top, catches, filter, tailDepth: this.#runtime.dispatcher.tailDepth };
    return this.top;
  }

  /** The first pass. It returns what to throw for the second. `isNew` says that no variable holds the exception. */
  raise(exception: Thrown, keepTrace = false, isRethrow = false, isNew = false): Unwind | Stop {
    const { top } = this;
    const earlier = keepTrace ? exception[FLIGHT] : undefined;
    const depth = this.#raised++ < FULL_TRACES ? FULL_DEPTH : SHORT_DEPTH;
    const flight: Flight = { capture: undefined, depth, top, catcher: undefined, isRethrow, earlier };
    exception[FLIGHT] = flight;
    this.#runtime.options.tracer?.raise(exception);
    for (let handler = top; handler !== null; handler = handler.next) {
      const { types, method, needsTrace } = handler.catches;
      const caught = this.#seenBy(method, exception);
      for (let clause = 0; clause < types.length; clause++) {
        const type = types[clause];
        if (type !== undefined && !caught.type.isAssignableTo(type)) continue;
        flight.catcher = handler;
        if (!isNew || needsTrace(clause, exception.type)) flight.capture ??= captureStack(depth);
        if (type === undefined && !this.#passes(handler, clause, caught)) continue;
        const unwind = new Unwind(exception, caught, handler, clause);
        this.isUnwinding = true;
        return unwind;
      }
    }
    const capture = captureStack(FULL_DEPTH);
    exception[FLIGHT] = { ...flight, capture, depth: FULL_DEPTH, catcher: undefined };
    this.onUnhandled?.(exception);
    this.isUnwinding = true;
    return new Unhandled({ kind: 'unhandled', exception }, capture);
  }

  /** `throw`. IL can throw any object, which the runtime wraps. */
  throw(object: GuestObject | null, isNew: boolean): unknown {
    if (object === null) return this.nullReference();
    const runtime = this.#runtime;
    this.#baseType ??= runtime.coreType('System.Exception');
    if (object.type.isAssignableTo(this.#baseType)) return this.raise(object, false, false, isNew);
    const type = runtime.coreType('System.Runtime.CompilerServices.RuntimeWrappedException');
    const wrapper = runtime.heap.newObject(type);
    type.method('.ctor', [runtime.object]).code(wrapper, object);
    this.#wrapped.set(wrapper, object);
    return this.raise(wrapper);
  }

  /** In a `catch` of compiled code: gives the clause that was chosen, or passes the error on. */
  land(error: unknown, handler: Handler): number {
    this.isUnwinding = error instanceof Unwind ? error.handler !== handler : error instanceof Unhandled;
    if (this.isUnwinding || !(error instanceof Unwind)) throw error;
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
    return this.raise(exception, false, false, true);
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

  /** `RuntimeHelpers.EnsureSufficientExecutionStack`. Arguments take up stack, so a call with many measures it. */
  ensureStack(): void {
    if (this.#unprobed-- > 0) return;
    try {
      Reflect.apply(Boolean, undefined, new Array(PROBE_SLOTS));
      this.#unprobed = CALLS_PER_PROBE;
    } catch {
      throw this.create('System.InsufficientExecutionStackException');
    }
  }

  /** .NET names a nested type here without the types around it. */
  invalidCast(from: RuntimeType, to: RuntimeType): unknown {
    const [given, wanted] = [from, to].map((type) => `${type}`.replace(/^[^[]*\+/, ''));
    return this.create('System.InvalidCastException', `Unable to cast object of type '${given}' to type '${wanted}'.`);
  }

  #thrower(fault: Fault): object {
    return {
      toString: (): never => {
        throw this[fault]();
      },
    };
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
