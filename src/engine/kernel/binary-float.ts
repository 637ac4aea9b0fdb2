/** Doubles as exact integers times powers of two. */

const BITS = new DataView(new ArrayBuffer(8));

/** A finite `value` is `significand * 2 ** exponent`. */
export function decompose(value: number): [significand: bigint, exponent: number] {
  BITS.setFloat64(0, value);
  const biased = (BITS.getUint16(0) >> 4) & 0x7ff;
  const fraction = BigInt.asUintN(52, BITS.getBigUint64(0));
  const magnitude = biased === 0 ? fraction : fraction | (1n << 52n);
  return [value < 0 ? -magnitude : magnitude, Math.max(biased, 1) - 1075];
}

/** Exact, for an exponent from -1022 to 1023. */
export function powerOfTwo(exponent: number): number {
  BITS.setUint32(0, (exponent + 1023) << 20);
  BITS.setUint32(4, 0);
  return BITS.getFloat64(0);
}

export function bitLength(magnitude: bigint): number {
  return magnitude.toString(2).length;
}

/** The nearest double, or float32, to `significand * 2 ** exponent`, with ties to even. */
export function compose(significand: bigint, exponent: number, isSingle: boolean): number {
  const magnitude = significand < 0n ? -significand : significand;
  const [precision, least] = isSingle ? [24, -149] : [53, -1074];
  const bounded = Math.min(Math.max(exponent, -8000), 2000);
  const dropped = Math.max(bitLength(magnitude) - precision, least - bounded, 0);
  let kept = magnitude >> BigInt(dropped);
  const excess = 2n * (magnitude - (kept << BigInt(dropped))) - (1n << BigInt(dropped));
  if (excess > 0n || (excess === 0n && kept % 2n === 1n)) kept++;
  const scale = Math.min(bounded + dropped, 2046);
  const value = (significand < 0n ? -1 : 1) * Number(kept) * powerOfTwo(scale >> 1) * powerOfTwo(scale - (scale >> 1));
  return isSingle ? Math.fround(value) : value;
}

export function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}
