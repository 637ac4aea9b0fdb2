/** What managed pointers need beyond `base[key]`: byte arithmetic, other types, comparison and copying. */
import { cached } from '../../binary/maps.ts';
import { type Copier, makeCopier } from './copiers.ts';
import {
  BYTE_MEMORIES,
  ByteMemory,
  type Fault,
  indexOfKey,
  Memory,
  OVERLAY,
  type Overlay,
  returnLocation,
  SlotMemory,
  stepKey,
} from './memory.ts';
import type { Runtime } from './runtime.ts';
import type { Shape } from './shape.ts';
import { type Base, INTS, type Key, type Numbers, OBJECTS, type Slot } from './values.ts';

/** Below this many slots a loop is faster than making the views that a native copy needs. */
const SHORT_RUN = 32;
/** Further than any array is long. */
const FAR = 2 ** 32;

/** All the addresses that are in no block. */
class NoMemory extends Memory {
  readonly #nowhere: Base;
  readonly #fault: Fault;

  constructor(nowhere: Base, fault: Fault) {
    super();
    this.#nowhere = nowhere;
    this.#fault = fault;
  }

  read(_: unknown, offset: number): never {
    throw this.#fault(offset);
  }

  write(_: unknown, offset: number): never {
    throw this.#fault(offset);
  }

  override view(_: Shape, offset: number): Base {
    OBJECTS[1] = offset;
    return this.#nowhere;
  }
}

export class Pointers {
  readonly nullMemory: Memory;
  readonly badMemory: Memory;
  readonly fault: Fault;
  readonly #runtime: Runtime;
  readonly #copiers = new Map<string, Copier>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.fault = () => runtime.exceptions.create('System.AccessViolationException');
    this.nullMemory = new NoMemory(runtime.nowhere, () => runtime.exceptions.nullReference());
    this.badMemory = new NoMemory(runtime.nowhere, this.fault);
  }

  memoryOf(array: Numbers): ByteMemory {
    let memory = BYTE_MEMORIES.get(array);
    if (memory === undefined) {
      const { buffer, byteOffset, byteLength } = array;
      if (this.#runtime.heap.slabs.has(buffer)) {
        memory = new ByteMemory(new Uint8Array(buffer, byteOffset, byteLength), this.fault);
      } else {
        memory = BYTE_MEMORIES.get(buffer) ?? new ByteMemory(new Uint8Array(buffer), this.fault);
        BYTE_MEMORIES.set(buffer, memory);
      }
      BYTE_MEMORIES.set(array, memory);
    }
    return memory;
  }

  /** Does what `copy` does, and faster for values of this shape. */
  copierOf(shape: Shape): Copier {
    return cached(this.#copiers, shape.holding, () => makeCopier(this, this.#runtime.meter, shape));
  }

  /** The memory that a pointer is in, with its byte offset in `INTS[1]`. */
  locate(shape: Shape, base: Base, key: Key): Memory {
    if (ArrayBuffer.isView(base)) {
      const array = base as Numbers;
      const memory = this.memoryOf(array);
      return returnLocation(memory, array.byteOffset - memory.start + key * array.BYTES_PER_ELEMENT);
    }
    if (base === this.#runtime.nowhere) return returnLocation(this.nullMemory, key);
    const overlay: Overlay | undefined = base[OVERLAY];
    if (overlay !== undefined) return returnLocation(overlay.memory, overlay.offsetOf(key));
    const width = shape.slots.length;
    const element = Math.floor(indexOfKey(key) / width);
    return returnLocation(
      new SlotMemory(base, stepKey(key, -element * width), shape, this.fault),
      element * shape.size,
    );
  }

  /** The pointer `bytes` further on, as a pointer to a `to`. */
  reinterpret(from: Shape, base: Base, key: Key, bytes: number, to: Shape): Base {
    const memory = this.locate(from, base, key);
    return memory.view(to, INTS[1] + bytes);
  }

  /** From `b` to `a`, in bytes. Places in different objects are far apart. */
  distance(a: Memory, aOffset: number, b: Memory, bOffset: number): number {
    const bytes = aOffset - bOffset;
    if (a === b) return bytes;
    if (a instanceof SlotMemory && b instanceof SlotMemory && a.base === b.base) {
      if (typeof a.origin === 'string') return a.origin === b.origin ? bytes : a.origin > b.origin ? FAR : -FAR;
      return bytes + (a.origin - b.origin) * Math.ceil(a.shape.size / a.shape.slots.length);
    }
    const rank = (memory: Memory): number =>
      memory === this.nullMemory ? 0 : this.#runtime.heap.numberOf(memory instanceof SlotMemory ? memory.base : memory);
    return bytes + (rank(a) - rank(b)) * FAR;
  }

  /** The same for two managed pointers to one type. */
  separation(shape: Shape, aBase: Base, aKey: Key, bBase: Base, bKey: Key): number {
    return this.distance(this.locate(shape, aBase, aKey), INTS[1], this.locate(shape, bBase, bKey), INTS[1]);
  }

  /** `count` counts slots. */
  copy(from: Base, fromKey: Key, to: Base, toKey: Key, count: number): void {
    this.#runtime.meter.spend(count);
    if (count > SHORT_RUN && ArrayBuffer.isView(from) && ArrayBuffer.isView(to)) {
      if (toKey < 0 || toKey + count > (to as Numbers).length) throw this.fault(toKey);
      (to as Numbers).set((from as Numbers).subarray(fromKey, fromKey + count), toKey);
    } else if (typeof fromKey !== 'number' || typeof toKey !== 'number') {
      for (let i = 0; i < count; i++) to[stepKey(toKey, i)] = from[stepKey(fromKey, i)];
    } else if (from === to ? toKey > fromKey : count > 1 && this.#startsAbove(to, toKey, from, fromKey)) {
      for (let i = count - 1; i >= 0; i--) to[toKey + i] = from[fromKey + i];
    } else {
      for (let i = 0; i < count; i++) to[toKey + i] = from[fromKey + i];
    }
  }

  /** A packed value: a copy of its slots. */
  pack(shape: Shape, base: Base, key: Key): Slot[] {
    const { length } = shape.slots;
    const slots = new Array(length);
    for (let i = 0; i < length; i++) slots[i] = base[key + i];
    return slots;
  }

  clear({ zeros }: Shape, base: Base, key: Key, count: number): void {
    const width = zeros.length;
    this.#runtime.meter.spend(count * width);
    if (count * width > SHORT_RUN && ArrayBuffer.isView(base)) (base as Numbers).fill(0, key, key + count * width);
    else if (width === 1 && count > SHORT_RUN && Array.isArray(base)) base.fill(zeros[0], key, key + count);
    else for (let i = 0; i < count * width; i++) base[stepKey(key, i)] = zeros[i % width];
  }

  copyBytes(fromShape: Shape, from: Base, fromKey: Key, toShape: Shape, to: Base, toKey: Key, size: number): void {
    const source = this.locate(fromShape, from, fromKey);
    const sourceOffset = INTS[1];
    this.copyBlock(this.locate(toShape, to, toKey), INTS[1], source, sourceOffset, size);
  }

  /** `cpblk` */
  copyBlock(to: Memory, toOffset: number, from: Memory, fromOffset: number, size: number): void {
    if (size === 0) return;
    this.#runtime.meter.spend(size);
    if (from instanceof ByteMemory && to instanceof ByteMemory) {
      from.check(fromOffset, size);
      to.check(toOffset, size);
      to.onWrite?.();
      to.bytes.set(from.bytes.subarray(fromOffset, fromOffset + size), toOffset);
    } else if (from instanceof SlotMemory && from.shape.holdsReferences && size % from.shape.size === 0) {
      const { shape } = from;
      const source = [from.view(shape, fromOffset), OBJECTS[1]] as const;
      this.copy(...source, to.view(shape, toOffset), OBJECTS[1], (size / shape.size) * shape.slots.length);
    } else {
      const isDownward = toOffset > fromOffset;
      for (let n = 0; n < size; n++) {
        const i = isDownward ? size - 1 - n : n;
        to.write('u1', toOffset + i, from.read('u1', fromOffset + i));
      }
    }
  }

  /** `initblk` */
  fillBlock(memory: Memory, offset: number, value: number, size: number): void {
    this.#runtime.meter.spend(size);
    if (memory instanceof ByteMemory && size > 0) {
      memory.check(offset, size);
      memory.onWrite?.();
      memory.bytes.fill(value, offset, offset + size);
    } else {
      for (let i = 0; i < size; i++) memory.write('u1', offset + i, value);
    }
  }

  /** Whether two different bases are views of one memory, with the first further on. */
  #startsAbove(a: Base, aKey: number, b: Base, bKey: number): boolean {
    if (Array.isArray(a) || Array.isArray(b)) return false;
    if (ArrayBuffer.isView(a) && ArrayBuffer.isView(b)) return aKey > bKey;
    const offset = (base: Base, key: number): number => base[OVERLAY]?.offsetOf(key) ?? key * base.BYTES_PER_ELEMENT;
    return offset(a, aKey) > offset(b, bKey);
  }
}
