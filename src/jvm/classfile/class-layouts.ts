/* The ClassFile structure (JVMS 4.1) in three parts, because the pool between them is counted in slots, not entries. */
import { FormatError } from '../../binary/errors.ts';
import { blob, type Fields, type Layout, struct, uint8, uint16be, uint32be, union } from '../../binary/layout.ts';
import { hex } from '../../binary/text.ts';
import { ACCESS_FLAGS } from './access-flags.ts';
import { ATTRIBUTE_TABLE, index, indexOrZero, table } from './field-layouts.ts';
import { TAG_NAMES, type TagName } from './pool-tags.ts';

export const MAGIC = 0xcafebabe;

const magic: Layout<number> = {
  shape: uint32be('Marks a class file: always 0xCAFEBABE.').shape,
  read(input) {
    const offset = input.position;
    const value = input.u32be();
    if (value !== MAGIC) throw new FormatError({ offset, structure: '', expected: hex(MAGIC), found: hex(value, 8) });
    return value;
  },
};

export const CLASS_HEADER = struct({
  magic,
  minor_version: uint16be('The minor version; 65535 means that the class uses preview features.'),
  major_version: uint16be({ refers: 'release', meaning: 'The version of the format, which names a Java release.' }),
  constant_pool_count: uint16be('One more than the number of slots in the constant pool.'),
});

export const CLASS_HEADER_SIZE = 10;

const name_and_type_index = index('NameAndType', 'The name and the descriptor.');
const memberReference = {
  class_index: index('Class', 'The type in which the member is looked up.'),
  name_and_type_index,
};
const dynamic = {
  bootstrap_method_attr_index: uint16be('The row of the BootstrapMethods attribute that links it.'),
  name_and_type_index,
};
const eightBytes = {
  high_bytes: uint32be({ refers: 'value', meaning: 'The upper half of the value. The entry takes two pool slots.' }),
  low_bytes: uint32be('The lower half of the value.'),
};

/** JVMS 4.4: what follows the tag. */
export const POOL_ENTRY_FIELDS: Readonly<Record<TagName, Fields>> = {
  Utf8: {
    bytes: blob('length', uint16be('The size of the text in bytes.'), {
      refers: 'text',
      meaning: 'Text in modified UTF-8.',
    }),
  },
  Integer: { bytes: uint32be({ refers: 'value', meaning: 'A 32-bit signed integer.' }) },
  Float: { bytes: uint32be({ refers: 'value', meaning: 'A 32-bit IEEE 754 number.' }) },
  Long: eightBytes,
  Double: eightBytes,
  Class: { name_index: index('Utf8', 'The binary name of a class, or the descriptor of an array type.') },
  String: { string_index: index('Utf8', 'The characters of the string.') },
  Fieldref: memberReference,
  Methodref: memberReference,
  InterfaceMethodref: memberReference,
  NameAndType: {
    name_index: index('Utf8', 'The name of a field or method.'),
    descriptor_index: index('Utf8', 'Its descriptor.'),
  },
  MethodHandle: {
    reference_kind: uint8({ refers: 'referenceKind', meaning: 'What the handle does with the member.' }),
    reference_index: index('member', 'The field or method behind the handle.'),
  },
  MethodType: { descriptor_index: index('Utf8', 'A method descriptor.') },
  Dynamic: dynamic,
  InvokeDynamic: dynamic,
  Module: { name_index: index('Utf8', 'The name of a module.') },
  Package: { name_index: index('Utf8', 'The name of a package.') },
};

const POOL_ENTRIES = TAG_NAMES.map((name) => struct(POOL_ENTRY_FIELDS[name]));

export const POOL_ENTRY = union<Record<string, number | Uint8Array>>(
  'tag',
  uint8({ refers: 'tag', meaning: 'The kind of constant.' }),
  'a constant pool tag',
  (tag) => POOL_ENTRIES[tag],
);

/** By tag, with the tag's own byte. Zero for Utf8, whose size varies, and for a byte that is no tag. */
export const POOL_ENTRY_SIZES = new Uint8Array(256);
TAG_NAMES.forEach((name, tag) => {
  const shapes = Object.values(POOL_ENTRY_FIELDS[name]).map((field) => field.shape);
  if (shapes.every((shape) => shape.kind === 'number')) {
    POOL_ENTRY_SIZES[tag] = shapes.reduce((size, shape) => size + shape.size, 1);
  }
});

/** JVMS 4.5 and 4.6 */
function member(kind: 'field' | 'method'): Layout<object> {
  return struct({
    access_flags: uint16be({ flags: ACCESS_FLAGS[kind], meaning: `The access and properties of the ${kind}.` }),
    name_index: index('Utf8', `The name of the ${kind}.`),
    descriptor_index: index('Utf8', `The type of the ${kind}, with generics erased.`),
    attributes: ATTRIBUTE_TABLE,
  });
}

/** The size of a field or method before its attributes. */
export const MEMBER_HEADER_SIZE = 6;

export const CLASS_BODY = struct({
  access_flags: uint16be({ flags: ACCESS_FLAGS.class, meaning: 'The access and the kind of the class.' }),
  this_class: index('Class', 'The class that this file defines.'),
  super_class: indexOrZero('Class', 'The direct superclass; 0 for java.lang.Object and for a module.'),
  interfaces: table('interfaces_count', index('Class', 'A direct superinterface.')),
  fields: table('fields_count', member('field')),
  methods: table('methods_count', member('method')),
  attributes: ATTRIBUTE_TABLE,
});
