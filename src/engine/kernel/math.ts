import type { KernelBodies } from '../runtime/kernel.ts';
import type { Code } from '../runtime/values.ts';
import { bitLength, compose, decompose, roundToEven } from './binary-float.ts';
import { acos, asin, atan2, cos, exp, hypot, log, log2, pow, sin, tan } from './elementary.ts';

function isOrdinary(value: number): boolean {
  return value !== 0 && Number.isFinite(value);
}

function fusedMultiplyAdd(x: number, y: number, z: number, isSingle: boolean): number {
  if (!isOrdinary(x) || !isOrdinary(y)) return x * y + z;
  if (!Number.isFinite(z)) return z;
  if (isSingle) {
    // The product is exact as a double. Rounding the sum twice matters only just between two floats.
    const sum = x * y + z;
    const rounded = Math.fround(sum * (1 + Number.EPSILON));
    if (rounded === Math.fround(sum * (1 - Number.EPSILON))) return rounded;
  }
  const [[a, aScale], [b, bScale], [c, cScale]] = [x, y, z].map(decompose);
  const scale = Math.min(aScale + bScale, cScale);
  return compose(((a * b) << BigInt(aScale + bScale - scale)) + (c << BigInt(cScale - scale)), scale, isSingle);
}

function scaleB(value: number, power: number): number {
  if (!isOrdinary(value)) return value;
  const [significand, exponent] = decompose(value);
  return compose(significand, exponent + power, false);
}

function iLogB(value: number): number {
  if (!isOrdinary(value)) return value === 0 ? -0x80000000 : 0x7fffffff;
  const [significand, exponent] = decompose(Math.abs(value));
  return bitLength(significand) - 1 + exponent;
}

// biome-ignore format: a table
const FUNCTIONS: Readonly<Record<string, Code>> = {
  Abs: Math.abs, Max: Math.max, Min: Math.min, Sqrt: Math.sqrt, Cbrt: Math.cbrt, Hypot: hypot,
  Ceiling: Math.ceil, Floor: Math.floor, Truncate: Math.trunc, Round: roundToEven, ScaleB: scaleB, ILogB: iLogB,
  Exp: exp, Log: log, Log2: log2, Log10: Math.log10, Pow: pow,
  Sin: sin, Cos: cos, Tan: tan, Asin: asin, Acos: acos, Atan: (x) => atan2(x, 1), Atan2: atan2,
  Sinh: Math.sinh, Cosh: Math.cosh, Tanh: Math.tanh, Asinh: Math.asinh, Acosh: Math.acosh, Atanh: Math.atanh,
};

export function mathBodies(): KernelBodies {
  return {
    ...Object.fromEntries(Object.entries(FUNCTIONS).map(([name, body]) => [name, () => body])),
    FusedMultiplyAdd:
      ({ returnType }) =>
      (x: number, y: number, z: number) =>
        fusedMultiplyAdd(x, y, z, returnType.primitive === 'float32'),
  };
}

export function bitBodies(): KernelBodies {
  return { LeadingZeroCount: () => Math.clz32 };
}
