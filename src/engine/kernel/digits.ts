/** Numbers as decimal digits, which is the form that formatting and parsing work on. */
import { shortestFloat } from '../../dotnet/signatures/constant.ts';
import { decompose } from './binary-float.ts';

/** The value is `0.digits * 10 ** point`. There are no leading zeros, so zero has no digits. */
export interface Digits {
  readonly isNegative: boolean;
  readonly digits: string;
  readonly point: number;
}

/** `NumberFormatInfo`, in the order of its `Symbol`. */
export const INVARIANT_SYMBOLS = {
  point: '.',
  group: ',',
  minus: '-',
  plus: '+',
  currency: '¤',
  currencyPoint: '.',
  currencyGroup: ',',
  percent: '%',
  nan: 'NaN',
  infinity: 'Infinity',
  negativeInfinity: '-Infinity',
  percentPoint: '.',
  percentGroup: ',',
  decimals: 2,
  currencyDecimals: 2,
  percentDecimals: 2,
  numberNegative: 1,
  currencyNegative: 0,
  currencyPositive: 0,
  percentNegative: 0,
  percentPositive: 0,
  groupSizes: [3],
  currencyGroupSizes: [3],
};

export type Symbols = typeof INVARIANT_SYMBOLS;

/** The most that JavaScript's `toExponential` gives. */
const MOST_NATIVE_DIGITS = 101;

/** `integer * 10 ** exponent`, from the digits of the integer. */
export function scaledDigits(isNegative: boolean, integer: string, exponent: number): Digits {
  let zeros = 0;
  while (integer[zeros] === '0') zeros++;
  const digits = integer.slice(zeros);
  return { isNegative, digits, point: digits === '' ? 0 : digits.length + exponent };
}

export function withoutTrailingZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end);
}

function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** From JavaScript's spelling of a magnitude. */
function spelledDigits(value: number, text: string): Digits {
  const [mantissa, exponent = '0'] = text.split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return scaledDigits(isNegative(value), whole + fraction, Number(exponent) - fraction.length);
}

export function shortestDigits(value: number, isSingle: boolean): Digits {
  const number = spelledDigits(value, shortestFloat(Math.abs(value), isSingle ? 4 : 8));
  const digits = withoutTrailingZeros(number.digits);
  // A float32 can lie halfway between two shortest spellings. JavaScript then takes the larger, and .NET the even one.
  const asDouble = isSingle && digits.length > 1 ? shortestDigits(value, false) : number;
  const isTie = asDouble.digits.length === digits.length + 1 && asDouble.digits.endsWith('5');
  return isTie ? roundDigits(asDouble, digits.length, true) : { ...number, digits };
}

function exactDigits(value: number): Digits {
  const [significand, exponent] = decompose(Math.abs(value));
  const integer = exponent >= 0 ? significand << BigInt(exponent) : significand * 5n ** BigInt(-exponent);
  return scaledDigits(isNegative(value), String(integer), Math.min(exponent, 0));
}

/** Keeps `count` digits. Halves go away from zero, or with `toEven` to the even digit. */
export function roundDigits(number: Digits, count: number, toEven = false): Digits {
  const { isNegative, digits, point } = number;
  if (count >= digits.length) return number;
  const kept = digits.slice(0, Math.max(count, 0));
  const isTie = toEven && withoutTrailingZeros(digits.slice(count)) === '5';
  if (count < 0 || digits[count] < '5' || (isTie && Number(kept.slice(-1)) % 2 === 0)) {
    return { isNegative, digits: kept, point: kept === '' ? 0 : point };
  }
  let last = count - 1;
  while (kept[last] === '9') last--;
  if (last < 0) return { isNegative, digits: '1', point: point + 1 };
  return { isNegative, digits: kept.slice(0, last) + (Number(kept[last]) + 1), point };
}

/** A float's exact value, rounded to `count` digits, or to that many after the point. */
export function floatDigits(value: number, count: number, isAfterPoint: boolean): Digits {
  // The product's error is far below a thousandth, so only a value that near a half needs more care.
  const scaled = isAfterPoint && count <= 15 ? Math.abs(value) * 10 ** count : 0;
  if (scaled >= 1 && scaled < 2 ** 40 && Math.abs((scaled % 1) - 0.5) > 0.001) {
    return scaledDigits(value < 0, String(Math.round(scaled)), -count);
  }
  // Twenty spare digits tell a near half from a half, short of a run of nines or zeros, which the exact digits settle.
  const spare = 20;
  const near = spelledDigits(value, Math.abs(value).toExponential(Math.min(count + 2 * spare, MOST_NATIVE_DIGITS - 1)));
  const wanted = isAfterPoint ? near.point + count : count;
  const isClear = wanted + spare <= near.digits.length && !/^50*$/.test(near.digits.slice(Math.max(wanted, 0)));
  const number = isClear ? near : exactDigits(value);
  return roundDigits(number, isAfterPoint ? number.point + count : count, true);
}

/** With no digit before the point, it is empty. */
export function wholePart({ digits, point }: Digits): string {
  return point > 0 ? digits.slice(0, point).padEnd(point, '0') : '';
}

export function fractionPart({ digits, point }: Digits): string {
  return point >= 0 ? digits.slice(point) : '0'.repeat(-point) + digits;
}

/** Whether a separator comes before the last `count` digits. The last size repeats, unless it is zero. */
export function startsGroup(count: number, sizes: readonly number[]): boolean {
  let end = 0;
  for (const size of sizes) {
    end += size;
    if (end >= count) return end === count;
  }
  return (count - end) % (sizes.at(-1) ?? 0) === 0;
}
