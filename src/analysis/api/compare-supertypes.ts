/** The base types and interfaces of one type, direct or not. */
import { comparedSupertypes, throughUnseen, type Version } from './audience.ts';
import type { Tell } from './change.ts';
import { isRoot, mayHave } from './framework-roots.ts';
import { missingSupertypes, supertypesOf } from './hierarchy.ts';
import type { ApiType, MissingType, Supertype } from './surface.ts';

/** Whether a type has these follows from its kind. */
const IMPLIED = /^(java\/lang\/Object|System\.(Object|ValueType|Enum|MulticastDelegate))$/;

/** Those that clients see in one version alone. */
function onlyIn(version: Version, other: ApiType): Supertype[] {
  const others = supertypesOf(other);
  const own = [...supertypesOf(version.type).values()].filter(({ key }) => !others.has(key) && !IMPLIED.test(key));
  if (own.length === 0) return own;
  const unseen = throughUnseen(version, other);
  return own.filter((each) => (each.isMissing || version.audience.sees(each)) && !unseen.has(each.key));
}

/** A supertype of the version that was not found, and through which it may have `wanted` after all. */
function unseenWay(
  { type, audience: { library } }: Version,
  wanted: Supertype,
  isOwn: boolean,
): MissingType | undefined {
  const ways = missingSupertypes(type).filter((way) => {
    // A type from elsewhere does not derive from one of this library's own, nor an interface from a class.
    if ((isOwn && !library.types.has(way.name)) || (way.isInterface && !wanted.isInterface)) return false;
    return way.name !== wanted.name && mayHave(way, wanted.name);
  });
  return ways.find(isRoot) ?? ways[0];
}

/** False if one that seems new may have been there before, through a type that was not found. */
export function compareSupertypes(before: Version, after: Version, tell: Tell): boolean {
  let isCertain = true;
  for (const { key, name, subject } of missingSupertypes(after.type)) {
    const wasOwn = before.audience.library.types.has(name) && supertypesOf(before.type).get(key)?.isMissing === false;
    if (wasOwn && !after.audience.library.types.has(name))
      tell('unresolved', `does not load, unless another file has ${subject}`);
  }
  for (const lost of onlyIn(before, after.type)) {
    const way = unseenWay(after, lost, before.audience.library.types.has(lost.name));
    if (way === undefined) tell('supertype-removed', lost.subject);
    else if (!isRoot(way)) tell('unresolved', `no longer a ${lost.subject}, unless ${way.subject} is one`);
  }
  const added = onlyIn(after, before.type);
  // What a supertype has gained is said there.
  const compared = added.length === 0 ? [] : comparedSupertypes(after, before.type);
  const saidAbove = new Set(compared.flatMap((common) => [...supertypesOf(common).keys()]));
  for (const gained of added.filter(({ key }) => !saidAbove.has(key))) {
    const way = unseenWay(before, gained, after.audience.library.types.has(gained.name));
    if (way !== undefined && isRoot(way)) continue;
    tell('supertype-added', gained.subject);
    isCertain &&= way === undefined;
  }
  return isCertain;
}
