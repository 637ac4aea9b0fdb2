/** .NET's standard numeric formats: a letter and a precision. */
import {
  type Digits,
  fractionPart,
  INVARIANT_SYMBOLS,
  roundDigits,
  type Symbols,
  startsGroup,
  wholePart,
  withoutTrailingZeros,
} from './digits.ts';

interface StandardFormat {
  /** In upper case. */
  readonly letter: string;
  readonly isUpper: boolean;
  readonly precision: number | undefined;
}

/** `undefined` for a custom format. */
export function readStandardFormat(format: string): StandardFormat | undefined {
  const match = /^([a-zA-Z])(\d*)$/.exec(format || 'G');
  if (match === null) return undefined;
  const letter = match[1].toUpperCase();
  return { letter, isUpper: letter === match[1], precision: match[2] === '' ? undefined : Number(match[2]) };
}

/** The decimals that `F`, `N`, `C` and `P` show. */
export function decimalsOf({ letter, precision }: StandardFormat, symbols: Symbols): number {
  return (
    precision ?? (letter === 'F' || letter === 'N' ? symbols.decimals : letter === 'C' ? symbols.currencyDecimals : 2)
  );
}

function grouped(whole: string, separator: string, sizes: readonly number[]): string {
  if (separator === '') return whole;
  return Array.from(whole, (digit, i) =>
    i > 0 && startsGroup(whole.length - i, sizes) ? separator + digit : digit,
  ).join('');
}

function fixed(
  number: Digits,
  decimals: number,
  point: string,
  group: string,
  sizes = INVARIANT_SYMBOLS.groupSizes,
): string {
  const whole = grouped(wholePart(number) || '0', group, sizes);
  return decimals === 0 ? whole : whole + point + fractionPart(number).padEnd(decimals, '0').slice(0, decimals);
}

function scientific(number: Digits, decimals: number, width: number, isUpper: boolean, symbols: Symbols): string {
  const exponent = number.digits === '' ? 0 : number.point - 1;
  const mantissa = fixed({ ...number, point: 1 }, decimals, symbols.point, '');
  const sign = exponent < 0 ? symbols.minus : symbols.plus;
  return mantissa + (isUpper ? 'E' : 'e') + sign + String(Math.abs(exponent)).padStart(width, '0');
}

/** The `G` format of a number with at most `precision` digits, less its sign. */
export function general(number: Digits, precision: number, isUpper: boolean, symbols: Symbols): string {
  const digits = withoutTrailingZeros(number.digits);
  if (number.point > precision || number.point < -3) return scientific(number, digits.length - 1, 2, isUpper, symbols);
  return fixed(number, Math.max(digits.length - number.point, 0), symbols.point, '');
}

/** Only a float keeps its sign when it is zero. `undefined` for a letter that is no format. */
export function formatStandard(
  number: Digits,
  format: StandardFormat,
  symbols: Symbols,
  isFloat: boolean,
): string | undefined {
  const { letter, isUpper, precision } = format;
  const isShownNegative = ({ isNegative, digits }: Digits): boolean => isNegative && (isFloat || digits !== '');
  const sign = (rounded: Digits): string => (isShownNegative(rounded) ? symbols.minus : '');
  if (letter === 'E') {
    return sign(number) + scientific(roundDigits(number, (precision ?? 6) + 1), precision ?? 6, 3, isUpper, symbols);
  }
  if (letter === 'G' || letter === 'R') {
    const count = precision || number.digits.length;
    return sign(number) + general(roundDigits(number, count), count, isUpper, symbols);
  }
  const decimals = decimalsOf(format, symbols);
  const scaled = letter === 'P' && number.digits !== '' ? { ...number, point: number.point + 2 } : number;
  const rounded = roundDigits(scaled, scaled.point + decimals);
  if (letter === 'C') {
    const amount =
      symbols.currency +
      fixed(rounded, decimals, symbols.currencyPoint, symbols.currencyGroup, symbols.currencyGroupSizes);
    return isShownNegative(rounded) ? `(${amount})` : amount;
  }
  if (letter === 'P') return `${sign(rounded)}${fixed(rounded, decimals, '.', ',')} ${symbols.percent}`;
  if (letter !== 'F' && letter !== 'N') return undefined;
  return (
    sign(rounded) + fixed(rounded, decimals, symbols.point, letter === 'N' ? symbols.group : '', symbols.groupSizes)
  );
}
