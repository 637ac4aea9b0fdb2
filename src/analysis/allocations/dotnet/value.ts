/** What is known of one value. Every fact is optional, and knowing less is always safe. */

import type { Relation } from '../../../dotnet/flow/forms.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { Field, Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { NEGATED } from '../comparison.ts';
import type { Use } from './effects.ts';

/** The outcome of comparing two values. */
export interface Test {
  readonly relation: Relation;
  readonly left: Value;
  readonly right: Value;
}

export interface DelegateTarget {
  readonly method: Method;
  /** It came from `ldvirtftn`, so an override may run. */
  readonly isVirtual: boolean;
}

/** The address of something that cannot change through it has the facts of what it points at. */
export interface Value {
  /** An integer. Zero is also null and a struct's default. */
  readonly constant: number | undefined;
  readonly isNonNull: boolean;
  /** Unless it is null, its class is one of these. Empty for what can only be null or what it is joined with. */
  readonly exact: readonly Type[] | undefined;
  /** Its class is or derives from this one. */
  readonly bound: Type | undefined;
  /** Of a delegate or a function pointer: it calls one of these. */
  readonly targets: readonly DelegateTarget[] | undefined;
  /** The constructor call that made it, where that was handed an object to work through. */
  readonly madeBy: Use | undefined;
  /** A task or an awaiter that has already finished. */
  readonly isCompleted: boolean;
  /** A state machine whose method was given only tokens that cannot be cancelled. */
  readonly isUncancellable: boolean;
  /** A literal string, or a span over one. */
  readonly text: string | undefined;
  /** Of a `System.Type` or its handle: the type that it stands for. */
  readonly denotes: Type | undefined;

  // The rest says where it came from, and is never handed to a callee.

  readonly isThis: boolean;
  /** It was read from this field. */
  readonly field: Field | undefined;
  /** That field is static, or belongs to `this`. */
  readonly isOwnField: boolean;
  /** It is not the field's value but grows with its length or count. */
  readonly isMeasure: boolean;
  /** The instruction that allocated it, or the call that returned it. */
  readonly source: Step | undefined;
  readonly test: Test | undefined;
}

export const UNKNOWN: Value = {
  constant: undefined,
  isNonNull: false,
  exact: undefined,
  bound: undefined,
  targets: undefined,
  madeBy: undefined,
  isCompleted: false,
  isUncancellable: false,
  text: undefined,
  denotes: undefined,
  isThis: false,
  field: undefined,
  isOwnField: false,
  isMeasure: false,
  source: undefined,
  test: undefined,
};

/** A new value, until it is handed on. */
type Draft = { -readonly [Fact in keyof Value]: Value[Fact] };

/** With a spread, each place that makes values would give them a shape of its own, and V8 would read them all slowly. */
export function draftOf(value: Value): Draft {
  return {
    constant: value.constant,
    isNonNull: value.isNonNull,
    exact: value.exact,
    bound: value.bound,
    targets: value.targets,
    madeBy: value.madeBy,
    isCompleted: value.isCompleted,
    isUncancellable: value.isUncancellable,
    text: value.text,
    denotes: value.denotes,
    isThis: value.isThis,
    field: value.field,
    isOwnField: value.isOwnField,
    isMeasure: value.isMeasure,
    source: value.source,
    test: value.test,
  };
}

/** Plainer than filling in a draft, and too slow for what most instructions do. */
export function having(value: Value, facts: Partial<Value>): Value {
  return Object.assign(draftOf(value), facts);
}

export const ZERO: Value = having(UNKNOWN, { constant: 0 });
const ONE: Value = having(UNKNOWN, { constant: 1 });
export const NON_NULL: Value = having(UNKNOWN, { isNonNull: true });
export const THIS: Value = having(UNKNOWN, { isThis: true });
export const COMPLETED: Value = having(UNKNOWN, { isCompleted: true });
export const UNCANCELLABLE: Value = having(UNKNOWN, { isUncancellable: true });
const MOST_ALTERNATIVES = 8;

export function constant(value: number | boolean): Value {
  if (value === 0 || value === false) return ZERO;
  if (value === 1 || value === true) return ONE;
  const number = draftOf(UNKNOWN);
  number.constant = value;
  return number;
}

export function instanceOf(type: Type, source?: Step): Value {
  const object = draftOf(NON_NULL);
  object.exact = [type];
  object.source = source;
  return object;
}

/** The outcome of a comparison that is not decided. */
export function outcomeOf(test: Test): Value {
  const outcome = draftOf(UNKNOWN);
  outcome.test = test;
  return outcome;
}

/** Something that grows with the length or the count of a field's value. */
export function measureOf(field: Field): Value {
  const measure = draftOf(UNKNOWN);
  measure.field = field;
  measure.isMeasure = true;
  return measure;
}

/** Only what holds in any method. */
export function withoutOrigin(value: Value): Value {
  const { constant, isNonNull, exact, bound, targets, madeBy, isCompleted, text } = value;
  return having(UNKNOWN, { constant, isNonNull, exact, bound, targets, madeBy, isCompleted, text });
}

/** `a` itself if it has all of `b`. */
function union<Item>(
  a: readonly Item[] | undefined,
  b: readonly Item[] | undefined,
  isSame: (x: Item, y: Item) => boolean,
): readonly Item[] | undefined {
  if (a === undefined || b === undefined) return undefined;
  if (a === b) return a;
  const added = b.filter((y) => !a.some((x) => isSame(x, y)));
  return added.length === 0 ? a : a.length + added.length > MOST_ALTERNATIVES ? undefined : [...a, ...added];
}

export function isSameTarget(a: DelegateTarget, b: DelegateTarget): boolean {
  return a.method === b.method && a.isVirtual === b.isVirtual;
}

function isVacant({ constant, exact }: Value): boolean {
  return constant === 0 || exact?.length === 0;
}

function shared<Fact>(a: Fact, b: Fact): Fact | undefined {
  return a === b ? a : undefined;
}

/** What holds of a value that is either. It is `a` itself when that already covers `b`. */
export function join(a: Value, b: Value): Value {
  if (a === b || a === UNKNOWN) return a;
  if (b === UNKNOWN) return b;
  // Null has no class, so it takes nothing away from what is known of the other's. A default task is finished.
  const y = isVacant(b) ? a : b;
  const x = isVacant(a) ? y : a;
  const field = a.isMeasure === b.isMeasure ? shared(a.field, b.field) : undefined;
  const joined: Value = {
    constant: shared(a.constant, b.constant),
    isNonNull: a.isNonNull && b.isNonNull,
    exact: union(x.exact, y.exact, Object.is),
    bound: shared(x.bound, y.bound),
    targets: union(x.targets, y.targets, isSameTarget),
    madeBy: shared(x.madeBy, y.madeBy),
    isCompleted: x.isCompleted && y.isCompleted,
    isUncancellable: a.isUncancellable && b.isUncancellable,
    text: shared(a.text, b.text),
    denotes: shared(a.denotes, b.denotes),
    isThis: a.isThis && b.isThis,
    field,
    isOwnField: field !== undefined && a.isOwnField && b.isOwnField,
    isMeasure: field !== undefined && a.isMeasure,
    source: shared(a.source, b.source),
    test: shared(a.test, b.test),
  };
  for (const fact in joined) if (joined[fact as keyof Value] !== a[fact as keyof Value]) return joined;
  return a;
}

export function negated(test: Test): Test {
  return { relation: NEGATED[test.relation], left: test.left, right: test.right };
}

/** Sees through a comparison of an earlier outcome with zero, which is how `!` and Debug builds branch. */
export function testOf(relation: Relation, isUnsigned: boolean, left: Value, right: Value): Test {
  const isZero = right.constant === 0;
  const plain =
    isZero && isUnsigned && (relation === 'gt' || relation === 'le') ? (relation === 'gt' ? 'ne' : 'eq') : relation;
  if (!isZero || left.test === undefined || (plain !== 'eq' && plain !== 'ne')) return { relation: plain, left, right };
  return plain === 'ne' ? left.test : negated(left.test);
}

/** `undefined` unless the outcome is certain. */
export function decide(relation: Relation, isUnsigned: boolean, left: Value, right: Value): boolean | undefined {
  let a = left.constant;
  let b = right.constant;
  if (b === 0 && left.isNonNull) a = 1;
  else if (a === 0 && right.isNonNull) b = 1;
  if (a === undefined || b === undefined) return undefined;
  if (relation === 'eq' || relation === 'ne') return (a === b) === (relation === 'eq');
  const isLess = isUnsigned ? a >>> 0 < b >>> 0 : a < b;
  return a === b ? relation === 'le' || relation === 'ge' : isLess === (relation === 'lt' || relation === 'le');
}
