/** Heaps that grow and hold each entry once. ECMA-335 II.24.2.3 and II.24.2.4 */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { Spellings } from '../../binary/spellings.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { readCompressed } from '../metadata/compressed.ts';
import { checkSize, writeCompressed, writeUtf8, writeUtf16 } from './primitives.ts';

const LAST_USER_STRING = 0xff_ffff;
const EMPTY = new Uint8Array(0);

abstract class HeapBuilder {
  protected readonly out: ByteWriter;
  readonly #spellings = new Spellings();
  /** By the number of its spelling, an entry's offset. */
  readonly #offsets: number[] = [];
  #view: DataView;
  /** The buffer that `#view` is of. */
  #viewed: Uint8Array;
  /** The entries from here on are not in `#offsets`: a heap that is taken over and never added to is never indexed. */
  #indexed = 1;

  /** With the bytes of an existing heap, every offset into that stays valid. */
  constructor(existing: Uint8Array = EMPTY) {
    this.out = new ByteWriter(existing.length + 256).bytes(existing);
    if (existing.length === 0) this.out.u8(0);
    this.#viewed = this.out.buffer;
    this.#view = new DataView(this.#viewed.buffer);
  }

  get size(): number {
    return this.out.length;
  }

  get bytes(): Uint8Array {
    return this.out.written();
  }

  /** Where the entry at `offset` ends. In a heap that was taken over, that may be past the heap's end. */
  protected abstract endOf(offset: number): number;

  /** The offset of the entry that was just written from `start` on, or of an equal one, which it is dropped for. */
  protected intern(start: number): number {
    checkSize(this.out.length);
    while (this.#indexed < start) {
      const end = this.endOf(this.#indexed);
      if (end <= start) this.#find(this.#indexed, end);
      this.#indexed = end;
    }
    const offset = this.#find(start, this.out.length);
    if (offset !== start) this.out.length = start;
    this.#indexed = this.out.length;
    return offset;
  }

  #find(start: number, end: number): number {
    const { buffer } = this.out;
    if (buffer !== this.#viewed) {
      this.#viewed = buffer;
      this.#view = new DataView(buffer.buffer);
    }
    const offsets = this.#offsets;
    const number = this.#spellings.numberOf(this.#view, start, end);
    if (number === offsets.length) offsets.push(start);
    return offsets[number];
  }
}

export class StringHeapBuilder extends HeapBuilder {
  constructor(existing?: Uint8Array) {
    super(existing);
    if (this.out.buffer[this.out.length - 1] !== 0) this.out.u8(0);
  }

  /** Bytes are for a name that is not valid UTF-8. */
  add(text: string | Uint8Array): number {
    if (text.length === 0) return 0;
    const { out } = this;
    const start = out.length;
    if (typeof text === 'string' ? text.includes('\0') : text.includes(0)) {
      throw new WriteError('a name cannot hold the character U+0000');
    }
    if (typeof text === 'string') writeUtf8(out, text);
    else out.bytes(text);
    out.u8(0);
    return this.intern(start);
  }

  get(offset: number): Uint8Array {
    return this.out.buffer.subarray(offset, this.endOf(offset) - 1);
  }

  /** Equal for equal names: a character for each byte. */
  key(offset: number): string {
    const { buffer } = this.out;
    let key = '';
    for (let at = offset; buffer[at] !== 0; at++) key += String.fromCharCode(buffer[at]);
    return key;
  }

  protected endOf(offset: number): number {
    return this.out.buffer.indexOf(0, offset) + 1;
  }
}

export class BlobHeapBuilder extends HeapBuilder {
  /** With a `length`, the entry is only the start of `blob`. */
  add(blob: Uint8Array, length: number = blob.length): number {
    if (length === 0) return 0;
    const start = this.out.length;
    writeCompressed(this.out, length);
    this.out.bytes(blob, 0, length);
    return this.intern(start);
  }

  /** A view of the heap, which must not be changed. */
  get(offset: number): Uint8Array {
    if (offset === 0) return EMPTY;
    const input = new Cursor(this.out.buffer, offset, this.out.length);
    try {
      return input.take(readCompressed(input));
    } catch (error) {
      if (error instanceof FormatError) throw new WriteError(`no heap entry starts at offset ${offset}`);
      throw error;
    }
  }

  protected endOf(offset: number): number {
    const { buffer } = this.out;
    // Obfuscators put junk between entries.
    if (buffer[offset] >= 0xe0 || offset + 4 > buffer.length) return offset + 1;
    const input = new Cursor(buffer, offset);
    return readCompressed(input) + input.position;
  }
}

/** II.24.2.4: the characters for which an entry's last byte is 1. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the specification lists them
const UNUSUAL = /[\x01-\x08\x0e-\x1f'\-\x7f\u0100-\uffff]/;

export class UserStringHeapBuilder extends BlobHeapBuilder {
  addText(text: string): number {
    const start = this.out.length;
    writeCompressed(this.out, 2 * text.length + 1);
    writeUtf16(this.out, text);
    this.out.u8(UNUSUAL.test(text) ? 1 : 0);
    return this.intern(start);
  }

  protected override intern(start: number): number {
    const offset = super.intern(start);
    checkFits(offset, LAST_USER_STRING, 'bytes of string literals (#US) before the last one');
    return offset;
  }
}

export interface HeapBuilders {
  readonly strings: StringHeapBuilder;
  readonly blobs: BlobHeapBuilder;
  readonly userStrings: UserStringHeapBuilder;
  /** A cell counts them from 1. */
  readonly guids: Uint8Array[];
}

export function emptyHeaps(): HeapBuilders {
  return {
    strings: new StringHeapBuilder(),
    blobs: new BlobHeapBuilder(),
    userStrings: new UserStringHeapBuilder(),
    guids: [],
  };
}
