import { inFile } from '../../binary/errors.ts';
import { keep } from '../../binary/maps.ts';
import type { Tables } from '../metadata/accessors.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column } from '../metadata/table.ts';
import { TABLE_NAMES, type TableName, TableNumber, tableName } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { AssemblyDefinition, AssemblyReference } from './assembly-definition.ts';
import { findCoreLibrary } from './core-library.ts';
import { type AnyEntity, CustomAttribute } from './custom-attribute.ts';
import { ExportedType } from './exported-type.ts';
import { GenericConstraint, GenericParameter } from './generic-parameter.ts';
import { ManifestFile, ModuleReference } from './manifest-file.ts';
import { MemberReference, MethodSpecification } from './member-reference.ts';
import { EventDefinition, FieldDefinition, PropertyDefinition } from './members.ts';
import { MethodDefinition } from './method-definition.ts';
import { qualify } from './names.ts';
import type { Resolution } from './resolution.ts';
import type { Resolver } from './resolver.ts';
import { Resource } from './resource.ts';
import type { DotnetFile } from './search.ts';
import { findByPath, InterfaceImplementation, TypeDefinition } from './type-definition.ts';
import { type TypeEntity, TypeReference, TypeSpecification } from './type-reference.ts';

/** The class of each table's rows. Param is missing because a parameter need not have a row: its method makes it. */
const ENTITY_CLASSES = {
  TypeRef: TypeReference,
  TypeDef: TypeDefinition,
  Field: FieldDefinition,
  MethodDef: MethodDefinition,
  InterfaceImpl: InterfaceImplementation,
  MemberRef: MemberReference,
  CustomAttribute,
  Event: EventDefinition,
  Property: PropertyDefinition,
  ModuleRef: ModuleReference,
  TypeSpec: TypeSpecification,
  Assembly: AssemblyDefinition,
  AssemblyRef: AssemblyReference,
  File: ManifestFile,
  ExportedType,
  ManifestResource: Resource,
  GenericParam: GenericParameter,
  MethodSpec: MethodSpecification,
  GenericParamConstraint: GenericConstraint,
} satisfies Partial<Record<TableName, unknown>>;

export type EntityTable = keyof typeof ENTITY_CLASSES;
export type EntityOf<Table extends EntityTable> = InstanceType<(typeof ENTITY_CLASSES)[Table]>;

const NONE: readonly never[] = [];
const TABLE_OF_NUMBER: TableName[] = [];
for (const name of TABLE_NAMES) TABLE_OF_NUMBER[TableNumber[name]] = name;

/** The object model of one module. Nothing is built until it is asked for, and nothing twice. */
export class ModuleDefinition {
  readonly kind = 'module';
  readonly resolver: Resolver;
  readonly file: DotnetFile;
  readonly path: string;
  readonly metadata: Metadata;
  readonly tables: Tables;
  readonly token: Token;
  /** Set for a `.netmodule` that was reached through a manifest. */
  readonly #owner: AssemblyDefinition | undefined;
  /** By table number, then by row. */
  readonly #entities: (EntityOf<EntityTable>[] | undefined)[] = new Array(TABLE_OF_NUMBER.length).fill(undefined);
  readonly #blobs = new Map<Column, Map<number, unknown>>();
  readonly #attributeTypeNames = new Map<number, string>();
  #globalType: TypeDefinition | undefined;
  #topLevel: Map<string, Token> | undefined;
  #coreLibrary: Resolution<AssemblyDefinition> | undefined;

  /** Get one from `Resolver.open` or `readModule`. */
  constructor(resolver: Resolver, file: DotnetFile, owner?: AssemblyDefinition) {
    this.resolver = resolver;
    this.file = file;
    this.path = file.path;
    this.metadata = file.module.metadata;
    this.tables = file.module.tables;
    this.token = this.tables.Module.token(1);
    this.#owner = owner;
  }

  get name(): string {
    return this.read(() => this.file.module.name);
  }

  /** `undefined` for a `.netmodule` that was opened by itself. */
  get assembly(): AssemblyDefinition | undefined {
    const { Assembly } = this.tables;
    return this.#owner ?? (Assembly.count === 0 ? undefined : this.entity('Assembly', Assembly.token(1)));
  }

  get attributes(): readonly CustomAttribute[] {
    return this.attributesOf(this.token);
  }

  /** Every type in table order: `<Module>` and nested types too. */
  get types(): readonly TypeDefinition[] {
    return this.all('TypeDef');
  }

  /** `<Module>`, which has the global fields and methods. */
  get globalType(): TypeDefinition {
    this.#globalType ??= this.entity('TypeDef', this.tables.TypeDef.token(1));
    return this.#globalType;
  }

  get assemblyReferences(): readonly AssemblyReference[] {
    return this.all('AssemblyRef');
  }

  get typeReferences(): readonly TypeReference[] {
    return this.all('TypeRef');
  }

  get memberReferences(): readonly MemberReference[] {
    return this.all('MemberRef');
  }

  get resources(): readonly Resource[] {
    return this.all('ManifestResource');
  }

  /** Where the program starts, perhaps in another module of the assembly. */
  get entryPoint(): MethodDefinition | undefined {
    const token = this.read(() => this.file.module.entryPoint);
    if (token === NIL) return undefined;
    if (!this.tables.File.has(token)) return this.entity('MethodDef', token);
    return this.#owner === undefined ? this.entity('File', token).resolve()?.entryPoint : undefined;
  }

  /** The assembly that defines `System.Object` for this module. */
  get coreLibrary(): Resolution<AssemblyDefinition> {
    this.#coreLibrary ??= findCoreLibrary(this);
    return this.#coreLibrary;
  }

  /** A type defined here, by its full name. `+` or `/` comes before a nested type. */
  findType(fullName: string): TypeDefinition | undefined {
    return findByPath(fullName, (name) => this.topLevelType(name));
  }

  topLevelType(qualifiedName: string): TypeDefinition | undefined {
    this.#topLevel ??= this.read(() => {
      const { TypeDef, NestedClass } = this.tables;
      const isNested = new Uint8Array(TypeDef.count + 1);
      for (const row of NestedClass) isNested[rowOf(NestedClass.NestedClass(row))] = 1;
      const index = new Map<string, Token>();
      // Backwards, because of two with one name the first wins.
      for (let row = TypeDef.count; row > 0; row--) {
        const type = TypeDef.token(row);
        if (isNested[row] === 0) index.set(qualify(TypeDef.TypeNamespace(type), TypeDef.TypeName(type)), type);
      }
      return index;
    });
    const token = this.#topLevel.get(qualifiedName);
    return token === undefined ? undefined : this.entity('TypeDef', token);
  }

  /** Every use of the attribute with this full name, or of those that pass a test. `owner` is what carries each. */
  findAttributes(match: string | ((attribute: CustomAttribute) => boolean)): CustomAttribute[] {
    return this.all('CustomAttribute').filter(typeof match === 'string' ? ({ typeName }) => typeName === match : match);
  }

  /** The object for any token, or `undefined` for a row of a table that has no objects, such as ClassLayout. */
  lookup(token: Token): AnyEntity | undefined {
    const table = tableName(tableOf(token));
    if (token === this.token) return this;
    if (table === 'Param') {
      const method = this.ownerOf(token, 'MethodDef');
      return method.parameterOfRow(token);
    }
    return table !== undefined && table in ENTITY_CLASSES ? this.entity(table as EntityTable, token) : undefined;
  }

  /** The object for a row of `table`. Any other token is a FormatError. */
  entity<Table extends EntityTable>(table: Table, token: Token): EntityOf<Table> {
    const number = token >>> 24;
    const known = TABLE_OF_NUMBER[number] === table ? this.#entities[number]?.[token & 0xffffff] : undefined;
    return (known ?? this.#create(table, token)) as EntityOf<Table>;
  }

  /** The object for a TypeDef, TypeRef or TypeSpec token. */
  type(token: Token): TypeEntity {
    const { TypeRef, TypeSpec } = this.tables;
    return this.entity(TypeRef.has(token) ? 'TypeRef' : TypeSpec.has(token) ? 'TypeSpec' : 'TypeDef', token);
  }

  /** The object for a MethodDef or MemberRef token. */
  method(token: Token): MethodDefinition | MemberReference {
    return this.entity(this.tables.MemberRef.has(token) ? 'MemberRef' : 'MethodDef', token);
  }

  all<Table extends EntityTable>(table: Table): readonly EntityOf<Table>[] {
    return this.entities(table, () => [...this.tables[table]]);
  }

  /** The objects for the rows that `select` finds. */
  entities<Table extends EntityTable>(table: Table, select: () => readonly Token[]): readonly EntityOf<Table>[] {
    const tokens = this.read(select);
    return tokens.length === 0 ? NONE : tokens.map((token) => this.entity(table, token));
  }

  attributesOf(owner: Token): readonly CustomAttribute[] {
    const rows = owner === NIL ? NONE : this.tables.CustomAttribute.where('Parent', owner);
    return rows.length === 0 ? NONE : rows.map((row) => this.entity('CustomAttribute', row));
  }

  /** The `typeName` of a CustomAttribute row, with an object only for the first row that has each constructor. */
  attributeTypeName(row: Token): string {
    const cell = this.tables.CustomAttribute.columns.Type.raw(row);
    return (
      this.#attributeTypeNames.get(cell) ??
      keep(this.#attributeTypeNames, cell, this.entity('CustomAttribute', row).typeName)
    );
  }

  /** The type or method whose list has `member`. */
  ownerOf<Table extends 'TypeDef' | 'MethodDef'>(member: Token, table: Table): EntityOf<Table> {
    try {
      const owner = this.metadata.ownerOf(member);
      if (owner !== NIL) return this.entity(table, owner);
      const [first] = Object.values(this.metadata.table(tableOf(member))?.columns ?? {});
      throw first.fault(member, `a row that some ${table} lists`, 'one that none does');
    } catch (error) {
      throw inFile(error, this.path);
    }
  }

  /** Decodes the blob in a row's `column` once for all the rows that share it. */
  decode<Value>(column: Column, token: Token, decoder: (metadata: Metadata, token: Token) => Value): Value {
    const values = this.#blobs.get(column) ?? keep(this.#blobs, column, new Map());
    const blob = column.raw(token);
    try {
      return (values.get(blob) ?? keep(values, blob, decoder(this.metadata, token))) as Value;
    } catch (error) {
      throw inFile(error, this.path);
    }
  }

  /** Whoever follows a reference reads this file without knowing it, so every read goes through here to name it. */
  read<Value>(action: () => Value): Value {
    try {
      return action();
    } catch (error) {
      throw inFile(error, this.path);
    }
  }

  /** Opens another module of the same assembly. */
  sibling(file: DotnetFile): ModuleDefinition {
    return new ModuleDefinition(this.resolver, file, this.assembly);
  }

  #create(table: EntityTable, token: Token): EntityOf<EntityTable> {
    try {
      const rows = this.tables[table];
      const row = rows.indexOf(token) + 1;
      const entity = new ENTITY_CLASSES[table](this, token);
      const entities = this.#entities[rows.number] ?? new Array(rows.count + 1);
      this.#entities[rows.number] = entities;
      entities[row] = entity;
      return entity;
    } catch (error) {
      throw inFile(error, this.path);
    }
  }
}
