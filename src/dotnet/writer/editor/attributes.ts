import { Cursor } from '../../../binary/cursor.ts';
import { FormatError } from '../../../binary/errors.ts';
import { WriteError, writing } from '../../../binary/write-error.ts';
import { type Token, tableOf } from '../../metadata/token.ts';
import type {
  Argument,
  ArgumentType,
  AttributeArguments,
  EnumResolver,
  NamedArgument,
} from '../../signatures/attribute-reader.ts';
import type { ScalarValue } from '../../signatures/constant.ts';
import { argumentType, readAttributeBlob, type TypeLookup } from '../../signatures/custom-attribute.ts';
import type { TypeSignature } from '../../signatures/type-signature.ts';
import { type PlainValue, plain } from '../../types/custom-attribute.ts';
import { decodeType } from '../signature-writer.ts';
import { encodeAttribute } from '../value-writer.ts';
import type { ModuleEditor } from './module-editor.ts';
import { splitName } from './references.ts';
import { RowView } from './row-view.ts';
import { own, signatureOfType, type TypeLike } from './shapes.ts';
import { fullNameOf, typeNameOf } from './type-names.ts';
import { type MemberUse, TypeUse } from './uses.ts';

/**
 * A `TypeUse` is a `System.Type`. Where no parameter gives the type, a number is an `int32` if it can be and else a
 * `float64`, and a bigint is an `int64`: say `{ type, value }` for any other, and for an enum or an array.
 */
type AttributeValue =
  | ScalarValue
  | string
  | null
  | TypeUse
  | readonly AttributeValue[]
  | { readonly type: TypeLike; readonly value: AttributeValue };

interface NamedValues {
  readonly properties?: Readonly<Record<string, AttributeValue>>;
  readonly fields?: Readonly<Record<string, AttributeValue>>;
}

function typeOfArgument(
  { builder }: ModuleEditor,
  type: TypeSignature,
  typeArguments: readonly TypeSignature[] = [],
): ArgumentType {
  const { TypeSpec } = builder.tables;
  const lookUp: TypeLookup = (token) => {
    if (tableOf(token) === TypeSpec.number) return decodeType(TypeSpec.get(token, 'Signature'));
    const { TypeNamespace, TypeName } = splitName(fullNameOf(builder, token));
    return [TypeNamespace, TypeName];
  };
  const found = argumentType(lookUp, type, typeArguments);
  if (found === undefined) throw new WriteError('an attribute takes only constants, types, enums and arrays of them');
  return found;
}

function parameterTypes(attributeConstructor: MemberUse): ArgumentType[] {
  const { module, signature, declaringType, name } = attributeConstructor;
  if (signature.kind !== 'method' || name !== '.ctor' || declaringType === undefined)
    throw new WriteError('is not a constructor');
  const owner = module.builder.tables.TypeSpec.has(declaringType.token) ? declaringType.signature : undefined;
  return signature.parameters.map((type) =>
    typeOfArgument(module, type, owner?.kind === 'generic' ? owner.arguments : []),
  );
}

/** Where the blob itself gives the type, it names an enum by text. */
function spelledOut(module: ModuleEditor, type: ArgumentType): ArgumentType {
  if (type.kind === 'array') return { kind: 'array', element: spelledOut(module, type.element) };
  return type.kind === 'enum'
    ? { kind: 'enum', reference: typeNameOf(module, type.reference as Token, 'serialised') }
    : type;
}

function withOwnType(module: ModuleEditor, value: AttributeValue): Argument {
  if (value === null || typeof value === 'string') return { type: { kind: 'string' }, value };
  if (typeof value === 'boolean') return { type: { kind: 'scalar', name: 'bool' }, value };
  if (typeof value === 'bigint') return { type: { kind: 'scalar', name: 'int64' }, value };
  if (typeof value === 'number')
    return { type: { kind: 'scalar', name: Object.is(value | 0, value) ? 'int32' : 'float64' }, value };
  if (value instanceof TypeUse) return argumentOf(module, { kind: 'type' }, value);
  if (!(value instanceof Object && 'type' in value))
    throw new WriteError('the type of this value is unknown: give { type, value }');
  return argumentOf(
    module,
    spelledOut(module, typeOfArgument(module, signatureOfType(module, value.type))),
    value.value,
  );
}

function argumentOf(module: ModuleEditor, type: ArgumentType, value: AttributeValue): Argument {
  if (type.kind === 'object') return { type, value: withOwnType(module, value) };
  if (type.kind === 'array' && Array.isArray(value))
    return { type, value: value.map((element) => argumentOf(module, type.element, element)) };
  if (type.kind === 'type' && value instanceof TypeUse)
    return { type, value: typeNameOf(module, own(module, value).token, 'serialised') };
  // The encoder checks it against the type.
  return { type, value: value as ScalarValue };
}

export function decodeArguments(
  attributeConstructor: MemberUse,
  blob: Uint8Array,
  resolveEnum: EnumResolver,
): AttributeArguments {
  try {
    return readAttributeBlob(new Cursor(blob), parameterTypes(attributeConstructor), resolveEnum);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const problem = `at byte ${error.offset} of the arguments of ${attributeConstructor.fullName}: ${error.problem}`;
    throw new WriteError(problem);
  }
}

class AttributeEditor extends RowView {
  get attributeConstructor(): MemberUse {
    return this.module.member(this.module.builder.tables.CustomAttribute.get(this.token, 'Type'));
  }

  /** The full name of its type; of the definition, for a generic attribute. */
  get typeName(): string {
    return this.attributeConstructor.declaringType?.fullName.replace(/\[.*/s, '') ?? '';
  }

  /** The constructor's arguments. */
  get values(): readonly PlainValue[] {
    return this.#arguments.fixed.map(({ value }) => plain(value));
  }

  /** The fields and properties that it sets. */
  get namedValues(): ReadonlyMap<string, PlainValue> {
    return new Map(this.#arguments.named.map(({ name, value }) => [name, plain(value)]));
  }

  remove(): void {
    this.module.builder.tables.CustomAttribute.remove(this.token);
  }

  get #arguments(): AttributeArguments {
    const found = this.module.attributeNames.argumentsOf(this.token);
    if (found.unresolvedEnum === undefined) return found;
    throw new WriteError('takes an enum that is not found, so its arguments cannot be read', this.typeName);
  }
}

/** The attributes of one type, member, parameter, module or assembly. */
export class AttributeList implements Iterable<AttributeEditor> {
  readonly #module: ModuleEditor;
  readonly #owner: (isAdding: boolean) => Token | undefined;

  /** A parameter has no row until it needs one. */
  constructor(module: ModuleEditor, owner: Token | ((isAdding: boolean) => Token | undefined)) {
    this.#module = module;
    this.#owner = typeof owner === 'number' ? () => owner : owner;
  }

  add(
    attributeConstructor: MemberUse,
    values: readonly AttributeValue[] = [],
    named: NamedValues = {},
  ): AttributeEditor {
    const module = this.#module;
    const { token, fullName } = own(module, attributeConstructor);
    const namedOf = (target: NamedArgument['target'], all: NamedValues['fields'] = {}): NamedArgument[] =>
      Object.entries(all).map(([name, value]) => ({ target, name, ...withOwnType(module, value) }));
    try {
      const types = parameterTypes(attributeConstructor);
      if (types.length !== values.length)
        throw new WriteError(`takes ${types.length} arguments, and was given ${values.length}`);
      const fixed = types.map((type, i) => argumentOf(module, type, values[i]));
      const all = [...namedOf('field', named.fields), ...namedOf('property', named.properties)];
      const Value = encodeAttribute({ fixed, named: all }, module.references.resolveEnum);
      const row = module.builder.tables.CustomAttribute.add({ Parent: this.#owner(true), Type: token, Value });
      module.attributeNames.noteAdded(row);
      return new AttributeEditor(module, row);
    } catch (error) {
      throw writing(error, fullName);
    }
  }

  /** By the full name of the attribute's type. */
  find(typeName: string): AttributeEditor | undefined {
    return [...this].find((attribute) => attribute.typeName === typeName);
  }

  /** Removes each of that type, and returns how many there were. */
  remove(typeName: string): number {
    const found = [...this].filter((attribute) => attribute.typeName === typeName);
    for (const attribute of found) attribute.remove();
    return found.length;
  }

  *[Symbol.iterator](): Generator<AttributeEditor> {
    const owner = this.#owner(false);
    if (owner === undefined) return;
    for (const row of this.#module.builder.tables.CustomAttribute.where('Parent', owner))
      yield new AttributeEditor(this.#module, row);
  }
}
