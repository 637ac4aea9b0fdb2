/** Finds the class names in descriptors and signatures where they lie, so that a name is decoded once for all classes. */
import { u16be } from '../../../binary/cursor.ts';
import { decodeModifiedUtf8 } from '../../../binary/modified-utf8.ts';
import type { ConstantPool } from '../../../jvm/classfile/constant-pool.ts';
import { type PoolIndex, Refers } from '../../../jvm/classfile/pool-tags.ts';
import { keyOfBytes } from '../postings.ts';

const [CLASS, VARIABLE, ARRAY, COLON, END, OPEN, CLOSE, DOT] = Array.from('LT[:;<>.', (mark) => mark.charCodeAt(0));

/** Names share their beginnings, so the end of one and its length are enough for a first guess. */
const TELLING_BYTES = 14;

/** The offset of the text of a Utf8 entry, which its length precedes. */
function textStart(pool: ConstantPool, index: PoolIndex): number {
  return pool.offset(index, Refers.Utf8) + 3;
}

export function keyOfUtf8(pool: ConstantPool, index: PoolIndex, seed?: number): number {
  const start = textStart(pool, index);
  return keyOfBytes(pool.bytes, start, start + u16be(pool.bytes, start - 2), seed);
}

function endOfName(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== END && bytes[at] !== OPEN && bytes[at] !== DOT) at++;
  return at;
}

function skipTo(bytes: Uint8Array, mark: number, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== mark) at++;
  return at;
}

export class ClassNames<Type extends { readonly binaryName: string }> {
  readonly #make: (binaryName: string) => Type;
  readonly #byName = new Map<string, Type>();
  /** The last name met with each key. */
  readonly #byKey = new Map<number, Type>();

  constructor(make: (binaryName: string) => Type) {
    this.#make = make;
  }

  named(binaryName: string): Type {
    let type = this.#byName.get(binaryName);
    if (type === undefined) {
      type = this.#make(binaryName);
      this.#byName.set(binaryName, type);
    }
    return type;
  }

  /** For the text behind a Class entry. Of an array, it is the class of its elements, if they have one. */
  inClassName(pool: ConstantPool, name: PoolIndex, visit: (type: Type) => void): void {
    const start = textStart(pool, name);
    if (pool.bytes[start] === ARRAY) this.inSignature(pool, name, visit);
    else visit(this.#at(pool.bytes, start, start + u16be(pool.bytes, start - 2)));
  }

  /** For a descriptor or a generic signature (JVMS 4.7.9.1). Like the JVM, it does not insist on a well-formed one. */
  inSignature(pool: ConstantPool, index: PoolIndex, visit: (type: Type) => void): void {
    const { bytes } = pool;
    let at = textStart(pool, index);
    const end = at + u16be(bytes, at - 2);
    let isInParameters = bytes[at] === OPEN;
    if (isInParameters) at = skipTo(bytes, COLON, at, end);
    // The classes whose type arguments are being read.
    let open: (Type | undefined)[] | undefined;
    let current: Type | undefined;
    while (at < end) {
      const mark = bytes[at++];
      if (mark === CLASS || mark === DOT) {
        const start = at;
        at = endOfName(bytes, at, end);
        current =
          mark === DOT && current !== undefined
            ? this.named(`${current.binaryName}$${decodeModifiedUtf8(bytes, start, at)}`)
            : this.#at(bytes, start, at);
        visit(current);
      } else if (mark === VARIABLE) at = skipTo(bytes, END, at, end);
      else if (mark === OPEN) {
        open ??= [];
        open.push(current);
      } else if (mark === CLOSE) current = open?.pop();
      else if (mark === END && isInParameters && !open?.length) {
        // After a bound comes another, the end of the list, or the name of the next type parameter.
        isInParameters = bytes[at] !== CLOSE;
        if (isInParameters) at = skipTo(bytes, COLON, at, end);
      }
    }
  }

  #at(bytes: Uint8Array, start: number, end: number): Type {
    const key = keyOfBytes(bytes, Math.max(start, end - TELLING_BYTES), end, end - start);
    const known = this.#byKey.get(key);
    if (known !== undefined && known.binaryName.length === end - start) {
      const name = known.binaryName;
      let at = start;
      while (at < end && bytes[at] === name.charCodeAt(at - start)) at++;
      if (at === end) return known;
    }
    const type = this.named(decodeModifiedUtf8(bytes, start, end));
    this.#byKey.set(key, type);
    return type;
  }
}
