/**
 * Threads that can be set aside in the middle of a method. A method that may wait has a second form, a generator, which
 * its code has as `resumable`. That form calls the same form of its callees, so a `yield` leaves them all. Plain code is
 * never left, and pays nothing.
 */
import type { Handler } from './exceptions.ts';
import type { Runtime } from './runtime.ts';
import type { Site } from './sites.ts';
import type { Code, GuestDelegate, Slot } from './values.ts';
import { WaitingMethods } from './waiting.ts';

export type Steps = Generator<undefined, Slot, undefined>;

/** What the runtime keeps for the thread that is running. */
interface ThreadState {
  readonly id: number;
  readonly top: Handler | null;
  readonly tailDepth: number;
  readonly site: Site | undefined;
  readonly isEstimating: boolean;
  readonly traced: unknown;
}

export class Fibers {
  /** Of the one that is running, or 0. */
  current = 0;
  readonly waiting = new WaitingMethods();
  #lastId = 0;
  readonly #runtime: Runtime;
  readonly #suspended = new Map<number, [Steps, ThreadState]>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Returns when it has ended or is suspended. */
  start(steps: Steps): void {
    this.#run(steps, { ...this.#save(), id: ++this.#lastId, top: null });
  }

  resume(id: number): void {
    const [steps, state] = this.#suspended.get(id) as [Steps, ThreadState];
    this.#suspended.delete(id);
    this.#run(steps, state);
  }

  #run(steps: Steps, state: ThreadState): void {
    const beneath = this.#save();
    this.#restore(state);
    if (!steps.next().done) this.#suspended.set(state.id, [steps, this.#save()]);
    this.#restore(beneath);
  }

  #save(): ThreadState {
    const { exceptions, dispatcher, heap, options } = this.#runtime;
    return {
      id: this.current,
      top: exceptions.top,
      tailDepth: dispatcher.tailDepth,
      site: heap.site,
      isEstimating: heap.isEstimating,
      traced: options.tracer?.position,
    };
  }

  #restore(state: ThreadState): void {
    const { exceptions, dispatcher, heap, options } = this.#runtime;
    this.current = state.id;
    exceptions.top = state.top;
    dispatcher.tailDepth = state.tailDepth;
    heap.site = state.site;
    heap.isEstimating = state.isEstimating;
    if (options.tracer !== undefined) options.tracer.position = state.traced;
  }
}

/** `make` is called when the resumable form is first wanted. */
export function withResumable(code: Code, make: () => Code | undefined): Code {
  return Object.defineProperty(code, 'resumable', {
    configurable: true,
    get: () => Object.defineProperty(code, 'resumable', { value: make() }).resumable,
  });
}

/** The resumable form of a multicast delegate. */
export function callingEach(list: readonly GuestDelegate[]): Code {
  return function* (_, ...slots): Steps {
    let result: Slot;
    for (const { code, target } of list)
      result = code.resumable === undefined ? code(target, ...slots) : yield* code.resumable(target, ...slots);
    return result;
  };
}
