/** Vectors, and the methods that the runtime gives every array type. */
import type { ArrayType } from '../../dotnet/types/system/types.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { MOST_BYTES_IN_HEAP } from '../runtime/slabs.ts';
import { missing } from '../runtime/stop.ts';
import { unsigned } from './arithmetic.ts';
import { instantiate, isExactly } from './objects.ts';
import { addressOf, load, type SlotPlace, store } from './places.ts';
import { integerOf, type Value, type Writer } from './writer.ts';

/** A native int that no int32 can stand for becomes -1, which is as bad a length or index. */
function asInt32({ slots: [low, high] }: Value): string {
  return high === undefined || high === `(${low}>>31)` ? low : `(${high}===0&&${low}>=0?${low}:-1)`;
}

export function checkIndex(w: Writer, index: string, length: string): void {
  w.faultIf(`${unsigned(index)}>=${length}`, 'indexOutOfRange');
}

export function newVector(w: Writer, element: RuntimeType, count: Value): Value {
  const { heap } = w.runtime;
  const { arrayType, shape } = element;
  const length = w.atom(asInt32(count));
  w.line(`${w.invoke(heap, 'countArray', w.constant(arrayType), length, arrayType.emptySize, shape.size)};`);
  const slots = shape.slots.length === 1 ? length : `${length}*${shape.slots.length}`;
  const { Storage } = shape;
  if (Storage === undefined) return instantiate(w, arrayType, length, w.invoke(shape, 'newData', length));
  const isShort = `${length}<=${Math.floor(MOST_BYTES_IN_HEAP / shape.size)}`;
  const shared = w.invoke(heap.slabs, 'take', w.constant(Storage), slots);
  return instantiate(w, arrayType, length, `${isShort}?new ${w.constant(Storage)}(${slots}):${shared}`);
}

/** The element at an index that is known to be in range. */
export function elementPlace(w: Writer, array: string, index: string, type: RuntimeType): SlotPlace {
  const { slots, Storage } = type.shape;
  const literal = integerOf(index);
  const scaled = literal === undefined ? `(${index}*${slots.length})` : w.constant(literal * slots.length);
  const isNormal = Storage !== undefined && !slots.includes('i1') && !slots.includes('i2');
  return { type, base: `${array}.data`, key: slots.length === 1 ? index : scaled, isNormal };
}

/** An element, and the array as an atom. */
interface Element {
  readonly array: Value;
  readonly place: SlotPlace;
}

export function vectorElement(w: Writer, vector: Value, at: Value, type: RuntimeType): Element {
  const array = w.nonNull(vector);
  const index = w.atom(asInt32(at));
  const place = elementPlace(w, array, index, type);
  // No slot is undefined. JavaScript checks the index anyway, and once optimised that is the only check.
  w.faultIf(`${place.base}[${place.key}]===undefined`, 'indexOutOfRange');
  return { array: { type: vector.type, slots: [array] }, place };
}

/** Whether the array may be one of a type derived from its declared element type. */
function mayBeCovariant(w: Writer, array: Value, element: RuntimeType): boolean {
  return element.kind === 'object' && !element.isExact && w.exactTypeOf(array)?.element !== element;
}

export function storeElement(w: Writer, { array, place }: Element, given: Value): void {
  const isObject = place.type.kind === 'object' && given.slots[0] !== 'null';
  const value = isObject ? w.atoms(given) : given;
  const declared = array.type.element;
  const fits = isObject && declared !== undefined && value.type.isAssignableTo(declared);
  if (isObject && (!fits || mayBeCovariant(w, array, declared))) {
    const check = `${w.invoke(w.runtime.dispatcher, 'checkStore', array.slots[0], value.slots[0])};`;
    w.line(fits ? `if(!${isExactly(w, array.slots[0], array.type)})${check}` : check);
  }
  store(w, place, value);
}

export function elementAddress(w: Writer, { array, place }: Element, isReadOnly: boolean): Value {
  if (!isReadOnly && mayBeCovariant(w, array, place.type)) {
    w.throwIf(
      `${array.slots[0]}.type.element!==${w.constant(place.type)}`,
      w.exception('System.ArrayTypeMismatchException'),
    );
  }
  return addressOf(w, place);
}

function rectangularElement(w: Writer, type: RuntimeType, [given, ...indexes]: readonly Value[]): Element {
  const array = w.nonNull(given);
  // An array of rank 1 that starts at 0 is a vector, whatever it was asked for as.
  const flat = indexes.reduce((outer, { slots }, i) => {
    const [start, size] =
      indexes.length === 1 ? [`(${array}.start0??0)`, `${array}.length`] : [`${array}.start${i}`, `${array}.size${i}`];
    const index = w.temp(`${slots[0]}-${start}|0`);
    checkIndex(w, index, size);
    return i === 0 ? index : `(Math.imul(${outer},${size})+${index}|0)`;
  }, '');
  return { array: { type, slots: [array] }, place: elementPlace(w, array, w.atom(flat), type.element as RuntimeType) };
}

/** The constructor of an array of arrays takes a length for each level that it is to fill. */
function newJaggedArray(w: Writer, type: RuntimeType, [size, ...inner]: readonly Value[]): Value {
  const element = type.element as RuntimeType;
  const lengths = inner.map((value) => w.atoms(value));
  const outer = w.atoms(newVector(w, element, size));
  const [array] = outer.slots;
  w.settle();
  const index = w.newTemp();
  w.line(`for(${index}=0;${index}<${array}.length;${index}++){`);
  w.line(`${array}.data[${index}]=${newArray(w, element, lengths).slots[0]};}`);
  return outer;
}

export function newArray(w: Writer, type: RuntimeType, sizes: readonly Value[]): Value {
  const { rank, isVector } = type.closed as ArrayType;
  if (isVector && sizes.length === 1) return newVector(w, type.element as RuntimeType, sizes[0]);
  if (isVector && sizes.length > 1 && type.element?.closed.kind === 'array') return newJaggedArray(w, type, sizes);
  if (isVector || (sizes.length !== rank && sizes.length !== 2 * rank)) {
    throw missing(`a constructor of ${type.closed} with ${sizes.length} parameters`);
  }
  const bounds = sizes.map(({ slots }) => (sizes.length === rank ? `0,${slots[0]}` : slots[0]));
  const array = w.result(type, w.invoke(w.runtime.heap, 'newMultiArray', w.constant(type), `[${bounds}]`));
  w.objects.set(array.slots[0], rank > 1 ? type : undefined);
  return array;
}

/** `Get`, `Set` or `Address`. */
export function callArrayMethod(
  w: Writer,
  { closed, owner }: RuntimeMethod,
  args: readonly Value[],
  isReadOnly: boolean,
): Value | undefined {
  const isSet = closed.arrayMethod === 'Set';
  const element = rectangularElement(w, owner, isSet ? args.slice(0, -1) : args);
  if (!isSet) return closed.arrayMethod === 'Get' ? load(w, element.place) : elementAddress(w, element, isReadOnly);
  storeElement(w, element, args[args.length - 1]);
  return undefined;
}
