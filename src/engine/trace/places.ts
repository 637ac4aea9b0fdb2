/** Says where a managed pointer points, as a person would: `total`, `p.X`, `#3.Name`, `#2[4]`, `Counter.count`. */
import { cached } from '../../binary/maps.ts';
import { plainFieldName } from '../host/type-traits.ts';
import { indexOfKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { Base, GuestArray, GuestObject, Key } from '../runtime/values.ts';
import type { Activation } from './activation.ts';
import type { Stepper } from './stepper.ts';

/** A field, with what it takes to read it. `slot` is for a struct's, and is -1 when the field overlaps others. */
interface Part {
  readonly name: string;
  readonly type: RuntimeType;
  readonly key: string;
  readonly slot: number;
}

interface Place {
  readonly name: string;
  /** The object that it is in, or else the variable. */
  readonly object?: GuestObject;
  /** The way to it inside `object`: `.Name`, `[4]`, or nothing for all of a box's value. */
  readonly inside?: string;
  readonly variable?: { readonly depth: number; readonly index: number };
}

/** A pointer to a variable of a farther caller gets no name, so that a step's cost does not grow with the depth. */
const CALLERS_SEARCHED = 32;

/** `2` in a vector, `1,0` in any other array. */
export function indexText({ bounds }: GuestArray, position: number): string {
  if (bounds === undefined) return `${position}`;
  const indexes: number[] = [];
  for (let i = bounds.length - 2, rest = position; i >= 0; rest = Math.floor(rest / bounds[i + 1]), i -= 2) {
    indexes.unshift(bounds[i] + (rest % bounds[i + 1]));
  }
  return indexes.join();
}

export class Places {
  readonly #stepper: Stepper;
  readonly #parts = new Map<RuntimeType, readonly Part[]>();

  constructor(stepper: Stepper) {
    this.#stepper = stepper;
  }

  /** The fields of a class or a struct. Those of a class with an explicit layout are left out. */
  partsOf(type: RuntimeType): readonly Part[] {
    return (
      this.#parts.get(type) ??
      cached(this.#parts, type, () =>
        type.fields
          .filter(({ owner }) => owner.isValueType || !owner.hasExplicitLayout)
          .map((field) => ({
            name: plainFieldName(field.definition.name),
            type: field.type,
            key: field.key,
            slot: type.isValueType ? field.slot : -1,
          })),
      )
    );
  }

  /** `#3`, or the type of an object that has never been on the stack. */
  labelOf(object: GuestObject): string {
    const number = this.#stepper.numbers.numberOf(object);
    return number === undefined ? `(${object.type.closed.toString('short')})` : `#${number}`;
  }

  /** `undefined` for memory that has no name, such as that of `stackalloc`. */
  find(from: Activation, type: RuntimeType, base: Base, key: Key): Place | undefined {
    const { numbers, points } = this.#stepper;
    const slot = indexOfKey(key);
    let activation: Activation | undefined = from;
    for (let searched = 0; activation !== undefined && searched < CALLERS_SEARCHED; searched++) {
      const index = activation.frame.cells.indexOf(base);
      if (index >= 0) {
        const { method } = activation.frame.variables;
        const name =
          points.variableName(method, index) + this.#path(activation.typeOfVariable(index) as RuntimeType, slot, type);
        return {
          name: searched === 0 ? name : `${method.closed.name}:${name}`,
          variable: { depth: activation.depth, index },
        };
      }
      if (searched === 0) {
        const object = base === type.runtime.nowhere ? undefined : numbers.ownerOf(base);
        if (object !== undefined) {
          const inside = this.#pathInObject(object, base, key, type);
          return { name: this.labelOf(object) + inside, object, inside };
        }
      }
      activation = activation.caller;
    }
    const field = numbers.statics.get(base);
    if (field === undefined) return undefined;
    const name = `${field.owner.closed.toString('short')}.${plainFieldName(field.definition.name)}`;
    return { name: name + this.#path(field.type, slot, type) };
  }

  #pathInObject(object: GuestObject, base: Base, key: Key, wanted: RuntimeType): string {
    const { type } = object;
    const slot = indexOfKey(key);
    if (type.isValueType) return this.#path(type, slot, wanted);
    if (type.element !== undefined) {
      const width = type.element.slots.length;
      return `[${indexText(object as GuestArray, Math.floor(slot / width))}]${this.#path(type.element, slot % width, wanted)}`;
    }
    const part = this.partsOf(type).find((each) =>
      base === object ? key.startsWith(each.key) : object[each.key] === base,
    );
    return part === undefined ? '' : `.${part.name}${this.#path(part.type, slot, wanted)}`;
  }

  /** Down through the fields of a struct, to the `wanted` value that starts at one of its slots. */
  #path(type: RuntimeType, slot: number, wanted: RuntimeType): string {
    if (type === wanted || type.kind !== 'value') return '';
    const parts = this.partsOf(type);
    const part = parts.find((each) => each.slot >= 0 && each.slot <= slot && slot < each.slot + each.type.slots.length);
    const isInlineArray = parts.length === 1 && type.slots.length > parts[0].type.slots.length;
    if (isInlineArray) return `[${Math.floor(slot / parts[0].type.slots.length)}]`;
    return part === undefined ? '' : `.${part.name}${this.#path(part.type, slot - part.slot, wanted)}`;
  }
}
