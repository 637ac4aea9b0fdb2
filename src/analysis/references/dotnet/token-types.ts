/** The named types that a token involves. */
import { TableNumber } from '../../../dotnet/metadata/table-number.ts';
import { type Token, tableOf } from '../../../dotnet/metadata/token.ts';
import type { Argument } from '../../../dotnet/signatures/attribute-reader.ts';
import { signatureOf } from '../../../dotnet/signatures/signatures.ts';
import { parseTypeName, type TypeName } from '../../../dotnet/signatures/type-name.ts';
import type { Signature, TypeSignature } from '../../../dotnet/signatures/type-signature.ts';
import type { CustomAttribute } from '../../../dotnet/types/custom-attribute.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import { resolveTypeName, type TypeReference } from '../../../dotnet/types/type-reference.ts';
import type { Role } from '../model.ts';

/** `isValueType` is what a signature takes it for. A bare token does not say. */
export type TypeVisitor = (type: TypeDefinition | TypeReference, role: Role, isValueType?: boolean) => void;

/** The prolog, a string of one character with its length, and the count of named arguments. */
const SHORTEST_BLOB_WITH_TEXT = 6;

/** The strings, or the names of types, among an attribute's arguments. */
export function textArguments(attribute: CustomAttribute, kind: 'string' | 'type'): string[] {
  const { metadata, tables } = attribute.module;
  if (metadata.blobs.cursor(tables.CustomAttribute.Value(attribute.token)).remaining < SHORTEST_BLOB_WITH_TEXT)
    return [];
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

  reference(reference: number): void {
    const module = this.#module;
    const token = Math.abs(reference) as Token;
    const table = tableOf(token);
    if (table === TableNumber.MethodDef || table === TableNumber.Field) {
      const member = table === TableNumber.Field ? module.entity('Field', token) : module.entity('MethodDef', token);
      const role = reference < 0 ? 'argument' : 'signature';
      if (reference > 0) this.#visit(member.declaringType, 'primary');
      if (member.kind === 'field') this.#type(member.type, role);
      else this.#signature(member.signature, role);
    } else if (table === TableNumber.MemberRef) {
      const { declaringType, signature } = module.entity('MemberRef', token);
      if (declaringType !== undefined) this.#token(declaringType.token, 'primary');
      this.#signature(signature, 'signature');
    } else if (table === TableNumber.MethodSpec) {
      for (const type of module.entity('MethodSpec', token).typeArguments) this.#type(type, 'argument');
    } else if (table === TableNumber.StandAloneSig) {
      this.#signature(module.decode(module.tables.StandAloneSig.columns.Signature, token, signatureOf), 'signature');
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

  #token(token: Token, role: Role, isValueType?: boolean): void {
    const type = this.#module.type(token);
    if (type.kind !== 'typeSpecification') this.#visit(type, role, isValueType);
    else if (!this.#entered?.has(token)) {
      this.#entered ??= new Set();
      type.checkLimit('nesting', this.#entered.add(token).size);
      this.#type(type.signature, role);
    }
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
      this.#type(type.type, role);
      for (const argument of type.arguments) this.#type(argument, inner);
    } else if (type.kind === 'functionPointer') this.#signature(type.signature, inner);
    else if ('element' in type) {
      if (type.kind === 'modified') this.#token(type.modifier, 'signature');
      this.#type(type.element, inner);
    }
  }
}

/** `reference` is a token, or what `signatureOfRow` gives. */
export function eachTypeOf(module: ModuleDefinition, reference: number, visit: TypeVisitor): void {
  new TypeWalk(module, visit).reference(reference);
}
