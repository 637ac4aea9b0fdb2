/** The conversions that a store, an argument or a result makes without being told. ECMA-335 III.1.6 */
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { BYTE, type Shape, type SlotKind } from '../runtime/shape.ts';
import { missing } from '../runtime/stop.ts';
import { integerOf, isCell, type Value, type Writer } from './writer.ts';

/** An integer cut to the width and sign of a slot. */
export function narrow(kind: SlotKind, integer: string): string {
  const literal = integerOf(integer);
  if (literal !== undefined && literal >= 0 && literal < 128) return integer;
  switch (kind) {
    case 'i1':
      return `(${integer}<<24>>24)`;
    case 'u1':
      return `(${integer}&255)`;
    case 'i2':
      return `(${integer}<<16>>16)`;
    case 'u2':
      return `(${integer}&65535)`;
    default:
      return integer;
  }
}

export function isLong({ kind }: RuntimeType): boolean {
  return kind === 'int64' || kind === 'native int';
}

/** The two halves of an int32 made 64 bits wide. */
export function extend(w: Writer, integer: string, isUnsigned: boolean): string[] {
  if (isUnsigned) return [integer, '0'];
  const literal = integerOf(integer);
  if (literal !== undefined) return [integer, w.constant(literal >> 31)];
  const low = w.atom(integer);
  return [low, `(${low}>>31)`];
}

/** The shape of what a managed pointer points to. */
export function targetShape({ element }: RuntimeType): Shape {
  return element === undefined || element.primitive === 'void' ? BYTE : element.shape;
}

/** A managed pointer's address, as a native int. */
export function pin(w: Writer, { type, slots, within }: Value): Value {
  const { shape, base, key, offset } = within ?? { shape: targetShape(type), base: slots[0], key: slots[1], offset: 0 };
  const isScoped = isCell(base) || w.isPinningScope();
  w.holdsBlocks ||= isScoped;
  const call = w.invoke(w.runtime.blocks, 'pin', w.constant(shape), base, key, !isScoped);
  return w.result(w.primitive('native int'), offset === 0 ? call : `${call}+${offset}`);
}

function toLong(w: Writer, value: Value): readonly string[] {
  const { kind } = value.type;
  if (kind === 'int32') return extend(w, value.slots[0], false);
  if (kind === 'byref') return pin(w, value).slots;
  if (kind !== 'object') return value.slots;
  if (value.slots[0] === 'null') return ['0', '0'];
  if (value.type !== w.runtime.string) throw missing(`the address of an object of type ${value.type.closed}`);
  w.holdsBlocks = true;
  return w.result(w.primitive('native int'), w.invoke(w.runtime.blocks, 'pinString', value.slots[0])).slots;
}

function toPointer(w: Writer, value: Value, type: RuntimeType): Value {
  const { blocks, pointers } = w.runtime;
  const to = targetShape(type);
  if (value.type.kind !== 'byref') {
    const [low, high] = toLong(w, value);
    if (low === '0' && high === '0') return { type, slots: [w.constant(w.runtime.nowhere), '0'] };
    return w.result(type, `${w.invoke(blocks, 'at', high)}.view(${w.constant(to)},${low})`);
  }
  const { slots, within } = value;
  const from = targetShape(value.type);
  if (from.passesFor(to)) return { type, slots };
  const { shape, base, key, offset } = within ?? { shape: from, base: slots[0], key: slots[1], offset: 0 };
  return w.result(type, w.invoke(pointers, 'reinterpret', w.constant(shape), base, key, offset, w.constant(to)));
}

export function coerce(w: Writer, value: Value, type: RuntimeType): Value {
  if (value.type === type) return value;
  const [first] = value.slots;
  switch (type.kind) {
    case 'int32': {
      if (value.type.kind === 'byref') return coerce(w, pin(w, value), type);
      const [kind] = type.slots;
      const isWithin = kind === 'i4' || (value.type.kind === 'int32' && value.type.slots[0] === kind);
      return { type, slots: [isWithin ? first : narrow(kind, first)], test: value.test };
    }
    case 'int64':
    case 'native int':
      return { type, slots: toLong(w, value) };
    case 'float32':
      return { type, slots: [value.type.kind === 'float32' ? first : `Math.fround(${first})`] };
    case 'byref':
      return toPointer(w, value, type);
    case 'object':
      if (value.type.kind !== 'object') throw missing(`using a ${value.type.closed} as an object`);
      // An inlined method does better with the more exact type.
      return value.type.isExact ? value : { type, slots: value.slots };
    default:
      return { type, slots: value.slots };
  }
}
