/** One run of a fresh machine, with a listener told of each step. */
import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';
import { type Outside, Session, type SessionOptions } from '../host/session.ts';
import { type Ending, type Present, runToEnd, type Start } from '../host/start.ts';
import { type Listener, type Scope, Stepper } from './stepper.ts';

export type TracedOptions = Start & Scope & Pick<SessionOptions, 'bodies' | 'budgets'>;

/** Thrown through the guest, whose handlers it passes. */
const HALT = Symbol('halt');

export class TracedRun {
  readonly session: Session;
  readonly stepper: Stepper;
  readonly #options: TracedOptions;

  constructor(module: DotnetModuleView, outside: Outside, options: TracedOptions, listener: Listener) {
    const { bodies, budgets, only } = options;
    const tracer = new Stepper(listener, options);
    // The stepper reads the meter, so the code has to keep it.
    const metered = { ...budgets, steps: budgets.steps ?? Number.POSITIVE_INFINITY };
    const watched = { ...outside, host: tracer.watch(outside.host) };
    this.#options = options;
    this.stepper = tracer;
    this.session = new Session(module, watched, { bodies, budgets: metered, profile: true, tracer });
    const matchers = only?.map((selector) => this.session.names.matcher(selector)) ?? [];
    if (matchers.length > 0) tracer.includes = (method) => matchers.some((matches) => matches(method));
  }

  /** For the listener: ends the run at once. */
  halt(): never {
    this.stepper.isPaused = true;
    throw HALT;
  }

  /** `undefined` if it was halted. */
  toEnd(present?: Present): Ending | undefined {
    try {
      const ending = runToEnd(this.session, this.#options, present);
      this.stepper.finish();
      return ending;
    } catch (error) {
      if (error === HALT) return undefined;
      throw error;
    }
  }
}
