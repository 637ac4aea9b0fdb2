/** The members of one type in two versions, as clients see them: inherited ones too. */
import { groupBy } from '../../dotnet/types/indexes.ts';
import type { Audience } from './audience.ts';
import { fromTo, type Tell } from './change.ts';
import { compareElements, compareExceptions, compareParameters, compareTraits } from './compare-details.ts';
import { isRoot, mayHave } from './framework-roots.ts';
import {
  foundSupertypes,
  inheritedMember,
  isExtendable,
  linkedMember,
  missingSupertypes,
  obligationKey,
  obligationsOf,
  sourceMember,
  supertypesOf,
} from './hierarchy.ts';
import type { ChangeKind } from './rules.ts';
import { type ApiMember, type ApiType, Reach } from './surface.ts';

export const REACH_TEXT = ['not accessible', 'protected', 'public'] as const;

export interface Version {
  readonly type: ApiType;
  readonly audience: Audience;
}

export type TellOfMember = (
  kind: ChangeKind,
  old: ApiMember | undefined,
  next: ApiMember | undefined,
  detail?: string,
) => void;

/** `Add(int)` */
function parameterText({ subject, owner }: ApiMember): string {
  return subject.slice(owner.subject.length + '::'.length);
}

export class MemberComparison {
  readonly #old: Version;
  readonly #new: Version;
  readonly #tell: TellOfMember;
  /** The JVM looks a member up from the type that the client used. .NET compilers name the type that declares it. */
  readonly #linksFromReceiver: boolean;
  readonly #gone: ApiMember[] = [];
  readonly #fresh = new Map<string, ApiMember>();

  constructor(old: Version, next: Version, tell: TellOfMember) {
    this.#old = old;
    this.#new = next;
    this.#tell = tell;
    this.#linksFromReceiver = old.audience.library.platform === 'jvm';
  }

  run(): void {
    const keys = new Set<string>();
    for (const [version, other] of [
      [this.#old, this.#new],
      [this.#new, this.#old],
    ]) {
      for (const owner of [version.type, ...this.#unreportedSupertypes(version, other)])
        for (const key of owner.members.keys()) keys.add(key);
    }
    for (const key of keys) this.#compareKey(key);
    this.#reportGone();
    this.#reportObligations();
    for (const member of this.#fresh.values()) this.#tell('member-added', undefined, member);
  }

  /** Those whose changes no other type reports: hidden ones, and a dependency's where each version has its own. */
  #unreportedSupertypes({ type, audience }: Version, other: Version): ApiType[] {
    return foundSupertypes(type).filter((supertype) => {
      const twin = supertypesOf(other.type).get(supertype.key);
      if (twin?.isMissing || twin?.isInSameFile(supertype)) return false;
      if (!audience.sees(supertype)) return true;
      return twin !== undefined && this.#linksFromReceiver && !audience.library.types.has(supertype.name);
    });
  }

  #compareKey(key: string): void {
    const { type, audience } = this.#old;
    const next = linkedMember(this.#new.type, key);
    const declared = type.members.get(key);
    // What only a compiler's own code could use is not looked up any further.
    if (declared?.reach === Reach.nobody && next?.reach === Reach.nobody) return;
    const old = sourceMember(type, key);
    const isRedeclared = old?.owner !== type && next?.owner === this.#new.type;
    if (
      old === undefined ||
      !audience.uses(type, old) ||
      (isRedeclared && !this.#linksFromReceiver && !next.isOverride)
    ) {
      this.#noteFresh(key, old);
    } else if (next === undefined) this.#gone.push(old);
    else this.#compareMatched(old, next);
  }

  #noteFresh(key: string, old: ApiMember | undefined): void {
    const { type, audience } = this.#new;
    const next = sourceMember(type, key);
    if (next === undefined || !audience.uses(type, next)) return;
    if (next.isOverride && old === undefined) {
      // It overrides a method of a type that was not found, which clients could override too if they had that type.
      const had = missingSupertypes(type)
        .filter(({ isInterface }) => !isInterface)
        .some(({ key }) => supertypesOf(this.#old.type).has(key));
      const isOpen = this.#old.audience.canDerive(this.#old.type) && audience.canDerive(type);
      if (had && isOpen && next.dispatch === 'final' && inheritedMember(type, key) === undefined)
        this.#tell('now-final', undefined, next);
      return;
    }
    const isOfDependency = next.owner !== type && audience.sees(next.owner);
    // A protected member that was there all along comes into reach because its type was opened up.
    const wasThere = old?.owner.name === next.owner.name && old.reach === next.reach;
    if (!isOfDependency && !wasThere) this.#fresh.set(key, next);
  }

  #compareMatched(old: ApiMember, next: ApiMember): void {
    const tell: Tell = (kind, detail) => this.#tell(kind, old, next, detail);
    const { type, audience } = this.#old;
    const isOverridden = old.dispatch === 'virtual' && audience.canDerive(type);
    if (next.reach < old.reach && !(old.kind === 'constructor' && type.isAbstract && next.reach > Reach.nobody)) {
      const kind = old.constant === undefined ? 'member-hidden' : 'constant-removed';
      tell(kind, fromTo(REACH_TEXT[old.reach], REACH_TEXT[next.reach]));
      if (next.reach === Reach.nobody) return;
    } else if (next.reach !== old.reach) {
      const ofOverride = this.#linksFromReceiver ? 'override-access-widened-in-source' : 'override-access-widened';
      const widened = isOverridden ? ofOverride : 'access-widened';
      tell(
        next.reach < old.reach ? 'modifier-changed' : widened,
        fromTo(REACH_TEXT[old.reach], REACH_TEXT[next.reach]),
      );
    }
    const isSame = old.owner.name === next.owner.name;
    const hasMoved =
      old.owner === type && next.owner !== this.#new.type && inheritedMember(type, old.key) === undefined;
    if (hasMoved) tell('member-moved', `to ${next.owner.subject}`);
    if (old.traits.includes('static') !== next.traits.includes('static') && old.constant === undefined) {
      const isStatic = next.traits.includes('static');
      if (isStatic && next.kind === 'field' && next.hasStorage && !this.#linksFromReceiver) tell('field-now-shared');
      else tell('static-changed', isStatic ? 'now static' : 'no longer static');
      return;
    }
    if (isOverridden && next.dispatch !== 'virtual') {
      // Where the whole type was sealed, that has been said.
      if (this.#new.audience.canDerive(this.#new.type))
        tell(next.dispatch === 'final' ? 'now-final' : 'no-longer-virtual');
    } else if (old.dispatch !== 'virtual' && next.dispatch === 'virtual' && audience.canDerive(type))
      tell('now-overridable');
    else if (
      old.dispatch === 'direct' &&
      next.dispatch === 'final' &&
      old.traits.includes('static') &&
      audience.canDerive(type)
    )
      tell('static-now-final');
    if (old.kind === 'field') this.#compareFields(old, next, tell);
    if (next.isSynthetic) {
      if (!next.isBridge) tell('member-now-synthetic');
      return;
    }
    // An override that comes or goes need not repeat the names and attributes of what it overrides.
    if (!isSame && !hasMoved) return;
    if (old.isAbstract && !next.isAbstract && next.dispatch === 'virtual') tell('no-longer-abstract');
    if (old.constant === undefined && next.hasStorage) compareTraits(old.traits, next.traits, tell);
    compareParameters(old, next, tell);
    compareExceptions(old, next, [audience.library, this.#new.audience.library], tell);
    if (isSame) compareElements(old, next, isOverridden, tell);
  }

  #compareFields(old: ApiMember, next: ApiMember, tell: Tell): void {
    if (old.constant === undefined) {
      if (!next.hasStorage) tell('field-now-constant');
    } else if (next.constant === undefined) tell('constant-removed', 'no longer a constant');
    else if (next.constant !== old.constant) tell('constant-changed', fromTo(old.constant, next.constant));
  }

  #reportGone(): void {
    if (this.#gone.length === 0) return;
    const goneByName = groupByName(this.#gone);
    const freshByName = groupByName(this.#fresh.values());
    const freshByParameters = new Map(Array.from(this.#fresh.values(), (member) => [parameterText(member), member]));
    for (const old of this.#gone) {
      const unseen = this.#unseenHome(old);
      if (unseen !== undefined) {
        if (!old.isOverride) this.#tell('unresolved', old, undefined, `gone, unless ${unseen} has it`);
        continue;
      }
      const retyped = freshByParameters.get(parameterText(old));
      const [only, second] = goneByName.get(old.name)?.length === 1 ? (freshByName.get(old.name) ?? []) : [];
      const next = retyped ?? (second === undefined && only?.kind === old.kind ? only : undefined);
      if (next !== undefined) this.#fresh.delete(next.key);
      if (old.constant !== undefined) this.#tell('constant-removed', old, next, next && 'now of another type');
      else this.#tell(retyped ? 'member-type-changed' : next ? 'parameters-changed' : 'member-removed', old, next);
    }
  }

  /** A supertype that was not found, and that may have the member. */
  #unseenHome(member: ApiMember): string | undefined {
    if (!member.isInherited) return undefined;
    const isByClass = !this.#linksFromReceiver || (member.kind === 'method' && member.traits.includes('static'));
    return missingSupertypes(this.#new.type).find(
      (type) => !(type.isInterface && isByClass) && mayHave(type, parameterText(member)),
    )?.subject;
  }

  #reportObligations(): void {
    const [old, next] = [this.#old.type, this.#new.type];
    if (!next.isAbstract || !isExtendable(old) || !isExtendable(next)) return;
    const { library } = this.#new.audience;
    const before = obligationsOf(old);
    // No client can have implemented a member that it cannot see.
    if ([...before.values()].some(({ reach }) => reach === Reach.nobody)) return;
    for (const [key, member] of obligationsOf(next)) {
      if (before.has(key) || this.#isReportedByOwner(member)) continue;
      const was = member.isInherited || member.owner === next ? sourceMember(old, member.key) : undefined;
      const isNew = this.#fresh.delete(member.key);
      if (was?.isAbstract && was.isOptional) continue;
      if (was !== undefined && this.#old.audience.uses(old, was)) this.#tell('now-abstract', was, member);
      else if (isNew || member.owner !== next || member.reach === Reach.nobody || library.needs(next, member))
        this.#tell(
          library.needs(next, member) ? 'abstract-member-added' : 'uncalled-abstract-member-added',
          undefined,
          member,
        );
    }
    if (
      this.#linksFromReceiver &&
      next.isInterface &&
      before.size === 1 &&
      obligationsOf(next).size === 0 &&
      this.#gone.length === 0 &&
      !supertypesOf(next).has('java/lang/annotation/Annotation')
    )
      this.#tell('no-longer-functional', undefined, undefined);
    if (!library.needs(next)) return;
    for (const type of missingSupertypes(next)) {
      const mayOblige = type.isInterface ? next.isInterface : !isRoot(type);
      if (mayOblige && !supertypesOf(old).has(type.key))
        this.#tell('unresolved', undefined, undefined, `${type.subject} is new, and may have abstract members`);
    }
  }

  #isReportedByOwner(member: ApiMember): boolean {
    const { type, audience } = this.#old;
    const owner = supertypesOf(type).get(member.owner.key);
    if (owner === undefined || owner.isMissing || !audience.library.types.has(owner.name)) return false;
    return audience.sees(owner) && isExtendable(owner) && !obligationsOf(owner).has(obligationKey(member));
  }
}

function groupByName(members: Iterable<ApiMember>): Map<string, ApiMember[]> {
  return groupBy(members, ({ name }) => name);
}
