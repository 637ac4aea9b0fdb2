/**
 * Why methods fail the gate, in terms of the inputs alone. All that happens inside a library is put down to the call
 * that enters it. So each such call is one finding, on the user's own line, and a baseline outlives an update of the
 * runtime.
 *
 * A cause belongs to the first root that reaches it, so the roots share one walk. Each call of the inputs that leads to
 * a cause is a cause too: that is how a baseline tells a new way to an old allocation.
 *
 * A call into a library that is a cause must not hide the code of the inputs behind it. The search finds what the
 * library is seen to call; what it is handed, there or elsewhere, and may call out of sight, is taken to be called from
 * there. So is all that a call which cannot be followed may be a call of.
 */

import { addTo, cached } from '../../binary/maps.ts';
import type { Place } from '../source/place.ts';
import { Follower, type Outcome, reached } from './follow.ts';
import type { Call, Callbacks, CallGraph } from './platform.ts';
import { counts, type Reached, rarer, type Site, type UnknownCall, type When } from './site.ts';
import { Vertices } from './vertex.ts';
import { joined, NO_WAY, type Step, Walk, type Way, wayOver, wayTo } from './walk.ts';

/** How deep a library is searched for calls back into the inputs, under a call that is a cause whatever they do. */
const CALLBACK_DEPTH = 8;
/** A call that leads to more of a library's methods than this is not followed to its end. */
const MOST_IN_SIGHT = 100;
const NOTHING = { sites: [], unknownCalls: [], calls: [] };

type Found = (Site | UnknownCall) & {
  /** For a call: the calls from its callee on, and last the place of what it leads to. */
  readonly beyond?: readonly Place[];
  /** For a call that only leads to another cause: that one's key. */
  readonly leadsTo?: string;
};

export type Cause = Reached<Found>;

interface Stop<Node> extends Step<Node> {
  readonly node: Node;
  /** Of the rarest call on the way from the root. */
  readonly when: When;
  /** How many calls further a library is followed. */
  readonly reach: number;
}

interface Edge<Node> {
  readonly from: Stop<Node>;
  readonly call: Call<Node>;
}

/** The way from a method to one cause under it. */
interface Lead {
  readonly found: Found;
  readonly way: Way;
}

/** An instruction of the inputs that is a cause, or one under it that cannot be followed. */
interface Exit<Node> {
  /** Its calls into a library. */
  readonly calls: Call<Node>[];
  isOpaque: boolean;
}

/** Code may run there that the graph does not have: formatting is known only by the string that it makes. */
function isOpaque(found: Found): boolean {
  return 'callee' in found || found.kind === 'string';
}

/** How much of its reach the search spends in a method. One with many calls would lead into most of a framework. */
function stepOf(calls: readonly unknown[]): number {
  return Math.max(1, Math.floor(Math.log2(calls.length)) - 1);
}

/** `calleeBy` is the name to give the callee: a lambda of the inputs is not its writer. */
function keyOfCall(call: Call<unknown>, found: Found, chain: readonly Place[], calleeBy: 'method' | 'body'): string {
  const callee = (chain[0] ?? found)[calleeBy];
  return `${call.place().method} | ${'callee' in found ? 'unknown' : 'allocating'} call | ${callee}`;
}

function atCall(call: Call<unknown>, found: Found, chain: readonly Place[], key: string): Found {
  const { method, body, offset, source } = found;
  const beyond = [...chain, { method, body, offset, source }, ...(found.beyond ?? [])];
  const when = rarer(call.when, found.when);
  return { ...found, ...call.place(), when, inLoop: call.inLoop || found.inLoop, key, beyond };
}

export class CauseFinder<Node> {
  readonly #graph: CallGraph<Node>;
  readonly #vertices: Vertices<Node>;
  readonly #allowGrowth: boolean;
  readonly #inLibraries: Follower<Node>;
  readonly #firstFindings = new Map<Node, Cause | undefined>();
  /** The greatest `reach` with which each method has been met. */
  readonly #reaches = new Map<Node, number>();
  readonly #leads = new Map<Node, Lead>();
  /** The calls of each method that has no lead yet. */
  readonly #waiting = new Map<Node, Edge<Node>[]>();
  /** One instruction is one cause, in however many contexts it is met. */
  readonly #reported = new Map<string, Map<number, Set<string>>>();
  readonly #inSight = new Map<Node, boolean>();
  /** By offset, for the methods whose callbacks are still to be met. */
  readonly #exits = new Map<Stop<Node>, Map<number, Exit<Node>>>();
  /** The lists of callbacks of which all have been met. */
  readonly #exhausted = new WeakSet<object>();
  #causes: Cause[] = [];

  /** `graph` must remember its scans. */
  constructor(graph: CallGraph<Node>, allowGrowth: boolean) {
    const isInput = (node: Node): boolean => graph.isInput(node);
    this.#graph = graph;
    this.#vertices = new Vertices(graph);
    this.#allowGrowth = allowGrowth;
    this.#inLibraries = new Follower(
      { isInput, scan: (node) => (isInput(node) ? NOTHING : graph.scan(node)) },
      allowGrowth,
    );
  }

  /** Those that no earlier root had. `outcome` is that of the root: unless it is `none`, some root has a cause. */
  causes(root: Node, outcome: Outcome): Cause[] {
    if (outcome.verdict === 'none') return [];
    this.#causes = [];
    const stops: Stop<Node>[] = [];
    const start = { caller: undefined, call: undefined, way: NO_WAY };
    this.#meet({ ...start, node: root, when: 'always', reach: Infinity }, stops);
    // Callbacks come last, so that a method which is seen to be called has its real chain.
    while (stops.length > 0) {
      for (const stop of stops) this.#visit(stop, stops);
      stops.length = 0;
      for (const [stop, exits] of this.#exits) this.#meetCallbacks(stop, exits, stops);
      this.#exits.clear();
    }
    if (this.#leads.has(root)) return this.#causes;
    // What stands in its way is in a library, by a way that only the root's own search took.
    return [...outcome.sites, ...outcome.unknownCalls].filter(
      (cause) => this.#counts(cause) && this.#isNew(cause, cause.key),
    );
  }

  #counts({ when }: { readonly when: When }): boolean {
    return counts(when, this.#allowGrowth);
  }

  #meet(stop: Stop<Node>, stops: Stop<Node>[]): void {
    if (stop.reach <= (this.#reaches.get(stop.node) ?? 0)) return;
    this.#reaches.set(stop.node, stop.reach);
    stops.push(stop);
  }

  #visit(from: Stop<Node>, stops: Stop<Node>[]): void {
    const graph = this.#graph;
    const { sites, unknownCalls, calls } = graph.scan(from.node);
    const isInput = graph.isInput(from.node);
    for (const found of isInput ? [...sites, ...unknownCalls] : []) if (this.#counts(found)) this.#addOwn(from, found);
    for (const found of isInput ? [] : unknownCalls)
      if (this.#counts(found)) this.#exitAt(from, found.offset).isOpaque = true;
    const step = graph.isOverInput?.(from.node) ? 1 : stepOf(calls);
    for (const call of calls) {
      if (!this.#counts(call)) continue;
      const { target } = call;
      const isToInput = graph.isInput(target);
      const inLibrary = isInput && !isToInput ? this.#firstFinding(target) : undefined;
      const lead = this.#leads.get(target);
      if (inLibrary !== undefined) this.#addLibraryCall({ from, call }, inLibrary);
      else if (lead !== undefined) this.#spread(this.#cross({ from, call }, lead));
      else addTo(this.#waiting, target, { from, call });
      const reach = isToInput ? Infinity : inLibrary === undefined ? from.reach - step : CALLBACK_DEPTH;
      this.#meetOver({ from, call }, reach, stops);
    }
  }

  #meetOver({ from, call }: Edge<Node>, reach: number, stops: Stop<Node>[]): void {
    const when = rarer(from.when, call.when);
    this.#meet({ node: call.target, caller: from, call, way: undefined, when, reach }, stops);
  }

  #exitAt(stop: Stop<Node>, offset: number): Exit<Node> {
    const exits = cached(this.#exits, stop, () => new Map<number, Exit<Node>>());
    return cached(exits, offset, () => ({ calls: [], isOpaque: false }));
  }

  /** The way to a callback needs no cause of its own, since the instruction that hands it over is one. */
  #meetCallbacks(from: Stop<Node>, exits: ReadonlyMap<number, Exit<Node>>, stops: Stop<Node>[]): void {
    for (const callbacks of this.#graph.callbacks?.(from.node, new Set(exits.keys())) ?? [])
      if (!this.#exhausted.has(callbacks.handed))
        this.#meetAll(from, exits.get(callbacks.offset) as Exit<Node>, callbacks, stops);
  }

  #meetAll(
    from: Stop<Node>,
    { calls, isOpaque }: Exit<Node>,
    { handed, place }: Callbacks<Node>,
    stops: Stop<Node>[],
  ): void {
    const unmet = handed.filter(({ target }) => !this.#reaches.has(target));
    const isSearched =
      !isOpaque && unmet.some(({ isMeant }) => !isMeant) && calls.every(({ target }) => this.#isInSight(target));
    for (const { target, isMeant } of unmet)
      if (isMeant || !isSearched)
        this.#meetOver({ from, call: { target, when: 'sometimes', inLoop: false, place } }, Infinity, stops);
    if (!isSearched) this.#exhausted.add(handed);
    else for (const call of calls) this.#meetOver({ from, call }, Infinity, stops);
  }

  /** Whether all that a library does under this method is known, and little enough to search. */
  #isInSight(entry: Node): boolean {
    return cached(this.#inSight, entry, () => {
      const walk = new Walk(this.#vertices.of(entry), this.#allowGrowth ? 'sometimes' : 'growth');
      for (const visit of walk.visits) {
        if (visit.vertex.isInput) continue;
        const { sites, unknownCalls } = visit.vertex.scan;
        if ([...sites, ...unknownCalls].some((found) => this.#counts(found) && isOpaque(found))) return false;
        walk.expand(visit);
        if (walk.visits.length > MOST_IN_SIGHT) return false;
      }
      return true;
    });
  }

  #addOwn(stop: Stop<Node>, found: Found): void {
    this.#exitAt(stop, found.offset).isOpaque ||= isOpaque(found);
    if (this.#isNew(found, found.key)) this.#reportAt(stop, found);
    this.#spread([[stop.node, { found, way: NO_WAY }]]);
  }

  #addLibraryCall({ from, call }: Edge<Node>, found: Cause): void {
    this.#exitAt(from, call.place().offset).calls.push(call);
    const key = keyOfCall(call, found, found.chain, 'method');
    const isNew = this.#isNew(call.place(), key);
    if (!isNew && this.#leads.has(from.node)) return;
    const own = atCall(call, found, found.chain, key);
    if (isNew) this.#reportAt(from, own);
    this.#spread([[from.node, { found: own, way: NO_WAY }]]);
  }

  /** Gives these methods their leads, and so each method that has been seen to call one, and so on. */
  #spread(pending: [Node, Lead][]): void {
    for (const [node, lead] of pending) {
      if (this.#leads.has(node)) continue;
      this.#leads.set(node, lead);
      for (const edge of this.#waiting.get(node) ?? []) pending.push(...this.#cross(edge, lead));
      this.#waiting.delete(node);
    }
  }

  /** Reports a call that leads to a cause, and gives the caller's lead unless it has one. */
  #cross({ from, call }: Edge<Node>, { found, way }: Lead): [Node, Lead][] {
    if (this.#graph.isInput(from.node)) {
      const key = keyOfCall(call, found, way.chain, this.#graph.isInput(call.target) ? 'body' : 'method');
      if (this.#isNew(call.place(), key))
        this.#reportAt(from, { ...atCall(call, found, way.chain, key), leadsTo: found.key });
    }
    if (this.#leads.has(from.node)) return [];
    return [[from.node, { found: { ...found, when: rarer(call.when, found.when) }, way: joined(wayOver(call), way) }]];
  }

  #reportAt(stop: Stop<Node>, found: Found): void {
    this.#causes.push(reached(found, rarer(stop.when, found.when), wayTo(stop)));
  }

  #isNew({ body, offset }: Place, key: string): boolean {
    const inBody = this.#reported.get(body) ?? new Map<number, Set<string>>();
    const keys = inBody.get(offset) ?? new Set<string>();
    if (keys.has(key)) return false;
    this.#reported.set(body, inBody.set(offset, keys.add(key)));
    return true;
  }

  #firstFinding(entry: Node): Cause | undefined {
    if (!this.#firstFindings.has(entry)) {
      const { sites, unknownCalls } = this.#inLibraries.follow(entry);
      this.#firstFindings.set(
        entry,
        [...sites, ...unknownCalls].find((found) => this.#counts(found)),
      );
    }
    return this.#firstFindings.get(entry);
  }
}
