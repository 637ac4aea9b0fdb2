/**
 * Types as a runtime sees them.
 *
 * A signature is one module's way to spell a type; a `Type` is the type itself. A `TypeSystem` makes each once, so
 * `===` is identity and a type can key a map. Custom modifiers, `pinned` and array bounds are no part of identity and
 * are dropped. `int32` and `System.Int32` are one `DefinedType`, marked `primitive`.
 *
 * There is no separate generic definition: ``List`1`` is `List<T>` over its own parameter, which is also what code
 * inside it sees. Code is analysed open by leaving those parameters in, and closed by putting arguments for them.
 *
 * A type whose assembly is missing is an `UnresolvedType`. It has a name, arguments and members like any other, so
 * analysis goes on, and each question whose answer it hides gives `undefined`. With no core library even the primitives
 * are unresolved: test `type.primitive`, never `type.kind`, for them.
 */

import { hasFlag } from '../../../binary/flags.ts';
import { groupBy, keep } from '../../../binary/maps.ts';
import { GenericParamAttributes } from '../../metadata/flags.ts';
import type { CallingConvention, PrimitiveName } from '../../signatures/type-signature.ts';
import { angleBrackets, type NameStyle, namedText } from '../csharp/type-text.ts';
import type { GenericParameter } from '../generic-parameter.ts';
import type { FieldDefinition } from '../members.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { TypeNaming } from '../names.ts';
import { primitiveNamed } from '../primitives.ts';
import type { Failure } from '../resolution.ts';
import type { TypeDefinition } from '../type-definition.ts';
import type { TypeReference } from '../type-reference.ts';
import { Field, Method } from './members.ts';
import { Scope } from './scope.ts';
import { TypeBase } from './type-base.ts';
import type { TypeSystem } from './type-system.ts';
import { valueTypeHint } from './value-type-hints.ts';

export type Type = DefinedType | ArrayType | PointerType | FunctionPointerType | ParameterType | UnresolvedType;

/** Yes, no, or `undefined` when it depends on something that is unresolved or on a type parameter. */
export type Answer = boolean | undefined;

/** A method signature with its type arguments put in. */
export interface CallSignature {
  readonly convention: CallingConvention;
  /** A `this` comes before `parameters`. An explicit `this` is simply the first of them. */
  readonly hasThis: boolean;
  readonly returnType: Type;
  readonly parameters: readonly Type[];
  /** Those after this many are the extra arguments of a vararg call. */
  readonly fixedParameterCount: number;
}

export const NO_TYPES: readonly Type[] = [];

export function idsOf(types: readonly Type[]): string {
  let text = '';
  for (const { id } of types) text += `${id},`;
  return text;
}

/** As `idsOf`, but equal for types that only have the same name. */
export function namesOf(types: readonly Type[]): string {
  return types.join('\0');
}

/** Tells apart the lists of arguments of one generic type or method. */
export function instanceKey(types: readonly Type[]): number | string {
  return types.length === 1 ? types[0].id : idsOf(types);
}

function textsOf(types: readonly Type[], style: NameStyle): string[] {
  return types.map((type) => type.toString(style));
}

/** A class, struct, interface, enum or delegate, with an argument for each of its type parameters. */
export class DefinedType extends TypeBase {
  readonly kind = 'defined';
  readonly definition: TypeDefinition;
  readonly typeArguments: readonly Type[];
  /** Gives the definition's tokens and signatures their meaning in this instance. */
  readonly scope: Scope;
  /** `null` for none. */
  #baseType: Type | null | undefined;
  #interfaces: ReadonlySet<Type> | undefined;
  #interfacesByDefinition: Map<TypeDefinition | undefined, Type[]> | undefined;
  /** By token. */
  #members: Map<number, Field | Method> | undefined;
  #isValueType: boolean | undefined;

  constructor(system: TypeSystem, definition: TypeDefinition, typeArguments: readonly Type[]) {
    const primitive = definition.namespace === 'System' ? primitiveNamed(definition.fullName) : undefined;
    super(system, typeArguments, definition.fullName, primitive && system.isCore(definition) ? primitive : undefined);
    this.definition = definition;
    this.typeArguments = typeArguments;
    this.scope = new Scope(system, definition, typeArguments, NO_TYPES);
  }

  override get isValueType(): boolean {
    this.#isValueType ??= this.definition.isValueType;
    return this.#isValueType;
  }

  get isInterface(): boolean {
    return this.definition.isInterface;
  }

  override get underlyingPrimitive(): PrimitiveName | undefined {
    return this.primitive ?? this.definition.enumUnderlyingType;
  }

  override get nullableArgument(): Type | undefined {
    return this.fullName === 'System.Nullable`1' && this.system.isCore(this.definition)
      ? this.typeArguments[0]
      : undefined;
  }

  /** The chain of base types has no cycle and is within the nesting limit. */
  override get baseType(): Type | undefined {
    if (this.#baseType === undefined) {
      const [base] = this.isInterface ? [] : this.definition.baseTypes;
      const open = base && this.system.defined(this.definition).scope.type(base.token);
      if (open !== undefined && open.kind !== 'defined' && open.kind !== 'unresolved') {
        throw this.definition.fault('a class as its base type', `${open}`);
      }
      this.#baseType = base === undefined ? null : this.scope.type(base.token);
    }
    return this.#baseType ?? undefined;
  }

  get declaredInterfaces(): readonly Type[] {
    return this.definition.interfaces.map(({ token }) => this.scope.type(token));
  }

  /** All of them, in the runtime's order: the base type's, then each declared one followed by its own. */
  get interfaces(): ReadonlySet<Type> {
    this.#interfaces ??= this.system.whileLoading(this.definition, () => {
      const inherited = (type: Type | undefined): Iterable<Type> => (type?.kind === 'defined' ? type.interfaces : []);
      const { baseType, declaredInterfaces } = this;
      if (declaredInterfaces.length === 0 && baseType?.kind === 'defined') return baseType.interfaces;
      const all = new Set(inherited(baseType));
      for (const declared of declaredInterfaces) {
        if (all.has(declared)) continue;
        all.add(declared);
        for (const other of inherited(declared)) all.add(other);
      }
      return all;
    });
    return this.#interfaces;
  }

  /** Those of `interfaces` that are instances of `definition` or, for `undefined`, that are unresolved. */
  interfacesOf(definition: TypeDefinition | undefined): readonly Type[] {
    this.#interfacesByDefinition ??= groupBy(this.interfaces, (type) =>
      type.kind === 'defined' ? type.definition : undefined,
    );
    return this.#interfacesByDefinition.get(definition) ?? NO_TYPES;
  }

  /** This type, or the base type that is an instance of `definition`. */
  ancestor(definition: TypeDefinition): DefinedType | undefined {
    let type: Type | undefined = this;
    while (type?.kind === 'defined' && type.definition !== definition) type = type.baseType;
    return type?.kind === 'defined' ? type : undefined;
  }

  /** Those that it declares, static ones too. */
  get fields(): readonly Field[] {
    return this.definition.fields.map((field) => this.field(field));
  }

  get methods(): readonly Method[] {
    return this.definition.methods.map((method) => this.method(method));
  }

  /** `definition` is one of this type's own. */
  field(definition: FieldDefinition): Field {
    this.#members ??= new Map();
    const { token } = definition;
    return (this.#members.get(token) ?? keep(this.#members, token, new Field(this, definition))) as Field;
  }

  /** `definition` is one of this type's own. A generic method comes over its own parameters: see `instantiate`. */
  method(definition: MethodDefinition): Method {
    this.#members ??= new Map();
    const { token } = definition;
    const known = this.#members.get(token);
    if (known !== undefined) return known as Method;
    return keep(this.#members, token, new Method(this, definition, this.system.parametersOf(definition))) as Method;
  }

  protected spell(style: NameStyle): string {
    return namedText(this.definition, textsOf(this.typeArguments, style), style);
  }
}

export class ArrayType extends TypeBase {
  readonly kind = 'array';
  readonly element: Type;
  readonly rank: number;
  /** One dimension, counted from zero: `T[]`. The other array of rank 1 is `T[*]`. */
  readonly isVector: boolean;

  constructor(element: Type, rank: number | undefined) {
    super(element.system, [element]);
    this.element = element;
    this.rank = rank ?? 1;
    this.isVector = rank === undefined;
  }

  override get baseType(): Type {
    return this.system.core('System.Array');
  }

  protected spell(style: NameStyle): string {
    const own = this.isVector ? '[]' : `[${','.repeat(this.rank - 1) || '*'}]`;
    let innermost = this.element;
    while (innermost.kind === 'array') innermost = innermost.element;
    const name = innermost.toString(style);
    return name + own + this.element.toString(style).slice(name.length);
  }
}

/** `T*`, or the managed pointer `ref T`. */
export class PointerType extends TypeBase {
  readonly kind: 'pointer' | 'byref';
  readonly element: Type;

  constructor(kind: 'pointer' | 'byref', element: Type) {
    super(element.system, [element]);
    this.kind = kind;
    this.element = element;
  }

  override get isReferenceType(): boolean {
    return false;
  }

  protected spell(style: NameStyle): string {
    return this.kind === 'byref' ? `ref ${this.element.toString(style)}` : `${this.element.toString(style)}*`;
  }
}

export class FunctionPointerType extends TypeBase {
  readonly kind = 'functionPointer';
  readonly signature: CallSignature;

  constructor(signature: CallSignature) {
    super(signature.returnType.system, [signature.returnType, ...signature.parameters]);
    this.signature = signature;
  }

  override get isReferenceType(): boolean {
    return false;
  }

  protected spell(style: NameStyle): string {
    const { convention, parameters, returnType } = this.signature;
    const isManaged = convention === 'default' || convention === 'vararg';
    return `delegate*${isManaged ? '' : ' unmanaged'}${angleBrackets(textsOf([...parameters, returnType], style))}`;
  }
}

/** A type parameter of a type or a method, as open code sees it. */
export class ParameterType extends TypeBase {
  readonly kind = 'parameter';
  readonly definition: GenericParameter;
  #bounds: readonly Type[] | undefined;

  constructor(system: TypeSystem, definition: GenericParameter) {
    super(system, undefined);
    this.definition = definition;
  }

  get constraints(): readonly Type[] {
    const { owner, constraints } = this.definition;
    const { scope } = owner.kind === 'type' ? this.system.defined(owner) : this.system.method(owner);
    return constraints.map(({ token }) => scope.type(token));
  }

  /** Its constraints, and those of each parameter among them. */
  get bounds(): readonly Type[] {
    if (this.#bounds === undefined) {
      const bounds = new Set(this.constraints);
      for (const bound of bounds)
        if (bound.kind === 'parameter') for (const next of bound.constraints) bounds.add(next);
      this.#bounds = [...bounds];
    }
    return this.#bounds;
  }

  /** What its constraints prove. */
  override get isValueType(): Answer {
    const { flags } = this.definition;
    if (hasFlag(flags, GenericParamAttributes.NotNullableValueTypeConstraint)) return true;
    const isClass =
      hasFlag(flags, GenericParamAttributes.ReferenceTypeConstraint) || this.bounds.some(excludesValueTypes);
    return isClass ? false : undefined;
  }

  protected spell(): string {
    return this.definition.name;
  }
}

const BASES_OF_VALUE_TYPES = ['System.Object', 'System.ValueType', 'System.Enum'];

function excludesValueTypes(bound: Type): boolean {
  if (bound.kind !== 'defined') return bound.kind === 'array';
  return !bound.isInterface && !bound.isValueType && !BASES_OF_VALUE_TYPES.includes(bound.fullName);
}

/** The classes that the runtime itself relies on, with the base that each has in every core library. */
const KNOWN_BASES = new Map([
  ['System.ValueType', 'System.Object'],
  ['System.Enum', 'System.ValueType'],
  ['System.String', 'System.Object'],
  ['System.Array', 'System.Object'],
  ['System.Exception', 'System.Object'],
  ['System.Delegate', 'System.Object'],
  ['System.MulticastDelegate', 'System.Delegate'],
]);

/** What all instances of an unresolved type share. */
export interface MissingType {
  readonly naming: TypeNaming;
  readonly failure: Failure;
  /** The references to it that have been met, which may tell whether it is a value type. */
  readonly references: Set<TypeReference>;
}

/** A type that is not found. Two with one full name are taken for one type: facades give a type many homes. */
export class UnresolvedType extends TypeBase {
  readonly kind = 'unresolved';
  readonly missing: MissingType;
  readonly typeArguments: readonly Type[];
  #isValueType: Answer;

  constructor(system: TypeSystem, missing: MissingType, typeArguments: readonly Type[]) {
    super(system, typeArguments, missing.naming.fullName, primitiveNamed(missing.naming.fullName));
    this.missing = missing;
    this.typeArguments = typeArguments;
    if (this.primitive !== undefined) this.#isValueType = this.primitive !== 'object' && this.primitive !== 'string';
    if (KNOWN_BASES.has(this.fullName)) this.#isValueType = false;
  }

  get failure(): Failure {
    return this.missing.failure;
  }

  /** What the signatures that mention it say. */
  override get isValueType(): Answer {
    for (const reference of this.missing.references) this.#isValueType ??= valueTypeHint(reference);
    return this.#isValueType;
  }

  override get nullableArgument(): Type | undefined {
    return this.fullName === 'System.Nullable`1' ? this.typeArguments[0] : undefined;
  }

  override get baseType(): Type | undefined {
    const name = this.primitive !== undefined && this.isValueType ? 'System.ValueType' : KNOWN_BASES.get(this.fullName);
    return name === undefined ? undefined : this.system.core(name);
  }

  protected spell(style: NameStyle): string {
    return namedText(this.missing.naming, textsOf(this.typeArguments, style), style);
  }
}
