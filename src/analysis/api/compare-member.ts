/** One member that a reference finds in both versions. */
import type { Version } from './audience.ts';
import { fromTo, reachText, type Tell } from './change.ts';
import { compareElements, compareExceptions, compareParameters, compareTraits } from './compare-details.ts';
import { inheritedMember } from './hierarchy.ts';
import type { ChangeKind } from './rules.ts';
import { type ApiMember, Reach } from './surface.ts';

function reachChange(old: ApiMember, next: ApiMember, { type, audience }: Version): ChangeKind {
  if (next.reach > old.reach) {
    if (old.dispatch !== 'virtual' || !audience.canDerive(type)) return 'access-widened';
    return audience.library.platform === 'jvm' ? 'override-access-widened-in-source' : 'override-access-widened';
  }
  // Only subclasses call the constructor of an abstract class.
  if (old.kind === 'constructor' && type.isAbstract && next.reach > Reach.nobody) return 'modifier-changed';
  return old.constant === undefined ? 'member-hidden' : 'constant-removed';
}

function dispatchChange(old: ApiMember, next: ApiMember): ChangeKind | undefined {
  if (old.dispatch === 'virtual') return next.dispatch === 'final' ? 'now-final' : 'no-longer-virtual';
  if (next.dispatch === 'virtual') return 'now-overridable';
  return next.dispatch === 'final' && next.isStatic ? 'static-now-final' : undefined;
}

function compareConstants(old: ApiMember, next: ApiMember, tell: Tell): void {
  const [was, now] = [old.constant, next.constant];
  if (was === undefined) {
    if (!next.hasStorage) tell('field-now-constant');
  } else if (now === undefined) tell('constant-removed', 'no longer a constant');
  else if (now !== was) tell('constant-changed', fromTo(was, now));
}

export function compareMember(old: ApiMember, next: ApiMember, before: Version, after: Version, tell: Tell): void {
  const { type, audience } = before;
  if (next.reach !== old.reach) tell(reachChange(old, next, before), reachText(old.reach, next.reach));
  if (next.reach === Reach.nobody) return;
  const isSame = old.owner.name === next.owner.name;
  const hasMoved =
    old.owner === type && !isSame && !old.isOverride && inheritedMember(type, old.key, true) === undefined;
  if (hasMoved) tell('member-moved', `to ${next.owner.subject}`);
  const isInlined = old.kind === 'field' && old.constant !== undefined;
  if (!isInlined) old.compareReference?.(next, tell);
  if (old.isStatic !== next.isStatic && !isInlined) {
    // ECMA-335 III.4.10: `ldfld` takes a static field too.
    const isTolerated =
      next.isStatic && next.kind === 'field' && next.hasStorage && audience.library.platform === 'dotnet';
    if (isTolerated) tell('field-now-shared');
    else tell('static-changed', next.isStatic ? 'now static' : 'no longer static');
    return;
  }
  // Where a whole type was sealed or opened up, that has been said.
  if (old.dispatch !== next.dispatch && audience.canDerive(type) && after.audience.canDerive(after.type)) {
    const kind = dispatchChange(old, next);
    if (kind !== undefined) tell(kind);
  }
  if (old.kind === 'field') compareConstants(old, next, tell);
  if (next.isSynthetic && !next.isBridge) tell('member-now-synthetic');
  // An override that comes or goes need not repeat the names and attributes of what it overrides.
  if (next.isSynthetic || !(isSame || hasMoved)) return;
  if (old.isAbstract && !next.isAbstract && next.dispatch === 'virtual') tell('no-longer-abstract');
  if (!isInlined && next.hasStorage) compareTraits(old.traits, next.traits, tell);
  compareParameters(old, next, tell);
  compareExceptions(old, next, audience.library, after.audience.library, tell);
  if (isSame) compareElements(old, next, old.dispatch === 'virtual' && audience.canDerive(type), tell);
}
