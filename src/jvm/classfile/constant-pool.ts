import { Cursor, i32be, u16be } from '../../binary/cursor.ts';
import { FormatError, within } from '../../binary/errors.ts';
import { readNamed } from '../../binary/layout.ts';
import { decodeModifiedUtf8 } from '../../binary/modified-utf8.ts';
import { CLASS_HEADER_SIZE, POOL_ENTRY, POOL_ENTRY_FIELDS, POOL_ENTRY_SIZES } from './class-layouts.ts';
import { PoolCursor } from './field-layouts.ts';
import { doubleText, floatText } from './number-text.ts';
import {
  describeTags,
  OR_ZERO,
  type PoolIndex,
  REFERENCE_KINDS,
  type ReferenceKind,
  Refers,
  TAG_NAMES,
  Tag,
  type TagName,
  type TagSet,
} from './pool-tags.ts';

export interface NameAndType {
  readonly name: string;
  readonly descriptor: string;
}

export interface MemberReference extends NameAndType {
  readonly kind: 'Fieldref' | 'Methodref' | 'InterfaceMethodref';
  /** A binary name with slashes, or the descriptor of an array type. */
  readonly owner: string;
}

export interface MethodHandle {
  readonly kind: ReferenceKind;
  readonly member: MemberReference;
}

interface DynamicReference extends NameAndType {
  /** A row of the BootstrapMethods attribute. */
  readonly bootstrapMethod: number;
}

/** Any entry, in one shape. */
export interface PoolEntry {
  readonly index: PoolIndex;
  readonly tag: TagName;
  readonly offset: number;
  readonly size: number;
  /** The numbers after the tag, by their names in the specification. A Utf8 entry has only `length`. */
  readonly fields: readonly { readonly name: string; readonly value: number; readonly isIndex: boolean }[];
  /** As `ConstantPool.text` gives it. */
  readonly text: string;
}

const COUNT_OFFSET = CLASS_HEADER_SIZE - 2;
const LAST_FIELD_REFERENCE_KIND = 4;

/**
 * The constants of a class. Entries are decoded when asked for, and each accessor fails with a `FormatError` when
 * the entry, or one that it points at, is of the wrong kind.
 */
export class ConstantPool {
  /** The whole class file. */
  readonly bytes: Uint8Array;
  /** `constant_pool_count`: one more than the highest index. */
  readonly count: number;
  /** The offset of the first byte after the pool. */
  readonly end: number;
  /** Offset of each entry's tag. Zero at index 0 and in the slot after a Long or Double, which name nothing. */
  readonly #offsets: number[];
  #strings: (string | undefined)[] | undefined;

  /** `bytes` must hold a whole class header. */
  constructor(bytes: Uint8Array) {
    const count = u16be(bytes, COUNT_OFFSET);
    const offsets = new Array<number>(count);
    const length = bytes.length;
    let at = CLASS_HEADER_SIZE;
    let index = 1;
    offsets[0] = 0;
    for (; index < count; index++) {
      const tag = bytes[at];
      const size = tag === 1 ? 3 + ((bytes[at + 1] << 8) | bytes[at + 2]) : POOL_ENTRY_SIZES[tag];
      // The layout knows which field is wrong.
      if (!(size > 0 && at + size <= length)) readNamed(POOL_ENTRY, new Cursor(bytes, at), entryPath(index));
      offsets[index] = at;
      at += size;
      // Long and Double, the only entries of this size, take two slots.
      if (size === 9 && tag !== 1) offsets[++index] = 0;
    }
    if (index !== count) throw badCount(count, index);
    this.bytes = bytes;
    this.count = count;
    this.end = at;
    this.#offsets = offsets;
  }

  /** One of `Tag`, or 0 where the index names nothing. */
  tag(index: number): number {
    const at = index < this.count ? this.#offsets[index] : 0;
    return at > 0 ? this.bytes[at] : 0;
  }

  /** The offset of an entry's tag in the file. */
  offset(index: PoolIndex, allowed: TagSet = Refers.any): number {
    if (((allowed >> this.tag(index)) & 1) === 0) throw this.#mismatch(index, allowed, COUNT_OFFSET, 'constant_pool');
    return this.#offsets[index];
  }

  /** The two-byte index at a file offset, checked. */
  indexAt(offset: number, allowed: TagSet, structure = ''): PoolIndex {
    return this.check(u16be(this.bytes, offset), allowed, offset, structure);
  }

  /** Turns a number that was read at `offset` into an index, if it points at an entry that is allowed there. */
  check(index: number, allowed: TagSet, offset: number, structure = ''): PoolIndex {
    const tag = this.tag(index);
    if (((allowed >> tag) & 1) === 0 || (tag === 0 && index !== 0)) {
      throw this.#mismatch(index, allowed, offset, structure);
    }
    return index as PoolIndex;
  }

  /** The index that lies `distance` bytes into the entry at offset `entry`, checked. */
  follow(entry: number, distance: number, allowed: TagSet): PoolIndex {
    const target = u16be(this.bytes, entry + distance);
    if (((allowed >> this.tag(target)) & 1) === 0) {
      const names = Object.keys(POOL_ENTRY_FIELDS[TAG_NAMES[this.bytes[entry]]]);
      const structure = `${entryPath(this.#offsets.indexOf(entry))}.${names[distance === 1 ? 0 : 1]}`;
      throw this.#mismatch(target, allowed, entry + distance, structure);
    }
    return target as PoolIndex;
  }

  utf8(index: PoolIndex): string {
    this.#strings ??= new Array(this.count);
    this.#strings[index] ??= this.utf8Once(index);
    return this.#strings[index];
  }

  /** `utf8` for an entry that is likely one of a few ASCII texts. It gives that very string, which is quick to look up. */
  expectedUtf8(index: PoolIndex, textsByLength: readonly (readonly string[] | undefined)[]): string {
    this.#strings ??= new Array(this.count);
    this.#strings[index] ??= this.#oneOf(index, textsByLength) ?? this.utf8Once(index);
    return this.#strings[index];
  }

  /** Keeps nothing. The cache of `utf8` is as large as the pool's index, and many classes are held only for their names. */
  utf8Once(index: PoolIndex): string {
    const start = this.offset(index, Refers.Utf8) + 3;
    try {
      return decodeModifiedUtf8(this.bytes, start, start + u16be(this.bytes, start - 2));
    } catch (error) {
      throw within(error, `${entryPath(index)}.bytes`);
    }
  }

  /** Compares a Utf8 entry with ASCII text, without decoding it. */
  isText(index: PoolIndex, ascii: string): boolean {
    const { bytes } = this;
    const start = this.#offsets[index] + 3;
    if (u16be(bytes, start - 2) !== ascii.length) return false;
    for (let i = 0; i < ascii.length; i++) if (bytes[start + i] !== ascii.charCodeAt(i)) return false;
    return true;
  }

  /** `java/lang/String`, or a descriptor such as `[I` for an array type. */
  className(index: PoolIndex): string {
    return this.utf8(this.classNameIndex(index));
  }

  classNameIndex(index: PoolIndex): PoolIndex {
    return this.follow(this.offset(index, Refers.Class), 1, Refers.Utf8);
  }

  /** The text behind a Class, String, MethodType, Module or Package entry. */
  string(index: PoolIndex): string {
    return this.utf8(this.follow(this.offset(index, Refers.named), 1, Refers.Utf8));
  }

  integer(index: PoolIndex): number {
    return i32be(this.bytes, this.offset(index, Refers.Integer) + 1);
  }

  float(index: PoolIndex): number {
    return this.#value(index, Refers.Float, 4).getFloat32(0);
  }

  long(index: PoolIndex): bigint {
    return this.#value(index, Refers.Long, 8).getBigInt64(0);
  }

  double(index: PoolIndex): number {
    return this.#value(index, Refers.Double, 8).getFloat64(0);
  }

  /** The value of an Integer, Float, Long, Double or String entry. */
  value(index: PoolIndex): number | bigint | string {
    const tag = this.bytes[this.offset(index, Refers.fieldValue)];
    if (tag === Tag.Integer) return this.integer(index);
    if (tag === Tag.Float) return this.float(index);
    if (tag === Tag.Long) return this.long(index);
    return tag === Tag.Double ? this.double(index) : this.string(index);
  }

  nameAndType(index: PoolIndex): NameAndType {
    const entry = this.offset(index, Refers.NameAndType);
    return {
      name: this.utf8(this.follow(entry, 1, Refers.Utf8)),
      descriptor: this.utf8(this.follow(entry, 3, Refers.Utf8)),
    };
  }

  /** A Fieldref, Methodref or InterfaceMethodref entry. */
  member(index: PoolIndex): MemberReference {
    const entry = this.offset(index, Refers.member);
    const owner = this.className(this.follow(entry, 1, Refers.Class));
    const { name, descriptor } = this.nameAndType(this.follow(entry, 3, Refers.NameAndType));
    return { kind: TAG_NAMES[this.bytes[entry]] as MemberReference['kind'], owner, name, descriptor };
  }

  referenceKind(index: PoolIndex): ReferenceKind {
    const offset = this.offset(index, Refers.MethodHandle) + 1;
    const kind: ReferenceKind | undefined = REFERENCE_KINDS[this.bytes[offset] - 1];
    if (kind !== undefined) return kind;
    const structure = `${entryPath(index)}.reference_kind`;
    throw new FormatError({ offset, structure, expected: 'a kind from 1 to 9', found: `${this.bytes[offset]}` });
  }

  /** The index of the member behind a MethodHandle entry. */
  handleTarget(index: PoolIndex): PoolIndex {
    const entry = this.offset(index, Refers.MethodHandle);
    return this.follow(entry, 2, this.bytes[entry + 1] <= LAST_FIELD_REFERENCE_KIND ? Refers.Fieldref : Refers.method);
  }

  methodHandle(index: PoolIndex): MethodHandle {
    return { kind: this.referenceKind(index), member: this.member(this.handleTarget(index)) };
  }

  /** A Dynamic or InvokeDynamic entry. */
  dynamic(index: PoolIndex): DynamicReference {
    const entry = this.offset(index, Refers.dynamic);
    const { name, descriptor } = this.nameAndType(this.follow(entry, 3, Refers.NameAndType));
    return { bootstrapMethod: u16be(this.bytes, entry + 1), name, descriptor };
  }

  /** Any entry with its indexes followed, neither quoted nor escaped: `java/lang/Object.<init>:()V`. */
  text(index: PoolIndex): string {
    const entry = this.offset(index);
    switch (this.bytes[entry]) {
      case Tag.Utf8:
        return this.utf8(index);
      case Tag.Float:
        return floatText(this.float(index));
      case Tag.Double:
        return doubleText(this.double(index));
      case Tag.Integer:
      case Tag.Long:
        return `${this.value(index)}`;
      case Tag.NameAndType:
        return joinNameAndType(this.nameAndType(index));
      case Tag.Fieldref:
      case Tag.Methodref:
      case Tag.InterfaceMethodref: {
        const member = this.member(index);
        return `${member.owner}.${joinNameAndType(member)}`;
      }
      case Tag.MethodHandle:
        return `${this.referenceKind(index)} ${this.text(this.handleTarget(index))}`;
      case Tag.Dynamic:
      case Tag.InvokeDynamic: {
        const dynamic = this.dynamic(index);
        return `#${dynamic.bootstrapMethod}:${joinNameAndType(dynamic)}`;
      }
      default:
        return this.string(index);
    }
  }

  entry(index: PoolIndex): PoolEntry {
    const offset = this.offset(index);
    const tag = TAG_NAMES[this.bytes[offset]];
    const input = new PoolCursor(this, offset);
    const values = readNamed(POOL_ENTRY, input, entryPath(index));
    const fields = Object.entries(POOL_ENTRY_FIELDS[tag]).map(([name, { shape }]) => {
      const value = values[name];
      if (typeof value !== 'number') return { name: 'length', value: value.length, isIndex: false };
      return { name, value, isIndex: shape.kind === 'number' && (shape.note.refers ?? '') in Refers };
    });
    return { index, tag, offset, size: input.position - offset, fields, text: this.text(index) };
  }

  /** Every index that names an entry. */
  *indexes(): Generator<PoolIndex> {
    for (let index = 1; index < this.count; index++) if (this.#offsets[index] !== 0) yield index as PoolIndex;
  }

  *[Symbol.iterator](): Generator<PoolEntry> {
    for (const index of this.indexes()) yield this.entry(index);
  }

  #oneOf(index: PoolIndex, textsByLength: readonly (readonly string[] | undefined)[]): string | undefined {
    const length = u16be(this.bytes, this.offset(index, Refers.Utf8) + 1);
    const texts = length < textsByLength.length ? textsByLength[length] : undefined;
    if (texts !== undefined) for (let i = 0; i < texts.length; i++) if (this.isText(index, texts[i])) return texts[i];
    return undefined;
  }

  #value(index: PoolIndex, allowed: TagSet, size: number): DataView {
    return new Cursor(this.bytes, this.offset(index, allowed) + 1).view(size);
  }

  #mismatch(index: number, allowed: TagSet, offset: number, structure: string): FormatError {
    let found: string = TAG_NAMES[this.tag(index)];
    if (index >= this.count) found = `index ${index} in a pool that ends at ${this.count - 1}`;
    else if (index < 1) found = `index ${index}`;
    else found ??= `index ${index}, the second slot of a Long or Double`;
    const expected = `${describeTags(allowed & ~OR_ZERO)}${allowed & OR_ZERO ? ' or 0' : ''}`;
    return new FormatError({ offset, structure, expected, found });
  }
}

export function entryPath(index: number): string {
  return `constant_pool[${index}]`;
}

function joinNameAndType({ name, descriptor }: NameAndType): string {
  return `${name}:${descriptor}`;
}

function badCount(count: number, needed: number): FormatError {
  const expected = count === 0 ? 'at least 1' : `${needed}, since the last entry takes two slots`;
  return new FormatError({ offset: COUNT_OFFSET, structure: 'constant_pool_count', expected, found: `${count}` });
}
