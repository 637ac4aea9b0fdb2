/** The four heaps. ECMA-335 II.24.2.3 to II.24.2.5 */
import type { Branded } from '../../binary/brand.ts';
import { Cursor } from '../../binary/cursor.ts';
import { FormatError, within } from '../../binary/errors.ts';
import { checkLimit } from '../../binary/limits.ts';
import { decodeUtf8, hex } from '../../binary/text.ts';
import { decodeUtf16, formatGuid, GUID_SIZE } from '../pe/windows-types.ts';
import { readCompressed } from './compressed.ts';

export type StringOffset = Branded<'StringOffset'>;
export type BlobOffset = Branded<'BlobOffset'>;
export type UserStringOffset = Branded<'UserStringOffset'>;
/** Counted from 1. */
export type GuidIndex = Branded<'GuidIndex'>;

/** A stream that the file leaves out is an empty heap. In every heap, 0 is valid and means "nothing". */
abstract class Heap {
  readonly name: string;
  /** File offset of the heap's first byte. */
  readonly start: number;
  readonly size: number;
  protected readonly file: Uint8Array;

  constructor(name: string, file: Uint8Array, start: number, size: number) {
    this.name = name;
    this.file = file;
    this.start = start;
    this.size = size;
  }

  has(offset: number): boolean {
    return offset < this.size || offset === 0;
  }

  /** What `has` wants, for an error. */
  get bounds(): string {
    return `an offset into ${this.name}, which has ${hex(this.size)} bytes`;
  }

  protected check(offset: number): void {
    if (this.has(offset)) return;
    throw new FormatError({ offset: this.start, structure: this.name, expected: this.bounds, found: hex(offset) });
  }
}

export class StringHeap extends Heap {
  readonly #cache = new Map<number, string>();
  /** The length of all cached text. It passes the heap's size only when names share tails, of which one name has many. */
  #decoded = 0;

  /** Bytes that are not valid UTF-8 become U+FFFD; `bytes` has them as they are. */
  get(offset: StringOffset): string {
    let text = this.#cache.get(offset);
    if (text === undefined) {
      checkLimit('sharedTails', this.#decoded - this.size, this.start + offset, this.name);
      text = decodeUtf8(this.bytes(offset));
      this.#decoded += text.length;
      this.#cache.set(offset, text);
    }
    return text;
  }

  bytes(offset: StringOffset): Uint8Array {
    return this.file.subarray(this.start + offset, this.start + this.endOf(offset));
  }

  /** The heap offset of the string's terminating zero. Like the runtime, takes the heap's end for a missing one. */
  endOf(offset: StringOffset): number {
    this.check(offset);
    const { file, start, size } = this;
    let end: number = offset;
    while (end < size && file[start + end] !== 0) end++;
    return end;
  }

  /** Each whole string in order. A row may also point into the middle of one, to share its tail. */
  *offsets(): Generator<StringOffset> {
    for (let offset = 0; offset < this.size; offset = this.endOf(offset as StringOffset) + 1) {
      yield offset as StringOffset;
    }
  }
}

/** Entries that each start with a compressed length. */
abstract class SizedHeap<Offset extends number> extends Heap {
  /** A cursor over the entry's content, at file offsets. */
  cursor(offset: Offset): Cursor {
    this.check(offset);
    const input = new Cursor(this.file, this.start + offset, this.start + this.size);
    try {
      const length = offset === 0 ? 0 : readCompressed(input);
      input.need(length);
      input.end = input.position + length;
      return input;
    } catch (error) {
      throw within(error, `${this.name}[${hex(offset)}]`);
    }
  }

  bytes(offset: Offset): Uint8Array {
    const input = this.cursor(offset);
    return this.file.subarray(input.position, input.end);
  }

  *offsets(): Generator<Offset> {
    for (
      let offset = 0;
      offset < this.size;
      offset = offset === 0 ? 1 : this.cursor(offset as Offset).end - this.start
    ) {
      yield offset as Offset;
    }
  }
}

export class BlobHeap extends SizedHeap<BlobOffset> {}

export class UserStringHeap extends SizedHeap<UserStringOffset> {
  get(offset: UserStringOffset): string {
    // An odd last byte only says whether the text has unusual characters.
    return decodeUtf16(this.bytes(offset));
  }
}

export class GuidHeap extends Heap {
  override has(index: number): boolean {
    return index * GUID_SIZE <= this.size;
  }

  override get bounds(): string {
    return `one of the ${Math.floor(this.size / GUID_SIZE)} entries of ${this.name}`;
  }

  get(index: GuidIndex): string | undefined {
    this.check(index);
    const end = this.start + index * GUID_SIZE;
    return index === 0 ? undefined : formatGuid(this.file.subarray(end - GUID_SIZE, end));
  }
}

export interface Heaps {
  readonly strings: StringHeap;
  readonly userStrings: UserStringHeap;
  readonly blobs: BlobHeap;
  readonly guids: GuidHeap;
}
