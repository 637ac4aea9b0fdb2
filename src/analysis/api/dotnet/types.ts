/** Types as parts of an API. A generic supertype is one of these too, with its arguments put into its members' keys. */
import type { FormatError } from '../../../binary/errors.ts';
import { hasFlag } from '../../../binary/flags.ts';
import { cached, indexBy } from '../../../binary/maps.ts';
import { MethodAttributes } from '../../../dotnet/metadata/flags.ts';
import type { TypeSignature } from '../../../dotnet/signatures/type-signature.ts';
import { memberAccess } from '../../../dotnet/types/access.ts';
import { isFrameworkAssembly } from '../../../dotnet/types/binding.ts';
import { declarationText } from '../../../dotnet/types/csharp/declaration.ts';
import { TypeSpeller, typeName } from '../../../dotnet/types/csharp/type-text.ts';
import type { GenericParameter } from '../../../dotnet/types/generic-parameter.ts';
import type { EventDefinition, FieldDefinition, PropertyDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { type Substitution, signatureKey, substitutionOf } from '../../../dotnet/types/signature-key.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeEntity } from '../../../dotnet/types/type-reference.ts';
import { DotnetType } from '../../../workspace/dotnet-view.ts';
import type { Position } from '../../gate/finding.ts';
import {
  type ApiMember,
  type ApiType,
  type Attribute,
  Reach,
  type Supertype,
  type Trait,
  type TypeParameter,
} from '../surface.ts';
import { attributesOf, traitsOf, writtenAttributes } from './attributes.ts';
import { AssemblyMember, NO_ERASURE, reachOf } from './members.ts';
import { typeKey, typeParameter } from './type-parameters.ts';

/** On a type, the attributes for these speak of its members. */
const OF_MEMBERS: readonly Trait[] = ['extension', 'required', 'readonly this'];
/** A module decodes a signature once for all the members that share it. */
const KEYS = new WeakMap<object, string>();

interface Instantiation {
  readonly key: string;
  readonly substitution: Substitution;
  readonly argumentTexts: readonly string[];
}

/** What the types of one library share. Each is made once. */
export class TypeScope {
  readonly withInternals: boolean;
  readonly sourceOf: (method: MethodDefinition) => Position | null;
  readonly #withFramework: boolean;
  /** By the three bits that hold a member's access. */
  readonly #reaches: readonly Reach[];
  readonly #types = new Map<TypeDefinition, AssemblyType>();
  readonly #instances = new Map<TypeDefinition, Map<string, AssemblyType>>();

  constructor(withInternals: boolean, withFramework: boolean, sourceOf: (method: MethodDefinition) => Position | null) {
    this.withInternals = withInternals;
    this.#withFramework = withFramework;
    this.sourceOf = sourceOf;
    this.#reaches = Array.from({ length: 8 }, (_, bits) => reachOf(memberAccess(bits), withInternals));
  }

  /** Of a field or a method. */
  reachOf(flags: number): Reach {
    return this.#reaches[flags % this.#reaches.length];
  }

  /** `named` is a TypeDef or a TypeRef. */
  definitionOf(named: TypeEntity): TypeDefinition | undefined {
    const scope = named.kind === 'typeReference' && !this.#withFramework ? named.scope : undefined;
    return scope?.kind === 'assemblyReference' && isFrameworkAssembly(scope.name) ? undefined : named.resolve();
  }

  typeOf(definition: TypeDefinition, instantiation?: Instantiation): AssemblyType {
    if (instantiation === undefined) return cached(this.#types, definition, () => new AssemblyType(this, definition));
    const instances = cached(this.#instances, definition, () => new Map<string, AssemblyType>());
    // One key reads differently under each subtype's names for its type parameters.
    const identity = `${instantiation.key} ${instantiation.argumentTexts}`;
    return cached(instances, identity, () => new AssemblyType(this, definition, instantiation));
  }
}

export class AssemblyType implements ApiType {
  readonly isMissing = false;
  readonly isExported = true;
  readonly permitted: readonly string[] = [];
  readonly serialVersion = undefined;
  readonly erasedGenerics = NO_ERASURE;
  readonly scope: TypeScope;
  readonly definition: TypeDefinition;
  readonly name: string;
  readonly key: string;
  readonly path: string;
  readonly reach: Reach;
  readonly isInterface: boolean;
  readonly isAbstract: boolean;
  readonly isSealed: boolean;
  readonly substitution: Substitution;
  readonly #argumentTexts: readonly string[] | undefined;
  #knownSpeller: TypeSpeller | undefined;
  #subject: string | undefined;
  #hidden: Map<string, ReadonlyMap<string, AssemblyMember>> | undefined;
  #members: Map<string, AssemblyMember> | undefined;
  #groups: Map<MethodDefinition, PropertyDefinition | EventDefinition> | undefined;
  #hasPlainMethods: boolean | undefined;
  #view: DotnetType | undefined;
  #source: Position | null | undefined;

  constructor(scope: TypeScope, definition: TypeDefinition, instantiation?: Instantiation) {
    this.scope = scope;
    this.definition = definition;
    this.name = definition.fullName;
    this.key = instantiation?.key ?? this.name;
    this.path = definition.module.path;
    this.reach = definition.name.startsWith('<') ? Reach.nobody : reachOf(definition.access, scope.withInternals);
    this.isInterface = definition.isInterface;
    this.isAbstract = definition.isAbstract;
    this.isSealed = definition.isSealed;
    this.substitution = instantiation?.substitution ?? [];
    this.#argumentTexts = instantiation?.argumentTexts;
  }

  get #speller(): TypeSpeller {
    const { definition } = this;
    this.#knownSpeller ??= this.#argumentTexts
      ? new TypeSpeller(definition.module, 'qualified', this.#argumentTexts)
      : TypeSpeller.inside(definition, 'qualified');
    return this.#knownSpeller;
  }

  get view(): DotnetType {
    this.#view ??= new DotnetType(this.definition);
    return this.#view;
  }

  get subject(): string {
    this.#subject ??= typeName(this.definition, 'qualified', this.#speller.typeArguments);
    return this.#subject;
  }

  get declaration(): string {
    return declarationText(this.definition);
  }

  get kind(): string {
    const { typeKind, enumUnderlyingType: name } = this.definition;
    return name === undefined ? typeKind : `enum : ${this.spell({ kind: 'primitive', name })}`;
  }

  /** Those of a struct may be `readonly` through it, and only one of a delegate's counts. */
  get hasPlainMethods(): boolean {
    this.#hasPlainMethods ??= this.isInterface || this.definition.typeKind === 'class';
    return this.#hasPlainMethods;
  }

  get linkReach(): Reach {
    return Math.min(this.reach, this.enclosing?.linkReach ?? Reach.everybody) as Reach;
  }

  get enclosing(): AssemblyType | undefined {
    const { declaringType } = this.definition;
    return declaringType && this.scope.typeOf(declaringType);
  }

  get directSupertypes(): Supertype[] {
    const { baseType, interfaces } = this.definition;
    const listed = interfaces.map((type) => this.#resolve(type, true));
    return baseType === undefined ? listed : [this.#resolve(baseType, false), ...listed];
  }

  get members(): ReadonlyMap<string, ApiMember> {
    if (this.#members === undefined) {
      const { module, token } = this.definition;
      const { Field, MethodDef } = module.tables;
      const isSeen = (flags: number): boolean => this.scope.reachOf(flags) > Reach.nobody;
      const counts = (flags: number): boolean => isSeen(flags) || hasFlag(flags, MethodAttributes.Abstract);
      const fields = module.entities('Field', () =>
        module.metadata.fieldsOf(token).filter((row) => isSeen(Field.Flags(row))),
      );
      const methods = module.entities('MethodDef', () =>
        module.metadata.methodsOf(token).filter((row) => counts(MethodDef.Flags(row))),
      );
      const members = new Map<string, AssemblyMember>();
      for (const definition of [...fields, ...methods]) {
        const member = new AssemblyMember(this, definition);
        members.set(member.key, member);
      }
      this.#members = members;
    }
    return this.#members;
  }

  get traits(): Trait[] {
    const { module, token } = this.definition;
    return traitsOf(attributesOf(module, token)).filter((trait) => !OF_MEMBERS.includes(trait));
  }

  get attributes(): readonly Attribute[] {
    return writtenAttributes(attributesOf(this.definition.module, this.definition.token));
  }

  get marks(): string[] {
    return this.definition.attributes.map((attribute) => attribute.typeName);
  }

  get typeParameters(): TypeParameter[] {
    const { genericParameters, declaringType } = this.definition;
    return this.describe(genericParameters.slice(declaringType?.genericParameters.length));
  }

  /** A PDB knows only of methods. */
  get source(): Position | null {
    if (this.#source === undefined) {
      const { methods } = this.definition;
      this.#source = methods.reduce<Position | null>((found, method) => found ?? this.scope.sourceOf(method), null);
    }
    return this.#source;
  }

  member(key: string): ApiMember | undefined {
    const seen = this.members.get(key);
    if (seen !== undefined) return seen;
    const name = key.slice(0, key.indexOf('\0'));
    this.#hidden ??= new Map();
    const hidden = cached(this.#hidden, name, () => {
      const namesakes = [...this.definition.fieldsNamed(name), ...this.definition.methodsNamed(name)];
      return indexBy(
        namesakes.map((each) => new AssemblyMember(this, each)),
        (member) => member.key,
      );
    });
    return hidden.get(key);
  }

  /** Of a member's signature. It leaves out `static`, so that a change of that is seen as one. */
  keyOf(member: FieldDefinition | MethodDefinition): string {
    const signature = member.kind === 'field' ? member.type : member.signature;
    const known = this.substitution.length === 0 ? KEYS.get(signature) : undefined;
    if (known !== undefined) return known;
    const plain = signature.kind === 'method' ? { ...signature, hasThis: false } : signature;
    const { text } = signatureKey(member, plain, this.substitution);
    if (this.substitution.length === 0) KEYS.set(signature, text);
    return text;
  }

  /** As `accessorOf`, which would index the whole module for the sake of a few types. */
  groupOf(accessor: MethodDefinition): PropertyDefinition | EventDefinition | undefined {
    const { definition } = this;
    this.#groups ??= new Map(
      [...definition.properties, ...definition.events].flatMap((group) =>
        group.accessors.map((method) => [method, group] as const),
      ),
    );
    return this.#groups.get(accessor);
  }

  spell(type: TypeSignature): string {
    return this.#speller.type(type);
  }

  describe(parameters: readonly GenericParameter[]): TypeParameter[] {
    return parameters.map((each) => typeParameter(each, this.substitution, (type) => this.#resolve(type, false)));
  }

  get explicitlyImplemented(): unknown[] {
    return this.definition.explicitOverrides.map(({ declaration }) => {
      if (declaration.kind === 'method') return declaration;
      const { declaringType } = declaration;
      return declaringType && !this.#resolve(declaringType, false).isMissing ? declaration.resolve() : undefined;
    });
  }

  isInSameFile(other: ApiType): boolean {
    if (!(other instanceof AssemblyType) || other.path !== this.path) return false;
    const [own, others] = [this, other].map(({ definition: { module } }) =>
      module.read(() => module.tables.Module.Mvid(module.token)),
    );
    return own === others;
  }

  fault(expected: string, found: string): FormatError {
    return this.definition.fault(expected, found);
  }

  #resolve(type: TypeEntity, isInterface: boolean): Supertype {
    const key = typeKey(type, this.substitution);
    const generic = type.kind === 'typeSpecification' && type.signature.kind === 'generic' ? type.signature : undefined;
    const named = generic === undefined ? type : type.module.type(generic.type.token);
    const definition = this.scope.definitionOf(named);
    if (definition === undefined) {
      const name = typeKey(named, []);
      return { isMissing: true, name, key, subject: this.#speller.entity(type), isInterface };
    }
    const substitution = substitutionOf(type, this.substitution);
    return this.scope.typeOf(
      definition,
      generic && { key, substitution, argumentTexts: this.#speller.list(generic.arguments) },
    );
  }
}
