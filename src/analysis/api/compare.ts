/** The one comparison: two libraries, type by type. */
import { attempt, type Watcher } from '../../workspace/watcher.ts';
import { Audience } from './audience.ts';
import {
  type Finding,
  findingKey,
  fromTo,
  type Pairing,
  type Report,
  reachText,
  sourceOf,
  type Targeted,
  type Tell,
} from './change.ts';
import { compareElements, compareTraits } from './compare-details.ts';
import { MemberComparison } from './compare-members.ts';
import { compareSupertypes } from './compare-supertypes.ts';
import { hasConstructor, isExtendable } from './hierarchy.ts';
import { RULES } from './rules.ts';
import { type ApiMember, type ApiType, type Library, parameterText, Reach, type Supertype } from './surface.ts';

/** Which changes are wanted. */
export interface Scope {
  /** For a type in the versions that have it: nothing, or a test of a change by its members, of which it may have none. */
  select(versions: readonly ApiType[]): ((members: readonly ApiMember[]) => boolean) | undefined;
  /** False if some file of the new version could not be read, so that a type may only seem to be gone. */
  readonly isComplete: boolean;
  /** Whether changes that no client notices go without declarations. */
  readonly isTerse: boolean;
  readonly watcher: Watcher;
}

function found(type: Supertype | undefined): ApiType | undefined {
  return type?.isMissing ? undefined : type;
}

/** Whether one still links, though compilers no longer see it. */
function keepsConstructor(old: ApiType, next: ApiType): boolean {
  return [...old.members.values()].some(
    ({ kind, key, reach, isSynthetic }) =>
      kind === 'constructor' &&
      reach > Reach.nobody &&
      !isSynthetic &&
      (next.member(key)?.reach ?? Reach.nobody) >= reach,
  );
}

class Comparison {
  #findings: Finding[] = [];
  #isCertain = true;
  readonly #old: Audience;
  readonly #new: Audience;
  readonly #scope: Scope;

  constructor(old: Library, next: Library, scope: Scope) {
    const guard = (type: ApiType, work: () => void): void => attempt(scope.watcher, type.path, work);
    this.#old = new Audience(old, guard);
    this.#new = new Audience(next, guard);
    this.#scope = scope;
  }

  /** The changes to the type of that name, and whether they would be the same with no type missing. */
  of(name: string): { findings: Finding[]; isFinal: boolean } {
    const [was, now] = [this.#old.library.types.get(name), this.#new.library.types.get(name)];
    const path = (found(now) ?? found(was) ?? this.#new.library).path;
    this.#findings = [];
    this.#isCertain = true;
    attempt(this.#scope.watcher, path, () => this.#compareName(was, now));
    const isOpen = ({ kind, impact }: Finding): boolean => impact === 'unknown' || kind.includes('constraint');
    return { findings: this.#findings, isFinal: this.#isCertain && !this.#findings.some(isOpen) };
  }

  #compareName(was: Supertype | undefined, now: Supertype | undefined): void {
    const wasSeen = was !== undefined && (was.isMissing || this.#old.sees(was));
    const isSeen = now !== undefined && (now.isMissing || this.#new.sees(now));
    const named = wasSeen ? was : isSeen ? now : undefined;
    if (named === undefined) return;
    const [old, next] = [found(was), found(now)];
    const report = this.#reporter(named, wasSeen ? old : undefined, next);
    if (report === undefined) return;
    const tell: Tell = (kind, detail) => report(kind, undefined, undefined, detail);
    const home = this.#new.library.forwardOf(named.name);
    if (!wasSeen) tell('type-added');
    else if (now === undefined) {
      if (this.#scope.isComplete) tell('type-removed');
      else tell('unresolved', 'gone, unless it is in a damaged file');
    } else if (home !== undefined && this.#old.library.forwardOf(named.name) === undefined) {
      if (next === undefined) tell('forwarder-unseen', `forwarded to ${home}`);
      else tell('type-forwarded', `to ${home}`);
    }
    if (!wasSeen || old === undefined || next === undefined || (home !== undefined && old.isInSameFile(next))) return;
    if (!this.#compareReach(old, next, isSeen, tell)) return;
    if (old.kind !== next.kind) {
      tell('type-kind-changed', fromTo(old.kind, next.kind));
      if (old.isInterface !== next.isInterface) return;
    }
    this.#compareShapes(old, next, tell);
    const before = { type: old, audience: this.#old };
    const after = { type: next, audience: this.#new };
    this.#isCertain = compareSupertypes(before, after, tell);
    new MemberComparison(before, after, report).run();
  }

  #reporter(named: Supertype, oldType: ApiType | undefined, newType: ApiType | undefined): Report | undefined {
    const isWanted = this.#scope.select([oldType, newType].filter((type) => type !== undefined));
    if (isWanted === undefined) return undefined;
    const { library } = this.#new;
    return (kind, old, next, detail = '') => {
      if (!isWanted([old, next].filter((member) => member !== undefined))) return;
      const member = old ?? next;
      const { impact } = RULES[kind];
      // A type's declaration lists its supertypes, so it is not repeated for each of them.
      const isBare = kind.startsWith('supertype') || (impact === 'none' && this.#scope.isTerse);
      const [was, now] = isBare ? [] : member ? [old, next] : [oldType, newType];
      this.#findings.push({
        kind,
        subject: member === undefined ? named.subject : `${named.subject}::${parameterText(member)}`,
        impact,
        detail,
        type: named.subject,
        old: was?.declaration ?? null,
        new: now?.declaration ?? null,
        platform: library.platform,
        path: (newType ?? oldType ?? library).path,
        source: sourceOf(impact, next, newType),
      });
    };
  }

  /** False if there is no more to say, since clients cannot get at the type. */
  #compareReach(old: ApiType, next: ApiType, isSeen: boolean, tell: Tell): boolean {
    const detail = reachText(old.reach, next.reach);
    if (next.linkReach < old.linkReach) {
      tell('type-hidden', next.reach < old.reach ? detail : 'with the type around it');
      return isSeen;
    }
    if (!next.isExported) {
      tell('type-not-exported');
      return false;
    }
    if (next.reach < old.reach) tell('type-hidden-in-source', detail);
    else if (next.reach > old.reach) tell('access-widened', detail);
    return true;
  }

  /** A switch can cover the subtypes of a sealed type only if it can name them all. */
  #comparePermitted(old: readonly string[], next: readonly string[], tell: Tell): void {
    const subtypes = old.map((name) => this.#old.library.resolve(name));
    if (!subtypes.every((subtype) => subtype !== undefined && (subtype.isMissing || this.#old.sees(subtype)))) return;
    const known = new Set(old);
    for (const name of next)
      if (!known.has(name)) tell('permitted-subtype-added', this.#new.library.resolve(name)?.subject);
  }

  #compareShapes(old: ApiType, next: ApiType, tell: Tell): void {
    if (isExtendable(old) !== isExtendable(next)) {
      if (isExtendable(next)) tell('type-unsealed');
      else if (next.isSealed) tell('type-sealed');
      else if (!keepsConstructor(old, next)) tell('type-sealed', 'it has no constructor that clients can call');
    }
    if (next.isAbstract && !old.isAbstract && hasConstructor(old, Reach.everybody)) tell('type-now-abstract');
    if (old.permitted.length > 0) this.#comparePermitted(old.permitted, next.permitted, tell);
    if (old.serialVersion !== undefined && old.serialVersion !== next.serialVersion)
      tell('serial-version-changed', fromTo(old.serialVersion, next.serialVersion));
    compareTraits(old.traits, next.traits, tell);
    compareElements(old, next, false, tell);
  }
}

/** Opening a framework takes longer than comparing most libraries, so that is left for the types that need it. */
function compareLibraries(old: Library, next: Library, scope: Scope): Finding[] {
  const quick = new Comparison(old, next, scope);
  let thorough: Comparison | undefined;
  return [...new Set([...old.types.keys(), ...next.types.keys()])].flatMap((name) => {
    scope.watcher.signal?.throwIfAborted();
    const { findings, isFinal } = quick.of(name);
    if (isFinal || old.withFramework === undefined || next.withFramework === undefined) return findings;
    thorough ??= new Comparison(old.withFramework(), next.withFramework(), scope);
    return thorough.of(name).findings;
  });
}

/** With a reference assembly, what runs decides what breaks compiled clients, and the reference decides all the rest. */
function comparePairing({ old, new: next, reference, oldImplementation }: Pairing, scope: Scope): Finding[] {
  const run = (a: Library, b: Library): Finding[] => compareLibraries(a, b, scope);
  // How the old reference already differed from its implementation is no change.
  const standing = new Set(oldImplementation && run(old, oldImplementation).map(findingKey));
  const isNew = (finding: Finding): boolean => standing.size === 0 || !standing.has(findingKey(finding));
  const linked = run(old, next).filter(isNew);
  if (reference === undefined) return linked;
  const breaks = linked.filter(({ impact }) => impact === 'binary' || impact === 'unknown');
  const told = new Set(breaks.map(findingKey));
  const isUntold = (finding: Finding): boolean => !told.has(findingKey(finding));
  const compiled = run(old, reference).filter(isUntold);
  const unkept = run(reference, next).filter(
    (finding) => finding.impact === 'binary' && isUntold(finding) && isNew(finding),
  );
  return [
    ...breaks,
    ...compiled.map((finding): Finding => (finding.impact === 'binary' ? { ...finding, impact: 'source' } : finding)),
    ...unkept.map(
      (finding): Finding => ({ ...finding, kind: 'implementation-missing', impact: 'source', detail: finding.kind }),
    ),
  ];
}

/** Several targets may come to the same files, which are compared once. */
export function compareAll(pairings: readonly Pairing[], scope: Scope): Targeted[] {
  const done = new Map<Library, { pairing: Pairing; findings: Finding[] }[]>();
  return pairings.flatMap((pairing) => {
    const earlier = done.get(pairing.old) ?? [];
    const same = earlier.find((each) =>
      (['new', 'reference', 'oldImplementation'] as const).every((part) => each.pairing[part] === pairing[part]),
    );
    const findings = same?.findings ?? comparePairing(pairing, scope);
    done.set(pairing.old, [...earlier, { pairing, findings }]);
    return findings.map((finding) => ({ finding, target: pairing.target }));
  });
}
