/**
 * Turns the hooks of traced code into steps, one for each instruction.
 *
 * A call waits until it is known what became of it. If its very callee is traced, the step comes first. Otherwise it is
 * stepped over, and its step comes last, after those of any traced code that the class library called back.
 */
import { isFrameworkAssembly } from '../../dotnet/types/binding.ts';
import type { Host } from '../runtime/kernel.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { Stop } from '../runtime/stop.ts';
import type { TraceFrame, Tracer, TraceSite } from '../runtime/tracer.ts';
import type { Base, GuestObject, Key, Slot } from '../runtime/values.ts';
import { Activation, type Allocation, type Lent, NONE } from './activation.ts';
import { ObjectNumbers } from './object-numbers.ts';
import { type Point, Points } from './points.ts';

export interface Scope {
  /** Step into the class library and the framework too. */
  readonly library?: boolean;
  /** Method selectors: trace only these, and step over all others. */
  readonly only?: readonly string[];
  /** A call this deep is a stack overflow. Unlike the JavaScript stack's own limit, that is the same in every run. */
  readonly depth?: number;
}

/** A step is read from the activation and the stepper, during the call. */
export type Listener = (activation: Activation, stepper: Stepper) => void;

function isLibrary({ definition, isInClassLibrary }: RuntimeMethod): boolean {
  const name = definition?.module.assembly?.name;
  if (isInClassLibrary || name?.name === 'FSharp.Core') return true;
  return name?.publicKeyToken !== undefined && isFrameworkAssembly(name);
}

export class Stepper implements Tracer {
  readonly points = new Points();
  readonly numbers = new ObjectNumbers();
  /** Of the step that the listener is told of. */
  index = 0;
  /** What was written since the step before. */
  output = '';
  errorOutput = '';
  isPaused = false;
  /** Writes are gathered from this step on. */
  detailsFrom = 0;
  /** Set once there is a machine to look selectors up in. */
  includes: (method: RuntimeMethod) => boolean;
  readonly #listener: Listener;
  readonly #deepest: number;
  #current: Activation | undefined;
  /** The meter's count at the latest call. If it is the same in the callee, no other code ran in between. */
  #stepsAtCall = 0;

  constructor(listener: Listener, { library, depth = Number.POSITIVE_INFINITY }: Scope) {
    this.#listener = listener;
    this.#deepest = depth;
    this.includes = (method) => library === true || !isLibrary(method);
  }

  get position(): Activation | undefined {
    return this.#current;
  }

  set position(activation: Activation | undefined) {
    this.#current = activation;
  }

  /** `host`, with what is written noted as well. */
  watch(host: Host): Host {
    const write: Host['write'] = (stream, text) => {
      host.write(stream, text);
      if (this.#current === undefined || this.isPaused) return;
      if (stream === 'out') this.output += text;
      else this.errorOutput += text;
    };
    return { ...host, write };
  }

  traces(method: RuntimeMethod): boolean {
    return this.includes(method);
  }

  enter(frame: TraceFrame): void {
    if (this.isPaused) return;
    const { method } = frame.variables;
    const from = this.#current;
    const isDirect = method.runtime.meter.steps === this.#stepsAtCall && method.closed.name !== '.cctor';
    if (from?.isWaiting && (isDirect || from.hasLeft)) this.#show(from);
    const activation = new Activation(frame, from?.hasLeft ? from.caller : from);
    if (activation.depth >= this.#deepest) throw new Stop({ kind: 'stackOverflow' });
    frame.note = activation;
    this.#current = activation;
  }

  leave(frame: TraceFrame): void {
    const activation = frame.note as Activation | undefined;
    if (activation === undefined || this.isPaused) return;
    if (activation !== this.#current) this.#turnTo(activation);
    if (activation.isWaiting) {
      const { step } = activation.point as Point;
      activation.hasLeft = activation.exception === undefined && step.prefixed('tail.') !== undefined;
      if (activation.hasLeft) return;
      this.#fail(activation);
    }
    this.#current = activation.caller;
    // A type initialiser that fails ends a method before its first step.
    if (activation.allocations !== undefined) this.#handOn(activation.allocations);
  }

  call(frame: TraceFrame, site: TraceSite, stack: readonly Slot[]): void {
    if (this.isPaused) return;
    const activation = frame.note as Activation;
    if (activation !== this.#current) this.#turnTo(activation);
    if (activation.isWaiting) this.#fail(activation);
    if (this.index >= this.detailsFrom && activation.point?.hasPointers) this.#noteLent(activation);
    activation.point = (site.note as Point | undefined) ?? this.#pointOf(site);
    activation.stack = stack;
    activation.isWaiting = true;
    this.#stepsAtCall = site.method.runtime.meter.steps;
  }

  step(frame: TraceFrame, site: TraceSite, stack: readonly Slot[]): void {
    if (this.isPaused) return;
    const activation = frame.note as Activation;
    const point = (site.note as Point | undefined) ?? this.#pointOf(site);
    const { role, references } = point;
    if (activation !== this.#current) this.#turnTo(activation);
    if (activation.isWaiting && role !== 'call') this.#fail(activation);
    if (role === 'return') activation.returning = { point: activation.point as Point, stack: activation.stack };
    activation.point = point;
    activation.stack = stack;
    for (let i = 0; i < references.length; i++) this.numbers.meet(stack[references[i]]);
    if (role === 'throw') activation.isWaiting = true;
    else if (role === 'call') this.#comeBack(activation);
    else this.#show(activation);
  }

  write(frame: TraceFrame, type: RuntimeType, base: Base, key: Key, field: RuntimeField | undefined): void {
    if (this.isPaused) return;
    if (field?.definition.isStatic) this.numbers.meetStatic(field);
    if (this.index < this.detailsFrom) return;
    const activation = frame.note as Activation;
    const write = { type, base, key, field };
    if (activation.writes === undefined) activation.writes = [write];
    else activation.writes.push(write);
  }

  allocate(type: RuntimeType, bytes: number, isEstimate: boolean): void {
    const activation = this.#current;
    if (activation === undefined || this.isPaused) return;
    const known = activation.allocations?.find((each) => each.type === type && each.isEstimate === isEstimate);
    if (known === undefined) {
      const first = [{ type, isEstimate, count: Math.sign(bytes), bytes }];
      activation.allocations = activation.allocations?.concat(first) ?? first;
    } else {
      known.count += Math.sign(bytes);
      known.bytes += bytes;
    }
  }

  raise(exception: GuestObject): void {
    const activation = this.#current;
    if (activation === undefined || this.isPaused) return;
    const { step, variables } = activation.frame;
    if (!activation.isWaiting) {
      // An instruction that fails has no hook of its own.
      if (step === undefined || step === activation.point?.step) return;
      activation.point = this.points.emptied(variables.method, step);
      activation.stack = NONE;
      activation.isWaiting = true;
    }
    activation.exception = exception;
    this.numbers.meet(exception);
  }

  /** After the run. */
  finish(): void {
    if (this.#current?.isWaiting && !this.isPaused) this.#show(this.#current);
    this.isPaused = true;
  }

  #pointOf(site: TraceSite): Point {
    const { method, step, types } = site;
    const point = this.points.pointOf(method, step, types);
    const { subject } = step;
    if (subject?.kind === 'field' && subject.definition?.isStatic)
      this.numbers.meetStatic(method.runtime.fieldOf(subject));
    site.note = point;
    return point;
  }

  #handOn(allocations: Allocation[]): void {
    if (this.#current !== undefined)
      this.#current.allocations = this.#current.allocations?.concat(allocations) ?? allocations;
  }

  #comeBack(activation: Activation): void {
    // The callee may have thrown an exception and caught it.
    activation.exception = undefined;
    if (!activation.isWaiting) return;
    if (activation.lent !== undefined) this.#findChanges(activation, activation.lent);
    this.#show(activation);
  }

  /** A filter runs in its own frame while deeper ones are still there. */
  #turnTo(activation: Activation): void {
    const from = this.#current;
    if (from?.isWaiting) {
      if (from.hasLeft && from.exception === undefined) this.#show(from);
      else this.#fail(from);
    }
    this.#current = activation;
  }

  /** The instruction that waits has thrown, which empties the stack, or the run has been stopped in it. */
  #fail(activation: Activation): void {
    const { point, frame, exception } = activation;
    if (exception !== undefined) activation.point = this.points.emptied(frame.variables.method, (point as Point).step);
    this.#show(activation);
  }

  /** The stack of the step before a call still has the arguments. */
  #noteLent(activation: Activation): void {
    const { point, stack, frame } = activation;
    let lent: Lent[] | undefined;
    for (const { type, at } of point?.places ?? NONE) {
      const index = type.kind === 'byref' ? frame.cells.indexOf(stack[at]) : -1;
      if (index >= 0 && !lent?.some((other) => other.index === index))
        lent = [...(lent ?? []), { index, before: stack[at].slice() }];
    }
    activation.lent = lent;
  }

  #findChanges(activation: Activation, lent: readonly Lent[]): void {
    const { cells } = activation.frame;
    for (const { index, before } of lent) {
      const cell = cells[index];
      const isKnown = activation.writes?.some(({ base }) => base === cell);
      if (isKnown || before.every((slot, i) => Object.is(slot, cell[i]))) continue;
      this.write(activation.frame, activation.typeOfVariable(index) as RuntimeType, cell, 0, undefined);
    }
  }

  #show(activation: Activation): void {
    activation.isWaiting = false;
    this.#listener(activation, this);
    this.index++;
    this.output = '';
    this.errorOutput = '';
    activation.allocations = undefined;
    activation.writes = undefined;
    activation.exception = undefined;
    activation.lent = undefined;
    activation.stepCount++;
  }
}
