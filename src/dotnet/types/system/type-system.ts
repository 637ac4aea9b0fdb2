import { FormatError } from '../../../binary/errors.ts';
import { LIMITS } from '../../../binary/limits.ts';
import { cached, keep } from '../../../binary/maps.ts';
import type { PrimitiveName } from '../../signatures/type-signature.ts';
import { coreType } from '../core-library.ts';
import type { Entity } from '../entity.ts';
import type { GenericParameter } from '../generic-parameter.ts';
import type { MemberReference } from '../member-reference.ts';
import type { FieldDefinition } from '../members.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import type { TypeNaming } from '../names.ts';
import { PRIMITIVES } from '../primitives.ts';
import { type Failure, unresolved } from '../resolution.ts';
import { signatureKey } from '../signature-key.ts';
import type { TypeDefinition } from '../type-definition.ts';
import type { TypeReference } from '../type-reference.ts';
import { Field, Method } from './members.ts';
import { ClosedMeanings } from './scope.ts';
import { depthOf } from './type-base.ts';
import {
  ArrayType,
  type CallSignature,
  DefinedType,
  FunctionPointerType,
  idsOf,
  instanceKey,
  type MissingType,
  NO_TYPES,
  ParameterType,
  PointerType,
  type Type,
  UnresolvedType,
} from './types.ts';

/**
 * Generic code asked for ever larger instances, as `F<T>() => F<List<T>>()` does. The file may well be valid, so an
 * analysis can catch this and say "unknown".
 */
export class ExpansionError extends FormatError {
  override readonly name = 'ExpansionError';

  constructor(generic: Entity, limit: 'nesting' | 'instantiations') {
    super(generic.fault(`at most the limit of ${LIMITS[limit].text}`, 'generic instances that keep growing'));
    this.inFile(generic.module.path);
  }
}

/**
 * Makes and keeps the `Type`s of one program: see `types.ts`. It holds on to every module that it has met, so make one
 * for each input when going through many. A new one costs nothing until it is used.
 */
export class TypeSystem {
  /** Its core library is the program's. */
  readonly module: ModuleDefinition;
  readonly #primitives = new Map<PrimitiveName, Type>();
  readonly #core = new Map<string, Type>();
  /** Each definition over its own parameters. */
  readonly #definitions = new Map<TypeDefinition, DefinedType>();
  /** By the ids of the arguments. */
  readonly #instances = new Map<TypeDefinition | MissingType, Map<number | string, Type>>();
  readonly #meanings = new Map<ModuleDefinition, ClosedMeanings>();
  readonly #missing = new Map<string, MissingType>();
  readonly #parameters = new Map<GenericParameter, ParameterType>();
  /** Arrays and pointers, by a few characters that tell their kind and the ids of their parts. */
  readonly #constructed = new Map<string, Type>();
  readonly #undefinedMembers = new Map<string, Field | Method>();
  readonly #loading = new Set<TypeDefinition>();
  readonly #publicByName = new Map<string, TypeDefinition>();
  /** The first two public types with one name that were met: the references lead to copies of one library. */
  twins: readonly [TypeDefinition, TypeDefinition] | undefined;
  /** A type that is not found has the name of one that is. A missing facade would forward the one to the other. */
  mayLackFacade = false;
  #typeCount = 0;
  #methodCount = 0;
  #instanceCount = 0;

  constructor(module: ModuleDefinition) {
    this.module = module;
  }

  primitive(name: PrimitiveName): Type {
    return this.#primitives.get(name) ?? keep(this.#primitives, name, this.core(PRIMITIVES[name].fullName));
  }

  get object(): Type {
    return this.primitive('object');
  }

  get string(): Type {
    return this.primitive('string');
  }

  /** A top-level type of the core library: ``core('System.Nullable`1', [int])``. Unresolved when it is not there. */
  core(fullName: string, typeArguments?: readonly Type[]): Type {
    const type = this.#core.get(fullName) ?? keep(this.#core, fullName, this.#findCore(fullName));
    return typeArguments === undefined ? type : this.#withArguments(type, typeArguments);
  }

  isCore(definition: TypeDefinition): boolean {
    return coreType(this.module, definition.fullName).definition === definition;
  }

  /** With no arguments, a generic type comes over its own parameters. */
  defined(definition: TypeDefinition, typeArguments?: readonly Type[]): DefinedType {
    const open = this.#definitions.get(definition) ?? keep(this.#definitions, definition, this.#define(definition));
    if (typeArguments === undefined) return open;
    if (typeArguments.length !== open.typeArguments.length) {
      throw definition.fault(`${open.typeArguments.length} type arguments`, `a use with ${typeArguments.length}`);
    }
    const instances = this.#instancesOf(definition);
    if (instances.size === 0) instances.set(instanceKey(open.typeArguments), open);
    const key = instanceKey(typeArguments);
    const known = instances.get(key);
    if (known !== undefined) return known as DefinedType;
    this.countInstance(definition, typeArguments);
    return keep(instances, key, new DefinedType(this, definition, typeArguments)) as DefinedType;
  }

  named(type: TypeDefinition | TypeReference, typeArguments?: readonly Type[]): DefinedType | UnresolvedType {
    if (type.kind === 'type') return this.defined(type, typeArguments);
    const { definition, failure } = type.resolution;
    if (definition !== undefined) return this.defined(definition, typeArguments);
    const missing = this.#missingType(type, failure);
    missing.references.add(type);
    this.mayLackFacade ||= this.#publicByName.has(type.fullName);
    return this.#unresolved(missing, typeArguments ?? NO_TYPES);
  }

  /** Open: over its own and its type's parameters. `method.scope` resolves the tokens in its body. */
  method(definition: MethodDefinition): Method {
    return this.defined(definition.declaringType).method(definition);
  }

  field(definition: FieldDefinition): Field {
    return this.defined(definition.declaringType).field(definition);
  }

  parameter(definition: GenericParameter): ParameterType {
    return cached(this.#parameters, definition, () => new ParameterType(this, definition));
  }

  /** With no rank, the vector `T[]`. */
  array(element: Type, rank?: number): ArrayType {
    return this.#construct(`${element.id}[${rank ?? ''}`, () => new ArrayType(element, rank));
  }

  pointer(element: Type): PointerType {
    return this.#construct(`${element.id}*`, () => new PointerType('pointer', element));
  }

  byref(element: Type): PointerType {
    element.knownByref ??= new PointerType('byref', element);
    return element.knownByref;
  }

  /** As in the runtime, all unmanaged conventions give one type. */
  functionPointer(signature: CallSignature): FunctionPointerType {
    const { hasThis, returnType, parameters } = signature;
    const convention =
      signature.convention === 'default' || signature.convention === 'vararg' ? signature.convention : 'unmanaged';
    const key = `${convention} ${hasThis} ${idsOf([returnType, ...parameters])}`;
    return this.#construct(key, () => new FunctionPointerType({ ...signature, convention }));
  }

  /** `type`, which is open over the parameters of `instance`'s definition, with `instance`'s arguments for them. */
  substitute(type: Type, instance: DefinedType): Type {
    const done = new Map<Type, Type>();
    const all = (types: readonly Type[]): Type[] => types.map(one);
    const one = (part: Type): Type => (part.isOpen ? cached(done, part, () => open(part)) : part);
    const open = (part: Type): Type => {
      switch (part.kind) {
        case 'parameter':
          return part.definition.owner === instance.definition
            ? (instance.typeArguments[part.definition.index] ?? part)
            : part;
        case 'array':
          return this.array(one(part.element), part.isVector ? undefined : part.rank);
        case 'pointer':
        case 'byref':
          return this[part.kind](one(part.element));
        case 'functionPointer': {
          const { signature } = part;
          return this.functionPointer({
            ...signature,
            returnType: one(signature.returnType),
            parameters: all(signature.parameters),
          });
        }
        default:
          return this.#withArguments(part, all(part.typeArguments));
      }
    };
    return one(type);
  }

  // The rest is for the other files of this folder.

  nextId(): number {
    return this.#typeCount++;
  }

  nextMethodId(): number {
    return this.#methodCount++;
  }

  meaningsIn(module: ModuleDefinition): ClosedMeanings {
    return this.#meanings.get(module) ?? keep(this.#meanings, module, new ClosedMeanings());
  }

  parametersOf({ genericParameters }: TypeDefinition | MethodDefinition): readonly Type[] {
    return genericParameters.length === 0 ? NO_TYPES : genericParameters.map(this.parameter, this);
  }

  countInstance(generic: Entity, typeArguments: readonly Type[]): void {
    if (depthOf(typeArguments) > LIMITS.nesting.most) throw new ExpansionError(generic, 'nesting');
    if (++this.#instanceCount > LIMITS.instantiations.most) throw new ExpansionError(generic, 'instantiations');
  }

  /** For gathering what a definition inherits, which never needs that definition again in a valid file. */
  whileLoading<Value>(definition: TypeDefinition, load: () => Value): Value {
    if (this.#loading.has(definition))
      throw definition.fault('other types to inherit from', 'one that inherits from itself');
    definition.checkLimit('nesting', this.#loading.size);
    this.#loading.add(definition);
    try {
      return load();
    } finally {
      this.#loading.delete(definition);
    }
  }

  /** Stand-ins for the first `count` type parameters of any method, so that two methods' signatures can be compared. */
  placeholders(count: number): Type[] {
    return Array.from({ length: count }, (_, index) => {
      const name = `!!${index}`;
      const { failure } = unresolved('typeNotFound', name, `${name} is a type parameter`);
      const naming = { namespace: '', name, fullName: name, declaringType: undefined };
      return this.#unresolved(this.#missingType(naming, failure), NO_TYPES);
    });
  }

  /** An array's method, or a member that is not found. */
  undefinedMember(owner: Type, reference: MemberReference): Field | Method {
    const { name, signature } = reference;
    const { text } = signatureKey(reference, signature.kind === 'field' ? signature.type : signature);
    return cached(this.#undefinedMembers, `${owner.id} ${name}\0${text}`, () => {
      if (signature.kind === 'field') return new Field(owner, reference);
      reference.checkLimit('genericParameters', signature.genericParameterCount);
      return new Method(owner, reference, this.placeholders(signature.genericParameterCount));
    });
  }

  #findCore(fullName: string): Type {
    const { definition, failure } = coreType(this.module, fullName);
    if (definition !== undefined) return this.defined(definition);
    const dot = fullName.lastIndexOf('.');
    const naming = { namespace: fullName.slice(0, Math.max(dot, 0)), name: fullName.slice(dot + 1), fullName };
    return this.#unresolved(this.#missingType({ ...naming, declaringType: undefined }, failure), NO_TYPES);
  }

  #define(definition: TypeDefinition): DefinedType {
    if (definition.isPublic) {
      const { fullName } = definition;
      const first = this.#publicByName.get(fullName) ?? keep(this.#publicByName, fullName, definition);
      if (first.module !== definition.module) this.twins ??= [first, definition];
      if (this.#missing.get(fullName)?.references.size) this.mayLackFacade = true;
    }
    return new DefinedType(this, definition, this.parametersOf(definition));
  }

  #withArguments(type: Type, typeArguments: readonly Type[]): Type {
    if (type.kind === 'defined') return this.defined(type.definition, typeArguments);
    return this.#unresolved((type as UnresolvedType).missing, typeArguments);
  }

  #missingType(naming: TypeNaming, failure: Failure): MissingType {
    return cached(this.#missing, naming.fullName, () => ({ naming, failure, references: new Set() }));
  }

  #unresolved(missing: MissingType, typeArguments: readonly Type[]): UnresolvedType {
    const make = (): Type => new UnresolvedType(this, missing, typeArguments);
    return cached(this.#instancesOf(missing), instanceKey(typeArguments), make) as UnresolvedType;
  }

  #instancesOf(generic: TypeDefinition | MissingType): Map<number | string, Type> {
    return this.#instances.get(generic) ?? keep(this.#instances, generic, new Map());
  }

  #construct<Kind extends Type>(key: string, make: () => Kind): Kind {
    return cached(this.#constructed, key, make) as Kind;
  }
}
