import { ByteWriter } from '../../binary/byte-writer.ts';
import type { Layout } from '../../binary/layout.ts';
import { checkFits, WriteError, writing } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import {
  type AttributeLocation,
  type AttributeName,
  type AttributeValue,
  attributeLayout,
} from '../classfile/attribute-layouts.ts';
import type { Attribute, AttributeOwner } from '../classfile/attributes.ts';
import { type ClassFile, recordComponents } from '../classfile/class-file.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** An attribute as the source has it, unless `content` replaces that: the fields of its layout, or plain bytes. */
export interface AttributeItem {
  readonly name: string;
  readonly source?: Attribute;
  readonly content?: object;
}

function encodeAgain(attribute: Attribute): Uint8Array {
  const out = new ByteWriter(attribute.size);
  const layout = attributeLayout(attribute.name, attribute.owner.location);
  if (layout === undefined) return attribute.bytes;
  const value = attribute.name === 'Record' ? recordAgain(attribute) : attribute.read(layout);
  writeLayout(out, layout, value);
  return out.written();
}

/** The layout of Record leaves the attributes of the components as bytes. */
function recordAgain(record: Attribute): AttributeValue<'Record'> {
  return {
    components: recordComponents(record.owner as ClassFile, record).map((component) => ({
      name_index: component.nameIndex,
      descriptor_index: component.descriptorIndex,
      attributes: component.attributes.map((attribute) => ({
        attribute_name_index: attribute.nameIndex,
        info: encodeAgain(attribute),
      })),
    })),
  };
}

/** The attributes of a class, a member or a method's code, in order, with their fields as the specification has them. */
export class AttributeList {
  readonly #pool: PoolBuilder;
  readonly #location: AttributeLocation;
  #items: AttributeItem[];

  constructor(pool: PoolBuilder, location: AttributeLocation, source?: AttributeOwner) {
    this.#pool = pool;
    this.#location = location;
    this.#items = source?.attributes.map((attribute) => ({ name: attribute.name, source: attribute })) ?? [];
  }

  get items(): readonly AttributeItem[] {
    return this.#items;
  }

  /** The fields of the first attribute of that name. To change them, `set` a copy. */
  get<Name extends AttributeName>(name: Name): AttributeValue<Name> | undefined {
    const item = this.#items.find((each) => each.name === name);
    if (item?.content instanceof Uint8Array) return undefined;
    return (item?.content ?? item?.source?.decode()) as AttributeValue<Name> | undefined;
  }

  /** Replaces the first attribute of that name, or adds one. Indexes come from the class's `pool`. */
  set<Name extends AttributeName>(name: Name, fields: AttributeValue<Name>): void {
    if (attributeLayout(name, this.#location) === undefined) {
      throw new WriteError(`${name} is not defined as an attribute of a ${this.#location}`);
    }
    this.#put(name, fields);
  }

  /** For an attribute of your own. */
  setBytes(name: string, bytes: Uint8Array): void {
    this.#put(name, bytes);
  }

  /** Removes every attribute with one of these names, and tells whether there was any. */
  remove(...names: readonly string[]): boolean {
    const { length } = this.#items;
    this.#items = this.#items.filter(({ name }) => !names.includes(name));
    return this.#items.length < length;
  }

  /** Writes the table. `items` is what to write in place of the list's own. */
  write(out: ByteWriter, mayCopy: boolean, items: readonly AttributeItem[] = this.#items): void {
    checkFits(items.length, 0xffff, 'attributes');
    out.u16be(items.length);
    for (const { name, source, content } of items) {
      const nameIndex: PoolIndex = source?.nameIndex ?? this.#pool.utf8(name);
      const lengthAt = out.u16be(nameIndex).claim(4);
      try {
        if (content instanceof Uint8Array) out.bytes(content);
        else if (content) writeLayout(out, attributeLayout(name, this.#location) as Layout<object>, content);
        else if (source) out.bytes(mayCopy ? source.bytes : encodeAgain(source));
      } catch (error) {
        throw writing(error, name);
      }
      out.patchU32be(lengthAt, out.length - lengthAt - 4);
    }
  }

  #put(name: string, content: object): void {
    this.#items = withContent(this.#items, name, content);
  }
}

/** A copy of `items` in which the first of that name, or a new last one, has `content`. Undefined removes it. */
export function withContent(
  items: readonly AttributeItem[],
  name: string,
  content: object | undefined,
): AttributeItem[] {
  if (content === undefined) return items.filter((item) => item.name !== name);
  const at = items.findIndex((item) => item.name === name);
  return at < 0 ? [...items, { name, content }] : items.with(at, { ...items[at], content });
}
