/** Finds a field or method by name and signature, in a type and then in its bases. ECMA-335 II.22.25 */
import { cached, groupBy } from '../../binary/maps.ts';
import type { Token } from '../metadata/token.ts';
import type { FieldDefinition } from './members.ts';
import type { MethodDefinition } from './method-definition.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';
import { type SignatureKey, type Substitution, sameSignature, signatureKey, substitutionOf } from './signature-key.ts';
import type { TypeDefinition } from './type-definition.ts';

type Member = FieldDefinition | MethodDefinition;

/** For the members of one name, by the text of a substitution, then by the text of their signatures under it. */
const overloadIndexes = new WeakMap<readonly Member[], Map<string, Map<string, Member[]>>>();

/** Up to this many overloads, comparing each costs less than an index. */
const FEW = 2;

/** Those of `overloads`, an array that their type keeps, whose signature is `wanted` after `substitution`. */
function matchOverloads<Kind extends Member>(
  overloads: readonly Kind[],
  wanted: SignatureKey,
  substitution: Substitution,
): Kind[] {
  const keyOf = (member: Member): SignatureKey =>
    signatureKey(member, member.kind === 'field' ? member.type : member.signature, substitution);
  let candidates = overloads;
  if (overloads.length > FEW) {
    // It holds only text, so a framework type keeps alive none of the modules whose types were its arguments.
    const indexes = cached(overloadIndexes, overloads, () => new Map<string, Map<string, Member[]>>());
    const argumentsText = substitution.map(({ text }) => text).join();
    const index = cached(indexes, argumentsText, () =>
      groupBy<string, Member>(overloads, (member) => keyOf(member).text),
    );
    candidates = (index.get(wanted.text) ?? []) as Kind[];
  }
  return candidates.filter((member) => sameSignature(keyOf(member), wanted));
}

/** In a type with more members than this, an index costs less than going through them for each reference. */
const MOST_TRIED = 256;

/**
 * A compiler writes each name and each signature once, so a MemberRef to a type of its own module mostly has the very
 * cells of what it names. Finding that decodes nothing, and makes no object for the type's other members.
 */
export function findByCells(
  { module, token }: TypeDefinition,
  kind: Member['kind'],
  reference: Token,
): Member | undefined {
  const { metadata, tables } = module;
  const table = kind === 'field' ? 'Field' : 'MethodDef';
  const { Name, Signature } = tables[table].columns;
  const name = tables.MemberRef.columns.Name.raw(reference);
  const signature = tables.MemberRef.columns.Signature.raw(reference);
  const members = metadata.list(
    kind === 'field' ? tables.TypeDef.columns.FieldList : tables.TypeDef.columns.MethodList,
  );
  if (members.countOf(token) > MOST_TRIED) return undefined;
  const found = members.membersOf(token).find((one) => Name.raw(one) === name && Signature.raw(one) === signature);
  return found && module.entity(table, found);
}

export function findMember(
  type: TypeDefinition,
  kind: Member['kind'],
  name: string,
  wanted: SignatureKey,
): Resolution<Member> {
  let isOverloaded = false;
  const declaredIn = (owner: TypeDefinition, substitution: Substitution): Member | undefined => {
    const overloads: readonly Member[] = kind === 'field' ? owner.fieldsNamed(name) : owner.methodsNamed(name);
    isOverloaded ||= overloads.length > 0;
    return matchOverloads(overloads, wanted, substitution)[0];
  };
  const definition = declaredIn(type, []);
  if (definition !== undefined) return { definition };

  let substitution: Substitution = [];
  for (const base of name === '.ctor' ? [] : type.baseTypes) {
    const { resolution } = base;
    if (resolution.failure !== undefined) return resolution;
    substitution = substitutionOf(base, substitution);
    const inherited = declaredIn(resolution.definition, substitution);
    if (inherited !== undefined) return follow(resolution, () => ({ definition: inherited }));
  }
  const subject = `${type.fullName}::${name}`;
  const detail = isOverloaded ? ' with that signature' : '';
  return unresolved('memberNotFound', subject, `${type.module.path} has no ${kind} ${subject}${detail}`);
}
