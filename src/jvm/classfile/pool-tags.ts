import type { Branded } from '../../binary/brand.ts';

/** A position in the constant pool. Zero names nothing. */
export type PoolIndex = Branded<'PoolIndex'>;

/** JVMS table 4.4-B */
export const Tag = {
  Utf8: 1,
  Integer: 3,
  Float: 4,
  Long: 5,
  Double: 6,
  Class: 7,
  String: 8,
  Fieldref: 9,
  Methodref: 10,
  InterfaceMethodref: 11,
  NameAndType: 12,
  MethodHandle: 15,
  MethodType: 16,
  Dynamic: 17,
  InvokeDynamic: 18,
  Module: 19,
  Package: 20,
} as const;

export type TagName = keyof typeof Tag;

/** By tag. */
export const TAG_NAMES: TagName[] = [];
for (const name in Tag) TAG_NAMES[Tag[name as TagName]] = name as TagName;

/** A set of tags, one bit each. */
export type TagSet = number;

/** Joins a tag set where index 0 is legal. No entry has tag 0, so the bit is free. */
export const OR_ZERO: TagSet = 1;

function tags(...names: TagName[]): TagSet {
  return names.reduce((set, name) => set | (1 << Tag[name]), 0);
}

/** What an index may point at, by the word that a layout's note uses. */
export const Refers = {
  Utf8: tags('Utf8'),
  Integer: tags('Integer'),
  Float: tags('Float'),
  Long: tags('Long'),
  Double: tags('Double'),
  Class: tags('Class'),
  Fieldref: tags('Fieldref'),
  Methodref: tags('Methodref'),
  InterfaceMethodref: tags('InterfaceMethodref'),
  NameAndType: tags('NameAndType'),
  MethodHandle: tags('MethodHandle'),
  InvokeDynamic: tags('InvokeDynamic'),
  Module: tags('Module'),
  Package: tags('Package'),
  method: tags('Methodref', 'InterfaceMethodref'),
  member: tags('Fieldref', 'Methodref', 'InterfaceMethodref'),
  dynamic: tags('Dynamic', 'InvokeDynamic'),
  fieldValue: tags('Integer', 'Float', 'Long', 'Double', 'String'),
  loadable: tags('Integer', 'Float', 'Long', 'Double', 'Class', 'String', 'MethodHandle', 'MethodType', 'Dynamic'),
  /** The entries that are one index of a Utf8 entry. */
  named: tags('Class', 'String', 'MethodType', 'Module', 'Package'),
  any: tags(...(Object.keys(Tag) as TagName[])),
} as const;

export function hasTag(set: TagSet, tag: number): boolean {
  return ((set >> tag) & 1) === 1;
}

/** "a Utf8 entry", "a Methodref or InterfaceMethodref entry". */
export function describeTags(set: TagSet): string {
  if (set === Refers.any) return 'a constant pool entry';
  const names = TAG_NAMES.filter((_, tag) => hasTag(set, tag));
  const choices = names.length === 1 ? names[0] : `${names.slice(0, -1).join(', ')} or ${names.at(-1)}`;
  return `${choices.startsWith('I') ? 'an' : 'a'} ${choices} entry`;
}

/** JVMS table 5.4.3.5-A, by `reference_kind` less one. */
export const REFERENCE_KINDS = [
  'REF_getField',
  'REF_getStatic',
  'REF_putField',
  'REF_putStatic',
  'REF_invokeVirtual',
  'REF_invokeStatic',
  'REF_invokeSpecial',
  'REF_newInvokeSpecial',
  'REF_invokeInterface',
] as const;

export type ReferenceKind = (typeof REFERENCE_KINDS)[number];
