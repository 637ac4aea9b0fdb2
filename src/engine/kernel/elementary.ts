/**
 * Elementary functions, rounded correctly in all but about one case in a thousand.
 *
 * .NET calls the C library, which on Linux does about as well. JavaScript's own functions are often one unit out in
 * the last place, and that shows whenever a program prints a result. So each is worked out here to some 67 bits, as a
 * sum of two doubles: a function returns the high one, and leaves the low one in `LOW`.
 */
import { powerOfTwo } from './binary-float.ts';

const LOW = new Float64Array(1);
const STEPS = 256;

/** Tables are worked out on demand, in fixed point. */
const ONE = 1n << 128n;
const LN2 = 0xb17217f7d1cf79abc9e3b39803f2f6afn;
const PI = 0x3243f6a8885a308d313198a2e03707344n;

/** Doubles that add up to a fixed-point value. All but the last are short, so that small multiples of them are exact. */
function split(value: bigint, ...droppedBits: bigint[]): number[] {
  let rest = value;
  const parts = droppedBits.map((bits) => {
    const part = (rest >> bits) << bits;
    rest -= part;
    return part;
  });
  return [...parts, rest].map((part) => Number(part) / Number(ONE));
}

const [LN2_STEP_1, LN2_STEP_2] = split(LN2 / BigInt(STEPS), 88n);
const [TURN_STEP_1, TURN_STEP_2, TURN_STEP_3] = split((2n * PI) / BigInt(STEPS), 95n, 67n);
const [LOG2_E_HIGH, LOG2_E_LOW] = pairOf((ONE * ONE) / LN2);

/** Past these, the steps above are no longer exact or the result is subnormal, and JavaScript's function serves. */
const LARGEST_ANGLE = 2 ** 19;
const LARGEST_POWER = 665;

function pairOf(value: bigint): number[] {
  const high = Number(value);
  return [high, Number(value - BigInt(high))].map((part) => part / Number(ONE));
}

/** The sum of `sign(n) * x ** n / n!`. */
function series(x: bigint, sign: (n: number) => number): bigint {
  let sum = 0n;
  for (let n = 0, term = ONE; term !== 0n; term = (term * x) / ONE / BigInt(++n)) sum += term * BigInt(sign(n));
  return sum;
}

function table(compute: (step: bigint) => bigint): (step: number) => number {
  const pairs = new Float64Array(2 * STEPS).fill(Number.NaN);
  return (step) => {
    if (Number.isNaN(pairs[2 * step])) pairs.set(pairOf(compute(BigInt(step))), 2 * step);
    LOW[0] = pairs[2 * step + 1];
    return pairs[2 * step];
  };
}

const twoToStep = table((step) => series((LN2 * step) / BigInt(STEPS), () => 1));
const sineOfStep = table((step) => {
  const near = series((2n * PI * step) / BigInt(STEPS), (n) => [0, 1, 0, -1][n % 4]);
  // Rounding off the last bits makes 0 and 1 exact.
  return ((near + (1n << 15n)) >> 16n) << 16n;
});

function sum(a: number, b: number): number {
  const high = a + b;
  const ofB = high - a;
  LOW[0] = a - (high - ofB) + (b - ofB);
  return high;
}

function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}

function product(a: number, b: number): number {
  const high = a * b;
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  LOW[0] = aHigh * bHigh - high + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
  return high;
}

/** `base + slope * offset + rest`, where `rest` is small. */
function along(base: number, slope: number, offset: number, rest: number): number {
  const rise = product(slope, offset);
  const riseLow = LOW[0];
  const high = sum(base, rise);
  return sum(high, LOW[0] + riseLow + rest);
}

function exponential(high: number, low: number): number {
  const steps = Math.round(high * (STEPS / Math.LN2));
  const r = sum(high - steps * LN2_STEP_1, low - steps * LN2_STEP_2);
  const curve = LOW[0] * (1 + r) + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r / 720))));
  const base = twoToStep(steps & (STEPS - 1));
  const result = along(base, base, r, LOW[0] * (1 + r) + base * curve);
  const scale = powerOfTwo(Math.floor(steps / STEPS));
  LOW[0] *= scale;
  return result * scale;
}

/** One step of Newton's method from JavaScript's answer. */
function logarithm(x: number, near: number): number {
  const back = exponential(near, 0);
  return sum(near, (x - back - LOW[0]) / x);
}

function sine(x: number, quarterTurns: number): number {
  const steps = Math.round(x * (STEPS / (2 * Math.PI)));
  const nearly = sum(x - steps * TURN_STEP_1, -steps * TURN_STEP_2);
  const r = sum(nearly, LOW[0] - steps * TURN_STEP_3);
  const square = r * r;
  const sinRest = LOW[0] + r * square * (-1 / 6 + square * (1 / 120 - square / 5040));
  const cosRest = -r * LOW[0] + square * (-1 / 2 + square * (1 / 24 + square * (-1 / 720 + square / 40320)));
  const cos = sineOfStep((steps + ((quarterTurns + 1) * STEPS) / 4) & (STEPS - 1));
  const cosLow = LOW[0];
  const sin = sineOfStep((steps + (quarterTurns * STEPS) / 4) & (STEPS - 1));
  return along(sin, cos, r, LOW[0] + cosLow * r + cos * sinRest + sin * cosRest);
}

function isAngle(x: number): boolean {
  return x !== 0 && Math.abs(x) < LARGEST_ANGLE;
}

export function exp(x: number): number {
  return Math.abs(x) < LARGEST_POWER ? exponential(x, 0) : Math.exp(x);
}

export function log(x: number): number {
  const near = Math.log(x);
  return Math.abs(near) < LARGEST_POWER ? logarithm(x, near) : near;
}

export function log2(x: number): number {
  const near = Math.log(x);
  if (!(Math.abs(near) < LARGEST_POWER)) return Math.log2(x);
  const natural = logarithm(x, near);
  return along(0, natural, LOG2_E_HIGH, LOW[0] * LOG2_E_HIGH + natural * LOG2_E_LOW);
}

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  // C gives 1 for these, where JavaScript can give NaN.
  if (x === 1 || (x === -1 && Math.abs(y) === Number.POSITIVE_INFINITY)) return 1;
  const near = Math.log(Math.abs(x));
  const isOrdinary = Math.abs(near) < LARGEST_POWER && Math.abs(near * y) < LARGEST_POWER && x !== -1;
  if (!isOrdinary || (x < 0 && !Number.isInteger(y))) return x ** y;
  const natural = logarithm(Math.abs(x), near);
  const power = along(0, natural, y, LOW[0] * y);
  const magnitude = exponential(power, LOW[0]);
  return x < 0 && y % 2 !== 0 ? -magnitude : magnitude;
}

export function sin(x: number): number {
  return isAngle(x) ? sine(x, 0) : Math.sin(x);
}

export function cos(x: number): number {
  return isAngle(x) ? sine(x, 1) : Math.cos(x);
}

/** `y * cos(angle) - x * sin(angle)`, which is nearly zero when `angle` is nearly that of the point. */
function deviation(angle: number, y: number, x: number): number {
  const cosine = sine(angle, 1);
  const across = along(0, cosine, y, LOW[0] * y);
  const acrossLow = LOW[0];
  const sinus = sine(angle, 0);
  return along(across, sinus, -x, acrossLow - LOW[0] * x);
}

export function tan(x: number): number {
  const near = Math.tan(x);
  return isAngle(x) ? near - deviation(x, near, 1) / Math.cos(x) : near;
}

export function atan2(y: number, x: number): number {
  const near = Math.atan2(y, x);
  const radius = Math.sqrt(x * x + y * y);
  return Math.abs(near) > 1e-100 && radius > 1e-100 && radius < 1e100 ? near + deviation(near, y, x) / radius : near;
}

export function asin(x: number): number {
  const near = Math.asin(x);
  return x !== 0 && Math.abs(x) < 1 ? near + (x - sine(near, 0) - LOW[0]) / Math.cos(near) : near;
}

export function acos(x: number): number {
  const near = Math.acos(x);
  return Math.abs(x) < 1 ? near - (x - sine(near, 1) - LOW[0]) / Math.sin(near) : near;
}

/** As .NET has it: the root of a sum that is rounded once, and that has the smaller square exactly only if it is nearly as large. */
export function hypot(x: number, y: number): number {
  const [large, small] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
  if (!(small > 0 && Number.isFinite(large))) return Math.hypot(x, y);
  const scale = large > 2 ** 400 ? 2 ** 600 : large < 2 ** -400 ? 2 ** -600 : 1;
  const [a, b] = [large / scale, small / scale];
  const aSquared = product(a, a);
  let rest = LOW[0];
  const bSquared = product(b, b);
  if (b >= leadingPowerOf(a)) rest += LOW[0];
  const total = sum(aSquared, bSquared);
  return Math.sqrt(total + (LOW[0] + rest)) * scale;
}

/** The greatest power of two that is not above it. */
function leadingPowerOf(value: number): number {
  const near = powerOfTwo(Math.round(Math.log2(value)));
  return near > value ? near / 2 : near;
}
