/** What a type has through its supertypes. */
import { LIMITS } from '../../binary/limits.ts';
import { type ApiMember, type ApiType, type MissingType, Reach, type Supertype } from './surface.ts';

/** A class file can list no more interfaces than this. */
const MOST_SUPERTYPES = 65_536;

const SUPERTYPES = new WeakMap<ApiType, ReadonlyMap<string, Supertype>>();

/** All of them by key: the base classes from the nearest, then the interfaces. */
export function supertypesOf(type: ApiType, depth = 0): ReadonlyMap<string, Supertype> {
  const known = SUPERTYPES.get(type);
  if (known !== undefined) return known;
  const tooDeep = `a hierarchy without a cycle, of at most ${LIMITS.nesting.text}`;
  if (depth > LIMITS.nesting.most) throw type.fault(tooDeep, 'a deeper one');
  const all = type.directSupertypes.flatMap((direct) =>
    direct.isMissing ? [direct] : [direct, ...supertypesOf(direct, depth + 1).values()],
  );
  const byKey = new Map<string, Supertype>();
  for (const supertype of all) if (!supertype.isInterface) byKey.set(supertype.key, supertype);
  if (byKey.size > LIMITS.nesting.most) throw type.fault(tooDeep, 'a deeper one');
  for (const supertype of all) if (supertype.isInterface) byKey.set(supertype.key, supertype);
  if (byKey.size > MOST_SUPERTYPES) throw type.fault('at most 65,536 supertypes', `${byKey.size}`);
  SUPERTYPES.set(type, byKey);
  return byKey;
}

export function foundSupertypes(type: ApiType): ApiType[] {
  return [...supertypesOf(type).values()].filter((supertype): supertype is ApiType => !supertype.isMissing);
}

export function missingSupertypes(type: ApiType): MissingType[] {
  return [...supertypesOf(type).values()].filter((supertype): supertype is MissingType => supertype.isMissing);
}

/** A class wins over an interface, a subinterface over its supertypes, and a body over none. JVMS 5.4.3.3 */
export function inheritedMember(type: ApiType, key: string, inSource = false): ApiMember | undefined {
  const candidates: ApiMember[] = [];
  for (const supertype of supertypesOf(type).values()) {
    const member = supertype.isMissing ? undefined : inSource ? supertype.members.get(key) : supertype.member(key);
    if (!member?.isInherited || (inSource && member.isSynthetic)) continue;
    if (supertype.isInterface) candidates.push(member);
    else if (!type.isInterface || member.reach === Reach.everybody) return member;
  }
  const nearest = candidates.filter(
    ({ owner }) => !candidates.some((other) => supertypesOf(other.owner).has(owner.key)),
  );
  return nearest.find((member) => !member.isAbstract) ?? nearest[0];
}

/** What the runtime finds for a reference to `type`. */
export function linkedMember(type: ApiType, key: string): ApiMember | undefined {
  return type.member(key) ?? inheritedMember(type, key);
}

/** What a compiler finds. */
export function sourceMember(type: ApiType, key: string): ApiMember | undefined {
  const own = type.members.get(key);
  return own === undefined || own.isSynthetic ? inheritedMember(type, key, true) : own;
}

/** Whether a client can name it as a direct supertype. */
export function isExtendable(type: ApiType): boolean {
  if (type.isSealed) return false;
  return type.isInterface || hasConstructor(type, Reach.subclasses);
}

const CONSTRUCTORS = new WeakMap<ApiType, Reach>();

export function hasConstructor(type: ApiType, least: Reach): boolean {
  let widest = CONSTRUCTORS.get(type);
  if (widest === undefined) {
    widest = Reach.nobody;
    for (const member of type.members.values())
      if (member.kind === 'constructor' && member.reach > widest && !member.isSynthetic) widest = member.reach;
    CONSTRUCTORS.set(type, widest);
  }
  return widest >= least;
}

/** A member that is not inherited is implemented for its own interface alone. */
function obligationKey({ isInherited, owner, key }: ApiMember): string {
  return isInherited ? key : `${owner.key} ${key}`;
}

const OBLIGATIONS = new WeakMap<ApiType, ReadonlyMap<string, ApiMember>>();

/** The members that a client's class must implement to derive from `type`. */
export function obligationsOf(type: ApiType): ReadonlyMap<string, ApiMember> {
  const known = OBLIGATIONS.get(type);
  if (known !== undefined) return known;
  const obligations = new Map<string, ApiMember>();
  const family = type.isAbstract ? [type, ...foundSupertypes(type)] : [];
  for (const owner of family.filter(({ isAbstract }) => isAbstract)) {
    for (const member of owner.members.values()) {
      if (!member.isAbstract || member.isOptional) continue;
      const isOpen = member.isInherited ? linkedMember(type, member.key) === member : type.isInterface;
      if (isOpen && !family.some((other) => other.implementsExplicitly(member)))
        obligations.set(obligationKey(member), member);
    }
  }
  OBLIGATIONS.set(type, obligations);
  return obligations;
}
