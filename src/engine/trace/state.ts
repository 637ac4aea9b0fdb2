/** The frames and the heap as they are after one step, as plain data. */
import { isSpan } from '../host/type-traits.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { heldAt } from '../runtime/services.ts';
import { type Base, BOX_KEY, type GuestArray, type GuestObject, type Key } from '../runtime/values.ts';
import type { Activation } from './activation.ts';
import { indexText } from './places.ts';
import type { Point, TracedInstruction } from './points.ts';
import type { Stepper } from './stepper.ts';
import { Describer, type StackValue } from './steps.ts';

export interface StateValue extends StackValue {
  /** The index in `heap` of the object that it refers to or points into. */
  readonly object?: number;
  /** Of a pointer into `object`, the way to its target: `.Name`, `[4].X`, or nothing for all of a box's value. */
  readonly inside?: string;
  /** The variable that it points to: an index in `frames`, and one in that frame's `variables`. */
  readonly variable?: { readonly depth: number; readonly index: number };
  /** Of a struct. */
  readonly fields?: readonly NamedValue[];
}

export interface NamedValue extends StateValue {
  readonly name: string;
}

export interface FrameState {
  readonly method: string;
  /** Its latest, which in a caller is the call. */
  readonly instruction: TracedInstruction | undefined;
  /** Arguments, then locals. */
  readonly variables: readonly NamedValue[];
  readonly argumentCount: number;
  readonly stack: readonly StateValue[];
}

export interface HeapObject extends StackValue {
  /** What `#3` in a value stands for. An object that has never been on the stack has none, and nor has a string. */
  readonly number: number | undefined;
  /** Of an array. */
  readonly length?: number;
  /** Its fields, its first elements, a box's value, or a delegate's target and method. */
  readonly fields: readonly NamedValue[];
}

export interface TraceState {
  /** Outermost first. */
  readonly frames: readonly FrameState[];
  /** Those that traced code uses. */
  readonly statics: readonly NamedValue[];
  /** What those reach, nearest first. Past the limit, values have no `object`. */
  readonly heap: readonly HeapObject[];
}

const MOST_OBJECTS = 1000;
const MOST_ELEMENTS = 100;

class Survey {
  readonly #stepper: Stepper;
  readonly #describer: Describer;
  readonly #indexes = new Map<GuestObject, number>();

  constructor(stepper: Stepper) {
    this.#stepper = stepper;
    this.#describer = new Describer(stepper);
  }

  of(innermost: Activation): TraceState {
    const frames: FrameState[] = [];
    for (let each: Activation | undefined = innermost; each !== undefined; each = each.caller)
      frames.push(this.#frame(each));
    this.#describer.text.from = innermost;
    const statics = Array.from(this.#stepper.numbers.statics, ([cell, field]) =>
      this.#named(field.closed.toString('short'), field.type, cell, field.cellKey),
    );
    // A map's iterator goes on to what is added on the way.
    const heap: HeapObject[] = [];
    for (const object of this.#indexes.keys()) heap.push(this.#object(object));
    return { frames: frames.reverse(), statics, heap };
  }

  #frame(activation: Activation): FrameState {
    const { frame, point, stack } = activation;
    const { method, argumentTypes } = frame.variables;
    this.#describer.text.from = activation;
    const values = this.#describer.stackOf(activation).map((value, i) => {
      const { type, at } = (point as Point).places[i];
      return { ...value, ...(type.shape.isPacked ? this.#links(type, stack[at], 0) : this.#links(type, stack, at)) };
    });
    const variables = frame.cells.map((cell, i) => {
      const name = this.#stepper.points.variableName(method, i);
      const type = activation.typeOfVariable(i);
      return type === undefined ? { name, type: '?', value: '?' } : this.#named(name, type, cell, 0);
    });
    return {
      method: `${method}`,
      instruction: point?.instruction,
      variables,
      argumentCount: argumentTypes.length,
      stack: values,
    };
  }

  #named(name: string, type: RuntimeType, base: Base, key: Key): NamedValue {
    const value = this.#describer.text.spellerOf(type)(base, key, 0);
    return { name, type: type.closed.toString('short'), value, ...this.#links(type, base, key) };
  }

  #links(type: RuntimeType, base: Base, key: Key): Omit<StateValue, keyof StackValue> {
    const { places, text } = this.#describer;
    if (type.kind === 'object') return this.#reach(base[key]);
    if (type.kind === 'byref' || isSpan(type)) {
      const place = places.find(text.from, type.element ?? type.typeArguments[0], base[key], base[stepKey(key, 1)]);
      if (place?.object !== undefined) return { ...this.#reach(place.object), inside: place.inside };
      return place?.variable === undefined ? {} : { variable: place.variable };
    }
    if (type.kind !== 'value' || type.primitive !== undefined) return {};
    const parts = places.partsOf(type).filter(({ slot }) => slot >= 0);
    return {
      fields: parts
        .slice(0, MOST_ELEMENTS)
        .map((part) => this.#named(part.name, part.type, base, stepKey(key, part.slot))),
    };
  }

  #reach(object: GuestObject | null): { object?: number } {
    if (object === null) return {};
    if (!this.#indexes.has(object) && this.#indexes.size < MOST_OBJECTS) this.#indexes.set(object, this.#indexes.size);
    return this.#indexes.has(object) ? { object: this.#indexes.get(object) } : {};
  }

  #object(object: GuestObject): HeapObject {
    return {
      ...this.#describer.ofObject(object),
      number: this.#stepper.numbers.numberOf(object),
      length: object.type.element && object.length,
      fields: this.#fieldsOf(object),
    };
  }

  #fieldsOf(object: GuestObject): NamedValue[] {
    const { type } = object;
    const { element, runtime } = type;
    if (type.primitive === 'string') return [];
    if (type.isValueType) return [this.#named('value', type, ...heldAt(type, object, BOX_KEY))];
    if (element !== undefined) {
      return Array.from({ length: Math.min(object.length, MOST_ELEMENTS) }, (_, i) =>
        this.#named(`[${indexText(object as GuestArray, i)}]`, element, object.data, i * element.slots.length),
      );
    }
    if (type.isDelegate) {
      const method = { name: 'Method', type: 'method', value: object.method.closed.toString('short') };
      return [this.#named('Target', runtime.object, [object.target], 0), method];
    }
    return this.#describer.places
      .partsOf(type)
      .map((part) => this.#named(part.name, part.type, ...heldAt(part.type, object, part.key)));
  }
}

/** For a listener of the stepper. */
export function stateOf(activation: Activation, stepper: Stepper): TraceState {
  return new Survey(stepper).of(activation);
}
