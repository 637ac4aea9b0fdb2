import { cached } from '../../binary/maps.ts';
import type { Token } from '../metadata/token.ts';
import type { Argument, ArgumentValue, AttributeArguments, EnumReference } from '../signatures/attribute-reader.ts';
import type { ScalarValue } from '../signatures/constant.ts';
import { attributeArguments } from '../signatures/custom-attribute.ts';
import { parseTypeName } from '../signatures/type-name.ts';
import { Entity } from './entity.ts';
import type { MemberReference } from './member-reference.ts';
import type { MethodDefinition, ParameterDefinition } from './method-definition.ts';
import type { EntityOf, EntityTable, ModuleDefinition } from './module-definition.ts';
import { type Failure, type Resolution, unresolved } from './resolution.ts';
import type { TypeDefinition } from './type-definition.ts';
import { resolveTypeName, type TypeEntity } from './type-reference.ts';

/** Any object that a token stands for. `kind` tells which. */
export type AnyEntity = EntityOf<EntityTable> | ParameterDefinition | ModuleDefinition;

/** An argument without its type: an enum is its number, a `char` its code unit, a `System.Type` its serialised name. */
export type PlainValue = ScalarValue | string | null | readonly PlainValue[];

export function plain(value: ArgumentValue): PlainValue {
  if (value === null || typeof value !== 'object') return value;
  return 'type' in value ? plain(value.value) : value.map((element: Argument) => plain(element.value));
}

const ENUMS_BY_NAME = new WeakMap<ModuleDefinition, Map<string, Resolution<TypeDefinition>>>();

/** The enum that an argument's type names. */
export function resolveEnum(module: ModuleDefinition, reference: EnumReference): Resolution<TypeDefinition> {
  if (typeof reference !== 'string') return module.type(reference).resolution;
  const enums = cached(ENUMS_BY_NAME, module, () => new Map<string, Resolution<TypeDefinition>>());
  return cached(enums, reference, () => {
    const name = parseTypeName(reference);
    return name
      ? resolveTypeName(module, name)
      : unresolved('typeNotFound', reference, `${reference} is not a type name`);
  });
}

/** One use of an attribute. Its constructor is never run. ECMA-335 II.22.10 */
export class CustomAttribute extends Entity {
  readonly kind = 'attribute';
  #typeName: string | undefined;

  /** What carries it. `undefined` for a row that has no object, such as a StandAloneSig. */
  get owner(): AnyEntity | undefined {
    return this.module.lookup(this.ownerToken);
  }

  get ownerToken(): Token {
    return this.module.read(() => this.module.tables.CustomAttribute.Parent(this.token));
  }

  get attributeConstructor(): MethodDefinition | MemberReference {
    const { module } = this;
    return module.read(() => module.method(module.tables.CustomAttribute.Type(this.token)));
  }

  get type(): TypeEntity {
    const type = this.attributeConstructor.declaringType;
    if (type === undefined) throw this.fault("a type's constructor", 'a global method');
    return type;
  }

  /** The full name of its type; of the definition, for a generic attribute. */
  get typeName(): string {
    if (this.#typeName === undefined) {
      let { type } = this;
      while (type.kind === 'typeSpecification') {
        const named = type.signature.kind === 'generic' ? type.signature.type : type.signature;
        if (named.kind !== 'named') throw this.fault("a class's constructor", `that of a type of kind ${named.kind}`);
        type = this.module.type(named.token);
      }
      this.#typeName = type.fullName;
    }
    return this.#typeName;
  }

  /** With their types. They stop short at an enum that is not found, since its size is unknown: see `failure`. */
  get arguments(): AttributeArguments {
    const { module } = this;
    return module.read(() =>
      attributeArguments(
        module.metadata,
        this.token,
        (name) => resolveEnum(module, name).definition?.enumUnderlyingType,
      ),
    );
  }

  /** The constructor's arguments. */
  get values(): readonly PlainValue[] {
    return this.arguments.fixed.map(({ value }) => plain(value));
  }

  /** The fields and properties that it sets. */
  get namedValues(): ReadonlyMap<string, PlainValue> {
    return new Map(this.arguments.named.map(({ name, value }) => [name, plain(value)]));
  }

  /** Why some arguments are missing, when they are. */
  get failure(): Failure | undefined {
    const { unresolvedEnum } = this.arguments;
    if (unresolvedEnum === undefined) return undefined;
    const { definition, failure } = resolveEnum(this.module, unresolvedEnum);
    if (definition === undefined) return failure;
    const { fullName, module } = definition;
    return unresolved('typeNotFound', fullName, `${fullName} is not an enum in ${module.path}`).failure;
  }
}
