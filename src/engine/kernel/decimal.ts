/** `System.Decimal`: each operation is done exactly, and rounded once to fit. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { type Code, INTS } from '../runtime/values.ts';
import { bitLength, decompose, roundToEven } from './binary-float.ts';
import type { Digits } from './digits.ts';
import {
  flagsOf,
  MOST_DECIMALS,
  Rounding,
  roundsUp,
  scaleOf,
  withSmallAdd,
  withSmallCompare,
  withSmallMultiply,
  withSmallShorten,
} from './small-decimals.ts';

/** `units / 10 ** scale` */
export interface Decimal {
  readonly isNegative: boolean;
  readonly units: bigint;
  readonly scale: number;
}

const MOST_DIGITS = 29;
const LIMIT = 1n << 96n;
/** A smaller number becomes zero. */
const LEAST_FLOAT = 2 ** -95;
const POWERS_OF_TEN: bigint[] = [];

/** Two views of the same bytes, which convert far faster than shifts do. */
const HALVES = new BigUint64Array(2);
const WORDS = new Int32Array(HALVES.buffer);

function tenTo(power: number): bigint {
  POWERS_OF_TEN[power] ??= 10n ** BigInt(power);
  return POWERS_OF_TEN[power];
}

export function decimalOf(flags: number, high: number, low: number, middle: number): Decimal {
  WORDS[0] = low;
  WORDS[1] = middle;
  const units = high === 0 ? HALVES[0] : (BigInt(high >>> 0) << 64n) | HALVES[0];
  return { isNegative: flags < 0, units, scale: scaleOf(flags) };
}

export function decimalSlots({ isNegative, units, scale }: Decimal): number[] {
  HALVES[0] = units;
  HALVES[1] = units >> 64n;
  return [flagsOf(isNegative, scale), WORDS[2], WORDS[0], WORDS[1]];
}

function divideRounding(dividend: bigint, divisor: bigint, mode: number = Rounding.ToEven, isNegative = false): bigint {
  const quotient = dividend / divisor;
  const twiceRest = 2n * (dividend - quotient * divisor);
  const pastHalf = twiceRest > divisor ? 1 : twiceRest < divisor ? -1 : 0;
  return twiceRest !== 0n && roundsUp(mode, isNegative, pastHalf, pastHalf === 0 && quotient % 2n === 1n)
    ? quotient + 1n
    : quotient;
}

/** `units / divisor / 10 ** scale` with as many of its decimals as fit. `undefined` if even its whole part does not. */
function fit(isNegative: boolean, units: bigint, scale: number, divisor = 1n): Decimal | undefined {
  if (divisor === 1n && units < LIMIT && scale <= MOST_DECIMALS) return { isNegative, units, scale };
  for (let dropped = Math.max(scale - MOST_DECIMALS, 0); dropped <= scale; dropped++) {
    const rounded = divideRounding(units, divisor * tenTo(dropped));
    if (rounded < LIMIT) return { isNegative, units: rounded, scale: scale - dropped };
  }
  return undefined;
}

function trimmed(value: Decimal, leastScale: number): Decimal {
  let { units, scale } = value;
  if (units % 10n !== 0n) return value;
  for (let step = 16; step > 0; step >>= 1) {
    if (scale - step < leastScale || units % tenTo(step) !== 0n) continue;
    units /= tenTo(step);
    scale -= step;
  }
  return { isNegative: value.isNegative, units, scale };
}

export function decimalFromDigits({ isNegative, digits, point }: Digits): Decimal | undefined {
  if (digits === '') return { isNegative, units: 0n, scale: Math.min(Math.max(-point, 0), MOST_DECIMALS) };
  if (point > MOST_DIGITS) return undefined;
  if (point < -MOST_DECIMALS) return { isNegative, units: 0n, scale: MOST_DECIMALS };
  // Digits this far down matter only as "something more than a half".
  const kept = digits.slice(0, 2 * MOST_DIGITS) + (/[1-9]/.test(digits.slice(2 * MOST_DIGITS)) ? '1' : '');
  return fit(isNegative, BigInt(kept.padEnd(point, '0')), Math.max(kept.length - point, 0));
}

/** .NET scales the value to about `digits` whole digits as a double, which rounds once before the digits are rounded. */
function fromFloat(value: number, digits: number): Decimal | undefined {
  if (!Number.isFinite(value)) return undefined;
  const size = Math.abs(value);
  if (size < LEAST_FLOAT) return decimalOf(0, 0, 0, 0);
  if (size >= Number(LIMIT)) return undefined;
  const [significand, exponent] = decompose(size);
  let scale = Math.min(digits - 1 - Math.floor((bitLength(significand) + exponent) * Math.log10(2)), MOST_DECIMALS);
  let scaled = scale < 0 ? size / Number(tenTo(-scale)) : size * Number(tenTo(scale));
  if (scaled < 10 ** (digits - 1) && scale < MOST_DECIMALS) [scaled, scale] = [scaled * 10, scale + 1];
  const units = BigInt(roundToEven(scaled)) * tenTo(Math.max(-scale, 0));
  if (units === 0n) return decimalOf(0, 0, 0, 0);
  return units < LIMIT ? trimmed({ isNegative: value < 0, units, scale: Math.max(scale, 0) }, 0) : undefined;
}

/** With its sign, in units of `10 ** -scale`. */
function signedUnits(value: Decimal, scale: number): bigint {
  const units = value.scale === scale ? value.units : value.units * tenTo(scale - value.scale);
  return value.isNegative ? -units : units;
}

function add(a: Decimal, b: Decimal): Decimal | undefined {
  const scale = Math.max(a.scale, b.scale);
  const sum = signedUnits(a, scale) + signedUnits(b, scale);
  return fit(sum === 0n ? a.isNegative : sum < 0n, sum < 0n ? -sum : sum, scale);
}

function multiply(a: Decimal, b: Decimal): Decimal | undefined {
  const product = fit(a.isNegative !== b.isNegative, a.units * b.units, a.scale + b.scale);
  // .NET keeps the scale of a zero product only on its path for small factors.
  const isSmall = (a.units | b.units) >> 32n === 0n && a.scale + b.scale <= MOST_DECIMALS + 19;
  const isExactZero = a.units === 0n || b.units === 0n;
  return product?.units === 0n && !isSmall && (isExactZero || (a.units | b.units) >> 32n === 0n)
    ? decimalOf(0, 0, 0, 0)
    : product;
}

function divide(a: Decimal, b: Decimal): Decimal | undefined {
  const dividend = a.units * tenTo(MOST_DECIMALS + b.scale - a.scale);
  const quotient = fit(a.isNegative !== b.isNegative, dividend, MOST_DECIMALS, b.units);
  return quotient && trimmed(quotient, a.units % b.units === 0n ? Math.max(a.scale - b.scale, 0) : 0);
}

function remainder(a: Decimal, b: Decimal): Decimal | undefined {
  const scale = Math.max(a.scale, b.scale);
  const [dividend, divisor] = [a, b].map((each) => each.units * tenTo(scale - each.scale));
  return dividend < divisor ? a : fit(a.isNegative, dividend % divisor, scale);
}

export function decimalBodies(kernel: Kernel): KernelBodies {
  const result = (value: Decimal | undefined): number => {
    if (value === undefined) {
      throw kernel.exception('System.OverflowException', 'Value was either too large or too small for a Decimal.');
    }
    const slots = decimalSlots(value);
    for (let i = 1; i < slots.length; i++) INTS[i] = slots[i];
    return slots[0];
  };
  const binary =
    (operate: (a: Decimal, b: Decimal) => number): Code =>
    (f, h, l, m, otherF, otherH, otherL, otherM) =>
      operate(decimalOf(f, h, l, m), decimalOf(otherF, otherH, otherL, otherM));
  const unary = (operate: (value: Decimal) => number) => (): Code => (f, h, l, m) => operate(decimalOf(f, h, l, m));
  const nonZero = (divisor: Decimal): Decimal => {
    if (divisor.units === 0n) throw kernel.exception('System.DivideByZeroException');
    return divisor;
  };
  return {
    Add: () => withSmallAdd(binary((a, b) => result(add(a, b)))),
    Multiply: () => withSmallMultiply(binary((a, b) => result(multiply(a, b)))),
    Divide: () => binary((a, b) => result(divide(a, nonZero(b)))),
    Remainder: () => binary((a, b) => result(remainder(a, nonZero(b)))),
    Compare: () =>
      withSmallCompare(
        binary((a, b) => {
          const scale = Math.max(a.scale, b.scale);
          return Math.sign(Number(signedUnits(a, scale) - signedUnits(b, scale)));
        }),
      ),
    // .NET rounds at each of these steps, so this is not always the nearest double.
    ToDouble: unary(({ isNegative, units, scale }) => {
      const magnitude = (Number(BigInt.asUintN(64, units)) + Number(units >> 64n) * 2 ** 64) / Number(tenTo(scale));
      return isNegative ? -magnitude : magnitude;
    }),
    FromFloat: () => (value: number, digits: number) => result(fromFloat(value, digits)),
    Shorten: () =>
      withSmallShorten((f, h, l, m, scale, mode) => {
        const value = decimalOf(f, h, l, m);
        const { isNegative, units } = value;
        if (scale >= value.scale) return result(value);
        return result({
          isNegative,
          units: divideRounding(units, tenTo(value.scale - scale), mode, isNegative),
          scale,
        });
      }),
    WithoutTrailingZeros: unary((value) => result(trimmed(value, 0))),
  };
}
