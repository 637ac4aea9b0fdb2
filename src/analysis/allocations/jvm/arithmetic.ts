/* Arithmetic and comparison of ranges. */
import type { Comparison } from '../comparison.ts';
import { ANY_INT, asRange, declared, type Range, range } from './values.ts';

type Bounds = readonly [low: number, high: number];
type Operation = (a: Range, b: Range, bits: number) => Bounds | undefined;

function hull(...results: number[]): Bounds {
  return [Math.min(...results), Math.max(...results)];
}

function corners(a: Range, b: Range, apply: (x: number, y: number) => number): Bounds {
  return hull(apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high));
}

function isConstant({ low, high }: Range): boolean {
  return low === high;
}

/** For `or` and `xor`, which set no bit above those of their operands. */
function bitwise(apply: (x: number, y: number) => number): Operation {
  return (a, b) => {
    const high = Math.max(a.high, b.high);
    if (a.low < 0 || b.low < 0 || high > ANY_INT.high) return undefined;
    return isConstant(a) && isConstant(b) ? hull(apply(a.low, b.low)) : [0, 2 ** (32 - Math.clz32(high)) - 1];
  };
}

function shift(apply: (a: Range, factor: number, bits: number) => Bounds | undefined): Operation {
  return (a, b, bits) => (isConstant(b) ? apply(a, 2 ** (b.low & (bits - 1)), bits) : undefined);
}

function shiftedRight({ low, high }: Range, factor: number): Bounds {
  return [Math.floor(low / factor), Math.floor(high / factor)];
}

/** By mnemonic, less the letter of the type. A result is ignored if it could overflow. */
const OPERATIONS: Readonly<Record<string, Operation>> = {
  add: (a, b) => [a.low + b.low, a.high + b.high],
  sub: (a, b) => [a.low - b.high, a.high - b.low],
  mul: (a, b) => corners(a, b, (x, y) => x * y),
  div: (a, b) => (b.low > 0 ? corners(a, b, (x, y) => Math.trunc(x / y)) : undefined),
  rem: (a, b) => (b.low > 0 ? [a.low < 0 ? 1 - b.high : 0, a.high > 0 ? b.high - 1 : 0] : undefined),
  neg: (a) => [-a.high, -a.low],
  and: (a, b) =>
    isConstant(a) && isConstant(b)
      ? hull(Number(BigInt(a.low) & BigInt(b.low)))
      : [0, Math.min(a.low < 0 ? Infinity : a.high, b.low < 0 ? Infinity : b.high)],
  or: bitwise((x, y) => x | y),
  xor: bitwise((x, y) => x ^ y),
  shl: shift(({ low, high }, factor) => [low * factor, high * factor]),
  shr: shift(shiftedRight),
  ushr: shift((a, factor, bits) => (a.low < 0 ? [0, 2 ** bits / factor - 1] : shiftedRight(a, factor))),
};

function within(bounds: Bounds | undefined, widest: Range): Range {
  if (bounds === undefined || !bounds.every(Number.isSafeInteger)) return widest;
  return bounds[0] >= widest.low && bounds[1] <= widest.high ? range(bounds[0], bounds[1]) : widest;
}

export function sum(a: Range, b: Range): Range {
  return within(OPERATIONS.add(a, b, 32), ANY_INT);
}

/** What an instruction makes of its operands, if it works on ints and longs alone. `b` is `a` again if there is one. */
export function integerRule(mnemonic: string): ((a: Range, b: Range) => Range) | undefined {
  if (mnemonic === 'lcmp') {
    return (a, b) => range(a.low < b.high ? -1 : a.low > b.high ? 1 : 0, a.high > b.low ? 1 : a.high < b.low ? -1 : 0);
  }
  const [, type, target, stem] = /^([il])(?:2([ilbcs])|(\w+))$/.exec(mnemonic) ?? [];
  if (type === undefined) return undefined;
  const widest = asRange(declared((target ?? type).replace('l', 'j').toUpperCase()));
  if (target !== undefined) return ({ low, high }) => within([low, high], widest);
  const operation: Operation | undefined = OPERATIONS[stem];
  return operation && ((a, b) => within(operation(a, b, type === 'i' ? 32 : 64), widest));
}

/** The part of `a` that can compare so with `b`; undefined if there is none. */
export function satisfying(a: Range, comparison: Comparison, b: Range): Range | undefined {
  let { low, high } = a;
  if (comparison === 'ne') {
    if (isConstant(b) && low === b.low) low++;
    if (isConstant(b) && high === b.low) high--;
  } else {
    if (comparison[0] !== 'l') low = Math.max(low, comparison === 'gt' ? b.low + 1 : b.low);
    if (comparison[0] !== 'g') high = Math.min(high, comparison === 'lt' ? b.high - 1 : b.high);
  }
  if (low > high) return undefined;
  return low === a.low && high === a.high ? a : range(low, high);
}
