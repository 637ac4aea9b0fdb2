/** Chooses what of a network is drawn. A real library has hundreds of edges, and a drawing of all of them shows nothing. */
import type { Grain } from '../../../src/analysis/references/results.ts';
import { compareText, groupDigits } from '../../../src/binary/text.ts';
import type { Place } from '../../place.ts';
import { CHARACTER, type Layout, laidOut, MARGIN, type Point, type Size } from '../graph-layout.ts';
import { unqualified } from '../unqualified.ts';
import { type NetworkEdge, type NetworkNode, packageOf } from './network.ts';

export interface NodeBox extends Size {
  readonly label: string;
  readonly title: string;
  readonly role: 'centre' | 'input' | 'outside' | 'missing' | 'more';
  /** The keys that put it in the centre. */
  readonly place?: Place;
}

export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly title: string;
  readonly isMissing: boolean;
  /** The keys that ask why. */
  readonly place?: Place;
}

export interface Picture extends Layout<NodeBox, Arrow> {
  /** What was left out. */
  readonly omittedNodes: number;
  readonly hasOmittedEdges: boolean;
}

const MOST_NODES = 24;
/** Up to this many, even an edge that others imply is drawn. */
const FEW_EDGES = 16;
const MOST_EDGES = 60;
const MOST_A_SIDE = 10;
const LONGEST_LABEL = 36;
const IN_THE_LIST = 'The list has them all';
/** The page shrinks a drawing by up to this. */
const MOST_OVERFLOW = 1.2;
/** In pixels. */
const BOX_HEIGHT = 24;
const ROW_PITCH = 30;
const COLUMN_GAP = 80;

export function edgeKeys({ from, to }: NetworkEdge): Place {
  return { from: from.id, to: to.id };
}

function box(text: string, title: string, role: NodeBox['role'], place?: Place): NodeBox {
  const label = text.length > LONGEST_LABEL ? `…${text.slice(1 - LONGEST_LABEL)}` : text;
  return { label, title, role, place, width: label.length * CHARACTER + 20, height: BOX_HEIGHT };
}

function nodeBox(node: NetworkNode, label: string, isCentre = false): NodeBox {
  const { id, name, library, isMissing, isInput } = node;
  const role = isMissing ? 'missing' : isCentre ? 'centre' : isInput ? 'input' : 'outside';
  return box(label, `${name} (${isMissing ? 'not found' : library.name})`, role, { node: id });
}

function arrow(edge: NetworkEdge, from: number, to: number): Arrow {
  const title = `${edge.from.name} → ${edge.to.name}`;
  return { from, to, title, isMissing: edge.to.isMissing, place: edgeKeys(edge) };
}

function byDegree(a: NetworkNode, b: NetworkNode): number {
  return b.degree - a.degree;
}

type Side = readonly { readonly box: NodeBox; readonly edge?: NetworkEdge }[];

/** The most connected neighbours at one end of the edges, by name. */
function sideOf(edges: readonly NetworkEdge[], end: 'from' | 'to'): Side {
  const isFound = ({ to }: NetworkEdge): number => Number(!to.isMissing);
  const ranked = edges.toSorted((a, b) => isFound(b) - isFound(a) || byDegree(a[end], b[end]));
  const shown = ranked.slice(0, ranked.length > MOST_A_SIDE ? MOST_A_SIDE - 1 : undefined);
  const side = shown
    .sort((a, b) => compareText(a[end].name, b[end].name))
    .map((edge) => ({ box: nodeBox(edge[end], edge[end].name), edge }));
  const hidden = edges.length - shown.length;
  return hidden === 0 ? side : [...side, { box: box(`${groupDigits(hidden)} more`, IN_THE_LIST, 'more') }];
}

function curve(from: Point & Size, to: Point & Size): Point[] {
  const start = { x: from.x + from.width, y: from.y + BOX_HEIGHT / 2 };
  const end = { x: to.x, y: to.y + BOX_HEIGHT / 2 };
  return [start, { ...start, x: start.x + COLUMN_GAP / 3 }, { ...end, x: end.x - COLUMN_GAP / 3 }, end];
}

/** Three columns: what needs a node, the node, and what it needs. */
export function around(centre: NetworkNode, edges: readonly NetworkEdge[]): Picture {
  const left = sideOf(
    edges.filter(({ to }) => to === centre),
    'from',
  );
  const right = sideOf(
    edges.filter(({ from }) => from === centre),
    'to',
  );
  const height = 2 * MARGIN + ROW_PITCH * Math.max(left.length, right.length);
  let next = MARGIN;
  const [lefts, [middle], rights] = [left, [{ box: nodeBox(centre, centre.name, true) }], right].map((side) => {
    const width = Math.max(...side.map((each) => each.box.width));
    const [x, top] = [next, (height - ROW_PITCH * side.length) / 2];
    if (side.length > 0) next += width + COLUMN_GAP;
    return side.map((each, row) => ({ ...each.box, width, x, y: top + row * ROW_PITCH }));
  });
  const boxes = [middle, ...lefts, ...rights];
  const arrows = [...left, ...right].map(({ edge }, i) => {
    const [from, to] = i < left.length ? [i + 1, 0] : [0, i + 1];
    const meaning = edge === undefined ? { from, to, title: IN_THE_LIST, isMissing: false } : arrow(edge, from, to);
    return { ...meaning, points: curve(boxes[from], boxes[to]) };
  });
  return { width: next - COLUMN_GAP + MARGIN, height, boxes, edges: arrows, omittedNodes: 0, hasOmittedEdges: false };
}

/** Drops each edge whose ends the others still connect, beginning with those between the least connected nodes. */
function withoutImplied(edges: readonly NetworkEdge[]): NetworkEdge[] {
  const kept = new Set(edges);
  const weight = ({ from, to }: NetworkEdge): number => from.degree + to.degree;
  for (const edge of edges.toSorted((a, b) => weight(a) - weight(b))) {
    kept.delete(edge);
    const reached = new Set([edge.from]);
    for (const node of reached) for (const { from, to } of kept) if (from === node) reached.add(to);
    if (!reached.has(edge.to)) kept.add(edge);
  }
  return edges.filter((edge) => kept.has(edge));
}

/** Without its package for a type, and for a package without the start that most of `own` have. */
function shortNamer(own: readonly NetworkNode[], by: Grain): (name: string) => string {
  if (by === 'type') return unqualified;
  const isCommon = (start: string): boolean =>
    2 * own.filter(({ name }) => name.startsWith(`${start}.`)).length > own.length;
  // Whatever most names start with, the middle one does.
  let shared = by === 'library' || own.length < 2 ? '' : packageOf(own.map(({ name }) => name).sort()[own.length >> 1]);
  while (shared.includes('.') && !isCommon(shared)) shared = packageOf(shared);
  return (name) => (shared.includes('.') && name.startsWith(`${shared}.`) ? `…${name.slice(shared.length + 1)}` : name);
}

function overflow({ width, height }: Size, room: Size): number {
  return Math.max(width / room.width, height / room.height);
}

/** Arrows that meet a box at its side do not pile up along its top. Two between one pair run side by side. */
function sideways(layout: Layout<NodeBox, Arrow>): Layout<NodeBox, Arrow> {
  const edges = layout.edges.map((edge) => {
    const [from, to] = [layout.boxes[edge.from], layout.boxes[edge.to]];
    const isBack = to.x < from.x;
    const side = ({ x, y, width }: Point & Size, isRight: boolean): Point => ({
      x: isRight ? x + width : x,
      y: y + BOX_HEIGHT / 2 + (isBack ? BOX_HEIGHT / 3 : 0),
    });
    return { ...edge, points: [side(from, !isBack), ...edge.points.slice(1, -1), side(to, isBack)] };
  });
  return { ...layout, edges };
}

/** Across or downwards, whichever fits better. */
function pictureOf(
  nodes: readonly NetworkNode[],
  edges: readonly NetworkEdge[],
  shortName: (name: string) => string,
  room: Size,
): Omit<Picture, 'omittedNodes'> {
  const chosen = new Set(nodes);
  const among = edges.filter(({ from, to }) => chosen.has(from) && chosen.has(to));
  const drawn = among.length > FEW_EDGES ? withoutImplied(among).slice(0, MOST_EDGES) : among;
  const boxes = nodes.map((node) => nodeBox(node, shortName(node.name)));
  const arrows = drawn.map((edge) => arrow(edge, nodes.indexOf(edge.from), nodes.indexOf(edge.to)));
  const across = laidOut(boxes, arrows, { rankdir: 'LR', nodesep: 10, edgesep: 8, ranksep: 72 });
  const down = laidOut(boxes, arrows, { rankdir: 'TB', nodesep: 20, edgesep: 12, ranksep: 18 });
  const layout = overflow(across, room) <= Math.max(1, overflow(down, room)) ? sideways(across) : down;
  return { ...layout, hasOmittedEdges: drawn.length < among.length };
}

/** As many of the most connected as fit. What is outside `own` is drawn only if all of it can be, or nothing else is needed. */
export function overview(own: ReadonlySet<NetworkNode>, edges: readonly NetworkEdge[], by: Grain, room: Size): Picture {
  const all = [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
  const inner = new Set(edges.flatMap(({ from, to }) => (own.has(to) ? [from, to] : [])));
  const ranked = (all.length > MOST_NODES && inner.size > 0 ? [...inner] : all).sort(byDegree);
  const shortName = shortNamer(
    all.filter((node) => own.has(node)),
    by,
  );
  for (let count = Math.min(ranked.length, MOST_NODES); ; count -= 2) {
    const picture = pictureOf(ranked.slice(0, count), edges, shortName, room);
    if (count <= MOST_A_SIDE || overflow(picture, room) <= MOST_OVERFLOW)
      return { ...picture, omittedNodes: all.length - count };
  }
}
