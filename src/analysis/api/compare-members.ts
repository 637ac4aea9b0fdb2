/** Matches up the members of one type in two versions, as clients see them: inherited ones too. */
import { groupBy } from '../../binary/maps.ts';
import { throughUnseen, type Version } from './audience.ts';
import type { Report } from './change.ts';
import { compareMember } from './compare-member.ts';
import { compareObligations, isImplemented } from './compare-obligations.ts';
import { isRoot, mayHave } from './framework-roots.ts';
import {
  foundSupertypes,
  inheritedMember,
  linkedMember,
  missingSupertypes,
  sourceMember,
  supertypesOf,
} from './hierarchy.ts';
import { type ApiMember, type ApiType, type MissingType, parameterText, Reach } from './surface.ts';

export class MemberComparison {
  readonly #old: Version;
  readonly #new: Version;
  readonly #report: Report;
  /** The JVM looks a member up from the type that the client used. .NET compilers name the type that declares it. */
  readonly #linksFromReceiver: boolean;
  readonly #gone: ApiMember[] = [];
  readonly #fresh = new Map<string, ApiMember>();

  constructor(old: Version, next: Version, report: Report) {
    this.#old = old;
    this.#new = next;
    this.#report = report;
    this.#linksFromReceiver = old.audience.library.platform === 'jvm';
  }

  run(): void {
    const owners = [
      this.#old.type,
      this.#new.type,
      ...this.#unreported(this.#old, this.#new),
      ...this.#unreported(this.#new, this.#old),
    ];
    const keys = new Set<string>();
    const [before, after] = owners.map(({ members }) => members);
    // Most members are as they were.
    for (const old of before.values()) {
      const next = after.get(old.key);
      if (next === undefined || !old.isPlainlyLike(next)) keys.add(old.key);
    }
    for (const { members } of owners.slice(1)) for (const key of members.keys()) if (!before.has(key)) keys.add(key);
    for (const key of keys) this.#compareKey(key);
    const hasSubclasses = isImplemented(this.#old, this.#new);
    if (this.#gone.length > 0) this.#reportGone(hasSubclasses);
    if (hasSubclasses)
      for (const key of compareObligations(this.#old, this.#new, this.#report)) this.#fresh.delete(key);
    for (const member of this.#fresh.values()) this.#report('member-added', undefined, member);
  }

  /**
   * The supertypes whose members no other comparison covers: hidden ones, a class that was put in between, and a
   * dependency's where each version has its own.
   */
  #unreported(version: Version, other: Version): ApiType[] {
    const { type, audience } = version;
    const found = foundSupertypes(type);
    if (found.length === 0) return found;
    const unseen = throughUnseen(version, other.type);
    return found.filter((supertype) => {
      const twin = supertypesOf(other.type).get(supertype.key);
      if (unseen.has(supertype.key)) return false;
      if (!audience.sees(supertype)) return !twin?.isMissing;
      if (twin === undefined) return version === this.#new && !supertype.isInterface;
      if (twin.isMissing || !this.#linksFromReceiver) return false;
      return !audience.library.types.has(supertype.name) && !twin.isInSameFile(supertype);
    });
  }

  #compareKey(key: string): void {
    const { type, audience } = this.#old;
    const linked = linkedMember(this.#new.type, key);
    const declared = type.members.get(key);
    if (linked?.reach === Reach.nobody && declared?.reach === Reach.nobody) return;
    // A bridge that both versions have tells nothing: what it stands for does.
    const next = declared?.isSynthetic && linked?.isSynthetic ? (sourceMember(this.#new.type, key) ?? linked) : linked;
    const old = sourceMember(type, key);
    if (old === undefined || !audience.uses(type, old) || this.#isPassedBy(old, next)) this.#noteFresh(key, old);
    else if (next === undefined) this.#gone.push(old);
    else compareMember(old, next, this.#old, this.#new, (kind, detail) => this.#report(kind, old, next, detail));
  }

  /** Whether `next` hides an inherited member that compiled clients go on using. */
  #isPassedBy(old: ApiMember, next: ApiMember | undefined): boolean {
    if (this.#linksFromReceiver || next === undefined || old.owner === this.#old.type) return false;
    return next.owner.key !== old.owner.key && !next.isOverride;
  }

  #noteFresh(key: string, old: ApiMember | undefined): void {
    const { type, audience } = this.#new;
    const next = sourceMember(type, key);
    if (next === undefined || !audience.uses(type, next)) return;
    if (next.isOverride && old === undefined) {
      if (next.dispatch === 'final' && this.#couldOverride(key)) this.#report('now-final', undefined, next);
      return;
    }
    const isOfSupertype = next.owner !== type && audience.sees(next.owner);
    // A protected member that was there all along comes into reach because its type was opened up.
    const wasThere = old?.owner.name === next.owner.name && old.reach === next.reach;
    if (!isOfSupertype && !wasThere) this.#fresh.set(key, next);
  }

  /** For a method of a base class that was not found: whether clients' classes had it too. */
  #couldOverride(key: string): boolean {
    const [old, next] = [this.#old, this.#new];
    const base = missingSupertypes(next.type).find(({ isInterface }) => !isInterface);
    const hadBase = base !== undefined && (isRoot(base) || supertypesOf(old.type).has(base.key));
    const isOpen = old.audience.canDerive(old.type) && next.audience.canDerive(next.type);
    return hadBase && isOpen && inheritedMember(next.type, key) === undefined;
  }

  /** A member that went and a namesake that came are one change, where it is plain which belong together. */
  #reportGone(hasSubclasses: boolean): void {
    const goneByName = groupBy(this.#gone, ({ name }) => name);
    const freshByName = groupBy(this.#fresh.values(), ({ name }) => name);
    const freshByParameters = new Map(Array.from(this.#fresh.values(), (member) => [parameterText(member), member]));
    for (const old of this.#gone) {
      const home = this.#unseenHome(old);
      if (home !== undefined) {
        if (!old.isOverride) this.#report('unresolved', old, undefined, `gone, unless ${home.subject} has it`);
        else if (hasSubclasses && !old.isAbstract && !isRoot(home))
          this.#report(
            'unresolved',
            old,
            undefined,
            `gone, which breaks subclasses if it is abstract in ${home.subject}`,
          );
        continue;
      }
      if (this.#isGoneWithBase(old)) continue;
      const retyped = freshByParameters.get(parameterText(old));
      const namesakes = goneByName.get(old.name)?.length === 1 ? (freshByName.get(old.name) ?? []) : [];
      const next = retyped ?? (namesakes.length === 1 && namesakes[0].kind === old.kind ? namesakes[0] : undefined);
      if (next !== undefined) this.#fresh.delete(next.key);
      if (old.constant !== undefined) this.#report('constant-removed', old, next, next && 'now of another type');
      else this.#report(retyped ? 'member-type-changed' : next ? 'parameters-changed' : 'member-removed', old, next);
    }
  }

  /** Clients refer to the method that it overrides, whose removal is reported. */
  #isGoneWithBase(member: ApiMember): boolean {
    const { type, audience } = this.#old;
    const base = member.isOverride && !this.#linksFromReceiver ? inheritedMember(type, member.key) : undefined;
    return base !== undefined && audience.library.types.has(base.owner.name) && audience.sees(base.owner);
  }

  /** A supertype that was not found, and that may have the member. */
  #unseenHome(member: ApiMember): MissingType | undefined {
    if (!member.isInherited) return undefined;
    const isByClass = !this.#linksFromReceiver || (member.kind === 'method' && member.isStatic);
    const homes = missingSupertypes(this.#new.type).filter(({ isInterface }) => !(isInterface && isByClass));
    return homes.find((type) => mayHave(type, parameterText(member)));
  }
}
