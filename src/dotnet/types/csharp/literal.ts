/** Values as C# spells them. */

import { indexBy, oncePer } from '../../../binary/maps.ts';
import { type Constant, type ScalarName, type ScalarValue, shortestFloat } from '../../signatures/constant.ts';
import type { TypeDefinition } from '../type-definition.ts';

// biome-ignore format: pairs
const ESCAPES: Readonly<Record<string, string>> = {
  '\0': '\\0', '\x07': '\\a', '\b': '\\b', '\t': '\\t', '\n': '\\n', '\v': '\\v', '\f': '\\f', '\r': '\\r',
  '\\': '\\\\', '"': '\\"', "'": "\\'",
};
/** Controls, invisible formatting, line separators and lone surrogates. */
const UNPRINTABLE = /[\\"'\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\uffff]/gu;
const SUFFIXES: Partial<Record<ScalarName, string>> = { uint32: 'u', int64: 'L', uint64: 'UL' };

function quoted(text: string, quote: '"' | "'"): string {
  const escaped = text.replace(UNPRINTABLE, (character) => {
    if (character === (quote === '"' ? "'" : '"')) return character;
    const code = (character.codePointAt(0) as number).toString(16);
    return ESCAPES[character] ?? (code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`);
  });
  return quote + escaped + quote;
}

export function stringLiteral(text: string): string {
  return quoted(text, '"');
}

function floatLiteral(value: number, type: 'float' | 'double'): string {
  if (Number.isNaN(value)) return `${type}.NaN`;
  if (!Number.isFinite(value)) return `${type}.${value > 0 ? 'Positive' : 'Negative'}Infinity`;
  const text = shortestFloat(value, type === 'float' ? 4 : 8);
  return type === 'float' ? `${text}f` : /[.e]/.test(text) ? text : `${text}.0`;
}

export function literal({ type, value }: Pick<Constant, 'type' | 'value'>): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (typeof value === 'boolean' || value === null) return `${value}`;
  if (type === 'char') return quoted(String.fromCharCode(Number(value)), "'");
  if (type === 'float32' || type === 'float64')
    return floatLiteral(Number(value), type === 'float32' ? 'float' : 'double');
  return `${value}${SUFFIXES[type as ScalarName] ?? ''}`;
}

/** From the arguments of a `DecimalConstantAttribute`: scale, sign, then 96 bits from the top. */
export function decimalLiteral([scale, sign, ...words]: readonly number[]): string {
  const places = scale & 0xff;
  const magnitude = words.reduce((high, word) => (high << 32n) | BigInt(word >>> 0), 0n);
  const digits = `${magnitude}`.padStart(places + 1, '0');
  const point = digits.length - places;
  return `${sign === 0 ? '' : '-'}${digits.slice(0, point)}${places === 0 ? '' : '.'}${digits.slice(point)}m`;
}

function integerOf(value: Constant['value'] | undefined): bigint | undefined {
  return typeof value === 'bigint' || Number.isInteger(value) ? BigInt(value as number) : undefined;
}

const membersByValue = oncePer((type: TypeDefinition) =>
  indexBy(type.fields, (field) => integerOf(field.constant?.value)),
);

function memberNames(type: TypeDefinition, value: bigint): string[] | undefined {
  const members = membersByValue(type);
  const exact = members.get(value);
  if (exact !== undefined) return [exact.name];
  if (value <= 0n || !type.hasAttribute('System.FlagsAttribute')) return undefined;
  const names: string[] = [];
  for (let rest = value; rest !== 0n; rest &= rest - 1n) {
    const flag = members.get(rest & -rest);
    if (flag === undefined) return undefined;
    names.push(flag.name);
  }
  return names;
}

/** `Targets.Class | Targets.Struct`, or a cast when the enum or a name for the value is not found. */
export function enumLiteral(name: string, type: TypeDefinition | undefined, value: ScalarValue): string {
  const integer = integerOf(value);
  const members = type && integer !== undefined ? memberNames(type, integer) : undefined;
  return (
    members?.map((member) => `${name}.${member}`).join(' | ') ?? `(${name})${Number(value) < 0 ? `(${value})` : value}`
  );
}
