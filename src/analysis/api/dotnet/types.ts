/** Types as parts of an API. A generic supertype is one of these too, with its arguments put into its members' keys. */
import type { FormatError } from '../../../binary/errors.ts';
import type { TypeSignature } from '../../../dotnet/signatures/type-signature.ts';
import { declarationText } from '../../../dotnet/types/csharp/declaration.ts';
import { TypeSpeller, typeName } from '../../../dotnet/types/csharp/type-text.ts';
import type { GenericParameter } from '../../../dotnet/types/generic-parameter.ts';
import { cached } from '../../../dotnet/types/indexes.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { type Substitution, substitutionOf } from '../../../dotnet/types/signature-key.ts';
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
import { traitsOf, writtenAttributes } from './attributes.ts';
import { AssemblyMember, NO_ERASURE, reachOf } from './members.ts';
import { typeKey, typeParameter } from './type-parameters.ts';

interface Instantiation {
  readonly key: string;
  readonly substitution: Substitution;
  readonly argumentTexts: readonly string[];
}

/** What the types of one library share. Each is made once. */
export class TypeScope {
  readonly withInternals: boolean;
  readonly sourceOf: (method: MethodDefinition) => Position | null;
  readonly #types = new Map<TypeDefinition, Map<string, AssemblyType>>();

  constructor(withInternals: boolean, sourceOf: (method: MethodDefinition) => Position | null) {
    this.withInternals = withInternals;
    this.sourceOf = sourceOf;
  }

  typeOf(definition: TypeDefinition, instantiation?: Instantiation): AssemblyType {
    const instances = cached(this.#types, definition, () => new Map<string, AssemblyType>());
    // One key reads differently under each subtype's names for its type parameters.
    const identity = instantiation === undefined ? '' : `${instantiation.key} ${instantiation.argumentTexts}`;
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
  readonly #speller: TypeSpeller;
  #members: Map<string, AssemblyMember> | undefined;
  #overridden: Set<unknown> | undefined;
  #view: DotnetType | undefined;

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
    this.#speller = instantiation
      ? new TypeSpeller(definition.module, 'qualified', instantiation.argumentTexts)
      : TypeSpeller.inside(definition, 'qualified');
  }

  get view(): DotnetType {
    this.#view ??= new DotnetType(this.definition);
    return this.#view;
  }

  get subject(): string {
    return typeName(this.definition, 'qualified', this.#speller.typeArguments);
  }

  get declaration(): string {
    return declarationText(this.definition);
  }

  get kind(): string {
    const { typeKind, enumUnderlyingType: name } = this.definition;
    return name === undefined ? typeKind : `enum : ${this.spell({ kind: 'primitive', name })}`;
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
      const { fields, methods } = this.definition;
      const members = [...fields, ...methods].map((member) => new AssemblyMember(this, member));
      this.#members = new Map(members.map((member) => [member.key, member]));
    }
    return this.#members;
  }

  /** On a type, the attributes for these only say that some member has them. */
  get traits(): Trait[] {
    return traitsOf(this.definition.attributes).filter((trait) => trait !== 'extension' && trait !== 'required');
  }

  get attributes(): Attribute[] {
    return writtenAttributes(this.definition.attributes);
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
    return this.definition.methods.reduce<Position | null>(
      (found, method) => found ?? this.scope.sourceOf(method),
      null,
    );
  }

  spell(type: TypeSignature): string {
    return this.#speller.type(type);
  }

  describe(parameters: readonly GenericParameter[]): TypeParameter[] {
    return parameters.map((each) => typeParameter(each, this.substitution, (type) => this.#resolve(type, false)));
  }

  implementsExplicitly(member: ApiMember): boolean {
    this.#overridden ??= new Set(
      this.definition.explicitOverrides.map(({ declaration }) =>
        declaration.kind === 'method' ? declaration : declaration.resolve(),
      ),
    );
    return this.#overridden.has(member.definition);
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
    const definition = type.resolve();
    const generic = type.kind === 'typeSpecification' && type.signature.kind === 'generic' ? type.signature : undefined;
    if (definition === undefined) {
      const name = generic === undefined ? key : typeKey(type.module.type(generic.type.token), []);
      return { isMissing: true, name, key, subject: this.#speller.entity(type), isInterface };
    }
    const substitution = substitutionOf(type, this.substitution);
    return this.scope.typeOf(
      definition,
      generic && { key, substitution, argumentTexts: this.#speller.list(generic.arguments) },
    );
  }
}
