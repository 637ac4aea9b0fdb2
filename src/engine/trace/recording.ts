/**
 * A recording keeps a few numbers for each step, and the journal. Values are got back by replay, which is a fresh run of
 * the program as far as the step that is wanted.
 */

import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';
import { type GuestException, type RunStopped, ValueError } from '../host/errors.ts';
import { findProgram, type ProgramSource } from '../host/find-program.ts';
import { budgetsOf, DEFAULT_BUDGETS, type HostValue, hostOf, type ProgramOptions } from '../host/options.ts';
import { type AllocationCount, allocationsOf } from '../host/program.ts';
import type { Start } from '../host/start.ts';
import { DEFAULT_MEMORY_BUDGET } from '../runtime/heap.ts';
import { fromHost } from '../runtime/stop.ts';
import type { Activation } from './activation.ts';
import { Journal, snapshot } from './journal.ts';
import type { TracedInstruction } from './points.ts';
import { stateOf, type TraceState } from './state.ts';
import type { Scope } from './stepper.ts';
import { Describer, type TraceStep } from './steps.ts';
import { Timeline } from './timeline.ts';
import { type TracedOptions, TracedRun } from './traced-run.ts';

export interface RecordOptions extends Omit<ProgramOptions, 'profile'>, Start, Scope {}

const RECORDING_BUDGETS = { ...DEFAULT_BUDGETS, steps: 1e7 };
/** The smallest JavaScript stack, that of a browser's worker, has room for these. */
const DEFAULT_DEPTH = 1000;
/** Steps that one replay brings back: around one that is asked for, and at most. */
const NEAR_STEPS = 1024;
const MOST_STEPS = 2 ** 18;

/** A finished run, and a position in it. */
export class Trace {
  /** The method's result or the program's exit status, unless `error` ended the run. */
  readonly result: HostValue;
  readonly error: GuestException | RunStopped | undefined;
  /** Of the whole run, as a program's are. */
  readonly allocations: readonly AllocationCount[];
  /** The index of the current step. */
  position = 0;
  readonly #module: DotnetModuleView;
  readonly #options: TracedOptions;
  readonly #journal = new Journal();
  readonly #timeline = new Timeline();
  readonly #instructions: readonly TracedInstruction[];
  #near: readonly TraceStep[] = [];

  constructor(source: ProgramSource, options: RecordOptions) {
    const budgets = budgetsOf(options.budgets, RECORDING_BUDGETS);
    const given = { ...options, depth: options.depth ?? DEFAULT_DEPTH, budgets };
    const start = snapshot({ args: options.args, construct: options.construct });
    const timeline = this.#timeline;
    this.#module = findProgram(source, options.files, options.method);
    const run = new TracedRun(this.#module, this.#journal.recording(hostOf(options)), given, (activation, stepper) =>
      timeline.add(activation, stepper),
    );
    run.stepper.detailsFrom = Number.POSITIVE_INFINITY;
    const ending = run.toEnd();
    this.result = ending?.result;
    this.error = ending?.error;
    this.allocations = allocationsOf(run.session);
    this.#instructions = run.stepper.points.instructions;
    // A replay must end where the clock ended the recording, and has the steps that it brings back to hold as well.
    const reason = this.error && 'reason' in this.error ? this.error.reason : undefined;
    const steps = run.session.machine.steps - Number(reason?.kind === 'budget' && reason.budget !== 'memory');
    this.#options = {
      ...given,
      ...start,
      budgets: { steps, memory: Math.max(budgets.memory ?? 0, DEFAULT_MEMORY_BUDGET) },
    };
  }

  /** The number of steps. */
  get length(): number {
    return this.#timeline.length;
  }

  /** `undefined` only when there is no step at all. */
  get current(): TraceStep | undefined {
    return this.at(this.position);
  }

  /** As an array's: a negative index counts from the end. */
  at(index: number): TraceStep | undefined {
    const wanted = index < 0 ? index + this.length : index;
    if (!Number.isInteger(wanted) || wanted < 0 || wanted >= this.length) return undefined;
    if (this.#near[wanted - this.#near[0]?.index] === undefined)
      this.#near = this.slice(Math.max(wanted - NEAR_STEPS / 2, 0), wanted + NEAR_STEPS / 2);
    return this.#near[wanted - this.#near[0].index];
  }

  /** As an array's. It costs one replay. */
  slice(start = 0, end: number = this.length): TraceStep[] {
    const [first, last] = [start, end].map((index) =>
      Math.max(0, Math.min(index < 0 ? index + this.length : index, this.length)),
    );
    const steps: TraceStep[] = [];
    this.#describe(first, last, (step) => steps.push(step));
    return steps;
  }

  /** One replay, which holds no step: the quickest way through a long trace. */
  forEach(visit: (step: TraceStep) => void): void {
    this.#describe(0, this.length, fromHost(visit));
  }

  *[Symbol.iterator](): Generator<TraceStep> {
    for (let start = 0; start < this.length; start += MOST_STEPS) yield* this.slice(start, start + MOST_STEPS);
  }

  /** The frames with their variables, and the heap, after a step. */
  state(index: number = this.position): TraceState {
    if (!(Number.isInteger(index) && index >= 0 && index < this.length)) {
      throw new ValueError(`expected the index of one of ${this.length} steps, found ${index}`);
    }
    let state: TraceState | undefined;
    this.#replay(index, index + 1, (activation, run) => {
      state = stateOf(activation, run.stepper);
    });
    return state as TraceState;
  }

  /** All that the steps wrote to standard output, up to and with this one. */
  output(index: number = this.position): string {
    return this.#timeline.output.until(index);
  }

  /** The same for standard error. */
  errorOutput(index: number = this.position): string {
    return this.#timeline.errorOutput.until(index);
  }

  /** All that the steps allocated, up to and with this one. */
  allocatedBytes(index: number = this.position): number {
    return this.#timeline.bytesUntil(index);
  }

  /** The indexes of the steps that allocate, in order. */
  get allocatingSteps(): readonly number[] {
    return this.#timeline.allocatingSteps;
  }

  /** Each move gives the step that it comes to, or `undefined` and stays where it is if there is none. */
  seek(index: number | undefined): TraceStep | undefined {
    const step = index === undefined ? undefined : this.at(index);
    this.position = step?.index ?? this.position;
    return step;
  }

  /** The next step, which after a call is the callee's first. */
  stepInto(): TraceStep | undefined {
    return this.seek(this.position + 1);
  }

  stepBack(): TraceStep | undefined {
    return this.position === 0 ? undefined : this.seek(this.position - 1);
  }

  /** The next step that is no deeper. `direction` -1 looks back, here and below. */
  stepOver(direction: 1 | -1 = 1): TraceStep | undefined {
    const depth = this.#timeline.depthAt(this.position);
    return this.#runUntil((index) => this.#timeline.depthAt(index) <= depth, direction);
  }

  stepOut(direction: 1 | -1 = 1): TraceStep | undefined {
    const depth = this.#timeline.depthAt(this.position);
    return this.#runUntil((index) => this.#timeline.depthAt(index) < depth, direction);
  }

  /** The next step whose instruction passes a test, which is asked once for each instruction. */
  runTo(test: (instruction: TracedInstruction) => boolean, direction: 1 | -1 = 1): TraceStep | undefined {
    const passes = this.#instructions.map((instruction) => test(instruction));
    return this.#runUntil((index) => passes[this.#timeline.instructionAt(index)], direction);
  }

  runToAllocation(direction: 1 | -1 = 1): TraceStep | undefined {
    return this.seek(this.#timeline.allocationAfter(this.position, direction));
  }

  #runUntil(test: (index: number) => boolean, direction: number): TraceStep | undefined {
    for (let index = this.position + direction; index >= 0 && index < this.length; index += direction) {
      if (test(index)) return this.seek(index);
    }
    return undefined;
  }

  #describe(start: number, end: number, visit: (step: TraceStep) => void): void {
    let describer: Describer | undefined;
    this.#replay(start, end, (activation, { stepper }) => {
      describer ??= new Describer(stepper, this.#instructions);
      visit(describer.stepOf(activation));
    });
  }

  #replay(start: number, end: number, visit: (activation: Activation, run: TracedRun) => void): void {
    if (start >= end) return;
    const options = { ...this.#options, ...snapshot({ args: this.#options.args, construct: this.#options.construct }) };
    const run: TracedRun = new TracedRun(this.#module, this.#journal.replaying(), options, (activation, { index }) => {
      if (index >= start) visit(activation, run);
      if (index + 1 >= end) run.halt();
    });
    run.stepper.detailsFrom = start;
    const ending = run.toEnd();
    // Only the JavaScript stack and the memory that is left can differ from the recording's.
    if (ending !== undefined) throw ending.error ?? new Error('the replay ended before its recording did');
  }
}

/** Runs the entry point, or `method`, in a fresh copy of the program. A failure of the guest's is in the trace's `error`. */
export function record(source: ProgramSource, options: RecordOptions = {}): Trace {
  return new Trace(source, options);
}
