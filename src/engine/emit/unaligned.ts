/** Integers that are read and written through a pointer to bytes, as `BinaryPrimitives` and `BitConverter` do. */
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { SLOT_BYTES } from '../runtime/shape.ts';
import { narrow, targetShape } from './coercion.ts';
import { keyPlus, load, placeAt, store } from './places.ts';
import { isCell, type Value, type Writer } from './writer.ts';

/** Opens the branch in which the address is in a byte array, and gives each slot's bytes there, lowest first. */
function openByteArray(w: Writer, address: Value, { shape }: RuntimeType): string[][] | undefined {
  const isInteger = (shape.Storage === Int32Array || shape.Storage === Uint16Array) && shape.size <= 8;
  const isToBytes = address.type.kind === 'byref' && targetShape(address.type).size === 1;
  if (!isInteger || !isToBytes || address.within !== undefined || w.traceFrame !== undefined) return undefined;
  const [base, key] = address.slots;
  if (key[0] === '"' || isCell(base)) return undefined;
  const byte = (offset: number): string => `${base}[${keyPlus(w, key, offset)}]`;
  w.settle();
  w.line(`if(${base} instanceof ${w.constant(Uint8Array)}&&${key}>=0&&${byte(shape.size - 1)}!==undefined){`);
  return shape.slots.map((kind, i) => Array.from({ length: SLOT_BYTES[kind] }, (_, n) => byte(shape.offsets[i] + n)));
}

export function readUnaligned(w: Writer, given: Value, type: RuntimeType): Value {
  const address = { ...given, slots: w.atoms(given).slots };
  const bytes = openByteArray(w, address, type);
  if (bytes === undefined) return load(w, placeAt(w, address, type));
  const slots = bytes.map((each, i) =>
    w.temp(narrow(type.slots[i], `(${each.map((byte, n) => `${byte}<<${8 * n}`).join('|')})`)),
  );
  w.line('}else{');
  w.assign(slots, load(w, placeAt(w, address, type)).slots);
  w.line('}');
  return { type, slots };
}

export function writeUnaligned(w: Writer, given: Value, type: RuntimeType, written: Value): void {
  const address = { ...given, slots: w.atoms(given).slots };
  const value = w.atoms(written);
  const bytes = openByteArray(w, address, type);
  const stores = bytes?.flatMap((each, i) => each.map((byte, n) => `${byte}=${value.slots[i]}>>${8 * n};`));
  if (stores !== undefined) w.line(`${stores.join('')}}else{`);
  store(w, placeAt(w, address, type), value);
  if (stores !== undefined) w.line('}');
}
