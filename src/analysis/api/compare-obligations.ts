/** What a client's class must implement, which is the one thing that an addition can break. */
import { comparedSupertypes, throughUnseen, type Version } from './audience.ts';
import type { Report } from './change.ts';
import { isRoot, mayHave } from './framework-roots.ts';
import { isExtendable, missingSupertypes, obligationsOf, sourceMember, supertypesOf } from './hierarchy.ts';
import { type ApiType, parameterText, Reach } from './surface.ts';

const ANNOTATION = 'java/lang/annotation/Annotation';

/** The obligations that are as new to a supertype that clients can extend, and so are said there. */
function saidAbove(before: Version, next: ApiType): Set<string> {
  const keys = comparedSupertypes(before, next).flatMap((was) => {
    const now = supertypesOf(next).get(was.key);
    if (now === undefined || now.isMissing || !isExtendable(was)) return [];
    return [...obligationsOf(now).keys()].filter((key) => !obligationsOf(was).has(key));
  });
  return new Set(keys);
}

/** Whether clients have classes that could lack something. None can have implemented a member that it cannot see. */
export function isImplemented({ type: old }: Version, { type: next }: Version): boolean {
  if (!next.isAbstract || !isExtendable(old) || !isExtendable(next)) return false;
  return [...obligationsOf(old).values()].every(({ reach, isSynthetic }) => reach > Reach.nobody && !isSynthetic);
}

/** For a type that `isImplemented`. Gives the keys of the members that it reported. */
export function compareObligations(before: Version, after: Version, report: Report): string[] {
  const [old, next] = [before.type, after.type];
  const { library } = after.audience;
  const [had, has] = [obligationsOf(old), obligationsOf(next)];
  const unseen = missingSupertypes(next).filter((type) => (type.isInterface ? next.isInterface : !isRoot(type)));
  const unseenBefore = missingSupertypes(old).filter((type) => !type.isInterface || old.isInterface);
  const fresh = [...has].filter(([key]) => !had.has(key));
  const said = fresh.length === 0 ? undefined : saidAbove(before, next);
  const added = fresh.filter(([key]) => !said?.has(key));
  const ofDependencies = throughUnseen(after, old);
  for (const [, member] of added) {
    const was = member.isInherited || member.owner === next ? sourceMember(old, member.key) : undefined;
    if (was === undefined && ofDependencies.has(member.owner.key)) continue;
    const mayBeOld = member.isOverride || member.owner !== next;
    const source = mayBeOld ? unseenBefore.find((type) => mayHave(type, parameterText(member))) : undefined;
    if (was?.isAbstract && was.isOptional) continue;
    if (was !== undefined && before.audience.uses(old, was)) report('now-abstract', was, member);
    else if (source !== undefined) report('unresolved', undefined, member, `new, unless ${source.subject} had it`);
    else
      report(
        library.needs(next, member) ? 'abstract-member-added' : 'uncalled-abstract-member-added',
        undefined,
        member,
        member.owner === next ? '' : `from ${member.owner.subject}`,
      );
  }
  if (library.platform === 'dotnet') {
    for (const { key, subject } of unseen)
      if (!supertypesOf(old).has(key))
        report('unresolved', undefined, undefined, `${subject} is new, and may have abstract members`);
  } else if (
    next.isInterface &&
    had.size === 1 &&
    has.size === 0 &&
    unseen.length === 0 &&
    !supertypesOf(next).has(ANNOTATION)
  ) {
    const [key] = had.keys();
    if (sourceMember(next, key) !== undefined) report('no-longer-functional');
  }
  return added.map(([, { key }]) => key);
}
