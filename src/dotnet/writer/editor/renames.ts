/*
 * Most rows point at a type or a member by token, and follow a renaming by themselves. These name it by text:
 * references to members of generic types, a module's references to its own types, and attribute arguments.
 * Attributes are brought up to date in one pass, when they are next needed.
 */
import { decodeUtf8 } from '../../../binary/text.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { NIL, type Token, tableOf } from '../../metadata/token.ts';
import type { Argument, ArgumentType, ArgumentValue, EnumResolver } from '../../signatures/attribute-reader.ts';
import { parseTypeName, type TypeName } from '../../signatures/type-name.ts';
import { qualify } from '../../types/names.ts';
import { removedRows } from '../removal.ts';
import { decodeType } from '../signature-writer.ts';
import { encodeAttribute } from '../value-writer.ts';
import { decodeArguments } from './attributes.ts';
import type { ModuleEditor } from './module-editor.ts';
import type { TypeIndex } from './type-index.ts';
import { formatTypeName, pathOf } from './type-names.ts';

export class Renames {
  readonly #module: ModuleEditor;
  readonly #types: TypeIndex;
  /** Every type, by the full name under which attributes know it. Only set while that may be out of date. */
  #formerTypes: Map<string, Token> | undefined;
  /** By owner and former name, the fields and properties that were renamed. */
  readonly #formerMembers = new Map<string, Token>();
  readonly #renamedMembers = new Set<Token>();
  /** The simple names that are out of date, for attributes whose arguments cannot be read. */
  readonly #formerNames = new Set<string>();
  /** By generic type, the TypeSpecs that are instances of it, up to row `#indexed`. */
  readonly #instances = new Map<Token, Token[]>();
  #indexed = 0;

  constructor(module: ModuleEditor, types: TypeIndex) {
    this.#module = module;
    this.#types = types;
  }

  renameType(type: Token, namespace: string, name: string): void {
    const { TypeRef } = this.#module.builder.tables;
    const references = this.#selfReferences(type);
    this.#noteType(type);
    this.#types.rename(type, namespace, name);
    for (const row of references) {
      TypeRef.set(row, 'TypeNamespace', namespace);
      TypeRef.set(row, 'TypeName', name);
    }
  }

  removeType(type: Token): void {
    const { TypeDef, TypeRef } = this.#module.builder.tables;
    for (const row of this.#selfReferences(type)) TypeRef.remove(row);
    this.#noteType(type);
    TypeDef.remove(type);
  }

  /** To be called before a field or a property gets another name. */
  noteMember(member: Token): void {
    if (this.#renamedMembers.has(member)) return;
    const table = this.#module.builder.tableOf(member);
    const name = table.get(member, 'Name') as string;
    this.#renamedMembers.add(member);
    this.#formerMembers.set(`${table.ownerOf(member)} ${name}`, member);
    this.#formerNames.add(name);
  }

  /** The MemberRefs that name a field or method of this module. */
  referencesTo(member: Token): Token[] {
    const { builder } = this.#module;
    const { MemberRef, MethodDef } = builder.tables;
    const table = builder.tableOf(member);
    const owner = table.ownerOf(member);
    const name = table.get(member, 'Name');
    const signature = `${table.get(member, 'Signature')}`;
    const matches = (row: Token): boolean =>
      MemberRef.get(row, 'Name') === name && `${MemberRef.get(row, 'Signature')}` === signature;
    const parents = [owner, ...this.#selfReferences(owner)].flatMap((type) => [type, ...this.#instancesOf(type)]);
    const varargCalls = tableOf(member) === MethodDef.number ? MemberRef.where('Class', member) : [];
    return [...parents.flatMap((parent) => MemberRef.where('Class', parent).filter(matches)), ...varargCalls];
  }

  /** Rewrites the attributes that name something by a former name. */
  apply(): void {
    if (this.#formerNames.size === 0) return;
    const { builder } = this.#module;
    const removed = removedRows(builder);
    for (const row of builder.tables.CustomAttribute) if (!removed.has(row)) this.#update(row, removed);
    this.#formerTypes = undefined;
    for (const known of [this.#formerMembers, this.#renamedMembers, this.#formerNames]) known.clear();
  }

  #noteType(type: Token): void {
    const { builder } = this.#module;
    this.#formerTypes ??= new Map(
      Array.from(builder.tables.TypeDef, (row) => [pathOf(builder, row).names.join('+'), row]),
    );
    this.#formerNames.add(builder.tables.TypeDef.get(type, 'TypeName'));
  }

  #selfReferences(type: Token): Token[] {
    const { builder } = this.#module;
    const { TypeRef } = builder.tables;
    const nameOf = (row: Token): string => qualify(TypeRef.get(row, 'TypeNamespace'), TypeRef.get(row, 'TypeName'));
    return pathOf(builder, type).names.reduce(
      (scopes, name) =>
        scopes.flatMap((scope) => TypeRef.where('ResolutionScope', scope)).filter((row) => nameOf(row) === name),
      [builder.token],
    );
  }

  #instancesOf(type: Token): readonly Token[] {
    const { TypeSpec } = this.#module.builder.tables;
    while (this.#indexed < TypeSpec.count) {
      const row = ((TypeSpec.number << 24) | ++this.#indexed) as Token;
      const instance = decodeType(TypeSpec.get(row, 'Signature'));
      if (instance.kind !== 'generic') continue;
      if (this.#instances.get(instance.type.token)?.push(row) === undefined)
        this.#instances.set(instance.type.token, [row]);
    }
    return this.#instances.get(type) ?? [];
  }

  #update(row: Token, removed: ReadonlyMap<Token, Token>): void {
    const module = this.#module;
    const { builder, references } = module;
    const { CustomAttribute } = builder.tables;
    const blob = CustomAttribute.get(row, 'Value');
    // A prolog and a count of no named arguments.
    if (blob.length <= 4) return;
    const owner = (): string => builder.describe(CustomAttribute.get(row, 'Parent'));
    let isChanged = false;

    const renameParts = (name: TypeName): TypeName => {
      const type = this.#types.isHere(name)
        ? this.#formerTypes?.get(qualify(name.namespace, name.names.join('+')))
        : undefined;
      const parts = { ...name, arguments: name.arguments.map(renameParts) };
      if (type === undefined) return parts;
      if (removed.has(type))
        throw new WriteError(`an attribute still names ${builder.describe(type)}, which was removed`, owner());
      return { ...parts, namespace: '', names: pathOf(builder, type).names };
    };
    function renameText(text: string): string {
      const name = parseTypeName(text);
      const renamed = name && formatTypeName(renameParts(name), 'serialised');
      return name === undefined || renamed === formatTypeName(name, 'serialised') ? text : (renamed as string);
    }
    function changed(text: string, renamed: string): string {
      isChanged ||= renamed !== text;
      return renamed;
    }
    function renameType(type: ArgumentType): ArgumentType {
      if (type.kind === 'array') return { ...type, element: renameType(type.element) };
      if (type.kind !== 'enum' || typeof type.reference !== 'string') return type;
      return { ...type, reference: changed(type.reference, renameText(type.reference)) };
    }
    function renameValue(type: ArgumentType, value: ArgumentValue): ArgumentValue {
      if (typeof value === 'string') return type.kind === 'type' ? changed(value, renameText(value)) : value;
      if (value === null || typeof value !== 'object') return value;
      return 'type' in value ? renameArgument(value) : value.map(renameArgument);
    }
    function renameArgument({ type, value }: Argument): Argument {
      return { type: renameType(type), value: renameValue(type, value) };
    }

    const resolveFormer: EnumResolver = (reference) =>
      references.resolveEnum(typeof reference === 'string' ? renameText(reference) : reference);
    const found = decodeArguments(module, row, resolveFormer);
    const fixed = found.fixed.map(renameArgument);
    const named = found.named.map((one) => ({
      ...one,
      ...renameArgument(one),
      name: changed(one.name, this.#memberName(row, one.name)),
    }));
    if (found.unresolvedEnum === undefined) {
      if (isChanged) CustomAttribute.set(row, 'Value', encodeAttribute({ fixed, named }, references.resolveEnum));
      return;
    }
    const stale = decodeUtf8(blob)
      .match(/[\p{L}\p{N}_<>`$@-]+/gu)
      ?.find((word) => this.#formerNames.has(word));
    if (stale === undefined && !isChanged) return;
    const problem = `an attribute may name ${stale ?? 'what was renamed'}, but takes an enum that is not found, so it cannot be updated`;
    throw new WriteError(`${problem}: open the module with its references`, owner());
  }

  /** What a field or property of an attribute's type, or of a base type, is called now. */
  #memberName(attribute: Token, name: string): string {
    const { builder } = this.#module;
    const { CustomAttribute, TypeDef, TypeSpec } = builder.tables;
    const seen = new Set<Token>();
    let type = this.#module.member(CustomAttribute.get(attribute, 'Type')).declaringType?.token ?? NIL;
    while (this.#formerMembers.size > 0 && !seen.has(type)) {
      seen.add(type);
      const member = this.#formerMembers.get(`${type} ${name}`);
      if (member !== undefined) return builder.tableOf(member).get(member, 'Name') as string;
      const instance = TypeSpec.has(type) ? decodeType(TypeSpec.get(type, 'Signature')) : undefined;
      if (instance?.kind === 'generic') type = instance.type.token;
      else if (TypeDef.has(type)) type = TypeDef.get(type, 'Extends');
    }
    return name;
  }
}
