import type { ByteSource } from '../binary/byte-source.ts';
import { startsWith } from '../binary/cursor.ts';

const CHUNK = 1 << 20;

/** The offset of the first `pattern`, or -1. It looks at about one byte in each pattern's length (Horspool). */
export function findBytes(source: ByteSource, pattern: Uint8Array): number {
  const last = pattern.length - 1;
  const shifts = new Uint8Array(256).fill(pattern.length);
  for (let i = 0; i < last; i++) shifts[pattern[i]] = last - i;
  for (let start = 0; start + last < source.size; start += CHUNK) {
    const chunk = source.read(start, Math.min(CHUNK + last, source.size - start));
    for (let at = last; at < chunk.length; at += shifts[chunk[at]]) {
      if (chunk[at] === pattern[last] && startsWith(chunk, pattern, at - last)) return start + at - last;
    }
  }
  return -1;
}

/** `text` is ASCII. */
export function findText(source: ByteSource, text: string): number {
  return findBytes(
    source,
    Uint8Array.from(text, (character) => character.charCodeAt(0)),
  );
}
