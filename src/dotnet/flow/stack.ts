/** The evaluation stack's types, ECMA-335 III.1.1. */
import type { PrimitiveName } from '../signatures/type-signature.ts';
import type { NameStyle } from '../types/csharp/type-text.ts';
import { commonSupertype } from '../types/system/casting.ts';
import type { Type } from '../types/system/types.ts';
import type { Step } from './steps.ts';

/** `value` is a struct. `unknown` is a type parameter or an unresolved type, which passes for anything. */
export type StackKind =
  'int32' | 'int64' | 'native int' | 'float32' | 'float64' | 'object' | 'byref' | 'value' | 'unknown';

/** What folding knows of a value: an int32, the null reference, some object, or the type that `typeof` stands for. */
export type Known = number | null | 'nonNull' | Type;

// biome-ignore format: a small table
const PRIMITIVE_KINDS: Readonly<Record<PrimitiveName, StackKind>> = {
  bool: 'int32', char: 'int32', int8: 'int32', uint8: 'int32', int16: 'int32', uint16: 'int32',
  int32: 'int32', uint32: 'int32', int64: 'int64', uint64: 'int64', float32: 'float32', float64: 'float64',
  'native int': 'native int', 'native uint': 'native int',
  string: 'object', object: 'object', typedref: 'value', void: 'value',
};

export function stackKindOf(type: Type): StackKind {
  if (type.knownStackKind !== undefined) return type.knownStackKind as StackKind;
  const kind = findKind(type);
  // More may yet be learnt of a type that is not found.
  if (kind !== 'unknown') type.knownStackKind = kind;
  return kind;
}

function findKind(type: Type): StackKind {
  if (type.primitive !== undefined) return PRIMITIVE_KINDS[type.primitive];
  switch (type.kind) {
    case 'defined': {
      if (!type.isValueType) return 'object';
      const primitive = type.underlyingPrimitive;
      return primitive === undefined ? 'value' : PRIMITIVE_KINDS[primitive];
    }
    case 'array':
      return 'object';
    case 'byref':
      return 'byref';
    case 'pointer':
    case 'functionPointer':
      return 'native int';
    default:
      return type.isValueType === false ? 'object' : 'unknown';
  }
}

export function isInteger(kind: StackKind): boolean {
  return kind === 'int32' || kind === 'int64' || kind === 'native int';
}

export function isFloat(kind: StackKind): boolean {
  return kind === 'float32' || kind === 'float64';
}

const NATIVE_CPP_CLASS = 'System.Runtime.CompilerServices.NativeCppClassAttribute';
const SHOWN_VALUES = 32;

/** A stack is its top value and the stack below, so stacks share their lower parts and are never changed. */
export class Stack {
  declare readonly kind: StackKind;
  /** As precise as is known: `bool`, an enum, `int*`. A value type under kind `object` is boxed. `undefined` is null. */
  declare readonly type: Type | undefined;
  declare readonly below: Stack;
  declare readonly depth: number;
  /** Set only by folding, just after the value is pushed. */
  declare known: Known | undefined;
  /** The `box` that made this object, while folding can still follow it. */
  declare box: Step | undefined;

  constructor(below: Stack | undefined, kind: StackKind, type: Type | undefined) {
    this.kind = kind;
    this.type = type;
    this.below = below ?? this;
    this.depth = below === undefined ? 0 : below.depth + 1;
    this.known = undefined;
    this.box = undefined;
  }

  /** Bottom first. */
  get values(): Stack[] {
    const values: Stack[] = [];
    for (let value: Stack = this; value.depth > 0; value = value.below) values.push(value);
    return values.reverse();
  }

  /** The top value's type: `int32`, `string`, `ref Point`, `boxed int`, `null`. */
  text(style: NameStyle = 'short'): string {
    const { kind, type } = this;
    if (type === undefined) return 'null';
    if (type.primitive !== undefined && (isInteger(kind) || isFloat(kind))) return kind;
    return kind === 'object' && type.isReferenceType !== true ? `boxed ${type.toString(style)}` : type.toString(style);
  }

  /** The `text` of each value, bottom first. Of a very deep stack only the top, after a `…`. */
  names(style: NameStyle = 'short'): string[] {
    const names: string[] = [];
    for (let value: Stack = this; value.depth > 0 && names.length <= SHOWN_VALUES; value = value.below) {
      names.push(names.length === SHOWN_VALUES ? '…' : value.text(style));
    }
    return names.reverse();
  }

  /** `names`, with `name` for the value that is `position` below the top or would be. */
  namesWith(position: number, name: string): string[] {
    const names = this.names();
    return position < names.length ? names.with(-1 - position, name) : [name, ...names];
  }

  /** `[int32, string]`, bottom first. */
  toString(style: NameStyle = 'short'): string {
    return `[${this.names(style).join(', ')}]`;
  }
}

export const EMPTY_STACK = new Stack(undefined, 'unknown', undefined);

/** Whether a value can be stored in, passed as or returned as a `type`. As in CoreCLR, classes are not compared. */
export function fits(value: Stack, type: Type): boolean {
  if (value.type === type && value.kind !== 'object') return true;
  const { kind } = value;
  const wanted = stackKindOf(type);
  if (kind === 'unknown' || wanted === 'unknown') return true;
  switch (wanted) {
    case 'int32':
    case 'int64':
      return isInteger(kind) || kind === 'byref';
    case 'native int':
    case 'byref':
      return isInteger(kind) || kind === 'byref' || value.type === undefined;
    case 'float32':
    case 'float64':
      return isFloat(kind);
    case 'object':
      return kind === 'object';
    default:
      return kind === 'value' && sameStruct(value.type as Type, type);
  }
}

/** References may lead to two copies of one library, and C++/CLI takes a union for any of its members. */
function sameStruct(a: Type, b: Type): boolean {
  const isNative = a.kind === 'defined' && a.definition.hasAttribute(NATIVE_CPP_CLASS);
  return isNative || a.toString() === b.toString();
}

const WIDTH_ORDER: readonly StackKind[] = ['int32', 'native int', 'int64', 'byref', 'float32', 'float64'];

/** Of two numbers or pointers, the one whose kind an operation on both has. */
export function wider(a: Stack, b: Stack): Stack {
  return a.kind === b.kind || WIDTH_ORDER.indexOf(a.kind) > WIDTH_ORDER.indexOf(b.kind) ? a : b;
}

function mergeObjects(a: Type | undefined, b: Type | undefined): Type | undefined {
  return a === undefined || b === undefined ? (a ?? b) : (commonSupertype(a, b) ?? a.system.object);
}

/** The type of a value that is `a` on one path and `b` on another, or `undefined` if there is none. */
function mergeValues(a: Stack, b: Stack): Pick<Stack, 'kind' | 'type'> | undefined {
  if (a.kind === b.kind && a.type === b.type) return a;
  if (a.kind === 'unknown' || b.kind === 'unknown') return a.kind === 'unknown' ? a : b;
  if (a.kind === 'value' && fits(b, a.type as Type)) return a;
  if (a.kind === 'object' && b.kind === 'object') return { kind: 'object', type: mergeObjects(a.type, b.type) };
  const isWord = ({ kind }: Stack): boolean => isInteger(kind) || kind === 'byref';
  if (!(isWord(a) && isWord(b)) && !(isFloat(a.kind) && isFloat(b.kind))) return undefined;
  const { kind, type } = wider(a, b);
  return { kind, type: kind === 'byref' ? type : type?.system.primitive(kind as PrimitiveName) };
}

/** Where two paths meet, III.1.8.1.3. It is `known` itself when that already covers `arriving`. */
export function mergeStacks(known: Stack, arriving: Stack): Stack | undefined {
  if (known.depth !== arriving.depth) return undefined;
  const merged: Pick<Stack, 'kind' | 'type'>[] = [];
  let isChanged = false;
  let a = known;
  for (let b = arriving; a !== b; a = a.below, b = b.below) {
    const value = mergeValues(a, b);
    if (value === undefined) return undefined;
    isChanged ||= value.kind !== a.kind || value.type !== a.type || a.known !== undefined || a.box !== undefined;
    merged.push(value);
  }
  return isChanged ? merged.reduceRight<Stack>((below, { kind, type }) => new Stack(below, kind, type), a) : known;
}
