/** Steps as plain data. */
import { cached } from '../../binary/maps.ts';
import { plainFieldName } from '../host/type-traits.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { GuestObject, Slot } from '../runtime/values.ts';
import { type Activation, type Allocation, NONE, type Write } from './activation.ts';
import { Places } from './places.ts';
import type { Point, StackPlace, TracedInstruction } from './points.ts';
import type { Stepper } from './stepper.ts';
import { longText, type Speller, ValueText } from './value-text.ts';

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
  /** A part of the class library made them that does not allocate exactly as .NET does. */
  readonly isEstimate: boolean;
}

/** What a step does apart from the stack. */
export interface StepEffects {
  readonly changes: readonly Change[];
  readonly allocations: readonly StepAllocation[];
  readonly allocatedBytes: number;
  readonly output: string;
  readonly errorOutput: string;
  /** What a `ret` returns. */
  readonly returned: StackValue | undefined;
  /** The type of the exception that it threw. */
  readonly exception: string | undefined;
}

export interface TraceStep extends StepEffects {
  /** From 0. */
  readonly index: number;
  /** How many traced calls are around it. */
  readonly depth: number;
  readonly instruction: TracedInstruction;
  /** The caller's instruction, if that is stepped over and called this method from inside. Its own step comes later. */
  readonly within: TracedInstruction | undefined;
  /** The method's own, after the step, bottom first. */
  readonly stack: readonly StackValue[];
}

/** For one value of a point's stack. */
export interface StackReader {
  /** `undefined` for a reference, whose object decides. */
  readonly type: string | undefined;
  /** Its text is the number in the slot `at`. */
  readonly isInt32: boolean;
  readonly at: number;
  read(stack: readonly Slot[], from: Activation): StackValue;
}

const NULL: StackValue = { type: 'null', value: 'null' };
// biome-ignore format: all empty
const NO_EFFECTS: StepEffects = {
  changes: NONE, allocations: NONE, allocatedBytes: 0, output: '', errorOutput: '', returned: undefined, exception: undefined,
};
/** Objects whose text is kept, by the low bits of their numbers. */
const RECENT_OBJECTS = 256;

export function bytesOf({ allocations }: Activation): number {
  let total = 0;
  if (allocations !== undefined) for (let i = 0; i < allocations.length; i++) total += allocations[i].bytes;
  return total;
}

function listed(allocations: readonly Allocation[]): StepAllocation[] {
  const kept = allocations.filter(({ bytes }) => bytes !== 0);
  return kept.map(({ type, count, bytes, isEstimate }) => ({
    type: type.closed.toString('short'),
    count,
    bytes,
    isEstimate,
  }));
}

/** For a listener of the stepper. */
export class Describer {
  readonly places: Places;
  readonly text: ValueText;
  readonly #stepper: Stepper;
  readonly #instructions: readonly TracedInstruction[];
  /** By the point's id. */
  readonly #readers: (readonly StackReader[])[] = [];
  /** By type and position. */
  readonly #sharedReads = new Map<string, StackReader['read']>();
  /** By the type's id. */
  readonly #objectTypes: string[] = [];
  readonly #recentNumbers = new Float64Array(RECENT_OBJECTS);
  readonly #recentValues: StackValue[] = new Array(RECENT_OBJECTS).fill(NULL);

  /** A replay gives the `instructions` of its recording. */
  constructor(stepper: Stepper, instructions: readonly TracedInstruction[] = stepper.points.instructions) {
    this.#stepper = stepper;
    this.#instructions = instructions;
    this.places = new Places(stepper);
    this.text = new ValueText(this.places);
  }

  get index(): number {
    return this.#stepper.index;
  }

  stepOf(activation: Activation): TraceStep {
    const effects = this.effectsOf(activation) ?? NO_EFFECTS;
    return {
      index: this.index,
      depth: activation.depth,
      instruction: this.#instructions[(activation.point as Point).instruction.id],
      within: this.withinOf(activation),
      stack: this.stackOf(activation),
      changes: effects.changes,
      allocations: effects.allocations,
      allocatedBytes: effects.allocatedBytes,
      output: effects.output,
      errorOutput: effects.errorOutput,
      returned: effects.returned,
      exception: effects.exception,
    };
  }

  withinOf({ caller }: Activation): TracedInstruction | undefined {
    return caller?.isWaiting ? this.#instructions[(caller.point as Point).instruction.id] : undefined;
  }

  stackOf(activation: Activation): readonly StackValue[] {
    const { point, stack } = activation;
    if (point === undefined || point.places.length === 0) return NONE;
    const readers = this.readersOf(point);
    const values = new Array(readers.length);
    for (let i = 0; i < readers.length; i++) values[i] = readers[i].read(stack, activation);
    return values;
  }

  readersOf(point: Point): readonly StackReader[] {
    this.#readers[point.id] ??= point.places.map((place) => this.#readerOf(place));
    return this.#readers[point.id];
  }

  /** `undefined` if it has none. */
  effectsOf(activation: Activation): StepEffects | undefined {
    const { output, errorOutput } = this.#stepper;
    const { writes, allocations, exception, returning } = activation;
    if ((writes ?? allocations ?? exception ?? returning) === undefined && output === '' && errorOutput === '')
      return undefined;
    return {
      changes: writes === undefined ? NONE : this.#changesOf(activation, writes),
      allocations: allocations === undefined ? NONE : listed(allocations),
      allocatedBytes: bytesOf(activation),
      output,
      errorOutput,
      returned: returning && this.readersOf(returning.point)[0].read(returning.stack, activation),
      exception: exception && `${exception.type.closed}`,
    };
  }

  /** Its exact type, such as `boxed int`, and its text. */
  ofObject(object: GuestObject | null): StackValue {
    if (object === null) return NULL;
    const number = this.#stepper.numbers.numberOf(object) ?? -1;
    const slot = number & (RECENT_OBJECTS - 1);
    if (this.#recentNumbers[slot] === number) return this.#recentValues[slot];
    const { closed, kind } = object.type;
    this.#objectTypes[closed.id] ??= `${kind === 'object' ? '' : 'boxed '}${closed.toString('short')}`;
    const value = { type: this.#objectTypes[closed.id], value: this.text.ofObject(object, 0) };
    // A box's text changes with its value.
    if (number > 0 && kind === 'object') {
      this.#recentNumbers[slot] = number;
      this.#recentValues[slot] = value;
    }
    return value;
  }

  #changesOf(activation: Activation, writes: readonly Write[]): Change[] {
    const changes: Change[] = [];
    this.text.from = activation;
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
    if (kind === 'object') return { type: undefined, isInt32: false, at, read: (stack) => this.ofObject(stack[at]) };
    const isNumber = closed.primitive !== undefined && kind !== 'value';
    const name = isNumber ? kind : closed.toString('short');
    const isInt32 = isNumber && kind === 'int32';
    if (isInt32) return { type: name, isInt32, at, read: (stack) => ({ type: name, value: `${stack[at]}` }) };
    const read = cached(this.#sharedReads, `${closed.id} ${at}`, () => this.#readOf(type, name, at));
    return { type: name, isInt32, at, read };
  }

  /** A value stays on the stack for several steps, and is spelt once unless something that it leads to may change. */
  #readOf(type: RuntimeType, name: string, at: number): StackReader['read'] {
    const { kind, shape, closed } = type;
    const isLong = closed.primitive !== undefined && (kind === 'int64' || kind === 'native int');
    const spell: Speller = isLong ? (stack) => longText(stack[at], stack[at + 1]) : this.text.spellerOf(type);
    const lastSlots: Slot[] = shape.isPacked ? [] : shape.slots.map(() => undefined);
    let last = NULL;
    let lastFrom: Activation | undefined;
    return (stack, from) => {
      let isSame = from === lastFrom;
      for (let i = 0; i < lastSlots.length; i++) {
        isSame &&= Object.is(lastSlots[i], stack[at + i]);
        lastSlots[i] = stack[at + i];
      }
      if (isSame) return last;
      this.text.from = from;
      last = { type: name, value: shape.isPacked ? spell(stack[at], 0, 0) : spell(stack, at, 0) };
      // A pointer with no name shows its target instead.
      const isLasting = kind === 'byref' ? last.value[1] !== '(' : !shape.holdsReferences && !shape.isPacked;
      lastFrom = isLasting ? from : undefined;
      return last;
    };
  }
}
