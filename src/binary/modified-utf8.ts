import { FormatError } from './errors.ts';
import { hex, unitAt } from './text.ts';

function malformed(bytes: Uint8Array, at: number, end: number): FormatError {
  const found = at < end ? `byte ${hex(bytes[at], 2)}` : 'the end of the text inside a character';
  return new FormatError({ offset: at, structure: '', expected: 'modified UTF-8', found });
}

function continuation(bytes: Uint8Array, at: number, end: number): number {
  if (at >= end || (bytes[at] & 0xc0) !== 0x80) throw malformed(bytes, at, end);
  return bytes[at] & 0x3f;
}

/** One array for each common length. A new one for each text would be most of the garbage that a verifier makes. */
const SCRATCH = new Array<number[] | undefined>(256).fill(undefined);

function unitsFor(length: number): number[] {
  if (length >= SCRATCH.length) return new Array(length);
  SCRATCH[length] ??= Array.from({ length }, () => 0);
  return SCRATCH[length];
}

/**
 * JVMS 4.4.7. Each UTF-16 unit is encoded alone, so surrogates, paired or not, come through as they are.
 * The text is at most 65,535 bytes, which is few enough to pass as arguments.
 */
export function decodeModifiedUtf8(bytes: Uint8Array, start: number, end: number): string {
  const units = unitsFor(end - start);
  let count = 0;
  for (let at = start; at < end; ) {
    const first = bytes[at++];
    if (first < 0x80) units[count++] = first;
    else if (first >> 5 === 0b110) units[count++] = ((first & 0x1f) << 6) | continuation(bytes, at++, end);
    else if (first >> 4 === 0b1110) {
      units[count++] = ((first & 0x0f) << 12) | (continuation(bytes, at++, end) << 6) | continuation(bytes, at++, end);
    } else throw malformed(bytes, at - 1, end);
  }
  return String.fromCharCode.apply(null, count < units.length ? units.slice(0, count) : units);
}

export const MOST_BYTES_A_UNIT = 3;

/** The inverse, into bytes that have room. It returns where the text ends. NUL takes two bytes, so that no text holds a zero. */
export function storeModifiedUtf8(bytes: Uint8Array, start: number, text: string): number {
  let at = start;
  for (let i = 0, count = text.length; i < count; i++) {
    const unit = unitAt(text, i);
    if (unit > 0 && unit < 0x80) {
      bytes[at++] = unit;
      continue;
    }
    if (unit >= 0x800) bytes[at++] = 0xe0 | (unit >> 12);
    bytes[at++] = unit < 0x800 ? 0xc0 | (unit >> 6) : 0x80 | ((unit >> 6) & 0x3f);
    bytes[at++] = 0x80 | (unit & 0x3f);
  }
  return at;
}

export function encodeModifiedUtf8(text: string): Uint8Array {
  const bytes = new Uint8Array(MOST_BYTES_A_UNIT * text.length);
  return bytes.subarray(0, storeModifiedUtf8(bytes, 0, text));
}
