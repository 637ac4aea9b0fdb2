/**
 * The fields and methods of `Type`s, with their type arguments put in. Each is made once, so `===` is identity.
 *
 * `owner` is the very type that declares the member: a reference to `Derived::Add` gives the method of `List<int>`.
 * A member that is not found is still a member, whose signature comes from the reference to it.
 */

import { keep } from '../../../binary/maps.ts';
import type { MethodSignature, TypeSignature } from '../../signatures/type-signature.ts';
import type { NameStyle } from '../csharp/type-text.ts';
import type { ArrayMethodName, MemberReference } from '../member-reference.ts';
import type { FieldDefinition } from '../members.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { Failure } from '../resolution.ts';
import { Scope, withoutExtraArguments } from './scope.ts';
import { type CallSignature, instanceKey, NO_TYPES, type Type } from './types.ts';

export function typeArgumentsOf(type: Type): readonly Type[] {
  return type.kind === 'defined' || type.kind === 'unresolved' ? type.typeArguments : NO_TYPES;
}

function listText(types: readonly Type[], style: NameStyle): string {
  let text = types.length === 0 ? '' : types[0].toString(style);
  for (let i = 1; i < types.length; i++) text += `, ${types[i].toString(style)}`;
  return text;
}

function scopeOf(owner: Type, member: Field['source'] | Method['source'], methodArguments: readonly Type[]): Scope {
  return owner.kind === 'defined' && owner.scope.module === member.module
    ? owner.scope.inner(member, methodArguments)
    : new Scope(owner.system, member, typeArgumentsOf(owner), methodArguments);
}

export class Field {
  declare readonly kind: 'field';
  declare readonly owner: Type;
  declare readonly name: string;
  /** The definition, or else the reference that did not find one. */
  declare readonly source: FieldDefinition | MemberReference;
  /** `undefined` when it is not found: `failure` says why. */
  declare readonly definition: FieldDefinition | undefined;
  declare private knownType: Type | undefined;

  constructor(owner: Type, source: FieldDefinition | MemberReference) {
    this.kind = 'field';
    this.owner = owner;
    this.name = source.name;
    this.source = source;
    this.definition = source.kind === 'field' ? source : undefined;
    this.knownType = undefined;
  }

  get failure(): Failure | undefined {
    return this.source.kind === 'field' ? undefined : this.source.resolution.failure;
  }

  get type(): Type {
    if (this.knownType === undefined) {
      const { owner, source } = this;
      const { type } = source.kind === 'field' ? source : (source.signature as { type: TypeSignature });
      this.knownType = scopeOf(owner, source, NO_TYPES).typeOf(type);
    }
    return this.knownType;
  }

  toString(style: NameStyle = 'qualified'): string {
    return `${this.owner.toString(style)}::${this.name}`;
  }
}

export class Method {
  declare readonly kind: 'method';
  /** Unique among the methods of its system, and counted from 0: fit to index an array. */
  declare readonly id: number;
  declare readonly owner: Type;
  declare readonly name: string;
  /** The definition, or else the reference to an array's method or to one that is not found. */
  declare readonly source: MethodDefinition | MemberReference;
  /** `undefined` for an array's method, and when it is not found: `failure` says why. */
  declare readonly definition: MethodDefinition | undefined;
  /** Of the method itself; the type's are `owner`'s. */
  declare readonly methodArguments: readonly Type[];
  /** The same method of the same owner before `instantiate`: this one, unless it is an instance of a generic method. */
  declare readonly uninstantiated: Method;
  /** Gives the tokens in its body their meaning. */
  declare readonly scope: Scope;
  declare private knownSignature: CallSignature | undefined;
  declare private qualifiedText: string | undefined;
  declare private instances: Map<number | string, Method> | undefined;

  constructor(
    owner: Type,
    source: MethodDefinition | MemberReference,
    methodArguments: readonly Type[],
    generic?: Method,
  ) {
    this.kind = 'method';
    this.id = owner.system.nextMethodId();
    this.owner = owner;
    this.name = source.name;
    this.source = source;
    this.definition = source.kind === 'method' ? source : undefined;
    this.methodArguments = methodArguments;
    this.uninstantiated = generic ?? this;
    this.scope = scopeOf(owner, source, methodArguments);
    this.knownSignature = undefined;
    this.qualifiedText = undefined;
    this.instances = undefined;
  }

  get failure(): Failure | undefined {
    return this.source.kind === 'method' ? undefined : this.source.resolution.failure;
  }

  /** Set for the methods that the runtime gives an array type. */
  get arrayMethod(): ArrayMethodName | undefined {
    if (this.source.kind === 'method') return undefined;
    const found = this.source.resolve();
    return found?.kind === 'arrayMethod' ? found.name : undefined;
  }

  /** As its file spells it, with modifiers and without type arguments. */
  get declaredSignature(): MethodSignature {
    return this.source.signature as MethodSignature;
  }

  /** A vararg call's extra arguments are not here: see `Scope.callSignature`. */
  get signature(): CallSignature {
    this.knownSignature ??= this.readSignature();
    return this.knownSignature;
  }

  get isStatic(): boolean {
    return !(this.knownSignature?.hasThis || this.declaredSignature.hasThis);
  }

  /** The types that `ldarg` counts: `this` first, which for a value type is a `ref`. */
  get argumentTypes(): readonly Type[] {
    const { owner, signature } = this;
    if (!signature.hasThis) return signature.parameters;
    const self: readonly Type[] = [owner.isValueType ? owner.system.byref(owner) : owner];
    return self.concat(signature.parameters);
  }

  /** This generic method with other arguments of its own. */
  instantiate(methodArguments: readonly Type[]): Method {
    const generic = this.uninstantiated;
    const { owner, source } = generic;
    if (methodArguments.length !== generic.methodArguments.length) {
      throw source.fault(`${generic.methodArguments.length} type arguments`, `a use with ${methodArguments.length}`);
    }
    generic.instances ??= new Map<number | string, Method>().set(instanceKey(generic.methodArguments), generic);
    const key = instanceKey(methodArguments);
    const known = generic.instances.get(key);
    if (known !== undefined) return known;
    owner.system.countInstance(source, methodArguments);
    return keep(generic.instances, key, new Method(owner, source, methodArguments, generic));
  }

  /** `Shop.Cart<int>::Add<string>(int, string)` */
  toString(style: NameStyle = 'qualified'): string {
    if (style !== 'qualified') return this.spell(style);
    this.qualifiedText ??= this.spell(style);
    return this.qualifiedText;
  }

  private spell(style: NameStyle): string {
    const { owner, name, methodArguments, signature } = this;
    const typeArguments = methodArguments.length === 0 ? '' : `<${listText(methodArguments, style)}>`;
    return `${owner.toString(style)}::${name}${typeArguments}(${listText(signature.parameters, style)})`;
  }

  private readSignature(): CallSignature {
    const { owner, definition, scope } = this;
    if (definition !== undefined) return scope.signatureOfMethod(definition);
    const { declaredSignature: declared, arrayMethod } = this;
    if (arrayMethod === undefined || owner.kind !== 'array') return scope.signatureOf(withoutExtraArguments(declared));
    const { system, element } = owner;
    const parameters = declared.parameters.map(() => system.primitive('int32'));
    if (arrayMethod === 'Set') parameters.splice(-1, 1, element);
    const returnType =
      arrayMethod === 'Get' ? element : arrayMethod === 'Address' ? system.byref(element) : system.primitive('void');
    return { convention: 'default', hasThis: true, returnType, parameters, fixedParameterCount: parameters.length };
  }
}
