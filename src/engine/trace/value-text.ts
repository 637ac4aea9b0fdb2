/** Guest values as short text. No guest code runs for it. */

import { cached } from '../../binary/maps.ts';
import { hex } from '../../binary/text.ts';
import { type ScalarName, shortestFloat } from '../../dotnet/signatures/constant.ts';
import { decimalLiteral, enumLiteral, literal, stringLiteral } from '../../dotnet/types/csharp/literal.ts';
import { definitionOf, isCoreType, isEnum, isSpan, scalarOf } from '../host/type-traits.ts';
import { FUNCTION_BLOCK } from '../runtime/dispatcher.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { heldAt } from '../runtime/services.ts';
import { type Base, BOX_KEY, type GuestObject, type Key, longOf } from '../runtime/values.ts';
import type { Activation } from './activation.ts';
import type { Places } from './places.ts';

/** Spells the value at a pointer. `level` counts the structs and boxes around it. */
export type Speller = (base: Base, key: Key, level: number) => string;

const LONGEST_STRING = 100;
const MOST_FIELDS = 8;
const DEEPEST_LEVEL = 3;
const STRINGS_KEPT = 1024;

export function longText(low: number, high: number): string {
  // Within 2^53 a number is exact, and far cheaper than a bigint.
  return high >> 20 === high >> 31 ? `${high * 2 ** 32 + (low >>> 0)}` : `${longOf(low, high)}`;
}

function scalarSpeller(type: RuntimeType): Speller {
  const name = type.primitive;
  const extension = name === 'int8' ? 24 : name === 'int16' ? 16 : 0;
  if (name === undefined) {
    return (base, key) => {
      const [low, high] = [base[key], base[stepKey(key, 1)]];
      return high === FUNCTION_BLOCK
        ? `&${type.runtime.methods[low]?.closed.toString('short')}`
        : hex(BigInt.asUintN(64, longOf(low, high)));
    };
  }
  if (name === 'float32' || name === 'float64') return (base, key) => shortestFloat(base[key], type.size);
  if (type.closed.primitive === 'int32') return (base, key) => `${base[key]}`;
  if (type.closed.primitive === 'int64') return (base, key) => longText(base[key], base[stepKey(key, 1)]);
  const isWide = type.slots.length > 1;
  const enumName = isEnum(type) ? type.closed.toString('short') : undefined;
  return (base, key) => {
    const value = scalarOf(name, (base[key] << extension) >> extension, isWide ? base[stepKey(key, 1)] : 0);
    if (enumName !== undefined) return enumLiteral(enumName, definitionOf(type), value);
    return name === 'char' ? literal({ type: name as ScalarName, value }) : `${value}`;
  };
}

export class ValueText {
  /** The frame from which pointers are named. */
  from!: Activation;
  readonly #places: Places;
  readonly #spellers = new Map<RuntimeType, Speller>();
  readonly #strings = new Map<string, string>();

  constructor(places: Places) {
    this.#places = places;
  }

  spellerOf(type: RuntimeType): Speller {
    return this.#spellers.get(type) ?? cached(this.#spellers, type, () => this.#makeSpeller(type));
  }

  ofObject(object: GuestObject | null, level: number): string {
    if (object === null) return 'null';
    const { type } = object;
    if (type.primitive === 'string') return this.#ofString(object.text);
    if (object.represents !== undefined) return `${object.represents.closed.toString('short')}`;
    const label = this.#places.labelOf(object);
    if (type.element !== undefined) return `${label} (length ${object.length})`;
    if (type.kind === 'object') return label;
    const [base, key] = heldAt(type, object, BOX_KEY);
    return `${label} (${this.spellerOf(type)(base, key, level + 1)})`;
  }

  #ofString(whole: string): string {
    const isCut = whole.length > LONGEST_STRING;
    if (this.#strings.size > STRINGS_KEPT) this.#strings.clear();
    const start = isCut ? whole.slice(0, LONGEST_STRING) : whole;
    const text = cached(this.#strings, start, () => stringLiteral(start));
    return isCut ? `${text}… (length ${whole.length})` : text;
  }

  #ofPointer(element: RuntimeType, base: Base, key: Key, level: number): string {
    if (base === element.runtime.nowhere) return 'null';
    const place = this.#places.find(this.from, element, base, key);
    if (place !== undefined) return `&${place.name}`;
    // Any other base is a view whose reading may throw, and a pointer may lie past the end.
    const isReadable = (Array.isArray(base) || ArrayBuffer.isView(base)) && element.isComplete && key >= 0;
    const fits = isReadable && key + element.slots.length <= (base as unknown[]).length && level < DEEPEST_LEVEL;
    // A pointer to bytes may really be one to anything.
    return fits && (typeof (base as unknown[])[key] === 'number') === (element.shape.zeros[0] === 0)
      ? `&(${this.spellerOf(element)(base, key, level + 1)})`
      : '&?';
  }

  #makeSpeller(type: RuntimeType): Speller {
    switch (type.kind) {
      case 'object':
        return (base, key, level) => this.ofObject(base[key], level);
      case 'byref':
        return (base, key, level) =>
          this.#ofPointer(type.element as RuntimeType, base[key], base[stepKey(key, 1)], level);
      case 'value':
        return this.#structSpeller(type);
      default:
        return scalarSpeller(type);
    }
  }

  #structSpeller(type: RuntimeType): Speller {
    const parts = this.#places.partsOf(type);
    if (isCoreType(type, 'System.Decimal')) {
      return (base, key) => {
        const [flags, high, low, middle] = [0, 1, 2, 3].map((i) => base[stepKey(key, i)]);
        return decimalLiteral([flags >> 16, flags >>> 31, high, middle, low]).slice(0, -1);
      };
    }
    if (isSpan(type)) {
      const spell = this.spellerOf(parts[0].type);
      return (base, key, level) => `{${spell(base, key, level)}, length ${base[stepKey(key, 2)]}}`;
    }
    if (type.nullableArgument !== undefined) {
      const [flag, value] = ['hasValue', 'value'].map((name) => type.field(name).slot);
      const spell = this.spellerOf(type.nullableArgument);
      return (base, key, level) => (base[stepKey(key, flag)] ? spell(base, stepKey(key, value), level) : 'null');
    }
    const isWhole = parts.every(({ slot }) => slot >= 0) && type.primitive === undefined;
    const shown = isWhole ? parts.slice(0, MOST_FIELDS) : [];
    const shownSlots = shown.reduce((sum, part) => sum + part.type.slots.length, 0);
    const end = parts.length > 0 && shownSlots < type.slots.length ? `${shown.length > 0 ? ', ' : ''}…}` : '}';
    const labels = shown.map(({ name }, i) => `${i === 0 ? '' : ', '}${name}: `);
    const spellers = shown.map((part) => this.spellerOf(part.type));
    return (base, key, level) => {
      if (level >= DEEPEST_LEVEL) return '{…}';
      let text = '{';
      for (let i = 0; i < shown.length; i++)
        text += labels[i] + spellers[i](base, stepKey(key, shown[i].slot), level + 1);
      return text + end;
    };
  }
}
