/** Finds a field or method by name and signature, in a type and then in its bases. ECMA-335 II.22.25 */
import { cached, groupBy } from '../../binary/maps.ts';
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

/** Up to this many overloads are tried by their blobs. */
const MOST_TRIED = 64;

/** A compiler writes each signature once, so a reference within a module mostly has the very blob of what it names. */
export function findByBlob(type: TypeDefinition, kind: Member['kind'], name: string, blob: number): Member | undefined {
  const { Field, MethodDef } = type.module.tables;
  const overloads: readonly Member[] = kind === 'field' ? type.fieldsNamed(name) : type.methodsNamed(name);
  const column = kind === 'field' ? Field.columns.Signature : MethodDef.columns.Signature;
  return overloads.length > MOST_TRIED ? undefined : overloads.find(({ token }) => column.raw(token) === blob);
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
