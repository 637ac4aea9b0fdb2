/* What is known of a value without running the code. Each operation errs towards knowing less. */

import { oncePer } from '../../../binary/maps.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import type { LambdaShape } from '../../source/jvm/dynamic-calls.ts';

/** An int or a long. The bounds of a long are infinite where a JavaScript number cannot hold them. */
export interface Range {
  readonly kind: 'range';
  readonly low: number;
  readonly high: number;
  /** Written in the code, not computed. There are only so many of these, so they may tell calls apart. */
  readonly isLiteral: boolean;
}

export interface Lambda extends LambdaShape {
  readonly captured: readonly Value[];
}

/** One thing that a reference may point at. */
export interface Shape {
  /** A class or array type, as a Class entry names it. For a lambda, its interface. */
  readonly name: string;
  /** Otherwise it may be of any subtype. */
  readonly isExact: boolean;
  /** Of an array. */
  readonly length?: number;
  /** Of one of the JDK's collections, or the array inside it: its type argument. Of a `VarHandle`: its variable's type. */
  readonly element?: string;
  /** The class that a `Class` object stands for. */
  readonly mirrors?: string;
  /** What its constructor put in its final fields. */
  readonly fields?: ReadonlyMap<string, Value>;
  readonly lambda?: Lambda;
}

export interface Reference {
  readonly kind: 'reference';
  /** Empty for `null`. */
  readonly shapes: readonly Shape[];
  readonly mayBeNull: boolean;
}

export type Value = Range | Reference | { readonly kind: 'unknown' };

const MOST_SHAPES = 8;
/** How many objects deep fields and captured values are remembered. */
const DEEPEST = 5;
const INT_MAX = 2 ** 31 - 1;
const INT_MIN = -(2 ** 31);

export function range(low: number, high: number): Range {
  return { kind: 'range', low, high, isLiteral: false };
}

export function literal(value: number): Range {
  return { kind: 'range', low: value, high: value, isLiteral: true };
}

export function pointingAt(shape: Shape, mayBeNull = false): Reference {
  return { kind: 'reference', shapes: [shape], mayBeNull };
}

export function exactly(name: string): Reference {
  return pointingAt({ name, isExact: true });
}

export function anyOf(name: string): Reference {
  return pointingAt({ name, isExact: false }, true);
}

export const UNKNOWN: Value = { kind: 'unknown' };
export const NULL: Reference = { kind: 'reference', shapes: [], mayBeNull: true };
export const ANY_INT = range(INT_MIN, INT_MAX);
export const ANY_LONG = range(-Infinity, Infinity);
export const ANY_LENGTH = range(0, INT_MAX);
export const BOOLEAN = range(0, 1);
const ANY_OBJECT = anyOf(OBJECT);

const PRIMITIVES: Readonly<Record<string, Value>> = {
  Z: BOOLEAN,
  B: range(-128, 127),
  C: range(0, 0xffff),
  S: range(-0x8000, 0x7fff),
  I: ANY_INT,
  J: ANY_LONG,
};

/** Any value of a field descriptor's type. */
export function declared(descriptor: string): Value {
  if (descriptor.length === 1) return PRIMITIVES[descriptor] ?? UNKNOWN;
  return anyOf(descriptor[0] === 'L' ? descriptor.slice(1, -1) : descriptor);
}

export function asRange(value: Value, widest = ANY_INT): Range {
  return value.kind === 'range' ? value : widest;
}

export function asReference(value: Value): Reference {
  return value.kind === 'reference' ? value : ANY_OBJECT;
}

export function constantOf(value: Value): number | undefined {
  return value.kind === 'range' && value.low === value.high ? value.low : undefined;
}

export function notNull(value: Value): Reference {
  const reference = asReference(value);
  return reference.mayBeNull ? { kind: 'reference', shapes: reference.shapes, mayBeNull: false } : reference;
}

export function withElement(value: Value, element: string | undefined): Value {
  if (element === undefined || value.kind !== 'reference') return value;
  return { ...value, shapes: value.shapes.map((shape) => ({ ...shape, element })) };
}

/** The one shape of a reference, if it has only one. */
export function onlyShape(value: Value): Shape | undefined {
  const { shapes } = asReference(value);
  return shapes.length === 1 ? shapes[0] : undefined;
}

function lambdaKey({ implementation: { kind, member }, descriptor }: Lambda): string {
  return `${kind} ${member.owner}.${member.name}${member.descriptor}${descriptor}`;
}

function hasParts({ fields, lambda }: Shape): boolean {
  return fields !== undefined || lambda !== undefined;
}

const fieldsKey = oncePer((fields: ReadonlyMap<string, Value>): string =>
  Array.from(fields, ([field, value]) => `{${field}=${keyOf(value)}}`).join(''),
);

function shapeKey({ name, isExact, length, element, mirrors, fields, lambda }: Shape): string {
  const key = `${name}${isExact ? '!' : ''}${length ?? mirrors ?? ''}<${element ?? ''}${fields ? fieldsKey(fields) : ''}`;
  return lambda === undefined ? key : `${key}{${lambdaKey(lambda)} ${lambda.captured.map(keyOf)}}`;
}

/** Equal for values that say the same. */
export function keyOf(value: Value): string {
  if (value.kind === 'range') return `${value.low}:${value.high}`;
  return value.kind === 'unknown' ? '' : `${value.shapes.map(shapeKey).join('|')}${value.mayBeNull ? '?' : ''}`;
}

function areAlike(a: Shape, b: Shape): boolean {
  return a.name === b.name && (a.lambda && lambdaKey(a.lambda)) === (b.lambda && lambdaKey(b.lambda));
}

function joinShapes(a: Shape, b: Shape): Shape {
  if (a === b) return a;
  const shared = [...(a.fields ?? [])].flatMap(([field, value]) => {
    const other = b.fields?.get(field);
    return other === undefined ? [] : [[field, join(value, other)] as const];
  });
  const joined: Shape = {
    name: a.name,
    isExact: a.isExact && b.isExact,
    length: a.length === b.length ? a.length : undefined,
    element: a.element === b.element ? a.element : undefined,
    mirrors: a.mirrors === b.mirrors ? a.mirrors : undefined,
    fields: shared.length > 0 ? new Map(shared) : undefined,
    lambda: a.lambda && {
      ...a.lambda,
      captured: a.lambda.captured.map((value, i) => widen(value, join(value, b.lambda?.captured[i] ?? UNKNOWN))),
    },
  };
  return shapeKey(joined) === shapeKey(a) ? a : joined;
}

export function isAnything({ name, isExact }: Shape): boolean {
  return name === OBJECT && !isExact;
}

function joinReferences(a: Reference, b: Reference): Reference {
  const mayBeNull = a.mayBeNull || b.mayBeNull;
  let shapes = a.shapes;
  for (const shape of shapes.some(isAnything) ? [] : b.shapes) {
    const at = shapes.findIndex((known) => areAlike(known, shape));
    const joined = at < 0 ? shape : joinShapes(shapes[at], shape);
    if (joined !== shapes[at]) shapes = at < 0 ? [...shapes, shape] : shapes.with(at, joined);
  }
  if (shapes.length > MOST_SHAPES) shapes = ANY_OBJECT.shapes;
  return shapes === a.shapes && mayBeNull === a.mayBeNull ? a : { kind: 'reference', shapes, mayBeNull };
}

/** What holds for both. It is `a` itself when that already covers `b`. */
export function join(a: Value, b: Value): Value {
  if (a === b) return a;
  if (a.kind === 'reference' && b.kind === 'reference') return joinReferences(a, b);
  if (a.kind !== 'range' || b.kind !== 'range') return UNKNOWN;
  return a.low <= b.low && a.high >= b.high ? a : range(Math.min(a.low, b.low), Math.max(a.high, b.high));
}

/** The bounds that matter to the caches of boxes, to lengths and to overflow. */
const LOWS = [0, -128, INT_MIN, -Infinity];
const HIGHS = [1, 127, INT_MAX, Infinity];

function rounded(exact: Range): Range {
  const low = LOWS.find((bound) => bound <= exact.low) as number;
  const high = HIGHS.find((bound) => bound >= exact.high) as number;
  return low === exact.low && high === exact.high ? exact : range(low, high);
}

/** Makes a range that grows round a loop reach its end in a few steps. */
export function widen(before: Value, after: Value): Value {
  if (before === after || before.kind !== 'range' || after.kind !== 'range') return after;
  const { low, high } = rounded(after);
  return range(after.low < before.low ? low : after.low, after.high > before.high ? high : after.high);
}

function coarseShape(shape: Shape, depth: number): Shape {
  const { name, isExact, fields, lambda } = shape;
  if (fields === undefined && lambda === undefined) return shape;
  if (depth === 0) return { name, isExact: isExact && lambda === undefined };
  let isSame = true;
  function inner(part: Value): Value {
    const coarser = coarse(part, depth - 1);
    isSame &&= coarser === part;
    return coarser;
  }
  const parts = fields && Array.from(fields, ([field, part]) => [field, inner(part)] as const);
  const captured = lambda?.captured.map(inner) ?? [];
  return isSame ? shape : { ...shape, fields: parts && new Map(parts), lambda: lambda && { ...lambda, captured } };
}

/** Forgets enough that calls can pass on only so many different values. It is the same object if nothing need be. */
export function coarse(value: Value, depth = DEEPEST): Value {
  if (value.kind === 'range') return value.isLiteral ? value : rounded(value);
  if (value.kind === 'unknown' || !value.shapes.some(hasParts)) return value;
  const shapes = value.shapes.map((shape) => coarseShape(shape, depth));
  return shapes.every((shape, at) => shape === value.shapes[at]) ? value : { ...value, shapes };
}
