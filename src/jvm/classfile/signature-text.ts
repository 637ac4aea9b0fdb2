/*
 * Turns the bytes of a descriptor or a generic signature into Java's spelling, with no string or tree between: a
 * listing does that for every member. It accepts exactly what `signatures.ts` parses, and that says what is wrong.
 */
import { startsWith, u16be } from '../../binary/cursor.ts';
import { LIMITS } from '../../binary/limits.ts';
import { decodeModifiedUtf8 } from '../../binary/modified-utf8.ts';
import { TextSink } from '../../binary/text-sink.ts';
import type { ConstantPool } from './constant-pool.ts';
import { javaName } from './java-text.ts';
import type { PoolIndex } from './pool-tags.ts';
import { PRIMITIVE_NAMES } from './signatures.ts';

const code = (character: string): number => character.charCodeAt(0);
const [CLASS, VARIABLE, ARRAY, OPEN, CLOSE, THROWS, ANY, EXTENDS, SUPER] = Array.from('LT[()^*+-', code);
const [SEMICOLON, COLON, LESS, GREATER, DOT, SLASH] = Array.from(';:<>./', code);
const OBJECT = Array.from('Ljava/lang/Object;', code);
/** What `#peek` gives at the end of the text. */
const END = 0;

const PRIMITIVES = new Array<string | undefined>(256).fill(undefined);
for (const [letter, name] of Object.entries(PRIMITIVE_NAMES)) PRIMITIVES[code(letter)] = name;

/** Makes a name fit to show. Names in printable ASCII do not pass through it. */
export type Escape = (name: string) => string;

/** Writes `bytes[start..end)`, which lie in the Utf8 entry at `index`, with `slash` in place of each slash. */
export function writeName(
  out: TextSink,
  pool: ConstantPool,
  index: PoolIndex,
  start: number,
  end: number,
  slash: number,
  escapeName: Escape,
): void {
  const { bytes } = pool;
  const buffer = out.reserve(end - start);
  let at = out.length;
  for (let from = start; from < end; from++) {
    const byte = bytes[from];
    if (byte < 0x20 || byte > 0x7e) {
      // Decoding the whole entry locates any fault in it.
      pool.utf8(index);
      const name = decodeModifiedUtf8(bytes, start, end);
      out.text(escapeName(slash === SLASH ? name : javaName(name)));
      return;
    }
    buffer[at++] = byte === SLASH ? slash : byte;
  }
  out.length = at;
}

export interface Spelling {
  /** Keeps a bound or a superclass of `java.lang.Object`. */
  readonly showObject: boolean;
  readonly escapeName: Escape;
}

/** Each reading method returns whether the text is well formed. Its parts then stand in `out`, in the file's order. */
export class SignatureText {
  readonly out = new TextSink(1 << 10);
  /** Where `<T, U>` ends in `out`. */
  typeParametersEnd = 0;
  /** Where a method's parameters end, or a class's superclass. */
  middleEnd = 0;
  /** Where a method's result ends. Its `throws` clause, or a class's interfaces, fill the rest. */
  resultEnd = 0;
  /** Of a well-formed method; otherwise -1. */
  parameterCount = -1;
  #pool!: ConstantPool;
  #spelling!: Spelling;
  #index = 0 as PoolIndex;
  #isGeneric = false;
  #at = 0;
  #end = 0;

  open(pool: ConstantPool, index: PoolIndex, isGeneric: boolean, spelling: Spelling): this {
    this.#pool = pool;
    this.#spelling = spelling;
    this.#index = index;
    this.#isGeneric = isGeneric;
    this.#at = pool.offset(index) + 3;
    this.#end = this.#at + u16be(pool.bytes, this.#at - 2);
    this.out.length = 0;
    this.parameterCount = -1;
    return this;
  }

  /** Whether the last text that was read is this one, as a method's descriptor. */
  holdsMethod(pool: ConstantPool, index: PoolIndex): boolean {
    return pool === this.#pool && index === this.#index && !this.#isGeneric && this.parameterCount >= 0;
  }

  field(): boolean {
    return this.#type(0) && this.#at === this.#end;
  }

  method(): boolean {
    const { out } = this;
    if (!this.#typeParameters() || !this.#accept(OPEN)) return false;
    let count = 0;
    for (; !this.#accept(CLOSE); count++) {
      if (count > 0) out.text(', ');
      if (!this.#type(0)) return false;
    }
    this.middleEnd = out.length;
    if (!this.#type(0)) return false;
    this.resultEnd = out.length;
    while (this.#isGeneric && this.#accept(THROWS)) if (!this.#type(0)) return false;
    if (this.#at < this.#end) return false;
    this.parameterCount = count;
    return true;
  }

  class(): boolean {
    const { out } = this;
    if (!this.#typeParameters() || !(this.#skipHiddenObject() || this.#type(0))) return false;
    this.middleEnd = out.length;
    for (let count = 0; this.#at < this.#end; count++) {
      if (count > 0) out.text(', ');
      if (!this.#type(0)) return false;
    }
    return true;
  }

  #type(depth: number): boolean {
    if (depth > LIMITS.nesting.most) return false;
    const first = this.#peek();
    this.#at++;
    if (first === CLASS) return this.#isGeneric ? this.#genericClass(depth) : this.#nameUpTo(SEMICOLON, DOT);
    if (first === VARIABLE) return this.#isGeneric && this.#nameUpTo(SEMICOLON, SLASH);
    const word = first === ARRAY && this.#type(depth + 1) ? '[]' : PRIMITIVES[first];
    if (word !== undefined) this.out.text(word);
    return word !== undefined;
  }

  #genericClass(depth: number): boolean {
    if (depth > LIMITS.nesting.most) return false;
    const { bytes } = this.#pool;
    let end = this.#at;
    while (end < this.#end && bytes[end] !== SEMICOLON && bytes[end] !== LESS && bytes[end] !== DOT) end++;
    this.#name(end, DOT);
    if (this.#accept(LESS)) {
      let count = 0;
      for (; !this.#accept(GREATER); count++) {
        this.out.text(count === 0 ? '<' : ', ');
        if (!this.#typeArgument(depth + 1)) return false;
      }
      if (count > 0) this.out.char(GREATER);
    }
    if (!this.#accept(DOT)) return this.#accept(SEMICOLON);
    this.out.char(DOT);
    return this.#genericClass(depth + 1);
  }

  #typeArgument(depth: number): boolean {
    const first = this.#peek();
    if (first !== ANY && first !== EXTENDS && first !== SUPER) return this.#type(depth);
    this.#at++;
    this.out.text(first === ANY ? '?' : first === EXTENDS ? '? extends ' : '? super ');
    return first === ANY || this.#type(depth);
  }

  #typeParameters(): boolean {
    const { out } = this;
    if (this.#isGeneric && this.#accept(LESS)) {
      while (!this.#accept(GREATER)) {
        out.text(out.length === 0 ? '<' : ', ');
        if (!this.#nameUpTo(COLON, SLASH) || !this.#bounds()) return false;
      }
      if (out.length > 0) out.char(GREATER);
    }
    this.typeParametersEnd = out.length;
    return true;
  }

  #bounds(): boolean {
    const hasClass = this.#peek() !== COLON && this.#peek() !== GREATER && !this.#skipHiddenObject();
    for (let count = 0; (hasClass && count === 0) || this.#accept(COLON); count++) {
      this.out.text(count === 0 ? ' extends ' : ' & ');
      if (!this.#type(0)) return false;
    }
    return true;
  }

  #skipHiddenObject(): boolean {
    const end = this.#at + OBJECT.length;
    if (this.#spelling.showObject || end > this.#end || !startsWith(this.#pool.bytes, OBJECT, this.#at)) return false;
    this.#at = end;
    return true;
  }

  #nameUpTo(terminator: number, slash: number): boolean {
    const { bytes } = this.#pool;
    let end = this.#at;
    while (end < this.#end && bytes[end] !== terminator) end++;
    if (end === this.#at || end >= this.#end) return false;
    this.#name(end, slash);
    this.#at++;
    return true;
  }

  #name(end: number, slash: number): void {
    writeName(this.out, this.#pool, this.#index, this.#at, end, slash, this.#spelling.escapeName);
    this.#at = end;
  }

  #peek(): number {
    return this.#at < this.#end ? this.#pool.bytes[this.#at] : END;
  }

  #accept(character: number): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }
}
