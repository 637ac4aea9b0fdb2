import { type TableName, TableNumber } from './table-number.ts';
import { makeToken, rowOf, type Token, tableOf } from './token.ts';

/** A row of one of several tables, packed with the table's tag in the low bits. ECMA-335 II.24.2.6 */
class CodedIndex {
  /** By tag. A tag that the specification leaves unused has none. */
  readonly tables: readonly (TableName | undefined)[];
  readonly tagBits: number;
  readonly #numbers: readonly number[];
  /** By table number; -1 for a table that it cannot name. */
  readonly tags = new Int8Array(256).fill(-1);

  constructor(...tables: readonly (TableName | undefined)[]) {
    this.tables = tables;
    this.tagBits = 32 - Math.clz32(tables.length - 1);
    this.#numbers = tables.map((name) => (name === undefined ? -1 : TableNumber[name]));
    for (let tag = 0; tag < tables.length; tag++) this.tags[this.#numbers[tag]] = tag;
  }

  /** `undefined` when the tag names no table or the row is too large for a token. */
  decode(coded: number): Token | undefined {
    const row = coded >>> this.tagBits;
    const table = this.#numbers[coded & ((1 << this.tagBits) - 1)] ?? -1;
    return (table < 0 && row !== 0) || row > 0xffffff ? undefined : makeToken(table, row);
  }

  /** -1 when this index cannot name a row of the token's table. */
  encode(token: Token): number {
    const tag = this.tags[tableOf(token)];
    return tag < 0 ? -1 : (rowOf(token) << this.tagBits) | tag;
  }
}

// biome-ignore format: a list of facts reads better in rows
const ATTRIBUTE_OWNERS: readonly TableName[] = [
  'MethodDef', 'Field', 'TypeRef', 'TypeDef', 'Param', 'InterfaceImpl', 'MemberRef', 'Module', 'DeclSecurity',
  'Property', 'Event', 'StandAloneSig', 'ModuleRef', 'TypeSpec', 'Assembly', 'AssemblyRef', 'File', 'ExportedType',
  'ManifestResource', 'GenericParam', 'GenericParamConstraint', 'MethodSpec',
];

export const CODED_INDEXES = {
  TypeDefOrRef: new CodedIndex('TypeDef', 'TypeRef', 'TypeSpec'),
  HasConstant: new CodedIndex('Field', 'Param', 'Property'),
  HasCustomAttribute: new CodedIndex(...ATTRIBUTE_OWNERS),
  HasFieldMarshal: new CodedIndex('Field', 'Param'),
  HasDeclSecurity: new CodedIndex('TypeDef', 'MethodDef', 'Assembly'),
  MemberRefParent: new CodedIndex('TypeDef', 'TypeRef', 'ModuleRef', 'MethodDef', 'TypeSpec'),
  HasSemantics: new CodedIndex('Event', 'Property'),
  MethodDefOrRef: new CodedIndex('MethodDef', 'MemberRef'),
  MemberForwarded: new CodedIndex('Field', 'MethodDef'),
  Implementation: new CodedIndex('File', 'AssemblyRef', 'ExportedType'),
  CustomAttributeType: new CodedIndex(undefined, undefined, 'MethodDef', 'MemberRef', undefined),
  ResolutionScope: new CodedIndex('Module', 'ModuleRef', 'AssemblyRef', 'TypeRef'),
  TypeOrMethodDef: new CodedIndex('TypeDef', 'MethodDef'),
  HasCustomDebugInformation: new CodedIndex(
    ...ATTRIBUTE_OWNERS,
    'Document',
    'LocalScope',
    'LocalVariable',
    'LocalConstant',
    'ImportScope',
  ),
} as const;

export type CodedIndexName = keyof typeof CODED_INDEXES;
