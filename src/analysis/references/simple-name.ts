import { keyOfBytes, keyOfText } from './postings.ts';

/** `Entry` of `java.util.Map$Entry`, and `List` of ``System.List`1``. */
export function simpleName(name: string): string {
  let end = name.length;
  while (name[end - 1] === '$') end--;
  let start = end;
  while (start > 0 && !'.+$/'.includes(name[start - 1])) start--;
  const arity = name.indexOf('`', start);
  return name.slice(start, arity < 0 ? end : arity);
}

export function keyOfTypeName(name: string): number {
  return keyOfText(simpleName(name));
}

const BACKTICK = 0x60;
/** `.`, `+`, `$` and `/` all come before it. */
const DIGIT_ZERO = 0x30;

/** The same for a name that is not decoded yet. Undefined for one that may have several parts. */
export function keyOfPlainTypeName(bytes: Uint8Array, start: number, end: number): number | undefined {
  let simpleEnd = end;
  for (let at = end - 1; at >= start; at--) {
    if (bytes[at] < DIGIT_ZERO) return undefined;
    if (bytes[at] === BACKTICK) simpleEnd = at;
  }
  return keyOfBytes(bytes, start, simpleEnd);
}
