/**
 * The fields and methods of `Type`s, with their type arguments put in. Each is made once, so `===` is identity.
 *
 * `owner` is the very type that declares the member: a reference to `Derived::Add` gives the method of `List<int>`.
 * A member that is not found is still a member, whose signature comes from the reference to it.
 */

import { cached } from '../../../binary/maps.ts';
import type { MethodSignature, TypeSignature } from '../../signatures/type-signature.ts';
import { angleBrackets, type NameStyle } from '../csharp/type-text.ts';
import type { ArrayMethodName, MemberReference } from '../member-reference.ts';
import type { FieldDefinition } from '../members.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { Failure } from '../resolution.ts';
import { Scope } from './scope.ts';
import { type CallSignature, idsOf, NO_TYPES, type Type } from './types.ts';

export function typeArgumentsOf(type: Type): readonly Type[] {
  return type.kind === 'defined' || type.kind === 'unresolved' ? type.typeArguments : NO_TYPES;
}

export class Field {
  readonly kind = 'field';
  readonly owner: Type;
  readonly name: string;
  /** The definition, or else the reference that did not find one. */
  readonly source: FieldDefinition | MemberReference;
  #type: Type | undefined;

  constructor(owner: Type, source: FieldDefinition | MemberReference) {
    this.owner = owner;
    this.name = source.name;
    this.source = source;
  }

  /** `undefined` when it is not found: `failure` says why. */
  get definition(): FieldDefinition | undefined {
    return this.source.kind === 'field' ? this.source : undefined;
  }

  get failure(): Failure | undefined {
    return this.source.kind === 'field' ? undefined : this.source.resolution.failure;
  }

  get type(): Type {
    if (this.#type === undefined) {
      const { owner, source } = this;
      const { type } = source.kind === 'field' ? source : (source.signature as { type: TypeSignature });
      this.#type = new Scope(owner.system, source, typeArgumentsOf(owner), NO_TYPES).typeOf(type);
    }
    return this.#type;
  }

  toString(style: NameStyle = 'qualified'): string {
    return `${this.owner.toString(style)}::${this.name}`;
  }
}

export class Method {
  readonly kind = 'method';
  readonly owner: Type;
  readonly name: string;
  /** The definition, or else the reference to an array's method or to one that is not found. */
  readonly source: MethodDefinition | MemberReference;
  /** Of the method itself; the type's are `owner`'s. */
  readonly methodArguments: readonly Type[];
  /** The same method of the same owner before `instantiate`: this one, unless it is an instance of a generic method. */
  readonly uninstantiated: Method;
  /** Gives the tokens in its body their meaning. */
  readonly scope: Scope;
  #signature: CallSignature | undefined;
  #instances: Map<string, Method> | undefined;

  constructor(
    owner: Type,
    source: MethodDefinition | MemberReference,
    methodArguments: readonly Type[],
    generic?: Method,
  ) {
    this.owner = owner;
    this.name = source.name;
    this.source = source;
    this.methodArguments = methodArguments;
    this.uninstantiated = generic ?? this;
    this.scope = new Scope(owner.system, source, typeArgumentsOf(owner), methodArguments);
  }

  /** `undefined` for an array's method, and when it is not found: `failure` says why. */
  get definition(): MethodDefinition | undefined {
    return this.source.kind === 'method' ? this.source : undefined;
  }

  get failure(): Failure | undefined {
    return this.source.kind === 'method' ? undefined : this.source.resolution.failure;
  }

  /** Set for the methods that the runtime gives an array type. */
  get arrayMethod(): ArrayMethodName | undefined {
    const found = this.source.kind === 'method' ? undefined : this.source.resolve();
    return found?.kind === 'arrayMethod' ? found.name : undefined;
  }

  /** As its file spells it, with modifiers and without type arguments. */
  get declaredSignature(): MethodSignature {
    return this.source.signature as MethodSignature;
  }

  /** A vararg call's extra arguments are not here: see `Scope.callSignature`. */
  get signature(): CallSignature {
    this.#signature ??= this.#readSignature();
    return this.#signature;
  }

  get isStatic(): boolean {
    return !this.declaredSignature.hasThis;
  }

  /** The types that `ldarg` counts: `this` first, which for a value type is a `ref`. */
  get argumentTypes(): readonly Type[] {
    const { owner, signature } = this;
    if (!signature.hasThis) return signature.parameters;
    return [owner.isValueType ? owner.system.byref(owner) : owner, ...signature.parameters];
  }

  /** This generic method with other arguments of its own. */
  instantiate(methodArguments: readonly Type[]): Method {
    const generic = this.uninstantiated;
    const { owner, source } = generic;
    if (methodArguments.length !== generic.methodArguments.length) {
      throw source.fault(`${generic.methodArguments.length} type arguments`, `a use with ${methodArguments.length}`);
    }
    if (methodArguments.every((type, i) => type === generic.methodArguments[i])) return generic;
    generic.#instances ??= new Map();
    return cached(generic.#instances, idsOf(methodArguments), () => {
      owner.system.countInstance(source, methodArguments);
      return new Method(owner, source, methodArguments, generic);
    });
  }

  /** `Shop.Cart<int>::Add<string>(int, string)` */
  toString(style: NameStyle = 'qualified'): string {
    const texts = (types: readonly Type[]): string[] => types.map((type) => type.toString(style));
    const name = this.name + angleBrackets(texts(this.methodArguments));
    return `${this.owner.toString(style)}::${name}(${texts(this.signature.parameters).join(', ')})`;
  }

  #readSignature(): CallSignature {
    const { owner, declaredSignature: declared, arrayMethod } = this;
    if (arrayMethod === undefined || owner.kind !== 'array') {
      if (declared.fixedParameterCount === declared.parameters.length) return this.scope.signatureOf(declared);
      return this.scope.signatureOf({
        ...declared,
        parameters: declared.parameters.slice(0, declared.fixedParameterCount),
      });
    }
    const { system, element } = owner;
    const parameters = declared.parameters.map(() => system.primitive('int32'));
    if (arrayMethod === 'Set') parameters.splice(-1, 1, element);
    const returnType =
      arrayMethod === 'Get' ? element : arrayMethod === 'Address' ? system.byref(element) : system.primitive('void');
    return { convention: 'default', hasThis: true, returnType, parameters, fixedParameterCount: parameters.length };
  }
}
