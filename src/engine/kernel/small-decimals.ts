/**
 * Most decimals have few enough digits for a double to hold them exactly, which is many times faster than `bigint`. Each
 * function here wraps the general body of an operation, and leaves it the rest.
 */
import { type Code, INTS } from '../runtime/values.ts';

export const MOST_DECIMALS = 28;
/** `MidpointRounding` */
export const Rounding = {
  ToEven: 0,
  AwayFromZero: 1,
  ToZero: 2,
  ToNegativeInfinity: 3,
  ToPositiveInfinity: 4,
} as const;

const WORD = 2 ** 32;
/** Below this, a sum of two is exact, and so is the whole part of a quotient. */
const SMALL = 2 ** 52;
const POWERS_OF_TEN = Float64Array.from({ length: MOST_DECIMALS + 1 }, (_, power) => Number(`1e${power}`));

export function scaleOf(flags: number): number {
  return (flags >> 16) & 0xff;
}

export function flagsOf(isNegative: boolean, scale: number): number {
  return (isNegative ? 1 << 31 : 0) | (scale << 16);
}

/** For a magnitude that was cut. `pastHalf` has the sign of what was cut off, less one half. */
export function roundsUp(mode: number, isNegative: boolean, pastHalf: number, isOdd: boolean): boolean {
  if (mode >= Rounding.ToZero) return mode === (isNegative ? Rounding.ToNegativeInfinity : Rounding.ToPositiveInfinity);
  return pastHalf > 0 || (pastHalf === 0 && (mode === Rounding.AwayFromZero || isOdd));
}

/** Exact if it comes out below `SMALL`. */
function unitsOf(high: number, low: number, middle: number): number {
  return ((high >>> 0) * WORD + (middle >>> 0)) * WORD + (low >>> 0);
}

/** With its sign, in units of `10 ** -scale`. NaN unless it is small. */
function signedUnits(flags: number, high: number, low: number, middle: number, scale: number): number {
  const units = unitsOf(high, low, middle) * POWERS_OF_TEN[scale - scaleOf(flags)];
  return units < SMALL ? (flags < 0 ? -units : units) : Number.NaN;
}

function returnDecimal(flags: number, units: number): number {
  INTS[1] = 0;
  INTS[2] = units;
  INTS[3] = units / WORD;
  return flags;
}

export function withSmallAdd(general: Code): Code {
  return (f, h, l, m, otherF, otherH, otherL, otherM) => {
    const scale = Math.max(scaleOf(f), scaleOf(otherF));
    const sum = signedUnits(f, h, l, m, scale) + signedUnits(otherF, otherH, otherL, otherM, scale);
    if (Number.isNaN(sum)) return general(f, h, l, m, otherF, otherH, otherL, otherM);
    return returnDecimal(flagsOf(sum === 0 ? f < 0 : sum < 0, scale), Math.abs(sum));
  };
}

export function withSmallCompare(general: Code): Code {
  return (f, h, l, m, otherF, otherH, otherL, otherM) => {
    const scale = Math.max(scaleOf(f), scaleOf(otherF));
    const difference = signedUnits(f, h, l, m, scale) - signedUnits(otherF, otherH, otherL, otherM, scale);
    return Number.isNaN(difference) ? general(f, h, l, m, otherF, otherH, otherL, otherM) : Math.sign(difference) | 0;
  };
}

export function withSmallMultiply(general: Code): Code {
  return (f, h, l, m, otherF, otherH, otherL, otherM) => {
    const scale = scaleOf(f) + scaleOf(otherF);
    const product = unitsOf(h, l, m) * unitsOf(otherH, otherL, otherM);
    if (product === 0 || product >= SMALL || scale > MOST_DECIMALS)
      return general(f, h, l, m, otherF, otherH, otherL, otherM);
    return returnDecimal(flagsOf((f ^ otherF) < 0, scale), product);
  };
}

export function withSmallShorten(general: Code): Code {
  return (f, h, l, m, scale, mode) => {
    const units = unitsOf(h, l, m);
    const dropped = scaleOf(f) - scale;
    if (units >= SMALL || dropped > MOST_DECIMALS) return general(f, h, l, m, scale, mode);
    if (dropped <= 0) return returnDecimal(f, units);
    const divisor = POWERS_OF_TEN[dropped];
    const kept = Math.floor(units / divisor);
    const rest = units - kept * divisor;
    const isRaised = rest !== 0 && roundsUp(mode, f < 0, 2 * rest - divisor, (kept & 1) === 1);
    return returnDecimal(flagsOf(f < 0, scale), isRaised ? kept + 1 : kept);
  };
}
