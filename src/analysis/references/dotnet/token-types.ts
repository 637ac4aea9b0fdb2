/** The named types that a token involves. */
import { TableNumber } from '../../../dotnet/metadata/table-number.ts';
import { type Token, tableOf } from '../../../dotnet/metadata/token.ts';
import type { Argument } from '../../../dotnet/signatures/attribute-reader.ts';
import { signatureOf } from '../../../dotnet/signatures/signatures.ts';
import { parseTypeName, type TypeName } from '../../../dotnet/signatures/type-name.ts';
import { type Signature, type TypeSignature, withoutModifiers } from '../../../dotnet/signatures/type-signature.ts';
import type { CustomAttribute } from '../../../dotnet/types/custom-attribute.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { resolveTypeName, type TypeEntity, type TypeReference } from '../../../dotnet/types/type-reference.ts';
import type { Role } from '../model.ts';

/** `isValueType` is what a signature takes it for. A bare token does not say. */
type TypeVisitor = (
  type: TypeDefinition | TypeReference,
  role: Role,
  isValueType?: boolean,
  typeArguments?: readonly TypeSignature[],
) => void;

/** A constructed type names others no deeper than this, except in a cycle. */
const DEEPEST_SPECIFICATION = 8;

/** ``List`1`` for `List<int>`. Undefined for an array, a pointer and a type parameter. */
export function namedBy(entity: TypeEntity): TypeDefinition | TypeReference | undefined {
  let type = entity;
  for (let depth = 0; type.kind === 'typeSpecification'; depth++) {
    const signature = withoutModifiers(type.signature);
    const named = signature.kind === 'generic' ? signature.type : signature;
    if (named.kind !== 'named' || depth === DEEPEST_SPECIFICATION) return undefined;
    type = type.module.type(named.token);
  }
  return type;
}

/** The strings, or the names of types, among an attribute's arguments. */
export function textArguments(attribute: CustomAttribute, kind: 'string' | 'type'): string[] {
  function textsIn({ type, value }: Argument): string[] {
    if (typeof value === 'string') return type.kind === kind ? [value] : [];
    return value === null || typeof value !== 'object' ? [] : [value].flat().flatMap(textsIn);
  }
  const { fixed, named } = attribute.arguments;
  return [...fixed, ...named].flatMap(textsIn);
}

class TypeWalk {
  readonly #module: ModuleDefinition;
  readonly #visit: TypeVisitor;
  /** Constructed types may share parts, or form a cycle. */
  #entered: Set<Token> | undefined;

  constructor(module: ModuleDefinition, visit: TypeVisitor) {
    this.#module = module;
    this.#visit = visit;
  }

  reference(reference: number, withSignatures: boolean): void {
    const module = this.#module;
    const token = Math.abs(reference) as Token;
    const table = tableOf(token);
    if (table === TableNumber.MethodDef || table === TableNumber.Field) {
      if (reference > 0) this.#visit(module.ownerOf(token, 'TypeDef'), 'primary');
      if (reference < 0 || withSignatures) this.#signatureOf(token, reference < 0 ? 'argument' : 'signature');
    } else if (table === TableNumber.MemberRef) {
      const { MemberRef, MethodDef, ModuleRef } = module.tables;
      const parent = MemberRef.Class(token);
      if (!ModuleRef.has(parent))
        this.#token(MethodDef.has(parent) ? module.metadata.ownerOf(parent) : parent, 'primary');
      if (withSignatures) this.#signatureOf(token, 'signature');
    } else if (table === TableNumber.MethodSpec) {
      for (const type of module.entity('MethodSpec', token).typeArguments) this.#type(type, 'argument');
    } else if (table === TableNumber.StandAloneSig) {
      if (withSignatures) this.#signatureOf(token, 'signature');
    } else if (table === TableNumber.CustomAttribute) {
      for (const text of textArguments(module.entity('CustomAttribute', token), 'type'))
        this.#name(parseTypeName(text));
    } else this.#token(token, 'primary');
  }

  #name(name: TypeName | undefined): void {
    const definition = name && resolveTypeName(this.#module, name).definition;
    if (definition !== undefined) this.#visit(definition, 'primary');
    for (const argument of name?.arguments ?? []) this.#name(argument);
  }

  #token(token: Token, role: Role, isValueType?: boolean, typeArguments?: readonly TypeSignature[]): void {
    const type = this.#module.type(token);
    if (type.kind !== 'typeSpecification') this.#visit(type, role, isValueType, typeArguments);
    else if (!this.#entered?.has(token)) {
      this.#entered ??= new Set();
      type.checkLimit('nesting', this.#entered.add(token).size);
      this.#type(type.signature, role);
    }
  }

  #signatureOf(row: Token, role: Role): void {
    this.#signature(signatureOf(this.#module.metadata, row), role);
  }

  #signature(signature: Signature, role: Role): void {
    if (signature.kind === 'field') this.#type(signature.type, role);
    else if (signature.kind === 'locals') for (const type of signature.types) this.#type(type, role);
    else if (signature.kind === 'method') {
      this.#type(signature.returnType, role);
      for (const type of signature.parameters) this.#type(type, role);
    }
  }

  #type(type: TypeSignature, role: Role): void {
    const inner = role === 'primary' ? 'argument' : role;
    if (type.kind === 'named') this.#token(type.token, role, type.isValueType);
    else if (type.kind === 'generic') {
      this.#token(type.type.token, role, type.type.isValueType, type.arguments);
      for (const argument of type.arguments) this.#type(argument, inner);
    } else if (type.kind === 'functionPointer') this.#signature(type.signature, inner);
    else if ('element' in type) {
      if (type.kind === 'modified') this.#token(type.modifier, 'signature');
      this.#type(type.element, inner);
    }
  }
}

/** `reference` is a token, or the negative of a field's or a method's for its declared signature. */
export function eachTypeOf(
  module: ModuleDefinition,
  reference: number,
  visit: TypeVisitor,
  withSignatures = true,
): void {
  new TypeWalk(module, visit).reference(reference, withSignatures);
}
