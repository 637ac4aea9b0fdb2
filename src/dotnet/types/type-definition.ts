import { hasFlag } from '../../binary/flags.ts';
import { groupBy, indexBy } from '../../binary/maps.ts';
import { FieldAttributes, TypeAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { isScalar, type ScalarName } from '../signatures/constant.ts';
import { withoutModifiers } from '../signatures/type-signature.ts';
import { type Access, typeAccess } from './access.ts';
import { Entity } from './entity.ts';
import { type GenericParameter, genericParametersOf } from './generic-parameter.ts';
import type { MemberReference } from './member-reference.ts';
import type { EventDefinition, FieldDefinition, PropertyDefinition } from './members.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { enclosingRow, fullNameOf, qualify, type TypeNaming } from './names.ts';
import { type Resolution, unresolved } from './resolution.ts';
import { requiredType, type TypeEntity } from './type-reference.ts';

type TypeKind = 'class' | 'struct' | 'interface' | 'enum' | 'delegate';
export type MemberDefinition = FieldDefinition | MethodDefinition | PropertyDefinition | EventDefinition;

/** A MethodImpl row: within this type, `body` is what a call to `declaration` runs. */
export interface ExplicitOverride {
  readonly body: MethodDefinition | MemberReference;
  readonly declaration: MethodDefinition | MemberReference;
}

/** As in the runtime, the base type's name decides, so the kind is known with no other file at hand. */
const KIND_BY_BASE = new Map<string | undefined, TypeKind>([
  ['System.ValueType', 'struct'],
  ['System.Enum', 'enum'],
  ['System.MulticastDelegate', 'delegate'],
]);

/** So few are looked through, since a map of their names would take more room than the type. */
const FEW_METHODS = 4;

export class TypeDefinition extends Entity implements TypeNaming {
  readonly kind = 'type';
  readonly namespace: string;
  readonly name: string;
  /** See `TypeAttributes`. */
  readonly flags: number;
  readonly #enclosing: Token;
  #fullName: string | undefined;
  #typeKind: TypeKind | undefined;
  #genericParameters: readonly GenericParameter[] | undefined;
  #fields: readonly FieldDefinition[] | undefined;
  #methods: readonly MethodDefinition[] | undefined;
  #baseTypes: readonly TypeEntity[] | undefined;
  #nestedByName: Map<string, TypeDefinition> | undefined;
  #fieldsByName: Map<string, FieldDefinition[]> | undefined;
  #methodsByName: Map<string, MethodDefinition[]> | undefined;
  /** `null` once it is known to be no enum. */
  #enumType: ScalarName | null | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { TypeDef } = module.tables;
    this.namespace = TypeDef.TypeNamespace(token);
    this.name = TypeDef.TypeName(token);
    this.flags = TypeDef.Flags(token);
    this.#enclosing = enclosingRow(token, TypeDef.columns.TypeName, (type) => module.metadata.ownerOf(type));
  }

  get declaringType(): TypeDefinition | undefined {
    return this.#enclosing === NIL ? undefined : this.module.entity('TypeDef', this.#enclosing);
  }

  get fullName(): string {
    this.#fullName ??= fullNameOf(this);
    return this.#fullName;
  }

  get typeKind(): TypeKind {
    this.#typeKind ??= this.#findKind();
    return this.#typeKind;
  }

  get access(): Access {
    return typeAccess(this.flags);
  }

  /** Itself and every type around it. */
  get isPublic(): boolean {
    return this.access === 'public' && (this.declaringType?.isPublic ?? true);
  }

  get isInterface(): boolean {
    return hasFlag(this.flags, TypeAttributes.Interface);
  }

  get isValueType(): boolean {
    return this.typeKind === 'struct' || this.typeKind === 'enum';
  }

  get isAbstract(): boolean {
    return hasFlag(this.flags, TypeAttributes.Abstract);
  }

  get isSealed(): boolean {
    return hasFlag(this.flags, TypeAttributes.Sealed);
  }

  /** The primitive type under an enum. */
  get enumUnderlyingType(): ScalarName | undefined {
    if (this.#enumType === undefined) {
      const field = this.typeKind === 'enum' ? this.instanceFields[0] : undefined;
      const type = field && withoutModifiers(field.type);
      this.#enumType = type?.kind === 'primitive' && isScalar(type.name) ? type.name : null;
    }
    return this.#enumType ?? undefined;
  }

  /** A nested type repeats those of the types around it. */
  get genericParameters(): readonly GenericParameter[] {
    this.#genericParameters ??= genericParametersOf(this);
    return this.#genericParameters;
  }

  /** As this module names it. */
  get baseType(): TypeEntity | undefined {
    const base = this.module.read(() => this.module.tables.TypeDef.Extends(this.token));
    return base === NIL ? undefined : this.module.type(base);
  }

  /** The base type, its base and so on, each as its derived type names it. Only the last can fail to resolve. */
  get baseTypes(): readonly TypeEntity[] {
    if (this.#baseTypes === undefined) {
      const bases: TypeEntity[] = [];
      for (let base = this.baseType; base !== undefined; base = base.resolve()?.baseType) {
        if (base.resolve() === this) throw this.fault('a base type', 'a type that derives from itself');
        this.checkLimit('nesting', bases.push(base));
      }
      this.#baseTypes = bases;
    }
    return this.#baseTypes;
  }

  /** Those that the type itself declares. */
  get interfaces(): readonly TypeEntity[] {
    const { module, token } = this;
    const rows = module.entities('InterfaceImpl', () => module.tables.InterfaceImpl.where('Class', token));
    return rows.map((row) => row.type);
  }

  /**
   * With those of base types and of other interfaces; a generic one once, as its definition, and one that does not
   * resolve as its reference. `TypeSystem` has them with their type arguments.
   */
  get allInterfaces(): readonly TypeEntity[] {
    const found = new Set<TypeEntity>();
    const addFrom = (type: TypeEntity): void => {
      for (const declared of type.resolve()?.interfaces ?? []) found.add(declared.resolve() ?? declared);
    };
    for (const type of [this, ...this.baseTypes]) addFrom(type);
    // A set's iteration takes in what is added on the way.
    for (const type of found) addFrom(type);
    return [...found];
  }

  get fields(): readonly FieldDefinition[] {
    this.#fields ??= this.module.entities('Field', () => this.module.metadata.fieldsOf(this.token));
    return this.#fields;
  }

  /** It makes no object for the others, of which an enum has hundreds. */
  get instanceFields(): readonly FieldDefinition[] {
    const { metadata, tables } = this.module;
    const isInstance = (field: Token): boolean => (tables.Field.Flags(field) & FieldAttributes.Static) === 0;
    return this.module.entities('Field', () => metadata.fieldsOf(this.token).filter(isInstance));
  }

  /** Constructors and accessors too. */
  get methods(): readonly MethodDefinition[] {
    this.#methods ??= this.module.entities('MethodDef', () => this.module.metadata.methodsOf(this.token));
    return this.#methods;
  }

  get properties(): readonly PropertyDefinition[] {
    return this.module.entities('Property', () => this.module.metadata.propertiesOf(this.token));
  }

  get events(): readonly EventDefinition[] {
    return this.module.entities('Event', () => this.module.metadata.eventsOf(this.token));
  }

  get members(): readonly MemberDefinition[] {
    return [...this.fields, ...this.properties, ...this.events, ...this.methods];
  }

  get nestedTypes(): readonly TypeDefinition[] {
    return this.module.entities('TypeDef', () => this.module.metadata.nestedTypesOf(this.token));
  }

  get explicitOverrides(): readonly ExplicitOverride[] {
    const { module } = this;
    const { MethodImpl } = module.tables;
    return module.read(() =>
      MethodImpl.where('Class', this.token).map((row) => ({
        body: module.method(MethodImpl.MethodBody(row)),
        declaration: module.method(MethodImpl.MethodDeclaration(row)),
      })),
    );
  }

  findNestedType(name: string): TypeDefinition | undefined {
    this.#nestedByName ??= indexBy(this.nestedTypes, (type) => qualify(type.namespace, type.name));
    return this.#nestedByName.get(name);
  }

  /** IL lets fields of different types share a name. */
  fieldsNamed(name: string): readonly FieldDefinition[] {
    this.#fieldsByName ??= groupBy(this.fields, (field) => field.name);
    return this.#fieldsByName.get(name) ?? [];
  }

  /** The overloads that this type itself declares. */
  methodsNamed(name: string): readonly MethodDefinition[] {
    const { methods } = this;
    if (methods.length <= FEW_METHODS) return methods.filter((method) => method.name === name);
    this.#methodsByName ??= groupBy(methods, (method) => method.name);
    return this.#methodsByName.get(name) ?? [];
  }

  /** A definition resolves to itself, so that any `TypeEntity` can be asked. */
  get resolution(): Resolution<TypeDefinition> {
    return { definition: this };
  }

  resolve(): TypeDefinition {
    return this;
  }

  #findKind(): TypeKind {
    if (this.isInterface) return 'interface';
    const base = this.baseType;
    if (base?.kind === 'typeSpecification' || this.fullName === 'System.Enum') return 'class';
    return KIND_BY_BASE.get(base?.fullName) ?? 'class';
  }
}

/** An InterfaceImpl row, which can carry attributes. */
export class InterfaceImplementation extends Entity {
  readonly kind = 'interfaceImplementation';

  get declaringType(): TypeDefinition {
    return this.module.read(() => this.module.entity('TypeDef', this.module.tables.InterfaceImpl.Class(this.token)));
  }

  get type(): TypeEntity {
    return requiredType(this, this.module.tables.InterfaceImpl, 'Interface');
  }
}

/** Splits a full name at `+` and `/`, unless a top-level type has just that name. */
export function findByPath(
  fullName: string,
  topLevel: (qualifiedName: string) => TypeDefinition | undefined,
): TypeDefinition | undefined {
  const [outermost, ...nested] = fullName.split(/[+/]/);
  return topLevel(fullName) ?? nested.reduce((outer, name) => outer?.findNestedType(name), topLevel(outermost));
}

function foundIn(module: ModuleDefinition, name: string, definition?: TypeDefinition): Resolution<TypeDefinition> {
  return definition ? { definition } : unresolved('typeNotFound', name, `${module.path} has no type ${name}`);
}

export function resolveInModule(module: ModuleDefinition, qualifiedName: string): Resolution<TypeDefinition> {
  return foundIn(module, qualifiedName, module.topLevelType(qualifiedName));
}

export function resolveNested(outer: TypeDefinition, name: string): Resolution<TypeDefinition> {
  return foundIn(outer.module, `${outer.fullName}+${name}`, outer.findNestedType(name));
}
