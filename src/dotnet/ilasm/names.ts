import { viewOf } from '../../binary/cursor.ts';
import { hex } from '../../binary/text.ts';
import type { StringHeap, StringOffset } from '../metadata/heaps.ts';
import type { Column } from '../metadata/table.ts';
import type { Token } from '../metadata/token.ts';
import { type Listing, STRIDE } from './listing.ts';
import { quotedBytes } from './quoting.ts';
import { isReserved } from './reserved-words.ts';

const DOT = 0x2e;
const QUOTE = 0x27;
const HASHED_BYTES = 16;
const LONGEST_KEYWORD = 22;
const CONSTRUCTORS = ['.ctor', '.cctor'];

// What a byte can be in a name, from worst to best.
const ESCAPED = 0;
const QUOTED = 1;
const INNER = 2;
const FIRST = 3;
const CAPITAL = 4;
const BYTE_CLASS = new Uint8Array(256).fill(QUOTED, 0x20, 0x7f);
for (const character of "\\'") BYTE_CLASS[character.charCodeAt(0)] = ESCAPED;
BYTE_CLASS.fill(INNER, 0x30, 0x3a).fill(INNER, 0x60, 0x61);
BYTE_CLASS.fill(FIRST, 0x24, 0x25).fill(FIRST, 0x40, 0x41).fill(FIRST, 0x5f, 0x60).fill(FIRST, 0x61, 0x7b);
BYTE_CLASS.fill(CAPITAL, 0x41, 0x5b);

// How a name is written. A form's number is kept with the name's length.
const PLAIN = 1;
const DOTTED = 2;
/** `.ctor` or `.cctor`. */
const CONSTRUCTOR = 3;
const IN_QUOTES = 4;
const WITH_ESCAPES = 5;
const FORM_BITS = 3;
const FORM_MASK = (1 << FORM_BITS) - 1;
const LONGEST_KEPT = 0xffff >> FORM_BITS;

/** The heap with zeros after it, which end its last name and which `storeCopy` may read. */
function copyOf({ start, size }: StringHeap, file: Uint8Array): Uint8Array {
  const text = new Uint8Array(size + STRIDE);
  text.set(file.subarray(start, start + size));
  text[0] = 0;
  return text;
}

/** Writes names straight from the `#Strings` heap, quoted where ILAsm needs it. */
export class Names {
  readonly #listing: Listing;
  readonly #heap: StringHeap;
  readonly #text: Uint8Array;
  readonly #view: DataView;
  /** By heap offset: the length and form of a name that has been looked at, else zero. */
  readonly #known: Uint16Array;

  constructor(listing: Listing, heap: StringHeap, file: Uint8Array) {
    this.#listing = listing;
    this.#heap = heap;
    this.#text = copyOf(heap, file);
    this.#view = viewOf(this.#text);
    this.#known = new Uint16Array(heap.size + 1);
  }

  /** The heap offset in a cell, or zero when the name there is empty. */
  offsetIn(column: Column, token: Token): StringOffset {
    const offset = column.raw(token) as StringOffset;
    const heap = this.#heap;
    if (offset >= heap.size && offset !== 0) throw column.fault(token, heap.bounds, hex(offset));
    return (this.#text[offset] === 0 ? 0 : offset) as StringOffset;
  }

  /** The name in a cell, in a place where dots may stand unquoted. */
  dotted(column: Column, token: Token): void {
    this.write(this.offsetIn(column, token), true);
  }

  write(offset: StringOffset, allowDots: boolean): void {
    this.#write(offset, allowDots ? DOTTED : PLAIN);
  }

  method(offset: StringOffset): void {
    this.#write(offset, CONSTRUCTOR);
  }

  /** Forms up to `lastBare` need no quotes. */
  #write(offset: StringOffset, lastBare: number): void {
    const facts = this.#known[offset] || this.#examine(offset);
    const form = facts & FORM_MASK;
    const listing = this.#listing;
    if (form === WITH_ESCAPES) {
      listing.out.text(this.quoted(offset, "'"));
      return;
    }
    if (form > lastBare) listing.out.char(QUOTE);
    listing.copy(this.#view, offset, facts >> FORM_BITS);
    if (form > lastBare) listing.out.char(QUOTE);
  }

  quoted(offset: StringOffset, quote: '"' | "'"): string {
    const bytes = this.#heap.bytes(offset);
    this.#listing.room(bytes.length);
    return quotedBytes(bytes, quote);
  }

  /** True only if no two are the same. It looks at a few bytes of each, which spares decoding nearly every list. */
  surelyDiffer(offsets: readonly StringOffset[]): boolean {
    const text = this.#text;
    let seen = 0;
    for (let i = 0; i < offsets.length; i++) {
      let hash = 0;
      for (let at: number = offsets[i], end = at + HASHED_BYTES; at < end && text[at]; at++) hash += text[at];
      if (seen & (1 << hash)) return false;
      seen |= 1 << hash;
    }
    return true;
  }

  /** Whether the name starts with `V_`, as those of locals do. */
  isLikeLocal(offset: StringOffset): boolean {
    return this.#text[offset] === 0x56 && this.#text[offset + 1] === 0x5f;
  }

  #examine(offset: StringOffset): number {
    const text = this.#text;
    let end: number = offset;
    let form = PLAIN;
    let needed = FIRST;
    let classes = 0;
    for (let byte = text[end]; byte !== 0; byte = text[++end]) {
      const byteClass = BYTE_CLASS[byte];
      if (byteClass >= needed) {
        needed = INNER;
        classes |= byteClass;
      } else if (byte === DOT && needed === INNER) {
        needed = FIRST;
        form = Math.max(form, DOTTED);
      } else form = Math.max(form, byteClass === ESCAPED ? WITH_ESCAPES : IN_QUOTES);
    }
    const length = end - offset;
    if (length > LONGEST_KEPT) form = WITH_ESCAPES;
    else if (form < IN_QUOTES) {
      // Only `ldc.i4.M1` has a capital.
      const mayBeReserved =
        length <= LONGEST_KEYWORD && (classes < CAPITAL || (form === DOTTED && text[offset] === 0x6c));
      if (needed === FIRST || (mayBeReserved && isReserved(this.#heap.get(offset)))) form = IN_QUOTES;
    } else if (text[offset] === DOT && CONSTRUCTORS.includes(this.#heap.get(offset))) form = CONSTRUCTOR;
    this.#known[offset] = (Math.min(length, LONGEST_KEPT) << FORM_BITS) | form;
    return this.#known[offset];
  }
}
