/** The slots of a value, and where each lies among the bytes that .NET would give it. */
import { type ArrayData, MOST_SPLIT_SLOTS, type Slot } from './values.ts';

/** `base` and `key` are the halves of a managed pointer. */
export type SlotKind = 'i1' | 'u1' | 'i2' | 'u2' | 'i4' | 'f4' | 'f8' | 'ref' | 'base' | 'key';

export type Storage =
  | Uint8ArrayConstructor
  | Uint16ArrayConstructor
  | Int32ArrayConstructor
  | Float32ArrayConstructor
  | Float64ArrayConstructor;

// biome-ignore format: a small table
export const SLOT_BYTES: Readonly<Record<SlotKind, number>> = {
  i1: 1, u1: 1, i2: 2, u2: 2, i4: 4, f4: 4, f8: 8, ref: 8, base: 4, key: 4,
};

// biome-ignore format: a small table
const STORAGE: Readonly<Partial<Record<SlotKind, Storage>>> = {
  i1: Uint8Array, u1: Uint8Array, i2: Uint16Array, u2: Uint16Array, i4: Int32Array, f4: Float32Array, f8: Float64Array,
};

export function isNumeric(kind: SlotKind): boolean {
  return STORAGE[kind] !== undefined;
}

/** Kinds that differ at most in sign are stored alike. */
export function areAlike(a: SlotKind, b: SlotKind): boolean {
  return a === b || (STORAGE[a] !== undefined && STORAGE[a] === STORAGE[b]);
}

/** A plain array is filled by doubling, because `new Array` of a great length makes a slow dictionary. */
const LONGEST_PREALLOCATED = 2 ** 25;

/** V8 stores small integers, floats and anything else in three ways, and learns which by where an array is made. */
function newPlainArray({ holding, zeros }: Shape, length: number): Slot[] {
  if (holding === 'Integers') return new Array(length).fill(0);
  if (holding === 'Floats') {
    const floats = new Array(length);
    if (length > 0) floats[0] = 0.5;
    return floats.fill(0);
  }
  const data = new Array(length);
  const width = zeros.length;
  if (width === 1) for (let at = 0; at < length; at++) data[at] = null;
  else for (let at = 0; at < length; at += width) for (let i = 0; i < width; i++) data[at + i] = zeros[i];
  return data;
}

export class Shape {
  readonly slots: readonly SlotKind[];
  /** Ascending. */
  readonly offsets: readonly number[];
  readonly size: number;
  /** The typed array whose elements are both the slots and the real bytes, if there is one. */
  readonly Storage: Storage | undefined;
  /** Too large to be split into variables and arguments. */
  readonly isPacked: boolean;
  readonly holdsReferences: boolean;
  readonly zeros: readonly Slot[];
  /** What its arrays hold: the name of `Storage`, or for a plain array `Integers`, `Floats` or `Objects`. */
  readonly holding: string;

  constructor(slots: readonly SlotKind[], offsets: readonly number[], size: number, nowhere?: Slot) {
    const [first] = slots;
    const isUniform = slots.length * SLOT_BYTES[first] === size && slots.every((kind) => areAlike(kind, first));
    this.slots = slots;
    this.offsets = offsets;
    this.size = size;
    this.Storage = isUniform ? STORAGE[first] : undefined;
    this.isPacked = slots.length > MOST_SPLIT_SLOTS;
    this.holdsReferences = !slots.every(isNumeric);
    this.zeros = slots.map((kind) => (kind === 'ref' ? null : kind === 'base' ? nowhere : 0));
    const numbers = slots.some((kind) => kind[0] === 'f') ? 'Floats' : 'Integers';
    this.holding = this.Storage?.name ?? (this.holdsReferences ? 'Objects' : numbers);
  }

  /** The slots of `count` zeroed values. */
  newData(count: number): ArrayData {
    const { Storage, zeros } = this;
    const length = count * zeros.length;
    if (Storage !== undefined) return new Storage(length);
    if (length > LONGEST_PREALLOCATED) {
      const half = this.newData(count >>> 1) as Slot[];
      return half.concat(half, count & 1 ? zeros : []);
    }
    return newPlainArray(this, length);
  }

  /** In bytes, for a slot of a run of these values. */
  offsetOf(slot: number): number {
    const { slots, size, offsets } = this;
    const element = Math.floor(slot / slots.length);
    return element * size + offsets[slot - element * slots.length];
  }

  kindOf(slot: number): SlotKind {
    return this.slots.at(slot % this.slots.length) as SlotKind;
  }

  /** The last slot that starts at or before a byte offset; -1 if none does. */
  slotAt(offset: number): number {
    let low = 0;
    for (let high = this.offsets.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.offsets[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The index of `part`'s first slot when, placed at a byte offset in a run of these values, its slots are ours. */
  find(part: Shape, offset = 0): number | undefined {
    const first = this.slotAt(offset);
    if (first < 0) return undefined;
    const width = this.slots.length;
    const fits = part.slots.every((kind, i) => {
      const own = (first + i) % width;
      const start = Math.floor((first + i) / width) * this.size + this.offsets[own];
      return areAlike(kind, this.slots[own]) && start === offset + part.offsets[i];
    });
    return fits ? first : undefined;
  }

  /** Whether a pointer to one of these is, unchanged, a pointer to an `other`, and steps over the same slots. */
  passesFor(other: Shape): boolean {
    if (other === this) return true;
    const isSameStride = other.slots.length * this.size === this.slots.length * other.size;
    return isSameStride && this.find(other) === 0 && other.find(this) === 0;
  }

  /** Whether one `other` can be read at a pointer to one of these. */
  startsWith(other: Shape): boolean {
    return other === this || this.find(other) === 0;
  }
}

export function scalarShape(kind: SlotKind): Shape {
  return new Shape([kind], [0], SLOT_BYTES[kind]);
}

export const BYTE = scalarShape('u1');
export const CHAR = scalarShape('u2');
export const REFERENCE = scalarShape('ref');
export const LONG = new Shape(['i4', 'i4'], [0, 4], 8);

interface Part {
  readonly shape: Shape;
  readonly offset: number;
}

type Placed = [offset: number, kind: SlotKind];

/** Every byte that no reference takes becomes part of a plain word. */
function asWords(placed: readonly Placed[], size: number): Placed[] {
  const references = new Map(placed.filter(([, kind]) => !isNumeric(kind)));
  const word = size % 4 === 0 ? 'i4' : 'u1';
  const words: Placed[] = [];
  for (let offset = 0; offset < size; ) {
    const kind = references.get(offset) ?? word;
    words.push([offset, kind]);
    offset += SLOT_BYTES[kind];
  }
  return words;
}

/**
 * The shape of a struct. A lone field is repeated to fill it, which suits inline arrays and fixed buffers. Fields that
 * overlap, and bytes beyond the fields that a declared layout keeps, are held as plain words.
 */
export function structShape(parts: readonly Part[], size: number, keepsGaps: boolean, nowhere: Slot): Shape {
  const [lone] = parts;
  const isRepeated = parts.length === 1 && lone.offset === 0 && size % lone.shape.size === 0;
  const all = isRepeated
    ? Array.from({ length: size / lone.shape.size }, (_, i) => ({ shape: lone.shape, offset: i * lone.shape.size }))
    : parts;
  let placed = all
    .flatMap(({ shape, offset }) => shape.slots.map((kind, i): Placed => [offset + shape.offsets[i], kind]))
    .sort((a, b) => a[0] - b[0])
    .filter(([offset, kind], i, list) => i === 0 || offset !== list[i - 1][0] || !areAlike(kind, list[i - 1][1]));
  const overlaps = placed.some(([offset, kind], i) => offset + SLOT_BYTES[kind] > (placed[i + 1]?.[0] ?? size));
  const covered = placed.reduce((sum, [, kind]) => sum + SLOT_BYTES[kind], 0);
  if (overlaps || covered === 0 || (keepsGaps && covered < size)) placed = asWords(placed, size);
  return new Shape(
    placed.map(([, kind]) => kind),
    placed.map(([offset]) => offset),
    size,
    nowhere,
  );
}
