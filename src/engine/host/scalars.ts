/** Numbers, booleans, characters and enums on their way into the guest. Nothing is wrapped, cut or coerced. */

import { cutShort } from '../../binary/text.ts';
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { longSlots, type Slot } from '../runtime/values.ts';
import { ValueError } from './errors.ts';
import { Handle } from './handle.ts';
import type { HostValue } from './options.ts';
import { definitionOf, isEnum } from './type-traits.ts';

const LONGEST_SHOWN = 40;

function shown(value: HostValue): string {
  if (value instanceof Handle) return `a ${value.type}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) {
    return `an object (${Object.getPrototypeOf(value)?.constructor?.name ?? 'Object'})`;
  }
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(cutShort(value, LONGEST_SHOWN));
}

export function refusal(type: RuntimeType, value: HostValue, hint?: string): ValueError {
  return new ValueError(`expected ${type.closed}${hint === undefined ? '' : ` (${hint})`}, found ${shown(value)}`);
}

/** `Read`, `Access.Read`, or flags with `,` or `|` between them. */
function enumValue(text: string, type: RuntimeType): bigint {
  const members = definitionOf(type)?.fields.filter(({ isLiteral }) => isLiteral) ?? [];
  return text.split(/[,|]/).reduce((flags, part) => {
    const member = members.find(({ name }) => name === part.replace(/^.*\./, '').trim());
    if (member === undefined) throw refusal(type, text, members.map(({ name }) => name).join(', '));
    return flags | BigInt(member.constant?.value ?? 0);
  }, 0n);
}

function integerSlots(value: HostValue, type: RuntimeType, name: PrimitiveName): Slot[] {
  const bits = 8 * type.size;
  const isSigned = !name.includes('uint');
  if (bits === 32 && isSigned && typeof value === 'number' && (value | 0) === value) return [value | 0];
  const least = isSigned ? -(1n << BigInt(bits - 1)) : 0n;
  const most = least + (1n << BigInt(bits)) - 1n;
  const isExact = typeof value === 'bigint' || Number.isSafeInteger(value);
  if (!isExact || value < least || value > most) {
    const needsBigint = bits === 64 && Number.isInteger(value) && !isExact;
    throw refusal(type, value, needsBigint ? 'past 2^53, a bigint' : `a whole number from ${least} to ${most}`);
  }
  return longSlots(BigInt(value)).slice(0, bits === 64 ? 2 : 1);
}

export function scalarSlots(value: HostValue, type: RuntimeType, name: PrimitiveName): Slot[] {
  switch (name) {
    case 'bool':
      if (typeof value !== 'boolean') throw refusal(type, value, 'true or false');
      return [Number(value)];
    case 'char':
      if (typeof value !== 'string' || value.length !== 1) throw refusal(type, value, 'one UTF-16 character');
      return [value.charCodeAt(0)];
    case 'float32':
    case 'float64': {
      if (typeof value !== 'number') throw refusal(type, value);
      const rounded = name === 'float32' ? Math.fround(value) : value;
      if (Number.isFinite(value) && !Number.isFinite(rounded)) throw refusal(type, value, 'up to 3.4e38');
      return [rounded];
    }
    default:
      return integerSlots(typeof value === 'string' && isEnum(type) ? enumValue(value, type) : value, type, name);
  }
}
