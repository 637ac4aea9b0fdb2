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

/** By the values of `NumberFormatInfo`'s properties, as its documentation writes them. */
// biome-ignore format: a table
const PATTERNS = {
  numberNegative: ['(n)', '-n', '- n', 'n-', 'n -'],
  currencyPositive: ['$n', 'n$', '$ n', 'n $'],
  currencyNegative: ['($n)', '-$n', '$-n', '$n-', '(n$)', '-n$', 'n-$', 'n$-', '-n $', '-$ n', 'n $-', '$ n-', '$ -n', 'n- $', '($ n)', '(n $)', '$- n'],
  percentPositive: ['n %', 'n%', '%n', '% n'],
  percentNegative: ['-n %', '-n%', '-%n', '%-n', '%n-', 'n-%', 'n%-', '-% n', 'n %-', '% n-', '% -n', 'n- %'],
};

function filled(pattern: string, amount: string, { minus, currency, percent }: Symbols): string {
  const parts: Record<string, string> = { n: amount, '-': minus, $: currency, '%': percent };
  return pattern.replace(/[-n$%]/g, (mark) => parts[mark]);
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
    precision ??
    (letter === 'C' ? symbols.currencyDecimals : letter === 'P' ? symbols.percentDecimals : symbols.decimals)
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
  const isNegative = isShownNegative(rounded);
  if (letter === 'C') {
    const pattern = isNegative
      ? PATTERNS.currencyNegative[symbols.currencyNegative]
      : PATTERNS.currencyPositive[symbols.currencyPositive];
    return filled(
      pattern,
      fixed(rounded, decimals, symbols.currencyPoint, symbols.currencyGroup, symbols.currencyGroupSizes),
      symbols,
    );
  }
  if (letter === 'P') {
    const pattern = isNegative
      ? PATTERNS.percentNegative[symbols.percentNegative]
      : PATTERNS.percentPositive[symbols.percentPositive];
    return filled(pattern, fixed(rounded, decimals, symbols.percentPoint, symbols.percentGroup), symbols);
  }
  if (letter === 'F') return sign(rounded) + fixed(rounded, decimals, symbols.point, '');
  if (letter !== 'N') return undefined;
  const amount = fixed(rounded, decimals, symbols.point, symbols.group, symbols.groupSizes);
  return isNegative ? filled(PATTERNS.numberNegative[symbols.numberNegative], amount, symbols) : amount;
}
