import { i32be, u16be } from '../../binary/cursor.ts';
import { FormatError, joinPath, within } from '../../binary/errors.ts';
import type { Layout } from '../../binary/layout.ts';
import {
  ATTRIBUTES,
  type AttributeLocation,
  type AttributeName,
  type AttributeValue,
  attributeLayout,
} from './attribute-layouts.ts';
import type { ConstantPool } from './constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE, PoolCursor } from './field-layouts.ts';
import { type PoolIndex, Refers, type TagSet } from './pool-tags.ts';

const NAMES_BY_LENGTH: string[][] = [];
for (const name in ATTRIBUTES) NAMES_BY_LENGTH[name.length] = [...(NAMES_BY_LENGTH[name.length] ?? []), name];

/** The offset after the attribute table that starts at `at`. It is past `end` if the table does not fit. */
export function skipAttributes(bytes: Uint8Array, at: number, end: number): number {
  let next = at + 2;
  if (next > end) return next;
  for (let left = (bytes[at] << 8) | bytes[at + 1]; left > 0; left--) {
    if (next + ATTRIBUTE_HEADER_SIZE > end) return end + 1;
    const length = i32be(bytes, next + 2);
    if (length < 0 || length > end) return end + 1;
    next += ATTRIBUTE_HEADER_SIZE + length;
  }
  return next;
}

/** Fails if a structure that should fill its parent stops at `position`, short of `end`. */
export function checkNothingLeft(position: number, end: number, parent: 'attribute' | 'file', structure = ''): void {
  if (position >= end) return;
  const found = end - position === 1 ? '1 more byte' : `${end - position} more bytes`;
  throw new FormatError({ offset: position, structure, expected: `the end of the ${parent}`, found });
}

/** One attribute as it lies in the file. */
export class Attribute {
  declare readonly owner: AttributeOwner;
  declare readonly pool: ConstantPool;
  /** Its position among its owner's attributes. */
  declare readonly index: number;
  declare readonly offset: number;
  /** With the six bytes of its name and length. */
  declare readonly size: number;

  constructor(owner: AttributeOwner, index: number, offset: number) {
    this.owner = owner;
    this.pool = owner.pool;
    this.index = index;
    this.offset = offset;
    this.size = ATTRIBUTE_HEADER_SIZE + i32be(this.pool.bytes, offset + 2);
  }

  /** As errors and `explain` spell it. */
  get path(): string {
    return joinPath(this.owner.path, `attributes[${this.index}]`);
  }

  get nameIndex(): PoolIndex {
    return attributeNameIndex(this.pool, this.owner, this.index, this.offset);
  }

  get name(): string {
    return this.pool.expectedUtf8(this.nameIndex, NAMES_BY_LENGTH);
  }

  /** The bytes after the name and length, as a view of the file. */
  get bytes(): Uint8Array {
    return this.pool.bytes.subarray(this.offset + ATTRIBUTE_HEADER_SIZE, this.offset + this.size);
  }

  /** The fields by their names in the specification, or undefined if the attribute is not defined in this place. */
  decode(): object | undefined {
    const layout = attributeLayout(this.name, this.owner.location);
    return layout && this.read(layout);
  }

  /** Reads the whole attribute by any layout, checking each pool index in it. */
  read<Value>(layout: Layout<Value>): Value {
    const input = new PoolCursor(this.pool, this.offset + ATTRIBUTE_HEADER_SIZE, this.offset + this.size);
    try {
      const value = layout.read(input);
      checkNothingLeft(input.position, input.end, 'attribute');
      return value;
    } catch (error) {
      throw within(error, this.path);
    }
  }
}

function attributeNameIndex(pool: ConstantPool, owner: AttributeOwner, index: number, offset: number): PoolIndex {
  try {
    return pool.indexAt(offset, Refers.Utf8, 'attribute_name_index');
  } catch (error) {
    throw within(error, joinPath(owner.path, `attributes[${index}]`));
  }
}

/** A class, field, method, method body or record component. Its attribute table is known to fit in the file. */
export abstract class AttributeOwner {
  // A field of a class with many subclasses is slow to define and quick to assign, hence `declare`.
  declare readonly pool: ConstantPool;
  /** The offset of `attributes_count`. */
  declare readonly attributesOffset: number;

  constructor(pool: ConstantPool, attributesOffset: number) {
    this.pool = pool;
    this.attributesOffset = attributesOffset;
  }

  abstract get location(): AttributeLocation;

  /** As errors and `explain` spell it: `methods[3]`. */
  abstract get path(): string;

  /** Every attribute in file order, unknown ones too. */
  get attributes(): Attribute[] {
    const count = u16be(this.pool.bytes, this.attributesOffset);
    const attributes = new Array<Attribute>(count);
    for (let index = 0, at = this.attributesOffset + 2; index < count; at += attributes[index++].size) {
      attributes[index] = new Attribute(this, index, at);
    }
    return attributes;
  }

  /** The first attribute with an ASCII name, undecoded. */
  findAttribute(name: string): Attribute | undefined {
    const { pool } = this;
    const count = u16be(pool.bytes, this.attributesOffset);
    for (let index = 0, at = this.attributesOffset + 2; index < count; index++) {
      if (pool.isText(attributeNameIndex(pool, this, index, at), name)) return new Attribute(this, index, at);
      at += ATTRIBUTE_HEADER_SIZE + i32be(pool.bytes, at + 2);
    }
    return undefined;
  }

  /** The fields of the first attribute of that name. */
  attribute<Name extends AttributeName>(name: Name): AttributeValue<Name> | undefined {
    return this.findAttribute(name)?.decode() as AttributeValue<Name> | undefined;
  }

  /** For the tables that may be split over several attributes. */
  attributesNamed<Name extends AttributeName>(name: Name): AttributeValue<Name>[] {
    return this.attributes.flatMap((attribute) =>
      attribute.name === name ? ((attribute.decode() as AttributeValue<Name> | undefined) ?? []) : [],
    );
  }

  /** A checked index in this structure's own fields. */
  protected indexAt(offset: number, allowed: TagSet, field: string): PoolIndex {
    try {
      return this.pool.indexAt(offset, allowed, field);
    } catch (error) {
      throw within(error, this.path);
    }
  }
}
