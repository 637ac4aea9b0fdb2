import { viewOf } from '../../binary/cursor.ts';
import { hex } from '../../binary/text.ts';
import type { StringHeap, StringOffset } from '../metadata/heaps.ts';
import type { Column } from '../metadata/table.ts';
import type { Token } from '../metadata/token.ts';
import type { Listing } from './listing.ts';
import { quotedBytes } from './quoting.ts';
import { isReserved } from './reserved-words.ts';

const DOT = 0x2e;
const QUOTE = 0x27;
const HASHED_BYTES = 16;
const LONGEST_KEYWORD = 22;

// What a byte can be in a name, from worst to best.
const ESCAPED = 0;
const QUOTED = 1;
const INNER = 2;
const FIRST = 3;
const BYTE_CLASS = new Uint8Array(256).fill(QUOTED, 0x20, 0x7f);
for (const character of "\\'") BYTE_CLASS[character.charCodeAt(0)] = ESCAPED;
BYTE_CLASS.fill(INNER, 0x30, 0x3a).fill(INNER, 0x60, 0x61);
BYTE_CLASS.fill(FIRST, 0x24, 0x25).fill(FIRST, 0x40, 0x5b).fill(FIRST, 0x5f, 0x60).fill(FIRST, 0x61, 0x7b);

// How a name is written. A form's number is kept with the name's length.
const PLAIN = 1;
const DOTTED = 2;
const IN_QUOTES = 3;
const WITH_ESCAPES = 4;
const FORM_BITS = 3;
const LONGEST_KEPT = 0xffff >> FORM_BITS;

/** Writes names straight from the `#Strings` heap, quoted where ILAsm needs it. */
export class Names {
  readonly #listing: Listing;
  readonly #heap: StringHeap;
  readonly #file: Uint8Array;
  readonly #fileView: DataView;
  /** By heap offset: the length and form of a name that has been looked at, else zero. */
  readonly #known: Uint16Array;

  constructor(listing: Listing, heap: StringHeap, file: Uint8Array) {
    this.#listing = listing;
    this.#heap = heap;
    this.#file = file;
    this.#fileView = viewOf(file);
    this.#known = new Uint16Array(heap.size + 1);
  }

  /** The heap offset in a cell, or zero when the name there is empty. */
  offsetIn(column: Column, token: Token): StringOffset {
    const offset = column.raw(token) as StringOffset;
    const heap = this.#heap;
    if (offset >= heap.size && offset !== 0) throw column.fault(token, heap.bounds, hex(offset));
    return (this.#file[heap.start + offset] === 0 ? 0 : offset) as StringOffset;
  }

  /** The name in a cell, in a place where dots may stand unquoted. */
  dotted(column: Column, token: Token): void {
    this.write(this.offsetIn(column, token), true);
  }

  write(offset: StringOffset, allowDots: boolean): void {
    const facts = this.#known[offset] || this.#examine(offset);
    const form = facts & ((1 << FORM_BITS) - 1);
    const listing = this.#listing;
    if (form === PLAIN || (form === DOTTED && allowDots)) {
      listing.copy(this.#fileView, this.#heap.start + offset, facts >> FORM_BITS);
    } else if (form === WITH_ESCAPES) {
      listing.out.text(this.quoted(offset, "'"));
    } else {
      listing.out.char(QUOTE);
      listing.copy(this.#fileView, this.#heap.start + offset, facts >> FORM_BITS);
      listing.out.char(QUOTE);
    }
  }

  quoted(offset: StringOffset, quote: '"' | "'"): string {
    const bytes = this.#heap.bytes(offset);
    this.#listing.room(bytes.length);
    return quotedBytes(bytes, quote);
  }

  /** True only if no two are the same. It looks at a few bytes of each, which spares decoding nearly every list. */
  surelyDiffer(offsets: readonly StringOffset[]): boolean {
    const file = this.#file;
    let seen = 0;
    for (let i = 0; i < offsets.length; i++) {
      let hash = 0;
      for (let at = this.#heap.start + offsets[i], end = at + HASHED_BYTES; at < end && file[at]; at++)
        hash += file[at];
      if (seen & (1 << hash)) return false;
      seen |= 1 << hash;
    }
    return true;
  }

  /** Whether the name starts with `V_`, as those of locals do. */
  isLikeLocal(offset: StringOffset): boolean {
    const at = this.#heap.start + offset;
    return this.#file[at] === 0x56 && this.#file[at + 1] === 0x5f;
  }

  /** Whether the name is `.ctor` or `.cctor`, which a method may have unquoted. */
  isConstructor(offset: StringOffset): boolean {
    if (this.#file[this.#heap.start + offset] !== DOT) return false;
    const name = this.#heap.get(offset);
    return name === '.ctor' || name === '.cctor';
  }

  #examine(offset: StringOffset): number {
    const file = this.#file;
    const start = this.#heap.start + offset;
    const end = offset === 0 ? start : this.#heap.start + this.#heap.endOf(offset);
    let form = PLAIN;
    let needed = FIRST;
    let hasCapital = false;
    for (let at = start; at < end; at++) {
      const byte = file[at];
      const byteClass = BYTE_CLASS[byte];
      if (byteClass >= needed) {
        needed = INNER;
        if (byte >= 0x41 && byte <= 0x5a) hasCapital = true;
      } else if (byte === DOT && needed === INNER) {
        needed = FIRST;
        form = Math.max(form, DOTTED);
      } else form = Math.max(form, byteClass === ESCAPED ? WITH_ESCAPES : IN_QUOTES);
    }
    if (end - start > LONGEST_KEPT) form = WITH_ESCAPES;
    else if (form < IN_QUOTES) {
      // Only `ldc.i4.M1` has a capital.
      const mayBeReserved =
        end - start <= LONGEST_KEYWORD && (!hasCapital || (form === DOTTED && file[start] === 0x6c));
      if (needed === FIRST || (mayBeReserved && isReserved(this.#heap.get(offset)))) form = IN_QUOTES;
    }
    this.#known[offset] = (Math.min(end - start, LONGEST_KEPT) << FORM_BITS) | form;
    return this.#known[offset];
  }
}
