/** A breadth-first walk over the calls that are at least so common, and the chains of calls that it takes. */

import type { Place } from '../source/place.ts';
import type { Call, Scan } from './platform.ts';
import { findingKey, rarer, type UnknownCall, type When } from './site.ts';
import type { Vertex } from './vertex.ts';

/** Past this many methods that lead to new ones under one root, generic code is taken to be making new instances without end. */
const MOST_METHODS = 100_000;
/** A longer chain keeps this many calls at each end. */
const CHAIN_END = 50;

export type Found = Omit<Scan<unknown>, 'calls'>;

/** Some calls in a row. */
export interface Way {
  readonly depth: number;
  readonly inLoop: boolean;
  readonly chain: readonly Place[];
}

export const NO_WAY: Way = { depth: 0, inLoop: false, chain: [] };

export function joined(first: Way, second: Way): Way {
  const chain = first.chain.concat(second.chain);
  chain.splice(CHAIN_END, chain.length - 2 * CHAIN_END);
  return { depth: first.depth + second.depth, inLoop: first.inLoop || second.inLoop, chain };
}

export function wayOver(call: Call<unknown>): Way {
  return { depth: 1, inLoop: call.inLoop, chain: [call.place()] };
}

/** One end of a way from the root. */
export interface Step<Node> {
  readonly caller: Step<Node> | undefined;
  readonly call: Call<Node> | undefined;
  /** See `wayTo`. */
  way: Way | undefined;
}

export interface Visit<Node> extends Step<Node> {
  readonly vertex: Vertex<Node>;
  readonly caller: Visit<Node> | undefined;
  /** Calls since the last method of the inputs. */
  readonly libraryDepth: number;
}

/** From the root. Findings in one method share it, and callees build on it. */
export function wayTo<Node>(last: Step<Node>): Way {
  const pending: Step<Node>[] = [];
  let visit = last;
  for (; visit.way === undefined; visit = visit.caller as Step<Node>) pending.push(visit);
  let { way } = visit;
  for (let at = pending.length - 1; at >= 0; at--) {
    const call = pending[at].call as Call<Node>;
    const isOmitted = at >= CHAIN_END && way.depth >= CHAIN_END;
    way = isOmitted
      ? { depth: way.depth + 1, inLoop: way.inLoop || call.inLoop, chain: way.chain }
      : joined(way, wayOver(call));
    // Past a gap, the chain's end is right again only at the last visit.
    if (at === 0 || pending.length <= CHAIN_END) pending[at].way = way;
  }
  return way;
}

function runaway(place: Place, when: When): UnknownCall {
  const callee = 'ever more methods';
  const reason = `the calls lead to over ${MOST_METHODS} methods and generic instances`;
  return { ...place, when, inLoop: false, key: findingKey(place.method, 'unknown call', callee), callee, reason };
}

/** It marks the vertices that it meets, so only one at a time can go over them. */
export class Walk<Node> {
  /** It grows while it is read. */
  readonly visits: Visit<Node>[];
  /** What stands for this walk in a mark, so that a mark does not keep its visits. */
  readonly mark = {};
  /** What to report if the walk was given up, at the visit last expanded. */
  runaway: Found | undefined;
  /** How often the calls are made that were too rare to take. */
  readonly passedOver = new Set<When>();
  readonly #level: When;
  #leading = 0;

  constructor(root: Vertex<Node>, level: When) {
    this.#level = level;
    root.metBy = this.mark;
    this.visits = [{ vertex: root, caller: undefined, call: undefined, libraryDepth: 0, way: NO_WAY }];
  }

  expand(caller: Visit<Node>): void {
    const { mark, visits } = this;
    const before = visits.length;
    const { calls } = caller.vertex.scan;
    const { targets } = caller.vertex;
    for (let at = 0; at < calls.length; at++) {
      const call = calls[at];
      const vertex = targets[at];
      if (rarer(call.when, this.#level) !== this.#level) {
        this.passedOver.add(call.when);
        continue;
      }
      if (vertex.metBy === mark) continue;
      if (visits.length === before && ++this.#leading > MOST_METHODS) {
        this.runaway = { sites: [], unknownCalls: [runaway(call.place(), this.#level)] };
        return;
      }
      vertex.metBy = mark;
      visits.push({ vertex, caller, call, libraryDepth: vertex.isInput ? 0 : caller.libraryDepth + 1, way: undefined });
    }
  }
}
