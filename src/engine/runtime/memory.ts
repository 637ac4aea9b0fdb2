/** Guest memory seen as bytes, for unmanaged pointers, unions and pointers that are read as another type. */
import { areAlike, isNumeric, type Shape, SLOT_BYTES, type SlotKind } from './shape.ts';
import { missing } from './stop.ts';
import { type Base, INTS, type Key, type Numbers, OBJECTS, type Slot } from './values.ts';

/** Makes the exception for an access outside the memory. */
export type Fault = (offset: number) => unknown;

function readNumber(view: DataView, kind: SlotKind, offset: number): number {
  switch (kind) {
    case 'u1':
      return view.getUint8(offset);
    case 'i4':
      return view.getInt32(offset, true);
    case 'u2':
      return view.getUint16(offset, true);
    case 'i1':
      return view.getInt8(offset);
    case 'i2':
      return view.getInt16(offset, true);
    case 'f4':
      return view.getFloat32(offset, true);
    case 'f8':
      return view.getFloat64(offset, true);
    default:
      throw missing('reading bytes as a reference');
  }
}

function writeNumber(view: DataView, kind: SlotKind, offset: number, value: number): void {
  if (kind === 'i4') view.setInt32(offset, value, true);
  else if (kind === 'u1' || kind === 'i1') view.setUint8(offset, value);
  else if (kind === 'u2' || kind === 'i2') view.setUint16(offset, value, true);
  else if (kind === 'f4') view.setFloat32(offset, value, true);
  else if (kind === 'f8') view.setFloat64(offset, value, true);
  else throw missing('storing a reference among bytes');
}

/** `key` moved on by some slots. A property name counts as the start of an array: `f3_`, `f3_1`, ... */
export function stepKey(key: Key, slots: number): Key {
  if (typeof key === 'number') return (key + slots) | 0;
  return key.slice(0, key.indexOf('_') + 1) + (indexOfKey(key) + (slots | 0) || '');
}

export function indexOfKey(key: Key): number {
  return typeof key === 'number' ? key : Number(key.slice(key.indexOf('_') + 1));
}

/** The slots of values of one shape, laid over memory that is not stored that way. It is the target of a proxy. */
export class Overlay {
  readonly memory: Memory;
  readonly shape: Shape;
  readonly origin: number;

  constructor(memory: Memory, shape: Shape, origin: number) {
    this.memory = memory;
    this.shape = shape;
    this.origin = origin;
  }

  offsetOf(key: number): number {
    return this.origin + this.shape.offsetOf(key);
  }
}

/** The property by which a base gives the `Overlay` that it is a proxy of. */
export const OVERLAY = Symbol('overlay');

const OVERLAY_TRAPS: ProxyHandler<Overlay> = {
  get(overlay, key) {
    if (typeof key === 'symbol') return key === OVERLAY ? overlay : undefined;
    const index = Number(key);
    return Number.isNaN(index) ? undefined : overlay.memory.read(overlay.shape.kindOf(index), overlay.offsetOf(index));
  },
  set(overlay, key, value) {
    overlay.memory.write(overlay.shape.kindOf(Number(key)), overlay.offsetOf(Number(key)), value);
    return true;
  },
};

const NO_DATA = new DataView(new ArrayBuffer(0));

export abstract class Memory {
  /** The high half of addresses in it, while it is pinned; otherwise 0. */
  block = 0;
  /** It stays pinned past the method that pinned it. */
  isKept = false;
  /** Compiled code goes straight to `data` for the bytes below these. */
  readableEnd = 0;
  writableEnd = 0;
  data: DataView = NO_DATA;

  abstract read(kind: SlotKind, offset: number): Slot;
  abstract write(kind: SlotKind, offset: number, value: Slot): void;

  /** A managed pointer to a value at a byte offset. It returns as one does. */
  view(shape: Shape, offset: number): Base {
    OBJECTS[1] = 0;
    return this.overlay(shape, offset);
  }

  /** A base whose key 0 is at a byte offset. */
  overlay(shape: Shape, offset: number): Base {
    return new Proxy(new Overlay(this, shape, offset), OVERLAY_TRAPS);
  }
}

/** By typed array, and by buffer unless that is a slab. */
export const BYTE_MEMORIES = new WeakMap<object, ByteMemory>();

export class ByteMemory extends Memory {
  readonly bytes: Uint8Array;
  /** Of `bytes` in their buffer. */
  readonly start: number;
  /** Set when these are the characters of a string, whose text must then be made again. */
  onWrite: (() => void) | undefined = undefined;
  readonly #fault: Fault;
  readonly #arrays: Numbers[] = [];

  constructor(bytes: Uint8Array, fault: Fault) {
    super();
    this.bytes = bytes;
    BYTE_MEMORIES.set(bytes, this);
    this.start = bytes.byteOffset;
    this.data = new DataView(bytes.buffer, this.start, bytes.length);
    this.readableEnd = bytes.length;
    this.writableEnd = this.readableEnd;
    this.#fault = fault;
  }

  check(offset: number, size: number): void {
    if (offset < 0 || offset + size > this.bytes.length) throw this.#fault(offset);
  }

  read(kind: SlotKind, offset: number): Slot {
    this.check(offset, SLOT_BYTES[kind]);
    return readNumber(this.data, kind, offset);
  }

  write(kind: SlotKind, offset: number, value: Slot): void {
    this.check(offset, SLOT_BYTES[kind]);
    this.onWrite?.();
    writeNumber(this.data, kind, offset, value);
  }

  override view(shape: Shape, offset: number): Base {
    const { Storage } = shape;
    if (Storage === undefined || offset % Storage.BYTES_PER_ELEMENT !== 0) return super.view(shape, offset);
    let array = Storage === Uint8Array ? this.bytes : this.#arrays.find((each) => each instanceof Storage);
    if (array === undefined) {
      const { buffer, length } = this.bytes;
      array = new Storage(buffer as ArrayBuffer, this.start, Math.floor(length / Storage.BYTES_PER_ELEMENT));
      this.#arrays.push(array);
      BYTE_MEMORIES.set(array, this);
    }
    this.onWrite?.();
    OBJECTS[1] = (offset / Storage.BYTES_PER_ELEMENT) | 0;
    return array;
  }
}

/** Room for any slot with a whole slot on either side. */
const SCRATCH = new DataView(new ArrayBuffer(24));
const SCRATCH_MIDDLE = 8;

/** A plain array or an object's property, taken for a run of values of one shape. Padding reads as zero. */
export class SlotMemory extends Memory {
  readonly base: Base;
  /** The key of the slot at offset 0. */
  readonly origin: Key;
  readonly shape: Shape;
  readonly #fault: Fault;

  constructor(base: Base, origin: Key, shape: Shape, fault: Fault) {
    super();
    this.base = base;
    this.origin = origin;
    this.shape = shape;
    this.#fault = fault;
  }

  read(kind: SlotKind, offset: number): Slot {
    if (!isNumeric(kind)) return this.base[this.#referenceKey(kind, offset)];
    this.#gather(kind, offset);
    return readNumber(SCRATCH, kind, SCRATCH_MIDDLE);
  }

  write(kind: SlotKind, offset: number, value: Slot): void {
    if (!isNumeric(kind)) {
      this.base[this.#referenceKey(kind, offset)] = value;
      return;
    }
    const end = offset + SLOT_BYTES[kind];
    this.#gather(kind, offset);
    writeNumber(SCRATCH, kind, SCRATCH_MIDDLE, value);
    for (let slot = this.#slotAt(offset); this.shape.offsetOf(slot) < end; slot++) {
      const own = this.shape.kindOf(slot);
      const at = this.shape.offsetOf(slot) - offset;
      if (at + SLOT_BYTES[own] <= 0) continue;
      // Zeroing is the only thing that bytes can do to a reference.
      const zero = this.shape.zeros.at(slot % this.shape.slots.length);
      this.base[this.#keyOf(slot)] = isNumeric(own) ? readNumber(SCRATCH, own, SCRATCH_MIDDLE + at) : zero;
    }
  }

  override view(shape: Shape, offset: number): Base {
    const within = offset - Math.floor(offset / this.shape.size) * this.shape.size;
    const isSame = shape === this.shape || (shape.Storage !== undefined && shape.Storage === this.shape.Storage);
    if (!isSame || this.shape.find(shape, within) === undefined) return super.view(shape, offset);
    OBJECTS[1] = stepKey(this.origin, this.#slotAt(offset));
    return this.base;
  }

  /** Copies the slots around an offset to the scratch bytes, with that offset in the middle. */
  #gather(kind: SlotKind, offset: number): void {
    SCRATCH.setFloat64(SCRATCH_MIDDLE, 0);
    for (let slot = this.#slotAt(offset); this.shape.offsetOf(slot) < offset + SLOT_BYTES[kind]; slot++) {
      const own = this.shape.kindOf(slot);
      const at = this.shape.offsetOf(slot) - offset;
      if (at + SLOT_BYTES[own] <= 0) continue;
      const value = this.base[this.#keyOf(slot)];
      if (isNumeric(own)) writeNumber(SCRATCH, own, SCRATCH_MIDDLE + at, value);
      else if (value !== null) throw missing('reading a reference as bytes');
    }
  }

  #referenceKey(kind: SlotKind, offset: number): Key {
    const slot = this.#slotAt(offset);
    if (this.shape.offsetOf(slot) === offset && areAlike(this.shape.kindOf(slot), kind)) return this.#keyOf(slot);
    throw missing('using bytes as a reference');
  }

  #slotAt(offset: number): number {
    const { shape } = this;
    const element = Math.floor(offset / shape.size);
    return element * shape.slots.length + shape.slotAt(offset - element * shape.size);
  }

  #keyOf(slot: number): Key {
    const key = stepKey(this.origin, slot);
    if (this.base[key] === undefined) throw this.#fault(this.shape.offsetOf(slot));
    return key;
  }
}

/** For a result of a `Memory` and a byte offset. */
export function returnLocation(memory: Memory, offset: number): Memory {
  INTS[1] = offset;
  return memory;
}
