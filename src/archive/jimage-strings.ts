import { FormatError } from '../binary/errors.ts';
import { decodeModifiedUtf8, encodeModifiedUtf8 } from '../binary/modified-utf8.ts';
import { decodeUtf8 } from '../binary/text.ts';

/** No class file can hold a longer string, and the bound keeps a table without terminators from costing much. */
const LONGEST_STRING = 0xffff;
export const HASH_SEED = 0x01000193;

/** The image's hash of a path: 32-bit FNV-1 over its modified UTF-8, without the sign bit. */
export function hashPath(path: string, seed: number): number {
  let hash = seed;
  for (let i = 0; i < path.length; i++) {
    const unit = path.charCodeAt(i);
    if (unit > 0 && unit < 0x80) hash = Math.imul(hash, HASH_SEED) ^ unit;
    else for (const byte of encodeModifiedUtf8(path[i])) hash = Math.imul(hash, HASH_SEED) ^ byte;
  }
  return hash & 0x7fffffff;
}

/** An image's string table: modified UTF-8, each string ended by a zero byte and named by its offset. */
export class JimageStrings {
  readonly #table: Uint8Array;
  readonly #fileOffset: number;
  /** The whole table as one string when it is ASCII, as the JDK's own are: a name is then a slice. Otherwise empty. */
  #ascii: string | undefined;

  constructor(table: Uint8Array, fileOffset: number) {
    this.#table = table;
    this.#fileOffset = fileOffset;
  }

  bytes(offset: number): Uint8Array {
    const length = this.#table.subarray(offset, offset + LONGEST_STRING + 1).indexOf(0);
    if (length >= 0) return this.#table.subarray(offset, offset + length);
    throw new FormatError({
      offset: this.#fileOffset + Math.min(offset, this.#table.length),
      structure: 'strings',
      expected: `a string at ${offset} in a table of ${this.#table.length} bytes`,
      found: 'none that ends',
    });
  }

  text(offset: number): string {
    if (this.#ascii === undefined) {
      const all = decodeUtf8(this.#table);
      this.#ascii = all.length === this.#table.length ? all : '';
    }
    const end = this.#ascii.indexOf('\0', offset);
    if (end >= 0 && end - offset <= LONGEST_STRING) return this.#ascii.slice(offset, end);
    const bytes = this.bytes(offset);
    try {
      return decodeModifiedUtf8(bytes, 0, bytes.length);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const { expected, found } = error;
      throw new FormatError({
        offset: this.#fileOffset + offset + error.offset,
        structure: 'strings',
        expected,
        found,
      });
    }
  }
}
