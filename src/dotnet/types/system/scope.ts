import { TableNumber } from '../../metadata/table-number.ts';
import type { Token } from '../../metadata/token.ts';
import { localTypes, methodSignature } from '../../signatures/signatures.ts';
import type { MethodSignature, TypeSignature } from '../../signatures/type-signature.ts';
import type { Entity } from '../entity.ts';
import type { MemberReference } from '../member-reference.ts';
import type { FieldDefinition } from '../members.ts';
import type { MethodDefinition } from '../method-definition.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import type { Field, Method } from './members.ts';
import { TypeBase } from './type-base.ts';
import type { TypeSystem } from './type-system.ts';
import type { CallSignature, DefinedType, Type } from './types.ts';

type Meaning = Type | Method | Field | CallSignature | readonly Type[];

/** What is the same in every scope of one module. */
export class ClosedMeanings {
  /** By table number, then by row: a map of this size would miss the processor's cache three times for each token. */
  readonly rows: (Meaning[] | undefined)[] = new Array(TableNumber.GenericParamConstraint + 1).fill(undefined);
  readonly signatures = new Map<number, Meaning>();
}

/** Counts up whenever a type argument is put in, which tells a meaning that holds only for these arguments. */
let substitutions = 0;

/** A vararg call's extra arguments are no part of the method. */
export function withoutExtraArguments(signature: MethodSignature): MethodSignature {
  const { parameters, fixedParameterCount } = signature;
  if (fixedParameterCount === parameters.length) return signature;
  return { ...signature, parameters: parameters.slice(0, fixedParameterCount) };
}

/**
 * A generic context: a module, and what `!n` and `!!n` stand for. It turns the tokens and signatures of a type's or a
 * method's definition into `Type`s and members. A token of the wrong kind is a FormatError; one that leads nowhere
 * gives an unresolved type or member.
 */
export class Scope {
  declare readonly system: TypeSystem;
  declare readonly module: ModuleDefinition;
  declare readonly typeArguments: readonly Type[];
  declare readonly methodArguments: readonly Type[];
  /** The row that errors point at. */
  declare private readonly entity: Entity;
  declare private readonly closed: ClosedMeanings;
  /** What holds for these arguments. */
  declare private open: Map<number, Meaning> | undefined;

  constructor(system: TypeSystem, entity: Entity, typeArguments: readonly Type[], methodArguments: readonly Type[]) {
    this.system = system;
    this.module = entity.module;
    this.typeArguments = typeArguments;
    this.methodArguments = methodArguments;
    this.entity = entity;
    this.closed = system.meaningsIn(this.module);
    this.open = undefined;
  }

  /** That of a member of this scope's type. With no arguments of its own, it shares what this one works out. */
  inner(member: Entity, methodArguments: readonly Type[]): Scope {
    const scope = new Scope(this.system, member, this.typeArguments, methodArguments);
    if (methodArguments.length === 0 && this.typeArguments.length > 0) {
      this.open ??= new Map();
      scope.open = this.open;
    }
    return scope;
  }

  /** A TypeDef, TypeRef or TypeSpec. */
  type(token: Token): Type {
    const known = this.recall(token);
    if (known instanceof TypeBase) return known;
    const before = substitutions;
    const entity = this.module.type(token);
    const type = entity.kind === 'typeSpecification' ? this.typeOf(entity.signature) : this.system.named(entity);
    return this.remember(token, type, before);
  }

  /** A MethodDef, MemberRef or MethodSpec. */
  method(token: Token): Method {
    const known = this.recall(token) as Method | undefined;
    if (known?.kind === 'method') return known;
    const before = substitutions;
    return this.remember(token, this.findMethod(token), before);
  }

  /** A Field or MemberRef. */
  field(token: Token): Field {
    const known = this.recall(token) as Field | undefined;
    if (known?.kind === 'field') return known;
    const before = substitutions;
    return this.remember(token, this.findField(token), before);
  }

  /** Any operand of `ldtoken`. */
  resolve(token: Token): Type | Method | Field {
    const { MemberRef, Field, MethodDef, MethodSpec } = this.module.tables;
    if (MemberRef.has(token)) return this.referenced(this.module.entity('MemberRef', token));
    if (Field.has(token)) return this.field(token);
    return MethodDef.has(token) || MethodSpec.has(token) ? this.method(token) : this.type(token);
  }

  /** What a call with this operand takes and gives: a `calli`'s signature, or a method's with any extra arguments. */
  callSignature(token: Token): CallSignature {
    const { module } = this;
    const { StandAloneSig, MemberRef } = module.tables;
    if (StandAloneSig.has(token)) return this.signatureOf(module.read(() => methodSignature(module.metadata, token)));
    const { signature } = this.method(token);
    if (signature.convention !== 'vararg' || !MemberRef.has(token)) return signature;
    const { parameters, fixedParameterCount } = module.entity('MemberRef', token).signature as MethodSignature;
    return {
      ...signature,
      parameters: [...signature.parameters, ...this.typesOf(parameters.slice(fixedParameterCount))],
    };
  }

  /** `token` is a body's `localSignature`. */
  locals(token: Token): readonly Type[] {
    const known = this.recall(token);
    if (Array.isArray(known)) return known;
    const before = substitutions;
    const { module } = this;
    return this.remember(token, this.typesOf(module.read(() => localTypes(module.metadata, token))), before);
  }

  /** Methods that share a blob share the result. */
  signatureOfMethod(method: MethodDefinition): CallSignature {
    const key = ~(this.module.tables.MethodDef.columns.Signature.raw(method.token) & 0x7fffffff);
    const known = this.recall(key);
    if (known !== undefined) return known as CallSignature;
    const before = substitutions;
    return this.remember(key, this.signatureOf(withoutExtraArguments(method.signature)), before);
  }

  typeOf(type: TypeSignature): Type {
    const { system } = this;
    switch (type.kind) {
      case 'primitive':
        return system.primitive(type.name);
      case 'named':
        return this.type(type.token);
      case 'generic': {
        const generic = this.module.type(type.type.token);
        if (generic.kind === 'typeSpecification') throw generic.fault('a generic type by name', 'a constructed type');
        return system.named(generic, this.typesOf(type.arguments));
      }
      case 'typeParameter':
        return this.argument(this.typeArguments, type.index, '!');
      case 'methodParameter':
        return this.argument(this.methodArguments, type.index, '!!');
      case 'vector':
        return system.array(this.typeOf(type.element));
      case 'array':
        return system.array(this.typeOf(type.element), type.rank);
      case 'pointer':
        return system.pointer(this.typeOf(type.element));
      case 'byref':
        return system.byref(this.typeOf(type.element));
      case 'pinned':
      case 'modified':
        return this.typeOf(type.element);
      case 'functionPointer':
        return system.functionPointer(this.signatureOf(type.signature));
    }
  }

  typesOf(types: readonly TypeSignature[]): Type[] {
    const found: Type[] = new Array(types.length);
    for (let i = 0; i < types.length; i++) found[i] = this.typeOf(types[i]);
    return found;
  }

  signatureOf(signature: MethodSignature): CallSignature {
    return {
      convention: signature.convention,
      hasThis: signature.hasThis && !signature.explicitThis,
      returnType: this.typeOf(signature.returnType),
      parameters: this.typesOf(signature.parameters),
      fixedParameterCount: signature.fixedParameterCount,
    };
  }

  /** `key` is a token or, for a method's signature, the complement of its blob's offset. */
  private recall(key: number): Meaning | undefined {
    const closed = key < 0 ? this.closed.signatures.get(key) : this.closed.rows[key >> 24]?.[key & 0xffffff];
    if (closed !== undefined || this.open === undefined) return closed;
    const open = this.open.get(key);
    if (open !== undefined) substitutions++;
    return open;
  }

  private remember<Known extends Meaning>(key: number, meaning: Known, substitutionsBefore: number): Known {
    if (substitutions !== substitutionsBefore) this.open = (this.open ?? new Map()).set(key, meaning);
    else if (key < 0) this.closed.signatures.set(key, meaning);
    else {
      const rows = this.closed.rows[key >> 24] ?? new Array((this.module.metadata.table(key >> 24)?.count ?? 0) + 1);
      this.closed.rows[key >> 24] = rows;
      rows[key & 0xffffff] = meaning;
    }
    return meaning;
  }

  private findMethod(token: Token): Method {
    const { module } = this;
    if (module.tables.MethodSpec.has(token)) {
      const { method, typeArguments } = module.entity('MethodSpec', token);
      return this.method(method.token).instantiate(this.typesOf(typeArguments));
    }
    const entity = module.method(token);
    if (entity.kind === 'method') return this.system.method(entity);
    const member = this.referenced(entity);
    if (member.kind !== 'method') throw entity.fault('a method', 'a field');
    return member;
  }

  private findField(token: Token): Field {
    const { module } = this;
    if (!module.tables.MemberRef.has(token)) return this.system.field(module.entity('Field', token));
    const entity = module.entity('MemberRef', token);
    const member = this.referenced(entity);
    if (member.kind !== 'field') throw entity.fault('a field', 'a method');
    return member;
  }

  private argument(types: readonly Type[], index: number, mark: string): Type {
    substitutions++;
    if (index < types.length) return types[index];
    throw this.entity.fault(`one of the ${types.length} type parameters in scope`, `${mark}${index}`);
  }

  private referenced(reference: MemberReference): Method | Field {
    const { declaringType } = reference;
    const parent =
      declaringType === undefined ? this.system.defined(this.module.globalType) : this.type(declaringType.token);
    const found = reference.resolve();
    if (found === undefined || found.kind === 'arrayMethod') return this.system.undefinedMember(parent, reference);
    const owner = this.declarer(parent, found);
    return found.kind === 'field' ? owner.field(found) : owner.method(found);
  }

  private declarer(parent: Type, { declaringType }: FieldDefinition | MethodDefinition): DefinedType {
    return (
      (parent.kind === 'defined' ? parent.ancestor(declaringType) : undefined) ?? this.system.defined(declaringType)
    );
  }
}
