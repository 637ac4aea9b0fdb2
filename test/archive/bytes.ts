/* What the container builders and their tests share. */
import type { Archive } from '../../src/archive/archive.ts';

export type Content = Uint8Array | string;

export function bytesOf(content: Content): Buffer {
  return Buffer.from(content as Uint8Array);
}

/** Little-endian fields, each given as `[size, value]`. */
export function fields(...values: (readonly [size: 1 | 2 | 4 | 8, value: number])[]): Buffer {
  const bytes = Buffer.alloc(values.reduce((sum, [size]) => sum + size, 0));
  let at = 0;
  for (const [size, value] of values) {
    at = size === 8 ? bytes.writeBigUInt64LE(BigInt(value), at) : bytes.writeUIntLE(value, at, size);
  }
  return bytes;
}

/** The same bytes for the same seed, and no deflater can shorten them. */
export function noise(size: number, seed = 1): Buffer {
  let state = seed;
  return Buffer.alloc(size).map(() => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state >>> 24;
  }) as Buffer;
}

export function readEntry(archive: Archive, index: number): Buffer {
  const source = archive.open(index);
  return Buffer.from(source.read(0, source.size));
}

export function namesOf(archive: Archive): string[] {
  return Array.from({ length: archive.count }, (_, index) => archive.name(index));
}

/** Each entry's content as text, by name. */
export function contentsOf(archive: Archive): Record<string, string> {
  return Object.fromEntries(namesOf(archive).map((name, index) => [name, readEntry(archive, index).toString()]));
}
