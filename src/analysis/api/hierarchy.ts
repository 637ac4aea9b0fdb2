/** What a type has through its supertypes. */
import { LIMITS } from '../../binary/limits.ts';
import { groupBy, oncePer } from '../../binary/maps.ts';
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

export const missingSupertypes = oncePer((type: ApiType): readonly MissingType[] =>
  [...supertypesOf(type).values()].filter((supertype) => supertype.isMissing),
);

interface Inheritance {
  readonly classes: readonly ApiType[];
  readonly interfaces: readonly ApiType[];
  /** For a type with so many interfaces that asking each would be slow. */
  readonly byKey: ReadonlyMap<string, readonly ApiMember[]> | undefined;
}

const FEW_INTERFACES = 64;

const inheritanceOf = oncePer((type: ApiType): Inheritance => {
  const found = foundSupertypes(type);
  const interfaces = found.filter(({ isInterface }) => isInterface);
  const all =
    interfaces.length > FEW_INTERFACES ? interfaces.flatMap(({ members }) => [...members.values()]) : undefined;
  return {
    classes: found.filter(({ isInterface }) => !isInterface),
    interfaces,
    byKey: all && groupBy(all, ({ key }) => key),
  };
});

/** A class wins over an interface, a subinterface over its supertypes, and a body over none. JVMS 5.4.3.3 */
export function inheritedMember(type: ApiType, key: string, inSource = false): ApiMember | undefined {
  const { classes, interfaces, byKey } = inheritanceOf(type);
  const counts = (member: ApiMember | undefined): member is ApiMember =>
    member?.isInherited === true && !(inSource && member.isSynthetic);
  for (const base of classes) {
    const member = inSource ? base.members.get(key) : base.member(key);
    if (counts(member) && (!type.isInterface || member.reach === Reach.everybody)) return member;
  }
  const candidates = (byKey ? (byKey.get(key) ?? []) : interfaces.map(({ members }) => members.get(key))).filter(
    counts,
  );
  if (candidates.length < 2) return candidates[0];
  const overridden = new Set(candidates.flatMap(({ owner }) => [...supertypesOf(owner).keys()]));
  const nearest = candidates.filter(({ owner }) => !overridden.has(owner.key));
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

const widestConstructor = oncePer((type: ApiType): Reach => {
  let widest: Reach = Reach.nobody;
  for (const member of type.members.values())
    if (member.kind === 'constructor' && member.reach > widest && !member.isSynthetic) widest = member.reach;
  return widest;
});

export function hasConstructor(type: ApiType, least: Reach): boolean {
  return widestConstructor(type) >= least;
}

/** A member that is not inherited is implemented for its own interface alone. */
function obligationKey({ isInherited, owner, key }: ApiMember): string {
  return isInherited ? key : `${owner.key} ${key}`;
}

/** The members that a client's class must implement to derive from `type`. */
export const obligationsOf = oncePer((type: ApiType): ReadonlyMap<string, ApiMember> => {
  const obligations = new Map<string, ApiMember>();
  const family = type.isAbstract ? [type, ...foundSupertypes(type)] : [];
  const implemented = new Set(family.flatMap((each) => each.explicitlyImplemented));
  const seen = new Set<string>();
  for (const owner of family.filter(({ isAbstract }) => isAbstract)) {
    for (const member of owner.members.values()) {
      if (!member.isAbstract || seen.has(obligationKey(member))) continue;
      seen.add(obligationKey(member));
      // On .NET a class has implemented all of its interfaces.
      const nearest = member.isInherited ? linkedMember(type, member.key) : type.isInterface ? member : undefined;
      if (nearest?.isAbstract && !nearest.isOptional && !implemented.has(nearest.definition))
        obligations.set(obligationKey(nearest), nearest);
    }
  }
  return obligations;
});
