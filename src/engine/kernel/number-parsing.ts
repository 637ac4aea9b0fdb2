/** Text to numbers, by .NET's `NumberStyles`. */
import { compose } from './binary-float.ts';
import type { Digits, Symbols } from './digits.ts';

// biome-ignore format: a table
export const Style = {
  LeadingWhite: 1, TrailingWhite: 2, LeadingSign: 4, TrailingSign: 8, Parentheses: 16, DecimalPoint: 32, Thousands: 64,
  Exponent: 128, Currency: 256, Hex: 512, Binary: 1024,
} as const;

/** Past this, any exponent gives zero or an overflow. */
const LARGEST_EXPONENT = 2 ** 31;
const MOST_INTEGER_DIGITS = 39;

function isWhite(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

/** Reads one number. A zero's `point` counts its decimals, which a `decimal` keeps. */
class NumberReader {
  readonly #text: string;
  readonly #style: number;
  readonly #symbols: Symbols;
  #at = 0;
  #sign: '+' | '-' | '(' | undefined;
  #hasCurrency = false;

  constructor(text: string, style: number, symbols: Symbols) {
    this.#text = text;
    this.#style = style;
    this.#symbols = symbols;
  }

  read(): Digits | undefined {
    const symbols = this.#symbols;
    const isMoney = (this.#style & Style.Currency) !== 0;
    while (this.#takeLeading());
    let whole = this.#takeDigits();
    const takeGroup = (): boolean =>
      this.#take(Style.Thousands, symbols.group) || (isMoney && this.#take(Style.Thousands, symbols.currencyGroup));
    const takePoint = (): boolean =>
      this.#take(Style.DecimalPoint, symbols.point) ||
      (isMoney && this.#take(Style.DecimalPoint, symbols.currencyPoint));
    let hasPoint = takePoint();
    while (!hasPoint && whole !== '' && takeGroup()) {
      whole += this.#takeDigits();
      hasPoint = takePoint();
    }
    const fraction = hasPoint ? this.#takeDigits() : '';
    if (whole === '' && fraction === '') return undefined;
    const exponent = this.#takeExponent();
    while (this.#takeTrailing());
    while (this.#text[this.#at] === '\0') this.#at++;
    if (this.#at < this.#text.length || this.#sign === '(') return undefined;
    const digits = (whole + fraction).replace(/^0+/, '');
    return { isNegative: this.#sign === '-', digits, point: digits.length - fraction.length + exponent };
  }

  #take(style: number, symbol: string): boolean {
    const found = (this.#style & style) !== 0 && symbol !== '' && this.#text.startsWith(symbol, this.#at);
    if (found) this.#at += symbol.length;
    return found;
  }

  #takeWhite(style: number): boolean {
    return isWhite(this.#text.charCodeAt(this.#at)) && this.#take(style, this.#text[this.#at]);
  }

  #takeSign(style: number): boolean {
    if (this.#sign !== undefined) return false;
    if (this.#take(style, this.#symbols.plus)) this.#sign = '+';
    else if (this.#take(style, this.#symbols.minus)) this.#sign = '-';
    return this.#sign !== undefined;
  }

  #takeCurrency(): boolean {
    if (this.#hasCurrency) return false;
    this.#hasCurrency = this.#take(Style.Currency, this.#symbols.currency);
    return this.#hasCurrency;
  }

  #takeLeading(): boolean {
    if ((this.#sign === undefined || this.#hasCurrency) && this.#takeWhite(Style.LeadingWhite)) return true;
    if (this.#sign !== undefined || !this.#take(Style.Parentheses, '(')) {
      return this.#takeSign(Style.LeadingSign) || this.#takeCurrency();
    }
    this.#sign = '(';
    return true;
  }

  #takeTrailing(): boolean {
    if (this.#sign !== '(' || !this.#take(Style.Parentheses, ')')) {
      return this.#takeWhite(Style.TrailingWhite) || this.#takeSign(Style.TrailingSign) || this.#takeCurrency();
    }
    this.#sign = '-';
    return true;
  }

  #takeDigits(): string {
    const start = this.#at;
    while ((this.#text.charCodeAt(this.#at) ^ 0x30) < 10 && this.#at < this.#text.length) this.#at++;
    return this.#text.slice(start, this.#at);
  }

  #takeExponent(): number {
    const start = this.#at;
    if (!this.#take(Style.Exponent, 'e') && !this.#take(Style.Exponent, 'E')) return 0;
    const isNegative =
      !this.#take(Style.Exponent, this.#symbols.plus) && this.#take(Style.Exponent, this.#symbols.minus);
    const digits = this.#takeDigits();
    if (digits === '') this.#at = start;
    return Math.min(Number(digits), LARGEST_EXPONENT) * (isNegative ? -1 : 1);
  }
}

export function readDigits(text: string, style: number, symbols: Symbols): Digits | undefined {
  return new NumberReader(text, style, symbols).read();
}

type Failure = 'format' | 'overflow';

/** Hexadecimal and binary digits are the bits, whatever the sign of the type. */
function readBits(text: string, style: number, bits: number): bigint | Failure {
  const isHex = (style & Style.Hex) !== 0;
  const match = (isHex ? /^([\t-\r ]*)([\da-f]+)([\t-\r ]*)\0*$/i : /^([\t-\r ]*)([01]+)([\t-\r ]*)\0*$/).exec(text);
  if (match === null) return 'format';
  const [, before, digits, after] = match;
  if ((before && !(style & Style.LeadingWhite)) || (after && !(style & Style.TrailingWhite))) return 'format';
  const value = BigInt((isHex ? '0x' : '0b') + digits);
  return value >> BigInt(bits) === 0n ? value : 'overflow';
}

/** The value of up to nine digits with nothing around them, which every style but a radix takes; otherwise -1. */
export function readPlainDigits(text: string): number {
  if (text.length === 0 || text.length > 9) return -1;
  let value = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 0x30;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

export function readInteger(
  text: string,
  style: number,
  symbols: Symbols,
  bits: number,
  isSigned: boolean,
): bigint | Failure {
  if (style & (Style.Hex | Style.Binary)) return readBits(text, style, bits);
  const number = readDigits(text, style, symbols);
  if (number === undefined) return 'format';
  const { isNegative, digits, point } = number;
  if (digits === '') return 0n;
  if (point > MOST_INTEGER_DIGITS || /[1-9]/.test(digits.slice(Math.max(point, 0)))) return 'overflow';
  const value = BigInt((isNegative ? '-' : '') + digits.slice(0, point).padEnd(point, '0'));
  return value === (isSigned ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)) ? value : 'overflow';
}

/** Going by way of a double would round twice. */
function nearestSingle({ digits, point }: Digits): number {
  const exponent = point - digits.length;
  if (exponent >= 0) return compose(BigInt(digits) * 10n ** BigInt(exponent), 0, true);
  const [shift, divisor] = [256, 10n ** BigInt(-exponent)];
  const dividend = BigInt(digits) << BigInt(shift);
  return compose((dividend / divisor) | (dividend % divisor === 0n ? 0n : 1n), -shift, true);
}

function readSpecial(text: string, { plus, minus, nan, infinity, negativeInfinity }: Symbols): number | undefined {
  const isOneOf = (...names: string[]): boolean =>
    names.some((name) => name.toUpperCase() === text.trim().toUpperCase());
  if (isOneOf(infinity, plus + infinity)) return Number.POSITIVE_INFINITY;
  if (isOneOf(negativeInfinity)) return Number.NEGATIVE_INFINITY;
  return isOneOf(nan, plus + nan, minus + nan) ? Number.NaN : undefined;
}

export function readFloat(text: string, style: number, symbols: Symbols, isSingle: boolean): number | undefined {
  const number = readDigits(text, style, symbols);
  if (number === undefined) return readSpecial(text, symbols);
  const double = Number(`0.${number.digits}e${number.point}`);
  const magnitude = isSingle && double > 1e-50 && double < 1e50 ? nearestSingle(number) : double;
  return number.isNegative ? -magnitude : magnitude;
}
