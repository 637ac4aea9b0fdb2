/**
 * Follows calls from a root to the sites that it can reach.
 *
 * A site happens as often as the rarest link of its commonest chain. So the graph is searched breadth first once for
 * each `When`, over the calls that are at least that common: the first search to report a site has its true `when`
 * and the shortest chain that gives it. Nothing recurses, and each body is scanned once for all roots.
 */
import type { Call, CallGraph, Scan } from './platform.ts';
import {
  counts,
  type Finding,
  findingKey,
  type Place,
  RARE_FIXES,
  type Reached,
  rarer,
  type Site,
  type UnknownCall,
  type Verdict,
  WHENS,
  type When,
} from './site.ts';

/** Past this many methods under one root, generic code is taken to be making new instances without end. */
const MOST_METHODS = 100_000;
/** How many calls deep a library is followed where the verdict no longer depends on it. */
const SETTLED_DEPTH = 4;
/** The same on the way to a throw or in one-time work, which lead into most of a framework. */
const COLD_DEPTH = 1;
/** The same once the verdict can no longer be `none`. */
const DOUBTFUL_DEPTH = 10;
/** With a settled verdict and this many findings in libraries, no more of their code is entered. */
const MOST_IN_LIBRARIES = 64;
/** A longer chain keeps this many calls at each end. */
const CHAIN_END = 50;

export interface Outcome {
  readonly verdict: Verdict;
  /** The most frequent first. */
  readonly sites: readonly Reached<Site>[];
  /** Without those on the way to a throw or in one-time work. */
  readonly unknownCalls: readonly Reached<UnknownCall>[];
  /** The method allocates, and a library may have more sites than are listed, deeper down. */
  readonly isPartial: boolean;
}

interface Visit<Node> {
  readonly node: Node;
  readonly caller: Visit<Node> | undefined;
  readonly call: Call<Node> | undefined;
  readonly depth: number;
  /** Calls since the last method of the inputs. */
  readonly libraryDepth: number;
  readonly inLoop: boolean;
  /** See `chainTo`. */
  chain: readonly Place[] | undefined;
}

/** The places of the calls that lead to a visit. Findings in one method share them, and callees build on them. */
function chainTo<Node>(last: Visit<Node>): readonly Place[] {
  const pending: Visit<Node>[] = [];
  let visit = last;
  for (; visit.chain === undefined; visit = visit.caller as Visit<Node>) pending.push(visit);
  let { chain } = visit;
  for (const next of pending.reverse()) {
    const kept = chain.length < 2 * CHAIN_END ? chain : chain.toSpliced(CHAIN_END, 1);
    chain = [...kept, (next.call as Call<Node>).place()];
    next.chain = chain;
  }
  return chain;
}

function reached<Found extends Finding, Node>(found: Found, when: When, visit: Visit<Node>): Reached<Found> {
  const chain = chainTo(visit);
  const way = { when, inLoop: found.inLoop || visit.inLoop, chain, omittedCalls: visit.depth - chain.length };
  return Object.assign({}, found, way);
}

const IDENTITIES = new WeakMap<Finding, string>();

/** One instruction is one finding, in however many contexts it is met. */
function identityOf(found: Site | UnknownCall): string {
  const subject = (): string => ('callee' in found ? found.callee : `${found.allocated} ${found.bytes}`);
  if (!IDENTITIES.has(found)) IDENTITIES.set(found, `${found.body} ${found.offset} ${subject()}`);
  return IDENTITIES.get(found) as string;
}

function runaway(place: Place, when: When): UnknownCall {
  const callee = 'ever more methods';
  const reason = `the calls lead to over ${MOST_METHODS} methods and generic instances`;
  return { ...place, when, inLoop: false, key: findingKey(place.method, 'unknown call', callee), callee, reason };
}

/** The findings under one root. */
class Findings {
  readonly sites = new Map<string, Reached<Site>>();
  readonly unknownCalls = new Map<string, Reached<UnknownCall>>();
  allocates = false;
  isPartial = false;
  /** Some library code was left out, even if only what runs once or before a throw. */
  isCut = false;
  #isUnknown = false;
  #inLibraries = 0;
  readonly #allowGrowth: boolean;

  constructor(allowGrowth: boolean) {
    this.#allowGrowth = allowGrowth;
  }

  add<Node>({ sites, unknownCalls }: Omit<Scan<Node>, 'calls'>, level: When, visit: Visit<Node>): void {
    const before = this.sites.size + this.unknownCalls.size;
    for (const site of sites) {
      if (rarer(site.when, level) !== level || this.sites.has(identityOf(site))) continue;
      const fix = site.when === level ? site.fix : (RARE_FIXES[level] ?? site.fix);
      this.sites.set(identityOf(site), Object.assign(reached(site, level, visit), { fix }));
      this.allocates ||= counts(level, this.#allowGrowth);
    }
    for (const call of counts(level, false) ? unknownCalls : []) {
      if (rarer(call.when, level) !== level || this.unknownCalls.has(identityOf(call))) continue;
      this.unknownCalls.set(identityOf(call), reached(call, level, visit));
      this.#isUnknown ||= counts(level, this.#allowGrowth);
    }
    if (visit.libraryDepth > 0) this.#inLibraries += this.sites.size + this.unknownCalls.size - before;
  }

  /** How many calls deep a library is still worth following. */
  libraryDepth(level: When): number {
    const isOpen = !this.allocates && counts(level, this.#allowGrowth);
    if (isOpen) return this.#isUnknown ? DOUBTFUL_DEPTH : Number.POSITIVE_INFINITY;
    if (this.#inLibraries >= MOST_IN_LIBRARIES) return 0;
    return counts(level, false) ? SETTLED_DEPTH : COLD_DEPTH;
  }

  get outcome(): Outcome {
    const unknownCalls = [...this.unknownCalls.values()];

    const verdict = this.allocates ? 'allocates' : this.#isUnknown ? 'unknown' : 'none';
    return { verdict, sites: [...this.sites.values()], unknownCalls, isPartial: this.isPartial && this.allocates };
  }
}

export class Follower<Node> {
  readonly #graph: CallGraph<Node>;
  readonly #allowGrowth: boolean;
  readonly #scans = new Map<Node, Scan<Node>>();
  /** Nodes under which an earlier root found nothing at all. */
  readonly #barren = new Set<Node>();

  constructor(graph: CallGraph<Node>, allowGrowth: boolean) {
    this.#graph = graph;
    this.#allowGrowth = allowGrowth;
  }

  follow(root: Node): Outcome {
    const findings = new Findings(this.#allowGrowth);
    let seen = new Set<Node>();
    for (const level of WHENS) if (seen.size < MOST_METHODS) seen = this.#search(root, level, findings, seen);
    if (findings.sites.size + findings.unknownCalls.size === 0 && !findings.isCut) {
      for (const node of seen) this.#barren.add(node);
    }
    return findings.outcome;
  }

  /** Gives the nodes that it met. Those `earlier` met are entered at any depth, for the rarer sites in them. */
  #search(node: Node, level: When, findings: Findings, earlier: ReadonlySet<Node>): Set<Node> {
    const seen = new Set([node]);
    const queue: Visit<Node>[] = [
      { node, caller: undefined, call: undefined, depth: 0, libraryDepth: 0, inLoop: false, chain: [] },
    ];
    for (const visit of queue) {
      if (!earlier.has(visit.node) && visit.libraryDepth > findings.libraryDepth(level)) {
        findings.isCut = true;
        findings.isPartial ||= counts(level, this.#allowGrowth);
        seen.delete(visit.node);
        continue;
      }
      const scan = this.#scan(visit.node);
      findings.add(scan, level, visit);
      for (const call of scan.calls) {
        const { target } = call;
        if (rarer(call.when, level) !== level || seen.has(target) || this.#barren.has(target)) continue;
        if (seen.size >= MOST_METHODS) {
          findings.add({ sites: [], unknownCalls: [runaway(call.place(), level)] }, level, visit);
          return seen;
        }
        seen.add(target);
        queue.push({
          node: target,
          caller: visit,
          call,
          depth: visit.depth + 1,
          libraryDepth: this.#graph.isInput(target) ? 0 : visit.libraryDepth + 1,
          inLoop: visit.inLoop || call.inLoop,
          chain: undefined,
        });
      }
    }
    return seen;
  }

  #scan(node: Node): Scan<Node> {
    let scan = this.#scans.get(node);
    if (scan === undefined) {
      scan = this.#graph.scan(node);
      this.#scans.set(node, scan);
    }
    return scan;
  }
}
