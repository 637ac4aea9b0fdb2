/** The arithmetic that is too long to write inline. A 64-bit result leaves its high half in `INTS[1]`. */
import { INTS, longOf } from './values.ts';

const WORD = 2 ** 32;
/** Just under 1, by more than the rounding of a quotient of two doubles. */
const UNDERESTIMATE = 1 - 2 ** -50;

/** The high half of the unsigned product. The double is off by far less than the half that rounding absorbs. */
function productHigh(a: number, b: number): number {
  return (((a >>> 0) * (b >>> 0) - (Math.imul(a, b) >>> 0)) / WORD + 0.5) | 0;
}

function returnNegated(low: number, high: number): number {
  INTS[1] = low === 0 ? -high : ~high;
  return -low | 0;
}

/** The divisor is not zero. */
export function divideUnsigned(a: number, aHigh: number, b: number, bHigh: number, wantsRemainder: boolean): number {
  if ((aHigh | bHigh) === 0) {
    INTS[1] = 0;
    return (wantsRemainder ? (a >>> 0) % (b >>> 0) : (a >>> 0) / (b >>> 0)) | 0;
  }
  // Divide the high half first, so that the rest of the quotient fits 32 bits and a double can estimate it.
  const quotientHigh = bHigh === 0 ? ((aHigh >>> 0) / (b >>> 0)) | 0 : 0;
  const top = (aHigh - Math.imul(quotientHigh, b)) | 0;
  const estimate = ((top >>> 0) * WORD + (a >>> 0)) / ((bHigh >>> 0) * WORD + (b >>> 0));
  let quotient = (estimate * UNDERESTIMATE) | 0;
  const product = Math.imul(quotient, b);
  let rest = (a - product) | 0;
  let restHigh = (top - productHigh(quotient, b) - Math.imul(quotient, bHigh) - (a >>> 0 < product >>> 0 ? 1 : 0)) | 0;
  if (restHigh >>> 0 > bHigh >>> 0 || (restHigh === bHigh && rest >>> 0 >= b >>> 0)) {
    quotient = (quotient + 1) | 0;
    restHigh = (restHigh - bHigh - (rest >>> 0 < b >>> 0 ? 1 : 0)) | 0;
    rest = (rest - b) | 0;
  }
  INTS[1] = wantsRemainder ? restHigh : quotientHigh;
  return wantsRemainder ? rest : quotient;
}

export function divideSigned(a: number, aHigh: number, b: number, bHigh: number, wantsRemainder: boolean): number {
  if ((aHigh | bHigh) >= 0) return divideUnsigned(a, aHigh, b, bHigh, wantsRemainder);
  const x = aHigh < 0 ? returnNegated(a, aHigh) : a;
  const xHigh = aHigh < 0 ? INTS[1] : aHigh;
  const y = bHigh < 0 ? returnNegated(b, bHigh) : b;
  const low = divideUnsigned(x, xHigh, y, bHigh < 0 ? INTS[1] : bHigh, wantsRemainder);
  return (wantsRemainder ? aHigh : aHigh ^ bHigh) < 0 ? returnNegated(low, INTS[1]) : low;
}

export function productOverflows(a: number, aHigh: number, b: number, bHigh: number, isUnsigned: boolean): boolean {
  const size = (low: number, high: number): number => (isUnsigned ? high >>> 0 : high) * WORD + (low >>> 0);
  if (Math.abs(size(a, aHigh) * size(b, bHigh)) < 2 ** 62) return false;
  const cut = isUnsigned ? BigInt.asUintN : BigInt.asIntN;
  const product = cut(64, longOf(a, aHigh)) * cut(64, longOf(b, bHigh));
  return cut(64, product) !== product;
}

/** Conversions from floating point saturate, and NaN gives 0. */
export function saturateInt32(value: number): number {
  return value >= 0x7fffffff ? 0x7fffffff : value <= -0x80000000 ? -0x80000000 : value | 0;
}

export function saturateUint32(value: number): number {
  return value >= 0xffffffff ? -1 : value <= 0 ? 0 : value | 0;
}

export function saturateLong(value: number, isUnsigned: boolean): number {
  const least = isUnsigned ? 0 : -(2 ** 63);
  if (value >= least + 2 ** 64) {
    INTS[1] = isUnsigned ? -1 : 0x7fffffff;
    return -1;
  }
  const whole = Math.trunc(Math.max(value, least));
  INTS[1] = Math.floor(whole / WORD);
  return whole | 0;
}

/** `high` is already read as signed or unsigned. Bits that a double would round away are kept as one sticky bit. */
export function longToFloat32(low: number, high: number): number {
  const isExact = high < 2 ** 21 && high >= -(2 ** 21);
  const kept = isExact || (low & 0xfff) === 0 ? low : (low & ~0xfff) | 0x800;
  return Math.fround(high * WORD + (kept >>> 0));
}
