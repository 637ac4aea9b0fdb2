/** How guest values look to JavaScript. docs/engine-internals.md explains the scheme. */
import type { RuntimeMethod } from './runtime-method.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { SlotKind } from './shape.ts';

/** One JavaScript value of the run that makes up a guest value. Only the guest type says what it holds. */
// biome-ignore lint/suspicious/noExplicitAny: generated code is untyped, and this is its one name here
export type Slot = any;

/** A compiled method or a kernel body. */
export interface Code {
  (...slots: Slot[]): Slot;
  /** The same as a generator: see `fibers.ts`. */
  readonly resumable?: Code;
}

/** The two slots of a managed pointer. */
export type Base = Slot;
export type Key = Slot;

export interface GuestObject {
  readonly type: RuntimeType;
  /** Fields, by `RuntimeField.key`. */
  [key: string]: Slot;
}

export interface GuestString extends GuestObject {
  text: string;
  /** 0 until it is asked for. */
  hash: number;
}

export type Numbers = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;
export type ArrayData = Numbers | Slot[];

export interface GuestArray extends GuestObject {
  readonly length: number;
  readonly data: ArrayData;
  /** The lower bound and the length of each dimension in turn. A vector has none. */
  readonly bounds?: readonly number[];
}

export interface GuestDelegate extends GuestObject {
  readonly target: GuestObject | null;
  readonly method: RuntimeMethod;
  /** The single delegates that a multicast one calls. `target` and `method` are then the last one's. */
  readonly list: readonly GuestDelegate[] | null;
}

/** The key of the value in a box. */
export const BOX_KEY = 'f0_';

/** A struct with more slots than this travels as one array. */
export const MOST_SPLIT_SLOTS = 16;

/** The slots of a result after the first, by their kind. Read them before the next call. */
export const INTS = new Int32Array(MOST_SPLIT_SLOTS);
const FLOATS = new Float64Array(MOST_SPLIT_SLOTS);
export const OBJECTS: Slot[] = new Array(MOST_SPLIT_SLOTS).fill(null);

export function resultRegister(kind: SlotKind): Slot[] | Int32Array | Float64Array {
  if (kind === 'ref' || kind === 'base' || kind === 'key') return OBJECTS;
  return kind === 'f4' || kind === 'f8' ? FLOATS : INTS;
}

/** Signed. `BigInt.asUintN(64, ...)` of it is the unsigned reading. */
export function longOf(low: number, high: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low >>> 0);
}

/** The inverse of `longOf`, for the low 64 bits of any integer. */
export function longSlots(value: bigint): [low: number, high: number] {
  return [Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n))];
}

/** For `return returnLong(value)`. */
export function returnLong(value: bigint): number {
  const [low, high] = longSlots(value);
  INTS[1] = high;
  return low;
}
