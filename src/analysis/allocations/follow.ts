/**
 * Follows calls from a root to the sites that it can reach.
 *
 * A site happens as often as the rarest link of its commonest chain. So the graph is searched breadth first once for
 * each `When`, over the calls that are at least that common: the first search to report a site has its true `when`
 * and the shortest chain that gives it. Nothing recurses, and each body is scanned once for all roots.
 *
 * A search that lists findings has a budget. If that runs out with the verdict still open, scouts settle it.
 */

import { memoized } from '../../binary/maps.ts';
import type { CallGraph } from './platform.ts';
import { Scout } from './scout.ts';
import {
  counts,
  type Finding,
  RARE_FIXES,
  type Reached,
  rarer,
  type Site,
  type UnknownCall,
  type Verdict,
  WHENS,
  type When,
} from './site.ts';
import { type Vertex, Vertices } from './vertex.ts';
import { type Found, type Visit, Walk, type Way, wayTo } from './walk.ts';

/** How many calls deep a library is followed where the verdict no longer depends on it. */
const SETTLED_DEPTH = 4;
/** The same on the way to a throw or in one-time work, which lead into most of a framework. */
const COLD_DEPTH = 1;
/** The same once the verdict can no longer be `none`. */
const DOUBTFUL_DEPTH = 10;
/** With a settled verdict and this many findings in libraries, no more of their code is entered. */
const MOST_IN_LIBRARIES = 64;
/** The calls that one search may look at: the nth root gets an nth of the first, and no less than the second. */
const FIRST_BUDGET = 20_000;
const LEAST_BUDGET = 100;
/** One-time work and the ways to a throw change no verdict, and get this share of it. */
const COLD_SHARE = 1 / 40;

export interface Outcome {
  readonly verdict: Verdict;
  /** The most frequent first. */
  readonly sites: readonly Reached<Site>[];
  /** Without those on the way to a throw or in one-time work. */
  readonly unknownCalls: readonly Reached<UnknownCall>[];
  /** The verdict is not `none`, and deeper down there may be more findings than are listed. */
  readonly isPartial: boolean;
}

export function reached<One extends Finding>(found: One, when: When, { chain, depth, inLoop }: Way): Reached<One> {
  return Object.assign({}, found, { when, inLoop: found.inLoop || inLoop, chain, omittedCalls: depth - chain.length });
}

/** One instruction is one finding, in however many contexts it is met. */
function identityOf(found: Site | UnknownCall): string {
  const subject = 'callee' in found ? found.callee : `${found.allocated} ${found.bytes}`;
  return `${found.body} ${found.offset} ${subject}`;
}

/** The findings under one root. */
class Findings {
  readonly sites = new Map<string, Reached<Site>>();
  readonly unknownCalls = new Map<string, Reached<UnknownCall>>();
  /** Only a level at which something has been met needs a search of its own. */
  readonly met = new Set<When>(['always']);
  allocates = false;
  isPartial = false;
  isUnknown = false;
  #inLibraries = 0;
  readonly #allowGrowth: boolean;
  readonly #identityOf: typeof identityOf;

  constructor(allowGrowth: boolean, identify: typeof identityOf) {
    this.#identityOf = identify;
    this.#allowGrowth = allowGrowth;
  }

  addAt(visit: Visit<unknown>, found: Found, level: When): void {
    if (found.sites.length + found.unknownCalls.length === 0) return;
    const before = this.sites.size + this.unknownCalls.size;
    this.add(found, level, () => wayTo(visit));
    if (visit.libraryDepth > 0) this.#inLibraries += this.sites.size + this.unknownCalls.size - before;
  }

  add({ sites, unknownCalls }: Found, level: When, way: () => Way): void {
    for (const { when } of unknownCalls) this.met.add(when);
    for (const site of sites) {
      this.met.add(site.when);
      if (rarer(site.when, level) !== level || this.sites.has(this.#identityOf(site))) continue;
      const fix = site.when === level ? site.fix : (RARE_FIXES[level] ?? site.fix);
      this.sites.set(this.#identityOf(site), Object.assign(reached(site, level, way()), { fix }));
      this.allocates ||= counts(level, this.#allowGrowth);
    }
    for (const call of counts(level, false) ? unknownCalls : []) {
      if (rarer(call.when, level) !== level || this.unknownCalls.has(this.#identityOf(call))) continue;
      this.unknownCalls.set(this.#identityOf(call), reached(call, level, way()));
      this.isUnknown ||= counts(level, this.#allowGrowth);
    }
  }

  /** Whether findings this common could change the verdict. */
  isOpen(level: When): boolean {
    return !this.allocates && counts(level, this.#allowGrowth);
  }

  /** How many calls deep a library is still worth following. */
  libraryDepth(level: When): number {
    if (this.isOpen(level)) return this.isUnknown ? DOUBTFUL_DEPTH : Number.POSITIVE_INFINITY;
    if (this.#inLibraries >= MOST_IN_LIBRARIES) return 0;
    return counts(level, false) ? SETTLED_DEPTH : COLD_DEPTH;
  }

  get outcome(): Outcome {
    const unknownCalls = [...this.unknownCalls.values()];
    const verdict = this.allocates ? 'allocates' : this.isUnknown ? 'unknown' : 'none';
    return { verdict, sites: [...this.sites.values()], unknownCalls, isPartial: this.isPartial && verdict !== 'none' };
  }
}

export class Follower<Node> {
  readonly #vertices: Vertices<Node>;
  readonly #identityOf = memoized(identityOf);
  readonly #allowGrowth: boolean;
  readonly #scouts = new Map<When, { forAny: Scout<Node>; forSite: Scout<Node> }>();
  #roots = 0;

  constructor(graph: CallGraph<Node>, allowGrowth: boolean) {
    this.#vertices = new Vertices(graph);
    this.#allowGrowth = allowGrowth;
  }

  follow(node: Node): Outcome {
    const root = this.#vertices.of(node);
    const findings = new Findings(this.#allowGrowth, this.#identityOf);
    const budget = Math.max(LEAST_BUDGET, FIRST_BUDGET / ++this.#roots);
    let earlier = {};
    for (const level of WHENS) {
      if (!findings.met.has(level)) continue;
      const walk = new Walk(root, level);
      if (!this.#list(walk, level, findings, earlier, counts(level, false) ? budget : budget * COLD_SHARE)) {
        findings.isPartial ||= counts(level, this.#allowGrowth);
        this.#settle(root, level, findings);
        for (const when of WHENS) findings.met.add(when);
      }
      for (const when of walk.passedOver) findings.met.add(when);
      if (walk.runaway !== undefined) break;
      earlier = walk.mark;
    }
    return findings.outcome;
  }

  /** Whether the budget was enough. Methods that the `earlier` walk listed are entered at any depth, for their rarer sites. */
  #list(walk: Walk<Node>, level: When, findings: Findings, earlier: object, budget: number): boolean {
    const isCold = !counts(level, false);
    let spent = 0;
    for (const visit of walk.visits) {
      const { vertex } = visit;
      const wasListed = vertex.listedBy === earlier;
      if (visit.libraryDepth > 0 && !wasListed && visit.libraryDepth > findings.libraryDepth(level)) {
        findings.isPartial ||= counts(level, this.#allowGrowth);
        vertex.metBy = undefined;
        continue;
      }
      const { scan } = vertex;
      findings.addAt(visit, scan, level);
      if (visit.caller !== undefined && !(isCold && wasListed)) spent += scan.calls.length;
      if (spent > budget) continue;
      vertex.listedBy = walk.mark;
      walk.expand(visit);
      if (walk.runaway === undefined) continue;
      findings.addAt(visit, walk.runaway, level);
      break;
    }
    return spent <= budget;
  }

  #settle(root: Vertex<Node>, level: When, findings: Findings): void {
    const scouts = this.#scouts.get(level) ?? {
      forAny: new Scout(level, ['sites', 'unknownCalls'], Infinity),
      forSite: new Scout(level, ['sites'], DOUBTFUL_DEPTH),
    };
    this.#scouts.set(level, scouts);
    const send = (scout: Scout<Node>): void => {
      const lead = findings.isOpen(level) ? scout.find(root) : undefined;
      if (lead !== undefined) findings.add(lead.found, level, () => lead.way);
    };
    if (!findings.isUnknown) send(scouts.forAny);
    if (findings.isUnknown) send(scouts.forSite);
  }
}
