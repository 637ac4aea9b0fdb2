/** Arguments that were typed, whose meaning depends on the parameter that takes them. */
import { splitList, unquoted } from '../../workspace/type-spelling.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { HostValue } from './options.ts';
import { scalarNameOf } from './type-traits.ts';

const INTEGER = /^([+-]?)(0x[\da-f]+|0b[01]+|\d+)(?:u?l|u)?$/i;
const FLOAT = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?=[fd]?$)|^[+-]?Infinity$|^NaN$/i;

function integerOf(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text.replace(/(?<=\w)_(?=\w)/g, '')) ?? [];
  return digits === undefined ? undefined : BigInt(digits) * (sign === '-' ? -1n : 1n);
}

function floatOf(text: string): number | undefined {
  const [digits] = FLOAT.exec(text) ?? [];
  const value = Number(digits?.replace(/infinity/i, 'Infinity'));
  return digits === undefined || (/\d/.test(digits) && !Number.isFinite(value)) ? undefined : value;
}

function booleanOf(text: string): boolean | undefined {
  return /^(true|false)$/i.test(text) ? /^t/i.test(text) : undefined;
}

function jsonOf(text: string): HostValue {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text in place of an argument: `42`, `true`, `Friday`, `1,2,3`, `{"X":1}`. It is read as the parameter's type. */
export class Word {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** What it plainly is when no type says. */
  get natural(): HostValue {
    const { text } = this;
    const integer = integerOf(text);
    if (integer !== undefined) return BigInt.asIntN(32, integer) === integer ? Number(integer) : integer;
    return text === 'null' ? null : (booleanOf(text) ?? floatOf(text) ?? text);
  }

  /** As a list: `1,2,3`, `[a, b]` or JSON. */
  get items(): HostValue[] | null {
    const json = jsonOf(this.text);
    if (json === null || (Array.isArray(json) && json.every((item) => typeof item === 'string'))) {
      return json?.map((item: string) => new Word(item)) ?? null;
    }
    return splitList(this.text.trim().replace(/^\[(.*)\]$/s, '$1')).map((item) => new Word(unquoted(item)));
  }

  /** Text that is no value of the type is given back, to be refused like any other string. */
  as(type: RuntimeType): HostValue {
    const { text } = this;
    const name = scalarNameOf(type);
    if (type.primitive === 'string' || name === 'char') return text;
    if (type.primitive === 'object') return this.natural;
    if (name === undefined)
      return text === 'null' || text.startsWith('{') ? (jsonOf(text) ?? (text === 'null' ? null : text)) : text;
    const read = name === 'bool' ? booleanOf : name.startsWith('float') ? floatOf : integerOf;
    return read(text.trim()) ?? text;
  }
}
