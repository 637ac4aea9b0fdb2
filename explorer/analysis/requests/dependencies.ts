import type { Grain, Use } from '../../../src/analysis/references/results.ts';
import { oncePer } from '../../../src/binary/maps.ts';
import { usesBehind } from '../../../src/commands/deps.ts';
import { InputError } from '../../../src/workspace/input-error.ts';
import { QUIET } from '../../../src/workspace/watcher.ts';
import type { Place } from '../../place.ts';
import type { Page, Window, Work } from '../../workers/protocol.ts';
import { Memo, pageOf } from '../../workers/work.ts';
import { type Network, type NetworkEdge, type NetworkNode, networkOf, nodesAt } from '../dependencies/network.ts';
import { around, edgeKeys, overview, type Picture } from '../dependencies/picture.ts';
import type { Size } from '../graph-layout.ts';
import type { Session } from '../session.ts';
import { type UseRow, useRow } from '../use-rows.ts';

export interface DependenciesQuery {
  readonly place: Place;
  readonly by: Grain;
  /** The id of the node in the centre. Without one, the selection decides. */
  readonly node: string | undefined;
  readonly filter: string;
  readonly onlyMissing: boolean;
}

export interface Drawn {
  /** `undefined` when there is no edge. */
  readonly picture: Picture | undefined;
  readonly centre: string | undefined;
  readonly edges: number;
  /** How many of the nodes that they lead to were not found. */
  readonly missing: number;
  readonly fault: string | undefined;
}

export interface EdgeRow {
  readonly from: string;
  readonly to: string;
  /** Of `to`, where that says more. */
  readonly library: string | undefined;
  readonly isMissing: boolean;
  /** The keys that ask why. */
  readonly place: Place;
}

interface Scope {
  readonly network: Network;
  readonly own: ReadonlySet<NetworkNode>;
  readonly centre: NetworkNode | undefined;
  readonly edges: readonly NetworkEdge[];
}

const scopesOf = oncePer((_: Session) => new Memo<Scope>());
const reasonsOf = oncePer((_: Session) => new Memo<readonly Use[]>());

function nodeNamed({ byId }: Network, id: string): NetworkNode {
  const node = byId.get(id);
  if (node === undefined) throw new InputError(`The link names ${id}, which is not among these dependencies.`);
  return node;
}

function scopeOf(session: Session, { place, by, node, filter, onlyMissing }: DependenciesQuery): Work<Scope> {
  return scopesOf(session).get(JSON.stringify([place, by, node, filter, onlyMissing]), function* () {
    const network = yield* networkOf(session, by);
    const nodes = node === undefined ? nodesAt(network, by, session.find(place)) : [nodeNamed(network, node)];
    const centre = nodes.length === 1 ? nodes[0] : undefined;
    const all = centre === undefined ? nodes.flatMap(({ needs }) => needs) : [...centre.needs, ...centre.neededBy];
    const wanted = filter.trim().toLowerCase();
    const matching = new Set(
      network.nodes.filter((each) => each !== centre && each.name.toLowerCase().includes(wanted)),
    );
    const edges = all.filter(
      ({ from, to }) => (to.isMissing || !onlyMissing) && (matching.has(from) || matching.has(to)),
    );
    // Without its runtime, most of what a library needs is missing, and would bury the rest.
    edges.sort((a, b) => Number(a.to.isMissing) - Number(b.to.isMissing));
    return { network, own: new Set(nodes.filter(({ isInput }) => isInput)), centre, edges };
  });
}

export function* drawn(session: Session, query: DependenciesQuery & { room: Size }): Work<Drawn> {
  const { network, own, centre, edges } = yield* scopeOf(session, query);
  const draw = (): Picture =>
    centre === undefined ? overview(own, edges, query.by, query.room) : around(centre, edges);
  return {
    picture: edges.length === 0 ? undefined : draw(),
    centre: centre?.name,
    edges: edges.length,
    missing: new Set(edges.flatMap(({ to }) => (to.isMissing ? [to] : []))).size,
    fault: network.fault,
  };
}

export function* rows(session: Session, question: DependenciesQuery & Window): Work<Page<EdgeRow>> {
  return pageOf((yield* scopeOf(session, question)).edges, question, (edge) => {
    const { from, to } = edge;
    const isElsewhere = question.by !== 'library' && to.library.path !== from.library.path;
    const library = (isElsewhere && to.library.name) || undefined;
    return { from: from.name, to: to.name, library, isMissing: to.isMissing, place: edgeKeys(edge) };
  });
}

/** The references behind one edge. */
export function* why(session: Session, question: Window & { by: Grain; from: string; to: string }): Work<Page<UseRow>> {
  const { by, from, to } = question;
  const uses = yield* reasonsOf(session).get(JSON.stringify([by, from, to]), function* () {
    const network = yield* networkOf(session, by);
    const target = nodeNamed(network, to);
    const edge = nodeNamed(network, from).needs.find((each) => each.to === target);
    if (edge === undefined) throw new InputError(`${from} does not need ${to}.`);
    yield { text: 'Finding the references' };
    // The graph has reported the damaged files.
    return usesBehind(session.workspace, { by, edge: edge.dependency }, QUIET);
  });
  return pageOf(uses, question, (use) => useRow(session, use));
}
