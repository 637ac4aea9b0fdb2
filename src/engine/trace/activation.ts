import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { TraceFrame } from '../runtime/tracer.ts';
import type { Base, GuestObject, Key, Slot } from '../runtime/values.ts';
import type { Point } from './points.ts';

/** What a call may change without a hook: the variables that it is given pointers to. */
export interface Lent {
  readonly index: number;
  readonly before: readonly Slot[];
}

export interface Allocation {
  readonly type: RuntimeType;
  readonly isEstimate: boolean;
  count: number;
  bytes: number;
}

export interface Write {
  readonly type: RuntimeType;
  readonly base: Base;
  readonly key: Key;
  readonly field: RuntimeField | undefined;
}

export const NONE: readonly never[] = [];

/** One traced call that is running. Between two steps its last four properties gather what the next one shows. */
export class Activation {
  declare readonly frame: TraceFrame;
  declare readonly caller: Activation | undefined;
  declare readonly depth: number;
  /** Of its latest step, or of the one that waits. */
  declare point: Point | undefined;
  declare stack: readonly Slot[];
  /** Those of the step before a `ret`, which have what it returns. */
  declare returning: { readonly point: Point; readonly stack: readonly Slot[] } | undefined;
  declare isWaiting: boolean;
  /** It has ended with a tail call, whose step still waits. */
  declare hasLeft: boolean;
  declare stepCount: number;
  declare lent: Lent[] | undefined;
  declare allocations: Allocation[] | undefined;
  declare writes: Write[] | undefined;
  declare exception: GuestObject | undefined;

  constructor(frame: TraceFrame, caller: Activation | undefined) {
    this.frame = frame;
    this.caller = caller;
    this.depth = caller === undefined ? 0 : caller.depth + 1;
    this.point = undefined;
    this.stack = NONE;
    this.returning = undefined;
    this.isWaiting = false;
    this.hasLeft = false;
    this.stepCount = 0;
    this.lent = undefined;
    this.allocations = undefined;
    this.writes = undefined;
    this.exception = undefined;
  }

  /** `undefined` for a local whose type is not found. */
  typeOfVariable(index: number): RuntimeType | undefined {
    const { argumentTypes, localTypes } = this.frame.variables;
    return index < argumentTypes.length ? argumentTypes[index] : localTypes[index - argumentTypes.length];
  }
}
