/** What the comparison finds, and how findings become the result. */

import { cached } from '../../binary/maps.ts';
import { compareText } from '../../binary/text.ts';
import type { Platform } from '../../workspace/host.ts';
import type { References } from '../../workspace/references.ts';
import type { Watcher } from '../../workspace/watcher.ts';
import type { Position } from '../gate/finding.ts';
import { type ChangeKind, IMPACTS, type Impact, RULES } from './rules.ts';
import type { ApiElement, ApiMember, Library, Reach } from './surface.ts';

export interface Change {
  readonly kind: ChangeKind;
  /** `Shop.Cart::Add(int)`, or a type, a library or a framework. */
  readonly subject: string;
  /** Whether a compiled client fails to load, link or run. Null where that is not known. */
  readonly breaking: boolean | null;
  readonly impact: Impact;
  /** What is particular to this change, such as the supertype or the two values. May be empty. */
  readonly detail: string;
  readonly reason: string;
  /** The type that clients see it in, or null for a change to a whole library. */
  readonly type: string | null;
  /** The declarations. */
  readonly old: string | null;
  readonly new: string | null;
  /** The frameworks or Java releases that it holds for. Empty if it holds for all that were compared. */
  readonly targets: readonly string[];
  readonly platform: Platform;
  /** The new file, or the old one if there is none. */
  readonly path: string;
  /** In the new version, where its debug information tells. */
  readonly source: Position | null;
}

/** A change for one target. */
export type Finding = Omit<Change, 'breaking' | 'reason' | 'targets'>;

export interface Targeted {
  readonly finding: Finding;
  /** Empty for all. */
  readonly target: string;
}

/** Takes a change to a declaration that the caller has in hand. */
export type Tell = (kind: ChangeKind, detail?: string) => void;

/** Takes a change to a type, or to a member as each version has it. */
export type Report = (kind: ChangeKind, old?: ApiMember, next?: ApiMember, detail?: string) => void;

/** The two that are compared, and those that bear on it. */
export interface Roles<Part> {
  readonly old: Part;
  readonly new: Part;
  /** What new clients compile against, where that is not what runs. */
  readonly reference?: Part;
  /** What ran before, where that is not what clients compiled against. */
  readonly oldImplementation?: Part;
}

export interface Pairing extends Roles<Library> {
  readonly target: string;
}

/** One version's files of one platform. */
export interface Side<Module> {
  /** The first input, as the user named it. */
  readonly path: string;
  readonly paths: readonly string[];
  readonly modules: readonly Module[];
  readonly references: References;
}

export interface PlanOptions {
  readonly withInternals: boolean;
  readonly watcher: Watcher;
}

/** How a platform matches up its files, and what it finds about them as wholes. */
export interface Plan {
  readonly pairings: Pairing[];
  readonly findings: Targeted[];
  readonly notes: string[];
}

export function libraryFinding(
  { platform, path }: Pick<Library, 'platform' | 'path'>,
  kind: ChangeKind,
  subject: string,
  detail = '',
): Finding {
  return {
    kind,
    subject,
    impact: RULES[kind].impact,
    detail,
    type: null,
    old: null,
    new: null,
    platform,
    path,
    source: null,
  };
}

export function fromTo(old: string | undefined, next: string | undefined): string {
  return `${old ?? 'none'} -> ${next ?? 'none'}`;
}

const REACH_TEXT = ['not accessible', 'protected', 'public'] as const;

export function reachText(old: Reach, next: Reach): string {
  return fromTo(REACH_TEXT[old], REACH_TEXT[next]);
}

export function sourceOf(impact: Impact, ...elements: (ApiElement | undefined)[]): Position | null {
  if (impact === 'addition' || impact === 'none') return null;
  return elements.reduce<Position | null>((found, element) => found ?? element?.source ?? null, null);
}

export function findingKey({ kind, subject, detail }: Pick<Finding, 'kind' | 'subject' | 'detail'>): string {
  return detail === '' ? `${subject} | ${kind}` : `${subject} | ${kind} | ${detail}`;
}

/** One change for all the targets that share it: the worst first, and then by name. */
export function mergeFindings(findings: readonly Targeted[], allTargets: ReadonlySet<string>): Change[] {
  const merged = new Map<string, { finding: Finding; targets: Set<string> }>();
  for (const { finding, target } of findings) {
    const key = `${finding.platform} ${finding.impact} ${findingKey(finding)}`;
    cached(merged, key, () => ({ finding, targets: new Set<string>() })).targets.add(target);
  }
  const changes = Array.from(merged.values(), ({ finding: { kind, subject, ...rest }, targets }): Change => {
    const isForAll = targets.has('') || [...allTargets].every((target) => targets.has(target));
    const breaking = rest.impact === 'unknown' ? null : rest.impact === 'binary';
    return { kind, subject, breaking, ...rest, reason: RULES[kind].reason, targets: isForAll ? [] : [...targets] };
  });
  return changes.sort(
    (a, b) =>
      IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) ||
      compareText(a.type ?? '', b.type ?? '') ||
      compareText(a.subject, b.subject),
  );
}

/**
 * Whether it fails a check. Something that is gone or newly required does, even where a missing file might excuse it. A
 * type that has only moved does not: it is the usual way to split a package, whose dependencies are seldom at hand.
 */
export function fails({ kind, impact }: Change, strict: boolean): boolean {
  return impact === 'binary' || kind === 'unresolved' || (strict && impact !== 'addition' && impact !== 'none');
}

export type VersionStep = 'major' | 'minor' | 'patch' | 'unknown';

/** Semantic Versioning 2.0.0, items 6 to 8. */
export function versionStep(changes: readonly Change[], strict: boolean): VersionStep {
  if (changes.some((change) => change.impact !== 'unknown' && fails(change, strict))) return 'major';
  if (changes.some(({ impact }) => impact === 'unknown')) return 'unknown';
  return changes.some(({ impact }) => impact !== 'none') ? 'minor' : 'patch';
}
