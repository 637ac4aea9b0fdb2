/** What the allocation analysis reports, on either platform. These are also the shapes that `--json` prints. */
import { DEFINITION, type Place } from '../source/place.ts';

/** From the most often to the least. */
export const WHENS = ['always', 'sometimes', 'growth', 'once', 'throw'] as const;

/**
 * - `always`: on every call that returns.
 * - `sometimes`: on some paths.
 * - `growth`: only when a collection, a buffer or a pool has run out of room.
 * - `once`: in a type initialiser, or to fill a cache that then stays filled.
 * - `throw`: only on the way to a throw.
 */
export type When = (typeof WHENS)[number];

/** How often something happens that needs both. */
export function rarer(a: When, b: When): When {
  if (a === b || a === 'always') return b;
  return WHENS.indexOf(a) > WHENS.indexOf(b) ? a : b;
}

export type SiteKind =
  | 'box'
  /** In a `constrained.` call of a method that the struct only inherits. */
  | 'hidden box'
  | 'boxed enumerator'
  | 'object'
  | 'array'
  | 'params array'
  | 'varargs array'
  | 'closure'
  | 'delegate'
  | 'lambda'
  | 'string'
  | 'iterator'
  /** For the initial values of an array or a span, in unoptimised code. */
  | 'field handle'
  /** One that is caught and dropped, or its stack trace. */
  | 'exception'
  | 'async state machine';

export interface Finding extends Place {
  readonly when: When;
  readonly inLoop: boolean;
  /**
   * Survives rebuilds and line shifts: it has no offset, token or number that a compiler made up. Findings that are
   * alike within one method share a key, so count them.
   */
  readonly key: string;
}

export interface Site extends Finding {
  readonly kind: SiteKind;
  /** The type of the object. */
  readonly allocated: string;
  /** `null` where it depends on data, or on a type that is not known. */
  readonly bytes: number | null;
  /** An optimising compiler may do without it. It still counts. */
  readonly mayBeRemoved: boolean;
  /** One line of advice. */
  readonly fix: string;
}

/** A call that may or may not allocate. */
export interface UnknownCall extends Finding {
  readonly callee: string;
  /** Why it cannot be followed and, where something would help, what to pass. */
  readonly reason: string;
}

/** A finding as seen from a root: `when` and `inLoop` take in the calls on the way. */
export type Reached<Found extends Finding> = Found & {
  /** The calls from the root on, the shortest way that gives this `when`. Empty in the root itself. */
  readonly chain: readonly Place[];
  /** How many calls are left out of the middle of a very long chain. */
  readonly omittedCalls: number;
};

export type Verdict = 'none' | 'allocates' | 'unknown';

/** Whether a finding stands in the way of the verdict `none`. */
export function counts(when: When, allowGrowth: boolean): boolean {
  return when === 'always' || when === 'sometimes' || (when === 'growth' && !allowGrowth);
}

/** Any edit may renumber the JVM's anonymous classes and accessors, and the lambdas and local functions of C#. */
export function withoutNumbers(name: string): string {
  if (!name.includes('$') && !name.includes('__')) return name;
  return name.replace(/\$(lambda[-$])?\d+/g, '$').replace(/(>[a-z]__[A-Za-z]*|\|)\d[\d_A-F]*/g, '$1');
}

export function findingKey(method: string, kind: SiteKind | 'unknown call', subject: string): string {
  return `${withoutNumbers(method)} | ${kind} | ${withoutNumbers(subject)}`;
}

/** Field by field: V8 would spread a place, with its symbol, ten times as slowly. */
export function siteAt(place: Place, facts: Omit<Site, keyof Place | 'key'>): Site {
  const { kind, allocated, bytes, when, inLoop, mayBeRemoved, fix } = facts;
  const { method, body, offset, source } = place;
  const key = findingKey(method, kind, allocated);
  const site: Site = { kind, allocated, bytes, when, inLoop, mayBeRemoved, fix, method, body, offset, source, key };
  site[DEFINITION] = place[DEFINITION];
  return site;
}

/** The advice for a site that runs this rarely, whatever it allocates. */
export const RARE_FIXES: Readonly<Partial<Record<When, string>>> = {
  growth: 'Give the collection or pool enough capacity beforehand.',
  once: 'Nothing to do, unless the first call matters: then make one during start-up.',
  throw: 'Nothing to do, unless exceptions are routine here: then test before the call.',
};
