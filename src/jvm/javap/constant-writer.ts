/*
 * Most of a disassembly is the text of pool entries, and most entries are shown several times. So an entry is
 * rendered once, straight from the file's bytes into the output, and after that copied from where it already stands.
 */
import { u16be } from '../../binary/cursor.ts';
import { decimalDigits } from '../../binary/text-sink.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { ConstantPool } from '../classfile/constant-pool.ts';
import { escapeLiteral } from '../classfile/java-text.ts';
import { type PoolIndex, Refers, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { displayable, INDEX, type LineWriter, stamp } from './line-writer.ts';

const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const DOT = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;

/** What a byte may be, each level allowing all that those below it allow. At 0 it needs decoding or escaping. */
const PLAIN = 1;
const IDENTIFIER_PART = 2;
const IDENTIFIER_START = 3;
const BYTE_KINDS = new Uint8Array(256).fill(PLAIN, 0x20, 0x7f).fill(IDENTIFIER_PART, 0x30, 0x3a);
BYTE_KINDS.fill(IDENTIFIER_START, 0x41, 0x5b).fill(IDENTIFIER_START, 0x61, 0x7b);
for (const character of '$_') BYTE_KINDS[character.charCodeAt(0)] = IDENTIFIER_START;
for (const character of `"'\\`) BYTE_KINDS[character.charCodeAt(0)] = 0;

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
const KINDS = TAG_NAMES.map((name) => stamp(`${KIND_WORDS[name] ?? name} `));
const POOL_COLUMNS = TAG_NAMES.map((name) => stamp(` = ${name.padEnd(19)}`));
const DOT_INDEX = stamp('.#');
const COLON_INDEX = stamp(':#');
const NUMBER_SUFFIXES: Readonly<Record<number, string>> = { [Tag.Float]: 'f', [Tag.Long]: 'l', [Tag.Double]: 'd' };

/** Where each entry's text starts and ends in the output; an end of 0 means nowhere. One class uses it at a time. */
let places = new Int32Array(1024);

export class ConstantWriter {
  readonly #lines: LineWriter;
  readonly #pool: ConstantPool;
  readonly #thisClass: PoolIndex;
  /** Whether text stays where it is written. Adding notes to code moves it. */
  canRepeat = true;

  constructor(lines: LineWriter, classFile: ClassFile) {
    this.#lines = lines;
    this.#pool = classFile.pool;
    this.#thisClass = classFile.thisClass;
    const size = 2 * classFile.pool.count;
    if (places.length < size) places = new Int32Array(2 * size);
    else places.fill(0, 0, size);
  }

  /** The whole `Constant pool:` section. */
  table(): void {
    const lines = this.#lines;
    const pool = this.#pool;
    const width = decimalDigits(pool.count);
    lines.heading('Constant pool:');
    for (let index = 1; index < pool.count; index++) {
      const tag = pool.tag(index);
      if (tag === 0) continue;
      lines
        .open()
        .pad(width - decimalDigits(index))
        .put(INDEX)
        .number(index)
        .put(POOL_COLUMNS[tag]);
      if (tag >= Tag.Class) this.#operands(tag, pool.offset(index as PoolIndex));
      this.value(index as PoolIndex);
      lines.end();
    }
    lines.close();
  }

  /** The kind of an entry and its text. A member of the class being shown is given without the class. */
  described(index: PoolIndex): void {
    const pool = this.#pool;
    const entry = pool.offset(index);
    const tag = pool.bytes[entry];
    this.#lines.open().put(KINDS[tag]);
    const isOwn = ((Refers.member >> tag) & 1) === 1 && u16be(pool.bytes, entry + 1) === this.#thisClass;
    this.value(isOwn ? pool.follow(entry, 3, Refers.NameAndType) : index);
  }

  /** The text of an entry. */
  value(index: PoolIndex): void {
    const { out } = this.#lines.open();
    if (!this.#repeat(index)) {
      const start = out.length;
      if (this.#render(index)) this.#remember(index, start);
    }
    this.#lines.checkSize();
  }

  /** How many columns `value` takes for a Utf8 entry. */
  columns(index: PoolIndex): number {
    const { bytes } = this.#pool;
    const start = this.#pool.offset(index) + 3;
    const end = start + u16be(bytes, start - 2);
    for (let at = start; at < end; at++) if (BYTE_KINDS[bytes[at]] === 0) return this.#literal(index).length;
    return end - start;
  }

  /** A Utf8 entry with its quotes and backslashes as they are. */
  raw(index: PoolIndex): void {
    if (!this.#repeat(index) && !this.#copyPlain(index)) this.#lines.out.text(displayable(this.#pool.utf8(index)));
    this.#lines.checkSize();
  }

  #operands(tag: number, entry: number): void {
    const lines = this.#lines;
    const { bytes } = this.#pool;
    if (tag === Tag.MethodHandle)
      lines
        .number(bytes[entry + 1])
        .put(COLON_INDEX)
        .number(u16be(bytes, entry + 2));
    else lines.put(INDEX).number(u16be(bytes, entry + 1));
    if (tag !== Tag.MethodHandle && ((Refers.named >> tag) & 1) === 0) {
      lines.put((Refers.member >> tag) & 1 ? DOT_INDEX : COLON_INDEX).number(u16be(bytes, entry + 3));
    }
    lines.comment().pad(tag === Tag.MethodType ? 1 : 0);
  }

  /** Returns whether the text is to be remembered. A Utf8 entry is so only if `raw` would give the same. */
  #render(index: PoolIndex): boolean {
    const { out } = this.#lines;
    const pool = this.#pool;
    const entry = pool.offset(index);
    const tag = pool.bytes[entry];
    switch (tag) {
      case Tag.Utf8:
        if (!this.#copyPlain(index)) out.text(this.#literal(index));
        return false;
      case Tag.Class:
      case Tag.Module:
      case Tag.Package:
        this.#name(pool.follow(entry, 1, Refers.Utf8));
        break;
      case Tag.String:
        this.value(pool.follow(entry, 1, Refers.Utf8));
        break;
      case Tag.MethodType:
        this.raw(pool.follow(entry, 1, Refers.Utf8));
        break;
      case Tag.NameAndType:
        this.#name(pool.follow(entry, 1, Refers.Utf8));
        out.char(COLON);
        this.raw(pool.follow(entry, 3, Refers.Utf8));
        break;
      case Tag.Fieldref:
      case Tag.Methodref:
      case Tag.InterfaceMethodref:
        this.value(pool.follow(entry, 1, Refers.Class));
        out.char(DOT);
        this.value(pool.follow(entry, 3, Refers.NameAndType));
        break;
      case Tag.MethodHandle:
        out.text(pool.referenceKind(index)).char(SPACE);
        this.value(pool.handleTarget(index));
        break;
      case Tag.Dynamic:
      case Tag.InvokeDynamic:
        out
          .char(HASH)
          .decimal(u16be(pool.bytes, entry + 1))
          .char(COLON);
        this.value(pool.follow(entry, 3, Refers.NameAndType));
        break;
      default:
        out.text(pool.text(index)).text(NUMBER_SUFFIXES[tag] ?? '');
    }
    return true;
  }

  #literal(index: PoolIndex): string {
    return displayable(escapeLiteral(this.#pool.utf8(index)));
  }

  /** In quotes, unless it is made of Java identifiers. */
  #name(index: PoolIndex): void {
    const { out } = this.#lines;
    const { bytes } = this.#pool;
    const start = this.#pool.offset(index) + 3;
    const end = start + u16be(bytes, start - 2);
    let isBare = end > start;
    for (let at = start, needed = IDENTIFIER_START; at < end; at++) {
      const kind = BYTE_KINDS[bytes[at]];
      if (kind >= needed) needed = IDENTIFIER_PART;
      else if (bytes[at] === SLASH && needed === IDENTIFIER_PART) needed = IDENTIFIER_START;
      else if (kind === PLAIN || kind === IDENTIFIER_PART) isBare = false;
      else {
        out.text(unusualName(this.#pool.utf8(index)));
        return;
      }
    }
    if (!isBare) out.char(QUOTE);
    this.raw(index);
    if (!isBare) out.char(QUOTE);
  }

  /** Writes a Utf8 entry if its bytes can stand as they are, and otherwise nothing. */
  #copyPlain(index: PoolIndex): boolean {
    const { out } = this.#lines;
    const { bytes } = this.#pool;
    const from = this.#pool.offset(index) + 3;
    const length = u16be(bytes, from - 2);
    const buffer = out.reserve(length);
    const start = out.length;
    for (let i = 0; i < length; i++) {
      const byte = bytes[from + i];
      if (BYTE_KINDS[byte] === 0) return false;
      buffer[start + i] = byte;
    }
    out.length = start + length;
    this.#remember(index, start);
    return true;
  }

  #remember(index: PoolIndex, start: number): void {
    const { out } = this.#lines;
    // The end of the line would take a last space away again.
    if (out.buffer[out.length - 1] === SPACE || !this.canRepeat) return;
    places[2 * index] = start;
    places[2 * index + 1] = out.length;
  }

  #repeat(index: PoolIndex): boolean {
    const end = places[2 * index + 1];
    if (end === 0) return false;
    this.#lines.repeat(places[2 * index], end);
    return true;
  }
}

function unusualName(name: string): string {
  if (isIdentifierPath(name)) return displayable(name);
  return `"${displayable(name.replace(/[\\"\n\t]/g, (character) => NAME_ESCAPES[character]))}"`;
}
