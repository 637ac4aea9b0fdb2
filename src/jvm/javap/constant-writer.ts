/*
 * Most of a disassembly is the text of pool entries, and most entries are shown several times. So an entry is
 * rendered once, straight from the file's bytes into the output, and after that copied from where it already stands.
 */
import { u16be, viewOf } from '../../binary/cursor.ts';
import { phrase, storeCopy, storePhrase } from '../../binary/phrase.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import { escapeLiteral } from '../classfile/java-text.ts';
import { type PoolIndex, Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { displayable, type LineWriter } from './line-writer.ts';
import { storeNumber } from './stores.ts';

const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const DOT = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;

/**
 * What an ASCII byte may be in a name of Java identifiers and slashes. Shifting a byte's kind by the `SEPARATES` bit of
 * the byte before it puts `STARTS` in the place of `IN_NAME`.
 */
const SEPARATES = 1;
const IN_NAME = 2;
const STARTS = 4;
const BYTE_KINDS = new Uint8Array(256).fill(IN_NAME, 0x30, 0x3a);
BYTE_KINDS.fill(IN_NAME | STARTS, 0x41, 0x5b).fill(IN_NAME | STARTS, 0x61, 0x7b);
for (const character of '$_') BYTE_KINDS[character.charCodeAt(0)] = IN_NAME | STARTS;
BYTE_KINDS[SLASH] = IN_NAME | SEPARATES;

const ONES = 0x01010101;

/**
 * Sets the top bit of the first of four bytes that needs decoding or escaping, and of none before it: a control, a byte
 * past `~`, a quote, an apostrophe or a backslash.
 */
function flawsOf(word: number): number {
  const outside = word | (word - 0x20202020) | (word + ONES);
  const escaped = ((word ^ 0x22222222) - ONES) | ((word ^ 0x27272727) - ONES) | ((word ^ 0x5c5c5c5c) - ONES);
  return (outside | escaped) & 0x80808080;
}

let identifierPath: RegExp | undefined;

/** Java identifiers with slashes between them. Unicode classes are slow to compile, so that waits until needed. */
function isIdentifierPath(name: string): boolean {
  const start = String.raw`\p{L}\p{Nl}\p{Sc}\p{Pc}`;
  const part = String.raw`${start}\p{Nd}\p{Mc}\p{Mn}\p{Cf}\x00-\x08\x0e-\x1b\x7f-\x9f`;
  identifierPath ??= new RegExp(`^(?:[${start}][${part}]*(?:/|$))+$`, 'u');
  return identifierPath.test(name);
}

const NAME_ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '"': '\\"', '\n': '\\n', '\t': '\\t' };

/** What `javap` calls an entry in a comment, where that differs from its tag. */
const KIND_WORDS: Readonly<Record<string, string>> = {
  Integer: 'int',
  Float: 'float',
  Long: 'long',
  Double: 'double',
  Class: 'class',
  Fieldref: 'Field',
  Methodref: 'Method',
  InterfaceMethodref: 'InterfaceMethod',
};
const KINDS = TAG_NAMES.map((name) => phrase(`${KIND_WORDS[name] ?? name} `));
const NUMBER_SUFFIXES: Readonly<Record<number, string>> = { [Tag.Float]: 'f', [Tag.Long]: 'l', [Tag.Double]: 'd' };

/** Where each entry's text starts and ends in the output; an end of 0 means nowhere. One class uses it at a time. */
let places = new Int32Array(1024);

/** Its methods store text at a position of the output, leave the slack free, and return the position after the text. */
export class ConstantWriter {
  readonly #lines: LineWriter;
  readonly #pool: ConstantPool;
  readonly #file: DataView;
  readonly #thisClass: PoolIndex;
  #escapedPlaces: Map<PoolIndex, { readonly start: number; readonly end: number }> | undefined;
  /** Whether text stays where it is written. Adding notes to code moves it. */
  canRepeat = true;

  constructor(lines: LineWriter, classFile: ClassFile) {
    this.#lines = lines;
    this.#pool = classFile.pool;
    this.#file = viewOf(classFile.bytes);
    this.#thisClass = classFile.thisClass;
    const size = 2 * classFile.pool.count;
    if (places.length < size) places = new Int32Array(2 * size);
    else places.fill(0, 0, size);
  }

  /** The kind of an entry and its text. A member of the class being shown is given without the class. */
  described(at: number, index: PoolIndex): number {
    const pool = this.#pool;
    const entry = pool.offset(index);
    const tag = pool.bytes[entry];
    const isOwn = ((Refers.member >> tag) & 1) === 1 && u16be(pool.bytes, entry + 1) === this.#thisClass;
    const shown = isOwn ? pool.follow(entry, 3, Refers.NameAndType) : index;
    return this.value(storePhrase(this.#lines.view, at, KINDS[tag]), shown);
  }

  /** The text of an entry. */
  value(at: number, index: PoolIndex): number {
    const start = places[2 * index];
    const end = places[2 * index + 1];
    return end === 0 ? this.#render(at, index) : this.#repeat(at, start, end);
  }

  /** A Utf8 entry with its quotes and backslashes as they are. */
  raw(at: number, index: PoolIndex): number {
    if (places[2 * index + 1] !== 0) return this.value(at, index);
    const end = this.#copyPlain(at, index);
    return end < 0 ? this.#lines.storeText(at, displayable(this.#pool.utf8(index))) : end;
  }

  /** How many columns `value` takes for a Utf8 entry. */
  columns(index: PoolIndex): number {
    const known = places[2 * index + 1];
    return known === 0 ? this.#literal(index).length : known - places[2 * index];
  }

  #render(at: number, index: PoolIndex): number {
    const pool = this.#pool;
    const entry = pool.offset(index);
    const tag = pool.bytes[entry];
    let end: number;
    if (tag === Tag.Utf8) {
      end = this.#copyPlain(at, index);
      return end < 0 ? this.#escaped(at, index) : end;
    }
    if (tag === Tag.NameAndType) {
      end = this.#mark(this.#name(at, pool.follow(entry, 1, Refers.Utf8)), COLON);
      end = this.raw(end, pool.follow(entry, 3, Refers.Utf8));
    } else if ((Refers.member >> tag) & 1) {
      end = this.#mark(this.value(at, pool.follow(entry, 1, Refers.Class)), DOT);
      end = this.value(end, pool.follow(entry, 3, Refers.NameAndType));
    } else if (tag === Tag.Class) end = this.#name(at, pool.follow(entry, 1, Refers.Utf8));
    else if (tag === Tag.String) end = this.value(at, pool.follow(entry, 1, Refers.Utf8));
    else end = this.#renderRare(at, index, entry);
    this.#remember(index, at, end);
    return end;
  }

  #renderRare(at: number, index: PoolIndex, entry: number): number {
    const lines = this.#lines;
    const pool = this.#pool;
    const tag = pool.bytes[entry];
    switch (tag) {
      case Tag.Module:
      case Tag.Package:
        return this.#name(at, pool.follow(entry, 1, Refers.Utf8));
      case Tag.MethodType:
        return this.raw(at, pool.follow(entry, 1, Refers.Utf8));
      case Tag.MethodHandle:
        return this.value(this.#mark(lines.storeText(at, pool.referenceKind(index)), SPACE), pool.handleTarget(index));
      case Tag.Dynamic:
      case Tag.InvokeDynamic: {
        const end = storeNumber(lines.view, this.#mark(at, HASH), u16be(pool.bytes, entry + 1), 0);
        return this.value(this.#mark(end, COLON), pool.follow(entry, 3, Refers.NameAndType));
      }
      default:
        return lines.storeText(at, pool.text(index) + (NUMBER_SUFFIXES[tag] ?? ''));
    }
  }

  #repeat(at: number, start: number, end: number): number {
    const view = this.#lines.room(at, end - start);
    return storeCopy(view, at, view, start, end - start);
  }

  #mark(at: number, character: number): number {
    this.#lines.view.setUint8(at, character);
    return at + 1;
  }

  /** It has no place of its own, since `raw` gives another text. */
  #escaped(at: number, index: PoolIndex): number {
    const place = this.#escapedPlaces?.get(index);
    if (place !== undefined) return this.#repeat(at, place.start, place.end);
    const end = this.#lines.storeText(at, this.#literal(index));
    this.#escapedPlaces ??= new Map();
    if (this.#stays(at, end)) this.#escapedPlaces.set(index, { start: at, end });
    return end;
  }

  #literal(index: PoolIndex): string {
    return displayable(escapeLiteral(this.#pool.utf8(index)));
  }

  /** In quotes, unless it is made of Java identifiers. */
  #name(at: number, index: PoolIndex): number {
    const { bytes } = this.#pool;
    const start = this.#pool.offset(index) + 3;
    const length = u16be(bytes, start - 2);
    const view = this.#lines.room(at, length);
    // Each byte is a part of a name or a slash, and the first and any after a slash can start a name.
    let all = length > 0 ? IN_NAME : 0;
    for (let i = 0, before = SEPARATES; i < length; i++) {
      const byte = bytes[start + i];
      const kind = BYTE_KINDS[byte];
      all &= (kind >> (before & SEPARATES)) | ~IN_NAME;
      before = kind;
      view.setUint8(at + i, byte);
    }
    if (all === 0) return this.#oddName(at, index);
    this.#remember(index, at, at + length);
    return at + length;
  }

  #oddName(at: number, index: PoolIndex): number {
    const end = this.#copyPlain(this.#mark(at, QUOTE), index);
    return end < 0 ? this.#lines.storeText(at, unusualName(this.#pool.utf8(index))) : this.#mark(end, QUOTE);
  }

  /** Stores a Utf8 entry if its bytes can stand as they are, and otherwise returns -1. */
  #copyPlain(at: number, index: PoolIndex): number {
    const file = this.#file;
    const start = this.#pool.offset(index) + 3;
    const length = file.getUint16(start - 2);
    const view = this.#lines.room(at, length);
    // The class's flags and names follow the pool, so a whole word can be read at any entry's end.
    let flaws = 0;
    let i = 0;
    for (; i + 4 <= length; i += 4) {
      const word = file.getInt32(start + i, true);
      flaws |= flawsOf(word);
      view.setInt32(at + i, word, true);
    }
    const last = file.getInt32(start + i, true);
    view.setInt32(at + i, last, true);
    if ((flaws | (flawsOf(last) & ~(-1 << (8 * (length - i))))) !== 0) return -1;
    this.#remember(index, at, at + length);
    return at + length;
  }

  #stays(start: number, end: number): boolean {
    // The end of the line would take a last space away again.
    return this.canRepeat && end > start && this.#lines.view.getUint8(end - 1) !== SPACE;
  }

  #remember(index: PoolIndex, start: number, end: number): void {
    if (!this.#stays(start, end)) return;
    places[2 * index] = start;
    places[2 * index + 1] = end;
  }
}

function unusualName(name: string): string {
  if (isIdentifierPath(name)) return displayable(name);
  return `"${displayable(name.replace(/[\\"\n\t]/g, (character) => NAME_ESCAPES[character]))}"`;
}
