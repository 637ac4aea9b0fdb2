/** The `conv` instructions, as .NET 10 runs them on x64. */
import type { Form } from '../../dotnet/flow/forms.ts';
import { isFloat } from '../../dotnet/flow/stack.ts';
import { longToFloat32, saturateInt32, saturateLong, saturateUint32 } from '../runtime/arithmetic.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { overflowIf, unsigned } from './arithmetic.ts';
import { coerce, extend, isLong } from './coercion.ts';
import type { Value, Writer } from './writer.ts';

function isUnsignedType({ primitive }: RuntimeType): boolean {
  return primitive?.includes('uint') === true;
}

/** An integer as a double, rounded once. */
function toDouble({ slots: [low, high] }: Value, isUnsigned: boolean): string {
  if (high === undefined) return isUnsigned ? unsigned(low) : low;
  return `(${isUnsigned ? unsigned(high) : high}*4294967296+${unsigned(low)})`;
}

function toFloat(w: Writer, value: Value, type: RuntimeType, isUnsigned: boolean): Value {
  if (isFloat(value.type.kind)) return coerce(w, value, type);
  if (type.kind === 'float32' && isLong(value.type)) {
    const [low, high] = value.slots;
    return { type, slots: [`${w.constant(longToFloat32)}(${low},${isUnsigned ? unsigned(high) : high})`] };
  }
  return coerce(w, w.value('float64', toDouble(value, isUnsigned)), type);
}

function fromFloat(w: Writer, [number]: readonly string[], type: RuntimeType): Value {
  if (isLong(type)) return w.result(type, `${w.constant(saturateLong)}(${number},${isUnsignedType(type)})`);
  // The smaller types saturate as an int32, and are then cut.
  const saturate = type.primitive === 'uint32' ? saturateUint32 : saturateInt32;
  return coerce(w, w.value('int32', `${w.constant(saturate)}(${number})`), type);
}

function checkRange(w: Writer, value: Value, type: RuntimeType, isFromUnsigned: boolean): void {
  const isToUnsigned = isUnsignedType(type);
  const isFromFloat = isFloat(value.type.kind);
  if (isLong(type) && !isFromFloat) {
    const canFail = isLong(value.type) ? isFromUnsigned !== isToUnsigned : isToUnsigned && !isFromUnsigned;
    if (canFail) overflowIf(w, `${value.slots.at(-1)}<0`);
    return;
  }
  const limit = 2 ** (8 * type.size - (isToUnsigned ? 0 : 1));
  const whole = w.atom(isFromFloat ? `Math.trunc(${value.slots[0]})` : toDouble(value, isFromUnsigned));
  overflowIf(w, `!(${whole}>=${isToUnsigned ? 0 : -limit}&&${whole}<${limit})`);
}

export function convert(w: Writer, { isChecked, isUnsigned }: Form, type: RuntimeType, given: Value): Value {
  const { kind } = given.type;
  const number = kind === 'byref' || kind === 'object' ? coerce(w, given, w.primitive('native int')) : given;
  if (isFloat(type.kind)) return toFloat(w, number, type, isUnsigned);
  const value = isChecked ? w.atoms(number) : number;
  if (isChecked) checkRange(w, value, type, isUnsigned);
  if (isFloat(kind)) return fromFloat(w, value.slots, type);
  if (!isLong(type) || kind !== 'int32') return coerce(w, value, type);
  return { type, slots: extend(w, value.slots[0], isUnsigned || isUnsignedType(type)) };
}
