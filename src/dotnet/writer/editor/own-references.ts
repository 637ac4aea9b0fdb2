import { addTo } from '../../../binary/maps.ts';
import { makeToken, type Token, tableOf } from '../../metadata/token.ts';
import { isAlias } from '../../signatures/ilasm-alias.ts';
import { qualify } from '../../types/names.ts';
import type { ModuleBuilder } from '../module-builder.ts';
import { decodeType } from '../signature-writer.ts';
import { pathOf } from './type-names.ts';

/**
 * Finds the rows by which a module names its own types and members by text, as it must for a member of a generic type.
 * Those have to follow a renaming; all other rows hold a token.
 */
export class OwnReferences {
  readonly #builder: ModuleBuilder;
  /** By generic type, the TypeSpecs that are instances of it, up to row `#indexed`. */
  readonly #instances = new Map<Token, Token[]>();
  #indexed = 0;

  constructor(builder: ModuleBuilder) {
    this.#builder = builder;
  }

  /** TypeRefs. */
  toType(type: Token): Token[] {
    const builder = this.#builder;
    const { TypeRef } = builder.tables;
    const nameOf = (row: Token): string => qualify(TypeRef.get(row, 'TypeNamespace'), TypeRef.get(row, 'TypeName'));
    return pathOf(builder, type).names.reduce(
      (scopes, name) =>
        scopes.flatMap((scope) => TypeRef.where('ResolutionScope', scope)).filter((row) => nameOf(row) === name),
      [builder.token],
    );
  }

  /** MemberRefs, for a field or a method. */
  toMember(member: Token): Token[] {
    const { MemberRef, MethodDef } = this.#builder.tables;
    const table = this.#builder.tableOf(member);
    const owner = table.ownerOf(member);
    const name = table.get(member, 'Name');
    const signature = `${table.get(member, 'Signature')}`;
    const matches = (row: Token): boolean =>
      MemberRef.get(row, 'Name') === name && `${MemberRef.get(row, 'Signature')}` === signature;
    const parents = [owner, ...this.toType(owner)].flatMap((type) => [type, ...this.#instancesOf(type)]);
    const varargCalls = tableOf(member) === MethodDef.number ? MemberRef.where('Class', member) : [];
    return [...parents.flatMap((parent) => MemberRef.where('Class', parent).filter(matches)), ...varargCalls];
  }

  #instancesOf(type: Token): readonly Token[] {
    const { TypeSpec } = this.#builder.tables;
    while (this.#indexed < TypeSpec.count) {
      const row = makeToken(TypeSpec.number, ++this.#indexed);
      const blob = TypeSpec.get(row, 'Signature');
      const instance = isAlias(blob) ? undefined : decodeType(blob);
      if (instance?.kind === 'generic') addTo(this.#instances, instance.type.token, row);
    }
    return this.#instances.get(type) ?? [];
  }
}
