import { inFile } from '../../../binary/errors.ts';
import { cached, indexBy } from '../../../binary/maps.ts';
import { WriteError, writing } from '../../../binary/write-error.ts';
import type { AssemblyName, Version } from '../../metadata/assembly-name.ts';
import { AssemblyHashAlgorithm, ManifestResourceAttributes } from '../../metadata/flags.ts';
import { formatToken, NIL, type Token } from '../../metadata/token.ts';
import type { ScalarName } from '../../signatures/constant.ts';
import type { FieldDefinition } from '../../types/members.ts';
import type { MethodDefinition } from '../../types/method-definition.ts';
import type { ModuleDefinition } from '../../types/module-definition.ts';
import { readModule } from '../../types/resolver.ts';
import type { TypeEntity } from '../../types/type-reference.ts';
import { ModuleBuilder } from '../module-builder.ts';
import { removedRows } from '../removal.ts';
import { takeOver } from '../take-over.ts';
import { type WrittenModule, writeModule } from '../write-module.ts';
import { AttributeNames } from './attribute-names.ts';
import { AttributeList } from './attributes.ts';
import type { BodyEditor } from './body-editor.ts';
import { declareType, type TypeOptions } from './declarations.ts';
import { importMember, importType } from './importer.ts';
import { AssemblyEditor, checkResourceName, ResourceEditor } from './manifest-editors.ts';
import { FieldEditor, MethodEditor } from './member-editors.ts';
import { OwnReferences } from './own-references.ts';
import { References, type TypeFacts } from './references.ts';
import { own, signatureOfType, type TypeLike } from './shapes.ts';
import { TypeEditor } from './type-editor.ts';
import { TypeIndex } from './type-index.ts';
import { MemberUse, TypeUse } from './uses.ts';

export interface ModuleOptions {
  readonly version?: Version;
  /** The assembly that has `System.Object`. By default netstandard 2.0, which every runtime has. */
  readonly coreLibrary?: AssemblyName | string;
}

const TYPE_CLASSES: Readonly<Record<string, typeof TypeUse>> = {
  TypeDef: TypeEditor,
  TypeRef: TypeUse,
  TypeSpec: TypeUse,
};
const MEMBER_CLASSES: Readonly<Record<string, typeof MemberUse>> = {
  Field: FieldEditor,
  MethodDef: MethodEditor,
  MemberRef: MemberUse,
  MethodSpec: MemberUse,
};

/** A module that is being changed or made. All that it hands out are views of `builder`, which may be used directly too. */
export class ModuleEditor {
  readonly builder: ModuleBuilder;
  /** The module as it was read. */
  readonly source: ModuleDefinition | undefined;
  readonly references: References;
  /** @internal */
  readonly typeIndex: TypeIndex;
  /** @internal */
  readonly ownReferences: OwnReferences;
  /** @internal */
  readonly attributeNames = new AttributeNames(this);
  /** @internal Those that were decoded or made. */
  readonly bodies = new Map<MethodEditor, BodyEditor>();
  /** @internal Those whose members were added or renamed. */
  readonly changedTypes = new Set<TypeEditor>();
  /** @internal */
  readonly resourcesByName: Map<string, ResourceEditor>;
  readonly #types = new Map<Token, TypeUse>();
  readonly #members = new Map<Token, MemberUse>();

  /** Starts from a module, or from nothing but the simple name of a new assembly. */
  constructor(source: ModuleDefinition | Uint8Array);
  constructor(name: string, options?: ModuleOptions);
  constructor(from: string | ModuleDefinition | Uint8Array, options: ModuleOptions = {}) {
    const source = typeof from === 'string' ? undefined : from instanceof Uint8Array ? readModule(from) : from;
    this.source = source;
    this.builder = source ? this.#inSource(() => takeOver(source.file.module)) : new ModuleBuilder(`${from}.dll`);
    this.typeIndex = new TypeIndex(this.builder);
    this.references = new References(this.builder, this.typeIndex, source, options.coreLibrary);
    this.ownReferences = new OwnReferences(this.builder);
    this.resourcesByName = indexBy(this.resources, ({ name }) => name);
    if (typeof from !== 'string') return;
    const assembly = this.builder.tables.Assembly.add({ HashAlgId: AssemblyHashAlgorithm.SHA1[1] });
    Object.assign(new AssemblyEditor(this, assembly), { name: from, version: options.version ?? [0, 0, 0, 0] });
  }

  /** The name of its file. */
  get name(): string {
    return this.builder.tables.Module.get(this.builder.token, 'Name');
  }

  set name(name: string) {
    this.builder.tables.Module.set(this.builder.token, 'Name', name);
  }

  /** Undefined for a `.netmodule`. */
  get assembly(): AssemblyEditor | undefined {
    const [row] = this.builder.tables.Assembly;
    return row && new AssemblyEditor(this, row);
  }

  get attributes(): AttributeList {
    return new AttributeList(this, this.builder.token);
  }

  get entryPoint(): MethodEditor | undefined {
    const { entryPoint, tables } = this.builder;
    return tables.MethodDef.has(entryPoint) ? (this.member(entryPoint) as MethodEditor) : undefined;
  }

  /** Also makes the file a program, or with `undefined` a library. */
  set entryPoint(method: MethodEditor | undefined) {
    if (method !== undefined && !own(this, method).isStatic)
      throw new WriteError('an entry point is static', method.fullName);
    this.builder.entryPoint = method?.token ?? NIL;
    this.builder.image.isDll = method === undefined;
    this.builder.changes.any = true;
  }

  /** With `<Module>` and nested types. */
  get types(): TypeEditor[] {
    const { TypeDef } = this.builder.tables;
    return [...TypeDef].filter((row) => this.typeIndex.isPresent(row)).map((row) => this.typeAt(row) as TypeEditor);
  }

  /** `<Module>`, whose `.cctor` runs before any other code of the module. */
  get globalType(): TypeEditor {
    return this.typeAt(this.builder.globalType) as TypeEditor;
  }

  get resources(): ResourceEditor[] {
    return Array.from(this.builder.tables.ManifestResource, (row) => new ResourceEditor(this, row));
  }

  /** A type defined here, by its full name. `+` or `/` comes before a nested type. */
  findType(fullName: string): TypeEditor | undefined {
    const token = this.typeIndex.find(fullName);
    return token && (this.typeAt(token) as TypeEditor);
  }

  findResource(name: string): ResourceEditor | undefined {
    return this.resourcesByName.get(name);
  }

  addType(fullName: string, options: TypeOptions = {}): TypeEditor {
    return declareType(this, NIL, fullName, options);
  }

  addResource(name: string, bytes: Uint8Array): ResourceEditor {
    checkResourceName(this, name);
    const row = this.builder.tables.ManifestResource.add({ Name: name, Flags: ManifestResourceAttributes.Public[1] });
    const resource = Object.assign(new ResourceEditor(this, row), { bytes });
    this.resourcesByName.set(name, resource);
    return resource;
  }

  /** The object for any way to name a type: `module.type('int32').array()`. */
  type(type: TypeLike): TypeUse {
    if (type instanceof TypeUse) return own(this, type);
    const signature = signatureOfType(this, type);
    if (signature.kind === 'named' && this.builder.tables.TypeDef.has(signature.token))
      return this.typeAt(signature.token);
    return new TypeUse(this, signature);
  }

  /** A class, interface or delegate. With no assembly, one that the module already names or else one of its core library. */
  referenceClass(fullName: string, assembly?: AssemblyName | string): TypeUse {
    return this.#reference(fullName, assembly, { isValueType: false });
  }

  referenceStruct(fullName: string, assembly?: AssemblyName | string): TypeUse {
    return this.#reference(fullName, assembly, { isValueType: true });
  }

  referenceEnum(fullName: string, underlying: ScalarName, assembly?: AssemblyName | string): TypeUse {
    return this.#reference(fullName, assembly, { isValueType: true, underlying });
  }

  /** A reference to what was read from any module, with one for each type in its signature. */
  import(type: TypeEntity): TypeUse;
  import(member: FieldDefinition | MethodDefinition): MemberUse;
  import(entity: TypeEntity | FieldDefinition | MethodDefinition): TypeUse | MemberUse {
    if (entity === undefined) throw new WriteError('expected a type or a member to import, found undefined');
    return entity.kind === 'field' || entity.kind === 'method'
      ? importMember(this, entity)
      : this.typeAt(importType(this, entity));
  }

  /** The one object for a TypeDef, TypeRef or TypeSpec token. */
  typeAt(token: Token): TypeUse {
    return cached(this.#types, token, () => new (this.#classFor(TYPE_CLASSES, token, 'a type'))(this, token));
  }

  /** The one object for a Field, MethodDef, MemberRef or MethodSpec token. */
  member(token: Token): MemberUse {
    return cached(this.#members, token, () => new (this.#classFor(MEMBER_CLASSES, token, 'a member'))(this, token));
  }

  /** The file, and what it lost on the way. The module can be changed further and written again. */
  write(): WrittenModule {
    return this.#inSource(() => {
      const removed = removedRows(this.builder);
      this.attributeNames.store(removed);
      for (const type of this.changedTypes) if (!removed.has(type.token)) type.checkMembers();
      for (const [method, body] of this.bodies) {
        try {
          if (!removed.has(method.token)) body.store();
        } catch (error) {
          throw writing(error, method.fullName);
        }
      }
      return writeModule(this.builder);
    });
  }

  #classFor<Class>(classes: Readonly<Record<string, Class>>, token: Token, expected: string): Class {
    const found = classes[this.builder.tableOf(token).name];
    if (found === undefined) throw new WriteError(`expected the token of ${expected}, found ${formatToken(token)}`);
    return found;
  }

  #reference(fullName: string, assembly: AssemblyName | string | undefined, facts: TypeFacts): TypeUse {
    const { references } = this;
    const name = fullName.replaceAll('/', '+');
    const token =
      assembly === undefined ? references.anywhere(name) : references.inScope(references.assembly(assembly), name);
    return this.typeAt(references.remember(token, facts));
  }

  #inSource<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (this.source === undefined) throw error;
      throw error instanceof WriteError ? error.inFile(this.source.path) : inFile(error, this.source.path);
    }
  }
}
