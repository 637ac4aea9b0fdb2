/* Floating-point numbers as Java 19 and later print them: the fewest digits, but at least two, that read back. */

/** The significant digits, and the power of ten of the first. */
type Decimal = [digits: string, exponent: number];

function javaText(value: number, shortest: (magnitude: number) => Decimal): string {
  if (!Number.isFinite(value)) return `${value}`;
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const [allDigits, exponent] = shortest(Math.abs(value));
  const digits = allDigits.replace(/0+$/, '');
  const sign = value < 0 ? '-' : '';
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

function splitExponential(text: string): Decimal {
  const [mantissa, exponent] = text.split('e');
  return [mantissa.replace('.', ''), Number(exponent)];
}

function shortestDouble(value: number): Decimal {
  const shortest = splitExponential(value.toExponential());
  return shortest[0].length > 1 ? shortest : splitExponential(value.toExponential(1));
}

/** JavaScript has no shortest form of a float, and going through a double rounds twice, so this is exact. */
function shortestFloat(value: number): Decimal {
  const bits = new Uint32Array(Float32Array.of(value).buffer)[0];
  const fraction = bits & 0x7fffff;
  const biased = bits >>> 23;
  // In units of 2^-151, a quarter of the smallest float, the value and both ends of its interval are integers.
  const quarterStep = 1n << BigInt(Math.max(biased, 1) - 1);
  const exact = BigInt(biased === 0 ? fraction : fraction | 0x800000) * 4n * quarterStep;
  const reachUp = 2n * quarterStep;
  const reachDown = fraction === 0 && biased > 1 ? quarterStep : reachUp;
  // An even float also owns the ends of its interval.
  const slack = BigInt(~fraction & 1);
  for (let power = splitExponential(value.toExponential())[1] - 1; ; power--) {
    const scale = 10n ** BigInt(Math.max(-power, 0));
    const unit = (10n ** BigInt(Math.max(power, 0))) << 151n;
    const floor = (exact * scale) / unit;
    const down = exact * scale - floor * unit;
    const up = unit - down;
    const floorFits = down < reachDown * scale + slack;
    const ceilingFits = up < reachUp * scale + slack;
    if (!floorFits && !ceilingFits) continue;
    const floorIsNearer = down < up || (down === up && floor % 2n === 0n);
    const digits = `${floorFits && (floorIsNearer || !ceilingFits) ? floor : floor + 1n}`;
    return [digits, power + digits.length - 1];
  }
}

export function doubleText(value: number): string {
  return javaText(value, shortestDouble);
}

export function floatText(value: number): string {
  return javaText(value, shortestFloat);
}
