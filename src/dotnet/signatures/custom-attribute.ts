import type { Cursor } from '../../binary/cursor.ts';
import { FormatError, within } from '../../binary/errors.ts';
import { hex } from '../../binary/text.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import { type ArgumentType, type AttributeArguments, AttributeReader, type EnumResolver } from './attribute-reader.ts';
import { isScalar } from './constant.ts';
import { methodSignature, typeSpec } from './signatures.ts';
import { type TypeSignature, withoutModifiers } from './type-signature.ts';

export const PROLOG = 0x0001;
const CLASS_ARGUMENTS = new Map<string, ArgumentType>([
  ['Type', { kind: 'type' }],
  ['String', { kind: 'string' }],
  ['Object', { kind: 'object' }],
]);

/** The type arguments of a generic attribute, which its constructor's parameters may refer to. */
function typeArgumentsOf(metadata: Metadata, attributeConstructor: Token): readonly TypeSignature[] {
  const { MemberRef } = metadata.tables;
  const parent = MemberRef.has(attributeConstructor) ? MemberRef.Class(attributeConstructor) : NIL;
  if (tableOf(parent) !== TableNumber.TypeSpec) return [];
  const type = typeSpec(metadata, parent);
  return type.kind === 'generic' ? type.arguments : [];
}

/** What the tokens in a constructor's signature stand for: a TypeSpec's type, or any other's namespace and name. */
export type TypeLookup = (token: Token) => TypeSignature | readonly [namespace: string, name: string];

function lookupIn(metadata: Metadata): TypeLookup {
  const { TypeDef, TypeRef, TypeSpec } = metadata.tables;
  return (token) => {
    if (TypeSpec.has(token)) return typeSpec(metadata, token);
    const table = TypeDef.has(token) ? TypeDef : TypeRef;
    return [table.TypeNamespace(token), table.TypeName(token)];
  };
}

/** Undefined for a type that no attribute argument can have. */
export function argumentType(
  lookUp: TypeLookup,
  declared: TypeSignature,
  typeArguments: readonly TypeSignature[],
): ArgumentType | undefined {
  const type = withoutModifiers(declared);
  switch (type.kind) {
    case 'primitive':
      if (type.name === 'string' || type.name === 'object') return { kind: type.name };
      return isScalar(type.name) ? { kind: 'scalar', name: type.name } : undefined;
    case 'typeParameter':
      return type.index < typeArguments.length ? argumentType(lookUp, typeArguments[type.index], []) : undefined;
    case 'vector': {
      const element = argumentType(lookUp, type.element, typeArguments);
      return element && { kind: 'array', element };
    }
    // An enum inside a generic class is generic itself.
    case 'generic':
      return type.type.isValueType ? argumentType(lookUp, type.type, []) : undefined;
    case 'named': {
      const found = lookUp(type.token);
      if ('kind' in found) return argumentType(lookUp, found, typeArguments);
      if (type.isValueType) return { kind: 'enum', reference: type.token };
      return found[0] === 'System' ? CLASS_ARGUMENTS.get(found[1]) : undefined;
    }
    default:
      return undefined;
  }
}

/** `types` are those of the constructor's parameters. */
export function readAttributeBlob(
  input: Cursor,
  types: readonly ArgumentType[],
  resolveEnum: EnumResolver,
): AttributeArguments {
  if (input.remaining === 0 && types.length === 0) return { fixed: [], named: [], unresolvedEnum: undefined };
  const offset = input.position;
  const prolog = input.u16le();
  if (prolog !== PROLOG) {
    throw new FormatError({ offset, structure: '', expected: `the prolog ${hex(PROLOG, 4)}`, found: hex(prolog, 4) });
  }
  // The runtime lets a blob stop where the count of named arguments would be.
  return new AttributeReader(input, resolveEnum).arguments(types, () => (input.remaining > 0 ? input.u16le() : 0));
}

/** Decodes the arguments of a row of the CustomAttribute table, ECMA-335 II.23.3. */
export function attributeArguments(
  metadata: Metadata,
  attribute: Token,
  resolveEnum: EnumResolver,
): AttributeArguments {
  const { CustomAttribute } = metadata.tables;
  const attributeConstructor = CustomAttribute.Type(attribute);
  if (attributeConstructor === NIL) throw CustomAttribute.columns.Type.fault(attribute, 'a constructor', 'none');
  const typeArguments = typeArgumentsOf(metadata, attributeConstructor);
  const types = methodSignature(metadata, attributeConstructor).parameters.map((parameter, index) => {
    const type = argumentType(lookupIn(metadata), parameter, typeArguments);
    if (type !== undefined) return type;
    const expected = 'a constructor that takes only constants, types, enums and arrays of them';
    throw CustomAttribute.columns.Type.fault(attribute, expected, `another type as parameter ${index + 1}`);
  });

  const input = metadata.blobs.cursor(CustomAttribute.Value(attribute));
  if (input.remaining === 0 && types.length > 0) {
    throw CustomAttribute.columns.Value.fault(attribute, "the constructor's arguments", 'an empty blob');
  }
  try {
    return readAttributeBlob(input, types, resolveEnum);
  } catch (error) {
    throw within(error, CustomAttribute.columns.Value.pathOf(attribute));
  }
}
