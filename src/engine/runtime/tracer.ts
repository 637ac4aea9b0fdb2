/** The hooks of traced code. A hook must not run guest code, and what it is handed changes as the guest goes on. */
import type { Step } from '../../dotnet/flow/steps.ts';
import type { RuntimeField } from './runtime-field.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { Site } from './sites.ts';
import type { Base, GuestObject, Key, Slot } from './values.ts';

/** One instruction, with the types of the stack that its hook is given. Made once, so it can key a cache. */
export interface TraceSite extends Site {
  readonly step: Step;
  /** Bottom first. A reference's type is the declared one: the object itself knows better. */
  readonly types: readonly RuntimeType[];
  /** The tracer's own. */
  note: unknown;
}

export interface TraceVariables {
  readonly method: RuntimeMethod;
  /** `this` first. */
  readonly argumentTypes: readonly RuntimeType[];
  /** `undefined` for a local whose type is not found. */
  readonly localTypes: readonly (RuntimeType | undefined)[];
}

/** One activation of a traced method. */
export interface TraceFrame {
  readonly variables: TraceVariables;
  /** Arguments and then locals. Each is the base of the pointer to that variable, whose key is 0. */
  readonly cells: readonly Base[];
  /** The instruction that is running, or that ran last. */
  step: Step | undefined;
  /** The tracer's own. */
  note: unknown;
}

export interface Tracer {
  /** The tracer's own note of the running call, which is put away with a thread that is suspended. */
  position?: unknown;
  /** Asked when a method is compiled. A method that is not traced runs at full speed, and is stepped over. */
  traces(method: RuntimeMethod): boolean;
  enter(frame: TraceFrame): void;
  /** However the method ends. */
  leave(frame: TraceFrame): void;
  /** Before a call or `newobj`, with the arguments popped. `step` follows when it returns, unless it is a tail call. */
  call(frame: TraceFrame, site: TraceSite, stack: readonly Slot[]): void;
  /**
   * After an instruction or, for one that ends a block, just before control moves on. `stack` has the slots of all its
   * values in one run; a packed struct takes one.
   */
  step(frame: TraceFrame, site: TraceSite, stack: readonly Slot[]): void;
  /** The running instruction has stored a value: in a variable when `base` is among a frame's cells. */
  write(frame: TraceFrame, type: RuntimeType, base: Base, key: Key, field: RuntimeField | undefined): void;
  /** With the option `profile`, for all that is counted. Negative `bytes` take an object back. */
  allocate(type: RuntimeType, bytes: number, isEstimate: boolean): void;
  /** Before the first pass, wherever it is thrown. An instruction that fails gets no `step`. */
  raise(exception: GuestObject): void;
}
