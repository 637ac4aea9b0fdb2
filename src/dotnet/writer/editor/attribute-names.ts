/*
 * Attribute arguments name types, fields and properties by text. Each blob is read under the names of the time when
 * it was written, so any number of renamings cost one pass, and two things may swap their names.
 */
import { decodeUtf8 } from '../../../binary/text.ts';
import { WriteError, writing } from '../../../binary/write-error.ts';
import { makeToken, NIL, type Token } from '../../metadata/token.ts';
import type { Argument, ArgumentType, ArgumentValue, AttributeArguments } from '../../signatures/attribute-reader.ts';
import { parseTypeName, type TypeName } from '../../signatures/type-name.ts';
import { qualify } from '../../types/names.ts';
import { decodeType } from '../signature-writer.ts';
import { encodeAttribute } from '../value-writer.ts';
import { decodeArguments } from './attributes.ts';
import type { ModuleEditor } from './module-editor.ts';
import { formatTypeName, fullNameOf, pathOf } from './type-names.ts';

/** What a name meant: a type's full name, or a member's name inside `owner`. */
type Meaning = (name: string, owner: Token) => Token | undefined;

/** A prolog, and a count of no named arguments. */
const EMPTY_SIZE = 4;
const WORD = /[\p{L}\p{N}_<>`$@-]+/gu;

function mapTypeNames(argument: Argument, map: (name: string) => string): Argument {
  function inType(type: ArgumentType): ArgumentType {
    if (type.kind === 'array') return { ...type, element: inType(type.element) };
    return type.kind === 'enum' && typeof type.reference === 'string'
      ? { ...type, reference: map(type.reference) }
      : type;
  }
  function inValue(value: ArgumentValue): ArgumentValue {
    if (typeof value === 'string') return argument.type.kind === 'type' ? map(value) : value;
    if (value === null || typeof value !== 'object') return value;
    return 'type' in value ? mapTypeNames(value, map) : value.map((element) => mapTypeNames(element, map));
  }
  return { type: inType(argument.type), value: inValue(argument.value) };
}

export class AttributeNames {
  readonly #module: ModuleEditor;
  /** By owner and name: every type before the first change, and each member that was renamed. */
  readonly #former = new Map<string, Token>();
  readonly #changed = new Set<Token>();
  /** The simple names that are out of date, for attributes whose arguments cannot be read. */
  readonly #staleWords = new Set<string>();
  /** For an attribute that was added after the first change, what its own names meant. */
  readonly #later = new Map<Token, Map<string, Token | undefined>>();
  /** The blobs that `store` has replaced. */
  readonly #originals = new Map<Token, Uint8Array>();

  constructor(module: ModuleEditor) {
    this.#module = module;
  }

  /** To be called before a type, a field or a property is renamed, and before a type is removed. */
  noteChange(token: Token): void {
    const { builder, typeIndex } = this.#module;
    const { TypeDef } = builder.tables;
    for (let row = TypeDef.count; row > 0 && this.#changed.size === 0; row--) {
      const type = makeToken(TypeDef.number, row);
      if (typeIndex.isPresent(type)) this.#former.set(`${NIL} ${fullNameOf(builder, type)}`, type);
    }
    if (this.#changed.has(token)) return;
    this.#changed.add(token);
    const table = builder.tableOf(token);
    const name = table.get(token, table.owners ? 'Name' : 'TypeName') as string;
    const key = `${table.ownerOf(token)} ${name}`;
    if (table.owners && !this.#former.has(key)) this.#former.set(key, token);
    this.#staleWords.add(name);
  }

  noteAdded(attribute: Token): void {
    if (this.#changed.size === 0) return;
    const { builder, typeIndex } = this.#module;
    const { Field, Property } = builder.tables;
    const meanings = new Map<string, Token | undefined>();
    this.#translate(attribute, (name, owner) => {
      const isNamed = (member: Token): boolean => builder.tableOf(member).get(member, 'Name') === name;
      const token =
        owner === NIL ? typeIndex.find(name) : [...Field.membersOf(owner), ...Property.membersOf(owner)].find(isNamed);
      meanings.set(`${owner} ${name}`, token);
      return token;
    });
    this.#later.set(attribute, meanings);
  }

  /** With the names of today. */
  argumentsOf(attribute: Token): AttributeArguments {
    return this.#translate(attribute, this.#meaningIn(attribute)).found;
  }

  /** Brings the blobs up to date. `removed` has the rows that will not be written. */
  store(removed: ReadonlyMap<Token, Token>): void {
    const { builder } = this.#module;
    const { CustomAttribute } = builder.tables;
    for (const row of this.#changed.size === 0 ? [] : CustomAttribute) {
      try {
        if (!removed.has(row) && CustomAttribute.get(row, 'Value').length > EMPTY_SIZE) this.#storeOne(row, removed);
      } catch (error) {
        throw writing(error, builder.describe(CustomAttribute.get(row, 'Parent')));
      }
    }
  }

  #storeOne(row: Token, removed: ReadonlyMap<Token, Token>): void {
    const { builder, references, typeIndex } = this.#module;
    const { CustomAttribute } = builder.tables;
    const original = this.#blobOf(row);
    const meaningOf = this.#meaningIn(row);
    const { found, isChanged } = this.#translate(row, (name, owner) => {
      const token = meaningOf(name, owner);
      if (token === undefined || owner !== NIL || !removed.has(token)) return token;
      const successor = typeIndex.find(name);
      if (successor !== undefined) return successor;
      throw new WriteError(`an attribute still names ${builder.describe(token)}, which was removed`);
    });
    if (found.unresolvedEnum !== undefined) {
      if (
        !isChanged &&
        !decodeUtf8(original)
          .match(WORD)
          ?.some((word) => this.#staleWords.has(word))
      )
        return;
      throw new WriteError(
        'an attribute seems to name what was renamed or removed, but takes an enum that is not found: open the module with its references',
      );
    }
    if (isChanged) this.#originals.set(row, original);
    if (this.#originals.has(row)) CustomAttribute.set(row, 'Value', encodeAttribute(found, references.resolveEnum));
  }

  #blobOf(attribute: Token): Uint8Array {
    return this.#originals.get(attribute) ?? this.#module.builder.tables.CustomAttribute.get(attribute, 'Value');
  }

  #meaningIn(attribute: Token): Meaning {
    const meanings = this.#later.get(attribute) ?? this.#former;
    return (name, owner) => meanings.get(`${owner} ${name}`);
  }

  #translate(attribute: Token, meaningOf: Meaning): { found: AttributeArguments; isChanged: boolean } {
    const module = this.#module;
    const { builder, references, typeIndex } = module;
    const attributeConstructor = module.member(builder.tables.CustomAttribute.get(attribute, 'Type'));
    let isChanged = false;

    function renamed(name: TypeName): TypeName {
      const type = typeIndex.isHere(name) ? meaningOf(qualify(name.namespace, name.names.join('+')), NIL) : undefined;
      const parts = { ...name, arguments: name.arguments.map(renamed) };
      return type === undefined ? parts : { ...parts, namespace: '', names: pathOf(builder, type).names };
    }
    function typeName(text: string): string {
      const name = parseTypeName(text);
      const today = name && formatTypeName(renamed(name), 'serialised');
      if (name === undefined || today === formatTypeName(name, 'serialised')) return text;
      isChanged = true;
      return today as string;
    }
    const memberName = (name: string): string => {
      const owners = this.#lineage(attributeConstructor.declaringType?.token ?? NIL);
      const member = owners.map((owner) => meaningOf(name, owner)).find(Boolean);
      const today = member === undefined ? name : (builder.tableOf(member).get(member, 'Name') as string);
      isChanged ||= today !== name;
      return today;
    };

    const { fixed, named, unresolvedEnum } = decodeArguments(
      attributeConstructor,
      this.#blobOf(attribute),
      (reference) => references.resolveEnum(typeof reference === 'string' ? typeName(reference) : reference),
    );
    const found = {
      fixed: fixed.map((argument) => mapTypeNames(argument, typeName)),
      named: named.map((argument) => ({
        ...argument,
        ...mapTypeNames(argument, typeName),
        name: memberName(argument.name),
      })),
      unresolvedEnum,
    };
    return { found, isChanged };
  }

  /** A type and its base types, as far as this module defines them. */
  #lineage(type: Token): Token[] {
    const { TypeDef, TypeSpec } = this.#module.builder.tables;
    const types = new Set([type]);
    for (const next of types) {
      const instance = TypeSpec.has(next) ? decodeType(TypeSpec.get(next, 'Signature')) : undefined;
      if (instance?.kind === 'generic') types.add(instance.type.token);
      else if (TypeDef.has(next)) types.add(TypeDef.get(next, 'Extends'));
    }
    return [...types].filter((one) => TypeDef.has(one));
  }
}
