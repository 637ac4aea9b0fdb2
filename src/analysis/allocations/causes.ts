/**
 * Why a method fails the gate, in terms of the inputs alone. All that happens inside a library is put down to the call
 * that enters it. So each such call is one finding, on the user's own line, and a baseline outlives an update of the
 * runtime.
 */

import type { Place } from '../source/place.ts';
import { Follower, type Outcome } from './follow.ts';
import type { Call, CallGraph, Scan } from './platform.ts';
import { counts, type Finding, type Reached, rarer, type Site, type UnknownCall } from './site.ts';

/** For a finding in a library: the calls from its entry on, and last the finding's own place. */
interface Beyond {
  readonly beyond?: readonly Place[];
}

export type Cause = Reached<Site | UnknownCall> & Beyond;

const NOTHING = { sites: [], unknownCalls: [], calls: [] };

function atCall<Found extends Finding>(found: Reached<Found>, call: Call<unknown>, label: string): Found & Beyond {
  const place = call.place();
  const { method, body, offset, source } = found;
  const beyond = [...found.chain, { method, body, offset, source }];
  const key = `${place.method} | ${label} | ${beyond[0].method}`;
  return { ...found, ...place, when: rarer(call.when, found.when), inLoop: call.inLoop || found.inLoop, key, beyond };
}

export class CauseFinder<Node> {
  readonly #graph: CallGraph<Node>;
  readonly #allowGrowth: boolean;
  readonly #inLibraries: Follower<Node>;
  readonly #inInputs: Follower<Node>;
  readonly #firstFindings = new Map<Node, Reached<Site> | Reached<UnknownCall> | undefined>();

  /** `graph` must remember its scans. */
  constructor(graph: CallGraph<Node>, allowGrowth: boolean) {
    const isInput = (node: Node): boolean => graph.isInput(node);
    this.#graph = graph;
    this.#allowGrowth = allowGrowth;
    this.#inLibraries = new Follower(
      { isInput, scan: (node) => (isInput(node) ? NOTHING : graph.scan(node)) },
      allowGrowth,
    );
    // A library is still walked, for its calls back into the inputs.
    const scan = (node: Node): Scan<Node> =>
      isInput(node) ? this.#scanInput(node) : { ...NOTHING, calls: graph.scan(node).calls };
    // A baseline must not hide a new finding, so none is left out.
    this.#inInputs = new Follower({ isInput, scan }, allowGrowth, true);
  }

  /** `outcome` is that of the root. There are causes exactly if its verdict is not `none`. */
  causes(root: Node, outcome: Outcome): Cause[] {
    if (outcome.verdict === 'none') return [];
    const own = this.#inInputs.follow(root);
    const { sites, unknownCalls } = own.verdict === 'none' ? outcome : own;
    const causes = new Map<string, Cause>();
    for (const cause of [...sites, ...unknownCalls]) {
      const id = `${cause.body} ${cause.offset} ${cause.key}`;
      if (counts(cause.when, this.#allowGrowth) && !causes.has(id)) causes.set(id, cause);
    }
    return [...causes.values()];
  }

  #scanInput(node: Node): Scan<Node> {
    const scan = this.#graph.scan(node);
    const sites = [...scan.sites];
    const unknownCalls = [...scan.unknownCalls];
    for (const call of scan.calls) {
      const isEntry = counts(call.when, this.#allowGrowth) && !this.#graph.isInput(call.target);
      const found = isEntry ? this.#firstFinding(call.target) : undefined;
      if (found === undefined) continue;
      if ('kind' in found) sites.push(atCall<Site>(found, call, 'allocating call'));
      else unknownCalls.push(atCall<UnknownCall>(found, call, 'unknown call'));
    }
    return { sites, unknownCalls, calls: scan.calls };
  }

  #firstFinding(entry: Node): Reached<Site> | Reached<UnknownCall> | undefined {
    if (!this.#firstFindings.has(entry)) {
      const { sites, unknownCalls } = this.#inLibraries.follow(entry);
      this.#firstFindings.set(
        entry,
        [...sites, ...unknownCalls].find(({ when }) => counts(when, this.#allowGrowth)),
      );
    }
    return this.#firstFindings.get(entry);
  }
}
