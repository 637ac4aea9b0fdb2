/** The one comparison: two libraries, type by type. */
import { attempt, type Watcher } from '../../workspace/watcher.ts';
import { Audience } from './audience.ts';
import { type Finding, findingKey, fromTo, type Pairing, sourceOf, type Tell } from './change.ts';
import { compareElements, compareTraits } from './compare-details.ts';
import { MemberComparison, REACH_TEXT } from './compare-members.ts';
import { isRoot, mayHave } from './framework-roots.ts';
import { hasConstructor, isExtendable, missingSupertypes, supertypesOf } from './hierarchy.ts';
import { type ChangeKind, RULES } from './rules.ts';
import { type ApiMember, type ApiType, type Library, Reach, type Supertype } from './surface.ts';

/** Which changes are wanted. */
export interface Scope {
  /** For a type in the versions that have it: nothing, or a test of a change by its members, of which it may have none. */
  select(versions: readonly ApiType[]): ((members: readonly ApiMember[]) => boolean) | undefined;
  /** False if some file of the new version could not be read, so that a type may only seem to be gone. */
  readonly isComplete: boolean;
  readonly watcher: Watcher;
  note(text: string): void;
}

type Report = (kind: ChangeKind, old?: ApiMember, next?: ApiMember, detail?: string) => void;

/** Whether a type has these follows from its kind. */
const IMPLIED = /^(java\/lang\/Object|System\.(Object|ValueType|Enum|MulticastDelegate))$/;

function found(type: Supertype | undefined): ApiType | undefined {
  return type?.isMissing ? undefined : type;
}

class Comparison {
  readonly findings: Finding[] = [];
  readonly #old: Audience;
  readonly #new: Audience;
  readonly #scope: Scope;

  constructor(old: Library, next: Library, scope: Scope) {
    const guard = (type: ApiType, work: () => void): void => attempt(scope.watcher, type.path, work);
    this.#old = new Audience(old, guard);
    this.#new = new Audience(next, guard);
    this.#scope = scope;
    for (const name of new Set([...old.types.keys(), ...next.types.keys()])) {
      scope.watcher.signal?.throwIfAborted();
      const [was, now] = [old.types.get(name), next.types.get(name)];
      attempt(scope.watcher, found(now)?.path ?? found(was)?.path ?? next.path, () => this.#compareName(was, now));
    }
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
      tell('type-forwarded', `to ${home}`);
      if (next === undefined)
        this.#scope.note(`${home} was not found, so the types that moved there were not compared.`);
    }
    if (!wasSeen || old === undefined || next === undefined || (home !== undefined && old.isInSameFile(next))) return;
    if (!this.#compareReach(old, next, isSeen, tell)) return;
    if (old.kind !== next.kind) {
      tell('type-kind-changed', fromTo(old.kind, next.kind));
      if (old.isInterface !== next.isInterface) return;
    }
    this.#compareShapes(old, next, tell);
    this.#compareSupertypes(old, next, tell);
    new MemberComparison({ type: old, audience: this.#old }, { type: next, audience: this.#new }, report).run();
  }

  #reporter(named: Supertype, oldType: ApiType | undefined, newType: ApiType | undefined): Report | undefined {
    const isWanted = this.#scope.select([oldType ?? [], newType ?? []].flat());
    if (isWanted === undefined) return undefined;
    const { library } = this.#new;
    return (kind, old, next, detail = '') => {
      if (!isWanted([old ?? [], next ?? []].flat())) return;
      const member = old ?? next;
      const { impact } = RULES[kind];
      this.findings.push({
        kind,
        subject: named.subject + (member?.subject.slice(member.owner.subject.length) ?? ''),
        impact,
        detail,
        type: named.subject,
        old: (member ? old : oldType)?.declaration ?? null,
        new: (member ? next : newType)?.declaration ?? null,
        platform: library.platform,
        path: (newType ?? oldType ?? library).path,
        source: sourceOf(impact, next, newType),
      });
    };
  }

  /** False if there is no more to say, since clients cannot get at the type. */
  #compareReach(old: ApiType, next: ApiType, isSeen: boolean, tell: Tell): boolean {
    const detail = fromTo(REACH_TEXT[old.reach], REACH_TEXT[next.reach]);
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

  #compareShapes(old: ApiType, next: ApiType, tell: Tell): void {
    if (isExtendable(old) !== isExtendable(next)) {
      if (isExtendable(next)) tell('type-unsealed');
      else tell('type-sealed', next.isSealed ? '' : 'it has no constructor that clients can call');
    }
    if (next.isAbstract && !old.isAbstract && hasConstructor(old, Reach.everybody)) tell('type-now-abstract');
    const permitted = new Set(old.permitted);
    for (const name of permitted.size > 0 ? next.permitted : [])
      if (!permitted.has(name)) tell('permitted-subtype-added', name);
    if (old.serialVersion !== undefined && old.serialVersion !== next.serialVersion)
      tell('serial-version-changed', fromTo(old.serialVersion, next.serialVersion));
    compareTraits(old.traits, next.traits, tell);
    compareElements(old, next, false, tell);
  }

  #compareSupertypes(old: ApiType, next: ApiType, tell: Tell): void {
    const [before, after] = [supertypesOf(old), supertypesOf(next)];
    // What a supertype that is compared too has lost or gained is said there.
    const common = [...before.values()].flatMap((was) => {
      const now = found(after.get(was.key));
      const isCompared = !was.isMissing && this.#old.library.types.has(was.name) && this.#old.sees(was);
      return now !== undefined && isCompared ? { was, now } : [];
    });
    for (const supertype of before.values()) {
      if (
        after.has(supertype.key) ||
        IMPLIED.test(supertype.key) ||
        !(supertype.isMissing || this.#old.sees(supertype))
      )
        continue;
      if (common.some(({ was }) => supertypesOf(was).has(supertype.key))) continue;
      const unseen = missingSupertypes(next).find(
        (type) =>
          (supertype.isInterface || !type.isInterface) && type.name !== supertype.name && mayHave(type, supertype.name),
      );
      if (unseen !== undefined && isRoot(unseen)) continue;
      // A type from elsewhere does not derive from one of this library's own.
      const isOwn = this.#old.library.types.has(supertype.name) && !this.#old.library.types.has(unseen?.name ?? '');
      if (unseen === undefined || isOwn) tell('supertype-removed', supertype.subject);
      else tell('unresolved', `no longer a ${supertype.subject}, unless ${unseen.subject} is one`);
    }
    for (const supertype of after.values()) {
      if (
        before.has(supertype.key) ||
        IMPLIED.test(supertype.key) ||
        !(supertype.isMissing || this.#new.sees(supertype))
      )
        continue;
      if (!common.some(({ now }) => supertypesOf(now).has(supertype.key))) tell('supertype-added', supertype.subject);
    }
  }
}

/**
 * With a reference assembly, what runs decides what breaks compiled clients, and the reference decides all the rest.
 */
export function compare({ old, new: next, reference }: Pairing, scope: Scope): Finding[] {
  const run = (a: Library, b: Library): Finding[] => new Comparison(a, b, scope).findings;
  const linked = run(old, next);
  if (reference === undefined) return linked;
  const breaks = linked.filter(({ impact }) => impact === 'binary' || impact === 'unknown');
  const told = new Set(breaks.map(findingKey));
  const isUntold = (finding: Finding): boolean => !told.has(findingKey(finding));
  const compiled = run(old, reference).filter(isUntold);
  const unkept = run(reference, next).filter((finding) => finding.impact === 'binary' && isUntold(finding));
  return [
    ...breaks,
    ...compiled.map((finding): Finding => (finding.impact === 'binary' ? { ...finding, impact: 'source' } : finding)),
    ...unkept.map(
      (finding): Finding => ({ ...finding, kind: 'implementation-missing', impact: 'source', detail: finding.kind }),
    ),
  ];
}
