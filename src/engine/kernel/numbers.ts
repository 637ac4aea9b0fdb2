/** `NumberText`: the formats and parsers, for each type of number. */
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import { storeSlots } from '../runtime/services.ts';
import {
  type Base,
  type GuestObject,
  type GuestString,
  type Key,
  longOf,
  longSlots,
  type Slot,
} from '../runtime/values.ts';
import { formatCustom } from './custom-format.ts';
import { type Decimal, decimalFromDigits, decimalOf, decimalSlots } from './decimal.ts';
import { floatDigits, INVARIANT_SYMBOLS, type Symbols, scaledDigits, shortestDigits } from './digits.ts';
import { readDigits, readFloat, readInteger, readPlainDigits, Style } from './number-parsing.ts';
import { checkStringLength } from './scratch.ts';
import { decimalsOf, formatStandard, general, readStandardFormat } from './standard-format.ts';
import { wideOf, wideSlots } from './wide-integers.ts';

/** `ParseOutcome` */
const OUTCOME = { parsed: 0, format: 1, overflow: 2 } as const;
const ALL_STYLES = 2047;
const WHITE = Style.LeadingWhite | Style.TrailingWhite;
const LARGEST_PRECISION = 999_999_999;

function symbolsOf(info: GuestObject | null): Symbols {
  if (info === null) return INVARIANT_SYMBOLS;
  const field = (name: string): Slot => info[info.type.field(name).key];
  const chosen: (GuestString | null)[] = field('_symbols').data;
  const entries = Object.entries(INVARIANT_SYMBOLS).map(([name, symbol], i) => [name, chosen[i]?.text ?? symbol]);
  return {
    ...Object.fromEntries(entries),
    decimals: field('_numberDecimalDigits'),
    currencyDecimals: field('_currencyDecimalDigits'),
    percentDecimals: field('_percentDecimalDigits'),
    numberNegative: field('_numberNegativePattern'),
    currencyNegative: field('_currencyNegativePattern'),
    currencyPositive: field('_currencyPositivePattern'),
    percentNegative: field('_percentNegativePattern'),
    percentPositive: field('_percentPositivePattern'),
    groupSizes: [...field('_numberGroupSizes').data],
    currencyGroupSizes: [...field('_currencyGroupSizes').data],
  };
}

function formatInteger(value: bigint, bits: number, text: string, symbols: Symbols): string | undefined {
  const format = readStandardFormat(text);
  const magnitude = String(value < 0n ? -value : value);
  const number = scaledDigits(value < 0n, magnitude, 0);
  if (format === undefined) return formatCustom(number, text, symbols, false);
  const { letter, isUpper, precision = 0 } = format;
  if (letter === 'D') return (value < 0n ? symbols.minus : '') + magnitude.padStart(precision, '0');
  if (letter !== 'X' && letter !== 'B') return formatStandard(number, format, symbols, false);
  const digits = BigInt.asUintN(bits, value).toString(letter === 'X' ? 16 : 2);
  return (isUpper ? digits.toUpperCase() : digits).padStart(precision, '0');
}

function formatFloat(value: number, isSingle: boolean, text: string, symbols: Symbols): string | undefined {
  if (!Number.isFinite(value))
    return Number.isNaN(value) ? symbols.nan : value > 0 ? symbols.infinity : symbols.negativeInfinity;
  const format = readStandardFormat(text);
  if (format === undefined) return formatCustom(floatDigits(value, isSingle ? 7 : 15, false), text, symbols, true);
  const { letter, isUpper, precision } = format;
  if (letter === 'R' || (letter === 'G' && !precision)) {
    const number = shortestDigits(value, isSingle);
    const mostWhole = Math.max(number.digits.length, isSingle ? 9 : 17);
    return (number.isNegative ? symbols.minus : '') + general(number, mostWhole, isUpper, symbols);
  }
  const number =
    letter === 'E' || letter === 'G'
      ? floatDigits(value, (precision ?? 6) + (letter === 'E' ? 1 : 0), false)
      : floatDigits(value, decimalsOf(format, symbols) + (letter === 'P' ? 2 : 0), true);
  return formatStandard(number, format, symbols, true);
}

function formatDecimal({ isNegative, units, scale }: Decimal, text: string, symbols: Symbols): string | undefined {
  const number = scaledDigits(isNegative, String(units), -scale);
  const format = readStandardFormat(text);
  if (format === undefined) return formatCustom(number, text, symbols, false);
  const showsScale = (format.letter === 'G' || format.letter === 'R') && format.precision === undefined;
  return formatStandard(number, showsScale ? { letter: 'F', isUpper: true, precision: scale } : format, symbols, false);
}

/** Where JavaScript's own spelling of a double is .NET's. */
function isPlainDouble(value: number): boolean {
  return Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15;
}

export function numberTextBodies(kernel: Kernel): KernelBodies {
  const scratch = kernel.scratchString;
  const shared: GuestString[] = [];
  const formatted = (format: GuestString | null, apply: (text: string) => string | undefined): GuestString => {
    const text = format?.text ?? '';
    const precision = text.length > 3 ? (readStandardFormat(text)?.precision ?? 0) : 0;
    if (precision <= LARGEST_PRECISION) checkStringLength(kernel, precision + 1000);
    const result = precision <= LARGEST_PRECISION ? apply(text) : undefined;
    if (result === undefined) throw kernel.exception('System.FormatException', 'Format specifier was invalid.');
    return scratch(result);
  };
  const checkStyle = (style: number, isInteger: boolean): void => {
    const radix = style & (Style.Hex | Style.Binary);
    const refuse = (message: string): unknown => kernel.exception('System.ArgumentException', message, 'style');
    if (style & ~ALL_STYLES) throw refuse('An undefined NumberStyles value is being used.');
    if (radix === 0) return;
    if (!isInteger) {
      throw refuse(
        'The number styles AllowHexSpecifier and AllowBinarySpecifier are not supported on floating point data types.',
      );
    }
    if ((style & ~WHITE) !== Style.Hex && (style & ~WHITE) !== Style.Binary) {
      throw refuse(
        'With the AllowHexSpecifier or AllowBinarySpecifier bit set in the enum bit field, the only other valid bits that can be combined into the enum value must be AllowLeadingWhite and AllowTrailingWhite.',
      );
    }
  };
  return {
    Shared: () => (value: number) => (shared[value] ??= scratch(String(value))),
    Integer:
      () =>
      (
        low: number,
        high: number,
        bits: number,
        isSigned: number,
        format: GuestString | null,
        info: GuestObject | null,
      ) => {
        const isSmall = high === low >> 31 && (isSigned || low >= 0);
        const isPlain = format === null && info === null;
        if (isSmall && isPlain) return scratch(String(low));
        if (high >>> 20 === 0 && isPlain) return scratch(String(high * 2 ** 32 + (low >>> 0)));
        const value = isSigned ? longOf(low, high) : BigInt.asUintN(64, longOf(low, high));
        return formatted(format, (text) => formatInteger(value, bits, text, symbolsOf(info)));
      },
    Wide:
      () =>
      (
        a: number,
        b: number,
        c: number,
        d: number,
        isSigned: number,
        format: GuestString | null,
        info: GuestObject | null,
      ) => {
        const bits = wideOf(a, b, c, d);
        return formatted(format, (text) =>
          formatInteger(isSigned ? BigInt.asIntN(128, bits) : bits, 128, text, symbolsOf(info)),
        );
      },
    ReadWide:
      () => (input: GuestString, style: number, info: GuestObject | null, isSigned: number, base: Base, key: Key) => {
        checkStyle(style, true);
        const result = readInteger(input.text, style, symbolsOf(info), 128, isSigned !== 0);
        storeSlots(wideSlots(typeof result === 'bigint' ? result : 0n), base, key);
        return OUTCOME[typeof result === 'bigint' ? 'parsed' : result];
      },
    Float: () => (value: number, isSingle: number, format: GuestString | null, info: GuestObject | null) => {
      if (!isSingle && format === null && info === null && isPlainDouble(value)) return scratch(String(value));
      return formatted(format, (text) => formatFloat(value, isSingle !== 0, text, symbolsOf(info)));
    },
    Decimal:
      () =>
      (
        flags: number,
        high: number,
        low: number,
        middle: number,
        format: GuestString | null,
        info: GuestObject | null,
      ) =>
        formatted(format, (text) => formatDecimal(decimalOf(flags, high, low, middle), text, symbolsOf(info))),
    ReadInteger:
      () =>
      (
        input: GuestString,
        style: number,
        info: GuestObject | null,
        bits: number,
        isSigned: number,
        base: Base,
        key: Key,
      ) => {
        const plain = bits >= 32 && style >>> 0 < Style.Hex && info === null ? readPlainDigits(input.text) : -1;
        if (plain >= 0) {
          base[key] = plain;
          base[stepKey(key, 1)] = 0;
          return OUTCOME.parsed;
        }
        checkStyle(style, true);
        const result = readInteger(input.text, style, symbolsOf(info), bits, isSigned !== 0);
        storeSlots(longSlots(typeof result === 'bigint' ? result : 0n), base, key);
        return OUTCOME[typeof result === 'bigint' ? 'parsed' : result];
      },
    ReadFloat:
      () => (input: GuestString, style: number, info: GuestObject | null, isSingle: number, base: Base, key: Key) => {
        checkStyle(style, false);
        const value = readFloat(input.text, style, symbolsOf(info), isSingle !== 0);
        base[key] = value ?? 0;
        return value === undefined ? OUTCOME.format : OUTCOME.parsed;
      },
    ReadDecimal: () => (input: GuestString, style: number, info: GuestObject | null, base: Base, key: Key) => {
      checkStyle(style, false);
      const digits = readDigits(input.text, style, symbolsOf(info));
      const value = digits && decimalFromDigits(digits);
      storeSlots(value ? decimalSlots(value) : [0, 0, 0, 0], base, key);
      return digits === undefined ? OUTCOME.format : value === undefined ? OUTCOME.overflow : OUTCOME.parsed;
    },
  };
}

export function numberFormatInfoBodies(kernel: Kernel): KernelBodies {
  return {
    Get: () => (info: GuestObject, symbol: number) => kernel.intern(Object.values(symbolsOf(info))[symbol] as string),
  };
}
