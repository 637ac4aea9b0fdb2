/** Where a value is stored, as far as that is known when compiling, and how to load it, store it and point to it. */
import { zeroedCell } from '../runtime/classes.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { type Shape, SLOT_BYTES, type SlotKind } from '../runtime/shape.ts';
import { coerce, narrow, targetShape } from './coercion.ts';
import { integerOf, isCell, mentions, type Value, type Within, type Writer } from './writer.ts';

/** At `base[key]` and on. */
export interface SlotPlace {
  readonly type: RuntimeType;
  readonly base: string;
  readonly key: string;
  /** Small integers in it have their type's sign. Only a typed array sees to that: a pointer may store either. */
  readonly isNormal?: boolean;
  readonly within?: Within;
  readonly memory?: undefined;
}

/** At a byte offset in a `Memory`. */
export interface BytePlace {
  readonly type: RuntimeType;
  readonly memory: string;
  readonly offset: string;
}

export type Place = SlotPlace | BytePlace;

/** A key some slots further on in the same value. Adding 1 to a property name gives the name of its second half. */
export function keyPlus(w: Writer, key: string, slots: number): string {
  if (slots === 0) return key;
  if (key[0] === '"') return `"${stepKey(key.slice(1, -1), slots)}"`;
  const literal = integerOf(key);
  return literal === undefined ? `(${key}+${w.constant(slots)})` : w.constant(literal + slots);
}

function slotAt(base: string, key: string): string {
  return key[0] === '"' ? `${base}.${key.slice(1, -1)}` : `${base}[${key}]`;
}

/** A field of an object, or the value in a box. */
export function heldPlace(type: RuntimeType, object: string, key: string): SlotPlace {
  if (type.isHeldApart) return { type, base: `${object}.${key}`, key: '0' };
  return { type, base: object, key: `"${key}"` };
}

function asBytes(w: Writer, type: RuntimeType, { shape, base, key, offset }: Within): BytePlace {
  const memory = w.temp(w.invoke(w.runtime.pointers, 'locate', w.constant(shape), base, key));
  return { type, memory, offset: w.temp(`${w.register('i4', 1)}+${offset}`) };
}

/** The bytes at an address of any kind. */
export function bytesAt(w: Writer, address: Value, type: RuntimeType): BytePlace {
  if (address.type.kind === 'byref') {
    const [base, key] = address.slots;
    return asBytes(w, type, address.within ?? { shape: targetShape(address.type), base, key, offset: 0 });
  }
  const [low, high] = coerce(w, address, w.primitive('native int')).slots;
  return { type, memory: w.temp(w.invoke(w.runtime.blocks, 'at', high)), offset: w.atom(low) };
}

/** The value of `type` at an address. */
export function placeAt(w: Writer, address: Value, type: RuntimeType): Place {
  if (address.type.kind !== 'byref' || !targetShape(address.type).startsWith(type.shape))
    return bytesAt(w, address, type);
  const [base, key] = address.slots;
  const shape = targetShape(address.type);
  return {
    type,
    base,
    key,
    within: address.within ?? (shape === type.shape ? undefined : { shape, base, key, offset: 0 }),
  };
}

/** The part at a byte offset of a struct whose shape is `shape`. */
export function partOf(w: Writer, whole: Place, shape: Shape, type: RuntimeType, offset: number): Place {
  if (whole.memory !== undefined) return { type, memory: whole.memory, offset: `(${whole.offset}+${offset})` };
  const { base, key, isNormal } = whole;
  const outer = whole.within ?? { shape, base, key, offset: 0 };
  const within = { ...outer, offset: outer.offset + offset };
  const slot = shape.find(type.shape, offset);
  return slot === undefined ? asBytes(w, type, within) : { type, base, key: keyPlus(w, key, slot), isNormal, within };
}

export function addressOf(w: Writer, place: Place): Value {
  const type = place.type.byrefType;
  if (place.memory === undefined) return { type, slots: [place.base, place.key], within: place.within };
  return w.result(type, `${place.memory}.view(${w.constant(place.type.shape)},${place.offset})`);
}

/** Base and key are about to be used once for each slot. */
function steadied(w: Writer, place: Place): SlotPlace {
  const { type } = place;
  const [base, key] = addressOf(w, place).slots;
  if (type.slots.length === 1) return { ...place, base, key } as SlotPlace;
  return { type, base: w.atom(base), key: w.atom(key), isNormal: place.memory === undefined && place.isNormal };
}

/** The part of the name of a `DataView`'s methods, for the kinds that are numbers. */
// biome-ignore format: a small table
export const VIEW_NAMES: Readonly<Partial<Record<SlotKind, string>>> = {
  i1: 'Int8', u1: 'Uint8', i2: 'Int16', u2: 'Uint16', i4: 'Int32', f4: 'Float32', f8: 'Float64',
};

/** Reads one slot of a value among bytes or, given an atom, writes it. */
function accessBytes(w: Writer, { type: { shape }, memory, offset }: BytePlace, slot: number, value?: string): string {
  const kind = shape.slots[slot];
  const at = w.atom(shape.offsets[slot] === 0 ? offset : `${offset}+${shape.offsets[slot]}|0`);
  const [slow, fast, end, args] =
    value === undefined ? ['read', 'get', 'readableEnd', at] : ['write', 'set', 'writableEnd', `${at},${value}`];
  const general = `${memory}.${slow}("${kind}",${args})`;
  const name = VIEW_NAMES[kind];
  if (name === undefined) return general;
  // The last bytes too go the fast way: a call that has ever run in a loop slows all of it.
  const limit = `${memory}.${end}${SLOT_BYTES[kind] === 1 ? '' : `-${SLOT_BYTES[kind] - 1}`}`;
  return `${at}>>>0<${limit}?${memory}.data.${fast}${name}(${args},true):${general}`;
}

export function load(w: Writer, place: Place): Value {
  const { type } = place;
  const { shape } = type;
  if (place.memory !== undefined && !shape.isPacked) {
    return { type, slots: shape.slots.map((_, i) => w.temp(accessBytes(w, place, i))) };
  }
  const { base, key, isNormal } = steadied(w, place);
  if (shape.isPacked)
    return { type, slots: [w.temp(w.invoke(w.runtime.pointers, 'pack', w.constant(shape), base, key))] };
  const slots = shape.slots.map((_, i) => slotAt(base, keyPlus(w, key, i)));
  // An integer that is stored among floats comes back as a float, which would slow all the code that it reaches.
  const isAmongFloats = !isCell(base) && ((place as SlotPlace).within?.shape ?? shape).holding === 'Floats';
  const normal = (slot: string, kind: SlotKind): string =>
    isAmongFloats && kind === 'i4' ? `(${slot}|0)` : isNormal && !isAmongFloats ? slot : narrow(kind, slot);
  return { type, slots: slots.map((slot, i) => normal(slot, shape.slots[i])) };
}

function traceWrite(w: Writer, place: Place, field: RuntimeField | undefined): void {
  const { tracer } = w.runtime.options;
  if (w.traceFrame === undefined || tracer === undefined) return;
  const { slots } = addressOf(w, place);
  w.line(`${w.invoke(tracer, 'write', w.traceFrame, w.constant(place.type), ...slots, w.constant(field))};`);
}

/** Whether the place is a cell, and the value reads no memory but other cells. */
function cannotOverlap(place: Place, { slots }: Value): boolean {
  if (place.memory !== undefined || !isCell(place.base)) return false;
  return slots.every((slot) => !mentions(slot, place.base) && !/(?<!\bv\d+)\[/.test(slot));
}

export function store(w: Writer, given: Place, value: Value, field?: RuntimeField): void {
  const { shape } = given.type;
  const coerced = coerce(w, value, given.type);
  const isUsedOnce = given.memory === undefined && w.traceFrame === undefined;
  const isSimple = isUsedOnce && (coerced.slots.length === 1 || cannotOverlap(given, coerced));
  const { slots } = isSimple ? coerced : w.atoms(coerced);
  if (given.memory !== undefined && !shape.isPacked) {
    const { memory, offset } = given;
    const isPadded = shape.Storage === undefined && !shape.holdsReferences;
    if (isPadded) w.effect(`${w.invoke(w.runtime.pointers, 'fillBlock', memory, offset, 0, shape.size)};`);
    w.effect(slots.map((slot, i) => `${accessBytes(w, given, i, slot)};`).join(''));
    traceWrite(w, given, field);
    return;
  }
  const place = steadied(w, given);
  const { base, key } = place;
  if (shape.isPacked)
    w.effect(`${w.constant(w.runtime.pointers.copierOf(shape))}(${slots[0]},0,${base},${key},${shape.slots.length});`);
  else w.effect(slots.map((slot, i) => `${slotAt(base, keyPlus(w, key, i))}=${slot};`).join(''));
  traceWrite(w, place, field);
}

export function zeroOf(w: Writer, type: RuntimeType): Value {
  const { shape } = type;
  return { type, slots: shape.isPacked ? [w.constant(shape.zeros)] : shape.zeros.map((zero) => w.constant(zero)) };
}

/** A zeroed variable that can be pointed to. */
export function newVariable(w: Writer, type: RuntimeType): SlotPlace {
  if (w.isLong) return { type, base: w.temp(zeroedCell(type.shape, w.constants)), key: '0' };
  const { name, creation } = w.newCell(type.shape);
  w.line(creation);
  return { type, base: name, key: '0' };
}

/** A value as a place, for reading only. */
function placeOf(w: Writer, value: Value): SlotPlace {
  const { type, slots } = value;
  if (type.shape.isPacked) return { type, base: w.atom(slots[0]), key: '0' };
  const place = newVariable(w, type);
  w.line(slots.map((slot, i) => `${place.base}[${i}]=${slot};`).join(''));
  return place;
}

/** One field of a struct that is on the stack. */
export function fieldOfValue(w: Writer, value: Value, field: RuntimeField): Value {
  const { type, owner, slot } = field;
  if (slot < 0 || owner.shape.isPacked) return load(w, partOf(w, placeOf(w, value), owner.shape, type, field.offset));
  const own = (kind: SlotKind, i: number): string =>
    kind === owner.slots[slot + i] ? value.slots[slot + i] : narrow(kind, value.slots[slot + i]);
  return { type, slots: type.slots.map(own) };
}
