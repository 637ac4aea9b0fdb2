/** Steps as plain data. */
import { plainFieldName } from '../host/type-traits.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import { Places } from './places.ts';
import type { Point, StackPlace, TracedInstruction } from './points.ts';
import type { Activation, Stepper, Write } from './stepper.ts';
import { longText, ValueText } from './value-text.ts';

export interface StackValue {
  /** As the evaluation stack has it, so a `bool` is an `int32`. An object's is its exact type. */
  readonly type: string;
  readonly value: string;
}

export interface Change {
  /** `total`, `p.X`, `#3.Name`, `#2[4]` */
  readonly name: string;
  readonly value: string;
}

export interface StepAllocation {
  readonly type: string;
  readonly count: number;
  readonly bytes: number;
}

export interface TraceStep {
  /** From 0. */
  readonly index: number;
  /** How many traced calls are around it. */
  readonly depth: number;
  readonly instruction: TracedInstruction;
  /** The method's own, after the step, bottom first. */
  readonly stack: readonly StackValue[];
  readonly changes: readonly Change[];
  readonly allocations: readonly StepAllocation[];
  readonly allocatedBytes: number;
  readonly output: string;
  readonly errorOutput: string;
  /** What a `ret` returns. */
  readonly returned: StackValue | undefined;
  /** The caller's instruction, if that was stepped over and called this method from inside. Its own step comes later. */
  readonly within: TracedInstruction | undefined;
  /** The type of the exception that it threw. */
  readonly exception: string | undefined;
}

type StackReader = (stack: readonly Slot[]) => StackValue;

const NONE: readonly never[] = [];
const NULL: StackValue = { type: 'null', value: 'null' };

export function bytesOf({ allocations }: Activation): number {
  let total = 0;
  if (allocations !== undefined) for (const { bytes } of allocations) total += bytes;
  return total;
}

export class Describer {
  readonly places: Places;
  readonly text: ValueText;
  readonly #stepper: Stepper;
  readonly #instructions: readonly TracedInstruction[];
  readonly #readers = new Map<Point, readonly StackReader[]>();
  /** By the type's id. */
  readonly #objectTypes: string[] = [];

  /** A replay gives the `instructions` of its recording. */
  constructor(stepper: Stepper, instructions: readonly TracedInstruction[] = stepper.points.instructions) {
    this.#instructions = instructions;
    this.#stepper = stepper;
    this.places = new Places(stepper);
    this.text = new ValueText(this.places);
  }

  /** `boxed int`, `List<string>` */
  typeOfObject({ type: { closed } }: GuestObject): string {
    this.#objectTypes[closed.id] ??= `${closed.isValueType ? 'boxed ' : ''}${closed.toString('short')}`;
    return this.#objectTypes[closed.id];
  }

  stackOf(activation: Activation, { point, stack }: Pick<Activation, 'point' | 'stack'> = activation): StackValue[] {
    this.text.from = activation;
    if (point === undefined || point.places.length === 0) return NONE as never[];
    let readers = this.#readers.get(point);
    if (readers === undefined) {
      readers = point.places.map((place) => this.#readerOf(place));
      this.#readers.set(point, readers);
    }
    const values = new Array(readers.length);
    for (let i = 0; i < readers.length; i++) values[i] = readers[i](stack);
    return values;
  }

  /** For a listener of the stepper. */
  stepOf(activation: Activation): TraceStep {
    const { index, output, errorOutput } = this.#stepper;
    const { depth, point, caller, returning, writes, allocations, exception } = activation;
    return {
      index,
      depth,
      instruction: this.#instructions[(point as Point).instruction.id],
      stack: this.stackOf(activation),
      changes: writes === undefined ? NONE : this.#changesOf(activation, writes),
      allocations:
        allocations
          ?.filter(({ bytes }) => bytes !== 0)
          .map(({ type, count, bytes }) => ({ type: type.closed.toString('short'), count, bytes })) ?? NONE,
      allocatedBytes: bytesOf(activation),
      output,
      errorOutput,
      returned: returning && this.stackOf(activation, returning)[0],
      within: caller?.isWaiting ? this.#instructions[(caller.point as Point).instruction.id] : undefined,
      exception: exception && `${exception.type.closed}`,
    };
  }

  #changesOf(activation: Activation, writes: readonly Write[]): Change[] {
    const changes: Change[] = [];
    for (const { type, base, key, field } of writes) {
      const name =
        this.places.find(activation, type, base, key)?.name ?? (field && plainFieldName(field.definition.name));
      // A call may store its own temporaries.
      if (name === undefined && activation.point?.step.signature !== undefined) continue;
      changes.push({ name: name ?? '*pointer', value: this.text.spellerOf(type)(base, key, 0) });
    }
    return changes;
  }

  #readerOf({ type, at }: StackPlace): StackReader {
    const { kind, closed } = type;
    if (kind === 'object') {
      return (stack) =>
        stack[at] === null ? NULL : { type: this.typeOfObject(stack[at]), value: this.text.ofObject(stack[at], 0) };
    }
    const isNumber = closed.primitive !== undefined && kind !== 'value';
    if (isNumber && kind === 'int32') return (stack) => ({ type: kind, value: `${stack[at]}` });
    if (isNumber && type.slots.length === 2)
      return (stack) => ({ type: kind, value: longText(stack[at], stack[at + 1]) });
    const name = isNumber ? kind : closed.toString('short');
    const spell = this.text.spellerOf(type);
    if (type.shape.isPacked) return (stack) => ({ type: name, value: spell(stack[at], 0, 0) });
    return (stack) => ({ type: name, value: spell(stack, at, 0) });
  }
}
