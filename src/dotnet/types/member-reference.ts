import { NIL, type Token } from '../metadata/token.ts';
import { memberSignature, methodSpecArguments } from '../signatures/signatures.ts';
import {
  type FieldSignature,
  type MethodSignature,
  type TypeSignature,
  withoutModifiers,
} from '../signatures/type-signature.ts';
import { Reference } from './entity.ts';
import type { ModuleReference } from './manifest-file.ts';
import { findByCells, findMember } from './member-lookup.ts';
import type { FieldDefinition } from './members.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { follow, type Resolution } from './resolution.ts';
import { signatureKey } from './signature-key.ts';
import type { TypeDefinition } from './type-definition.ts';
import type { TypeEntity } from './type-reference.ts';

const ARRAY_METHOD_NAMES = ['.ctor', 'Get', 'Set', 'Address'] as const;
export type ArrayMethodName = (typeof ARRAY_METHOD_NAMES)[number];

/** The runtime gives every array type these methods, and no file defines them. ECMA-335 II.14.2 */
interface ArrayMethod {
  readonly kind: 'arrayMethod';
  readonly name: ArrayMethodName;
}

type ResolvedMember = FieldDefinition | MethodDefinition | ArrayMethod;

/** A field or method that is used here, by name and signature. ECMA-335 II.22.25 */
export class MemberReference extends Reference<ResolvedMember> {
  readonly kind = 'memberReference';
  readonly name: string;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = module.tables.MemberRef.Name(token);
  }

  /** A type; a module, for a global member; or the vararg method that this is one call of. */
  get parent(): TypeEntity | ModuleReference | MethodDefinition {
    const { module, token } = this;
    const { MemberRef, ModuleRef, MethodDef } = module.tables;
    const parent = module.read(() => MemberRef.Class(token));
    if (parent === NIL) throw this.fault('a type, module or method as its Class', 'none');
    if (ModuleRef.has(parent)) return module.entity('ModuleRef', parent);
    return MethodDef.has(parent) ? module.entity('MethodDef', parent) : module.type(parent);
  }

  /** `undefined` for a global member of another module. */
  get declaringType(): TypeEntity | undefined {
    const { parent } = this;
    return parent.kind === 'moduleReference' ? undefined : parent.kind === 'method' ? parent.declaringType : parent;
  }

  /** In terms of the parent's own type parameters, whatever arguments `parent` gives them. */
  get signature(): MethodSignature | FieldSignature {
    return this.module.decode(this.module.tables.MemberRef.columns.Signature, this.token, memberSignature);
  }

  protected find(): Resolution<ResolvedMember> {
    const { parent, signature } = this;
    if (parent.kind === 'method') return { definition: parent };
    if (parent.kind === 'typeSpecification' && signature.kind === 'method') {
      const { kind } = withoutModifiers(parent.signature);
      const name = ARRAY_METHOD_NAMES.find((name) => name === this.name);
      if (name !== undefined && (kind === 'array' || kind === 'vector'))
        return { definition: { kind: 'arrayMethod', name } };
    }
    const type: Resolution<TypeDefinition> =
      parent.kind === 'moduleReference'
        ? follow(parent.resolution, (module) => ({ definition: module.globalType }))
        : parent.resolution;
    return follow(type, (owner) => {
      const definition = owner.module === this.module ? findByCells(owner, signature.kind, this.token) : undefined;
      if (definition !== undefined) return { definition };
      const key = signatureKey(this, signature.kind === 'field' ? signature.type : signature);
      return findMember(owner, signature.kind, this.name, key);
    });
  }
}

/** A generic method with its type arguments. It resolves to the generic definition. ECMA-335 II.22.29 */
export class MethodSpecification extends Reference<MethodDefinition> {
  readonly kind = 'methodSpecification';

  get method(): MethodDefinition | MemberReference {
    const { module } = this;
    return module.read(() => module.method(module.tables.MethodSpec.Method(this.token)));
  }

  get typeArguments(): readonly TypeSignature[] {
    return this.module.decode(this.module.tables.MethodSpec.columns.Instantiation, this.token, methodSpecArguments);
  }

  protected find(): Resolution<MethodDefinition> {
    const { method } = this;
    if (method.kind === 'method') return { definition: method };
    return follow(method.resolution, (definition) => {
      if (definition.kind === 'method') return { definition };
      throw this.fault('a generic method', definition.kind === 'field' ? 'a field' : "an array's method");
    });
  }
}
