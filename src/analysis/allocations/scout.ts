/**
 * Looks for one finding under a root, however far away. What it learns serves later roots: which methods have nothing
 * under them, and the way on from each method that led to something.
 */
import type { Call } from './platform.ts';
import { type Finding, rarer, type When } from './site.ts';
import type { Vertex } from './vertex.ts';
import { type Found, joined, NO_WAY, type Visit, Walk, type Way, wayOver } from './walk.ts';

interface Lead {
  readonly found: Found;
  readonly way: Way;
}

export class Scout<Node> {
  readonly #level: When;
  readonly #wanted: readonly (keyof Found)[];
  readonly #libraryDepth: number;
  readonly #leads = new Map<Vertex<Node>, Lead>();
  /** How deep in a library each was. From nearer its entry, more of what is under it is within reach. */
  readonly #barren = new Map<Vertex<Node>, number>();

  constructor(level: When, wanted: readonly (keyof Found)[], libraryDepth: number) {
    this.#level = level;
    this.#wanted = wanted;
    this.#libraryDepth = libraryDepth;
  }

  find(root: Vertex<Node>): Lead | undefined {
    const walk = new Walk(root, this.#level);
    const isCommon = ({ when }: Finding): boolean => rarer(when, this.#level) === this.#level;
    const entered: Visit<Node>[] = [];
    for (const visit of walk.visits) {
      const { vertex, libraryDepth } = visit;
      if (libraryDepth > this.#libraryDepth || libraryDepth >= (this.#barren.get(vertex) ?? Infinity)) continue;
      const known = this.#leads.get(vertex);
      if (known !== undefined) return this.#leadBack(visit, known);
      const { scan } = vertex;
      if (this.#wanted.some((list) => scan[list].some(isCommon)))
        return this.#leadBack(visit, { found: scan, way: NO_WAY });
      entered.push(visit);
      walk.expand(visit);
      if (walk.runaway !== undefined) return this.#leadBack(visit, { found: walk.runaway, way: NO_WAY });
    }
    const isLimited = this.#libraryDepth < Infinity;
    for (const { vertex, libraryDepth } of entered) this.#barren.set(vertex, isLimited ? libraryDepth : 0);
    return undefined;
  }

  #leadBack(last: Visit<Node>, fromLast: Lead): Lead {
    let lead = fromLast;
    for (let visit = last; visit.caller !== undefined; visit = visit.caller) {
      lead = { found: lead.found, way: joined(wayOver(visit.call as Call<Node>), lead.way) };
      this.#leads.set(visit.caller.vertex, lead);
    }
    return lead;
  }
}
