/* Which ways a conditional jump can go, and what each of them shows. */
import { memoized } from '../../../binary/maps.ts';
import { type Comparison, MIRRORED, NEGATED } from '../comparison.ts';
import { satisfying } from './arithmetic.ts';
import { holding, type Slot } from './slot.ts';
import type { ValueFrame } from './value-frame.ts';
import { asRange, asReference, literal, NULL, notNull, onlyShape, type Reference } from './values.ts';

/** A way on which something was found wanting. */
export interface Shortage {
  /** Undefined where a call told it. */
  readonly field: string | undefined;
  /** A field is null, the array in it is too short, a count is zero, or a poll gave nothing. */
  readonly kind: 'empty' | 'full' | 'zero' | 'drained';
}

export interface Way {
  readonly frame: ValueFrame;
  readonly shortage: Shortage | undefined;
}

const ZERO = holding(literal(0));
const NULL_SLOT = holding(NULL);

function tooShort({ origin }: Slot, comparison: Comparison): Shortage | undefined {
  const isShort = origin?.kind === 'length' && (comparison === 'eq' || comparison[0] === 'l');
  return isShort ? { field: origin.field, kind: 'full' } : undefined;
}

function atZero({ origin }: Slot, comparison: Comparison): Shortage | undefined {
  if (origin?.kind === 'isEmpty') return comparison === 'ne' ? { field: undefined, kind: 'zero' } : undefined;
  if (comparison !== 'eq' && comparison !== 'le') return undefined;
  if (origin?.kind === 'size') return { field: undefined, kind: 'zero' };
  return origin?.kind === 'field' && origin.isOwn ? { field: origin.field, kind: 'zero' } : undefined;
}

function compareInts(frame: ValueFrame, a: Slot, comparison: Comparison, b: Slot): Way | undefined {
  const left = satisfying(asRange(a.value), comparison, asRange(b.value));
  const right = satisfying(asRange(b.value), MIRRORED[comparison], asRange(a.value));
  if (left === undefined || right === undefined) return undefined;
  frame.refine(a, left);
  frame.refine(b, right);
  return {
    frame,
    shortage:
      tooShort(a, comparison) ?? tooShort(b, MIRRORED[comparison]) ?? (b === ZERO ? atZero(a, comparison) : undefined),
  };
}

/** Undefined where it depends on data. */
function areSame(a: Reference, b: Reference): boolean | undefined {
  if (a.shapes.length === 0 || b.shapes.length === 0) {
    return a.shapes.length === b.shapes.length ? true : a.mayBeNull && b.mayBeNull ? undefined : false;
  }
  const [left, right] = [a, b].map((value) => (value.mayBeNull ? undefined : onlyShape(value)?.mirrors));
  return left === undefined || right === undefined ? undefined : left === right;
}

function compareReferences(frame: ValueFrame, a: Slot, isSame: boolean, b: Slot): Way | undefined {
  if (areSame(asReference(a.value), asReference(b.value)) === !isSame) return undefined;
  if (b.value !== NULL) return { frame, shortage: undefined };
  frame.refine(a, isSame ? NULL : notNull(a.value));
  const { origin } = a;
  if (isSame && origin?.kind === 'poll') return { frame, shortage: { field: undefined, kind: 'drained' } };
  const isEmpty = isSame && origin?.kind === 'field' && origin.isOwn;
  return { frame, shortage: isEmpty ? { field: origin.field, kind: 'empty' } : undefined };
}

/** What the mnemonic of a conditional jump says. */
const testOf = memoized((mnemonic: string) => {
  const isNullTest = mnemonic.endsWith('null');
  const ending = isNullTest ? (mnemonic === 'ifnull' ? 'eq' : 'ne') : mnemonic.slice(-2);
  return {
    /** The second operand, unless that is on the stack. */
    against: mnemonic[2] === '_' ? undefined : isNullTest ? NULL_SLOT : ZERO,
    comparesReferences: isNullTest || mnemonic[3] === 'a',
    comparison: Object.keys(NEGATED).find((name) => name === ending) as Comparison,
  };
});

/** Pops the operands. A way that cannot be taken is undefined. */
export function branch(frame: ValueFrame, mnemonic: string): [jump: Way | undefined, onward: Way | undefined] {
  const { against, comparesReferences, comparison } = testOf(mnemonic);
  const b = against ?? frame.pop();
  const a = frame.pop();
  const way = (own: ValueFrame, holding: Comparison): Way | undefined =>
    comparesReferences ? compareReferences(own, a, holding === 'eq', b) : compareInts(own, a, holding, b);
  return [way(frame.copy(), comparison), way(frame, NEGATED[comparison])];
}
