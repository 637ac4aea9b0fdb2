/** Arithmetic on managed pointers, and the instructions that work on raw memory. */
import { stepKey } from '../runtime/memory.ts';
import { coerce, targetShape } from './coercion.ts';
import { bytesAt, keyPlus } from './places.ts';
import { integerOf, type Value, type Writer } from './writer.ts';

/** `Unsafe.Add`. Only the low half of a count matters, since no array is longer. */
export function addElements(w: Writer, { type, slots: [base, given] }: Value, count: string): Value {
  const width = targetShape(type).slots.length;
  const literal = integerOf(count);
  if (literal === 0) return { type, slots: [base, given] };
  const isNumber = integerOf(given) !== undefined;
  if (literal !== undefined && isNumber) return { type, slots: [base, keyPlus(w, given, literal * width)] };
  const step = width === 1 ? count : `Math.imul(${count},${width})`;
  if (isNumber) return { type, slots: [base, given === '0' ? step : `(${given}+${step}|0)`] };
  const [key, slots] = [w.atom(given), w.atom(step)];
  return {
    type,
    slots: [base, w.temp(`typeof ${key}==="number"?${key}+${slots}|0:${w.constant(stepKey)}(${key},${slots})`)],
  };
}

export function addBytes(w: Writer, pointer: Value, bytes: string): Value {
  const shape = targetShape(pointer.type);
  const literal = integerOf(bytes);
  if (pointer.within === undefined) {
    if (shape.size === 1) return addElements(w, pointer, bytes);
    if (literal !== undefined && literal % shape.size === 0)
      return addElements(w, pointer, w.constant(literal / shape.size));
  }
  const { memory, offset } = bytesAt(w, pointer, pointer.type);
  return w.result(pointer.type, `${memory}.view(${w.constant(shape)},${offset}+${bytes}|0)`);
}

/** `a - b` in bytes, as a JavaScript number. */
export function byteDistance(w: Writer, a: Value, b: Value): string {
  const type = a.type.kind === 'byref' ? a.type : b.type;
  const [[aBase, aKey], [bBase, bKey]] = [a, b].map((value) => w.atoms(coerce(w, value, type)).slots);
  const shape = targetShape(type);
  const general = w.invoke(w.runtime.pointers, 'separation', w.constant(shape), aBase, aKey, bBase, bKey);
  if (shape.Storage === undefined && shape.slots.length > 1) return w.temp(general);
  const simple = `(${aKey}-${bKey})*${shape.size / shape.slots.length}`;
  return w.temp(`${aBase}===${bBase}&&typeof ${aKey}==="number"?${simple}:${general}`);
}

/** For each address, a `Memory` and an offset. */
function locationsOf(w: Writer, ...addresses: Value[]): string[] {
  return addresses
    .map((address) => bytesAt(w, address, address.type))
    .flatMap(({ memory, offset }) => [memory, offset]);
}

export function pointerDifference(w: Writer, a: Value, b: Value): Value {
  const isPlain = a.type === b.type && a.within === undefined && b.within === undefined;
  const bytes = isPlain
    ? byteDistance(w, a, b)
    : w.temp(w.invoke(w.runtime.pointers, 'distance', ...locationsOf(w, a, b)));
  return w.value('native int', `(${bytes}|0)`, `(Math.floor(${bytes}/4294967296)|0)`);
}

/** `cpblk` */
export function copyBlock(w: Writer, [to, from, size]: readonly Value[]): void {
  w.effect(`${w.invoke(w.runtime.pointers, 'copyBlock', ...locationsOf(w, to, from), `${size.slots[0]}>>>0`)};`);
}

/** `initblk` */
export function fillBlock(w: Writer, [to, value, size]: readonly Value[]): void {
  const { memory, offset } = bytesAt(w, to, to.type);
  w.effect(`${w.invoke(w.runtime.pointers, 'fillBlock', memory, offset, value.slots[0], `${size.slots[0]}>>>0`)};`);
}

/** `localloc` */
export function allocateOnStack(w: Writer, size: Value): Value {
  const [low, high] = coerce(w, size, w.primitive('native int')).slots;
  w.holdsBlocks = true;
  return w.result(w.primitive('native int'), w.invoke(w.runtime.blocks, 'allocateOnStack', `${high}===0?${low}:-1`));
}
