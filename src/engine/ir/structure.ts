/**
 * Turns a control-flow graph into nested loops and labelled blocks.
 *
 * The nodes are put in an order in which each loop is contiguous and every edge but a loop's own goes forward. A
 * backward edge is then a `continue`, and a forward one a `break` out of a block that ends just before its target.
 */

export interface GraphNode {
  readonly successors: GraphNode[];
  /** It can reach the node after it without a jump. */
  readonly canFallThrough: boolean;
  /** Its index in the order. */
  position: number;
}

/** A loop repeats from `start`; a block is left for `end`. The end is exclusive. */
interface Scope {
  readonly isLoop: boolean;
  readonly holdsLoop: boolean;
  readonly start: number;
  readonly end: number;
}

/** By a node's position: those that open before it, outer ones first, and those that close after it, inner ones first. */
export interface Scopes {
  readonly opening: (Scope[] | undefined)[];
  readonly closing: (Scope[] | undefined)[];
}

export interface Structure<Node> {
  readonly nodes: readonly Node[];
  /** `undefined` when only a dispatch loop will do. */
  readonly scopes: Scopes | undefined;
}

/** JavaScript parsers recurse on nested statements. */
const DEEPEST_NESTING = 300;

const NO_SCOPES: Scopes = { opening: [], closing: [] };

/** Numbers the nodes too. Later successors come first, so a branch's fall-through stays next to it. */
function reversePostorder<Node extends GraphNode>(roots: readonly Node[]): Node[] {
  const order: Node[] = [];
  const seen = new Set<GraphNode>();
  const path = [{ node: undefined as GraphNode | undefined, successors: roots.toReversed() as GraphNode[], next: 0 }];
  while (path.length > 0) {
    const top = path[path.length - 1];
    const node = top.successors[top.next++];
    if (node === undefined) {
      path.pop();
      if (top.node !== undefined) order.push(top.node as Node);
    } else if (!seen.has(node)) {
      seen.add(node);
      path.push({ node, successors: node.successors, next: 0 });
    }
  }
  return numbered(order.reverse());
}

function numbered<Node extends GraphNode>(nodes: Node[]): Node[] {
  for (let i = 0; i < nodes.length; i++) nodes[i].position = i;
  return nodes;
}

/** For each node, the header of the innermost loop around it, or -1. `undefined` if a loop has two ways in. */
function findLoops(nodes: readonly GraphNode[], isHeader: Uint8Array): Int32Array | undefined {
  const predecessors = nodes.map((): number[] => []);
  for (const { successors, position } of nodes)
    for (const next of successors) predecessors[next.position].push(position);
  const headerOf = new Int32Array(nodes.length).fill(-1);
  // A finished loop stands as its header. The links are shortened as they are followed.
  const standIn = Int32Array.from(nodes.keys());
  const outermost = (start: number): number => {
    let node = start;
    for (; standIn[node] !== node; node = standIn[node]) standIn[node] = standIn[standIn[node]];
    return node;
  };
  for (let header = nodes.length - 1; header >= 0; header--) {
    const waiting = predecessors[header].filter((source) => source >= header);
    isHeader[header] = Number(waiting.length > 0);
    while (waiting.length > 0) {
      const member = outermost(waiting.pop() as number);
      if (member < header) return undefined;
      if (member === header) continue;
      headerOf[member] = header;
      standIn[member] = header;
      for (const source of predecessors[member]) waiting.push(source);
    }
  }
  return headerOf;
}

/** The scopes for nodes in their final order. `loopEnds` gives each header's end. */
function scopesOf(nodes: readonly GraphNode[], loopEnds: ReadonlyMap<number, number>): Scopes | undefined {
  const firstJump = new Array<number>(nodes.length + 1).fill(nodes.length);
  for (const { successors, position, canFallThrough } of nodes) {
    for (const { position: target } of successors) {
      const needsLabel = target > position + (canFallThrough ? 1 : 0);
      if (needsLabel) firstJump[target] = Math.min(firstJump[target], position);
    }
  }
  const loops = [...loopEnds].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const scopes: Scopes = { opening: new Array(nodes.length), closing: new Array(nodes.length) };
  const outermost: { start: number; end: number; depth: number; hasLoop: boolean }[] = [];
  const enclose = (isLoop: boolean, from: number, end: number): number => {
    const outer = { start: from, end, depth: 1, hasLoop: false };
    while (outermost.length > 0 && outermost[outermost.length - 1].end > from) {
      const inner = outermost.pop() as typeof outer;
      outer.start = Math.min(outer.start, inner.start);
      outer.hasLoop ||= inner.hasLoop;
      outer.depth = Math.max(outer.depth, inner.depth + 1);
    }
    outermost.push(outer);
    const scope = { isLoop, holdsLoop: outer.hasLoop, start: outer.start, end };
    outer.hasLoop ||= isLoop;
    scopes.opening[scope.start] = [scope, ...(scopes.opening[scope.start] ?? [])];
    scopes.closing[end - 1] = [...(scopes.closing[end - 1] ?? []), scope];
    return outer.depth;
  };
  for (let end = 1; end <= nodes.length; end++) {
    let depth = 0;
    while (loops.at(-1)?.[1] === end) depth = enclose(true, (loops.pop() as number[])[0], end);
    if (firstJump[end] < end && end < nodes.length) depth = enclose(false, firstJump[end], end);
    if (depth > DEEPEST_NESTING) return undefined;
  }
  return scopes;
}

/** The first of `entries` comes first. */
export function structure<Node extends GraphNode>(entries: readonly Node[]): Structure<Node> {
  const [entry] = entries;
  if (entries.length === 1 && entry.successors.length === 0) return { nodes: numbered([entry]), scopes: NO_SCOPES };
  const order = reversePostorder(entries);
  const goesOnlyForward = ({ successors, position }: GraphNode): boolean =>
    successors.every((next) => next.position > position);
  if (entries.length === 1 && order.every(goesOnlyForward)) return { nodes: order, scopes: scopesOf(order, new Map()) };
  const isHeader = new Uint8Array(order.length);
  const headerOf = entries.length === 1 ? findLoops(order, isHeader) : undefined;
  if (headerOf === undefined) return { nodes: order, scopes: undefined };

  const sizes = new Int32Array(order.length).fill(1);
  for (let i = order.length - 1; i >= 0; i--) if (headerOf[i] >= 0) sizes[headerOf[i]] += sizes[i];
  // Each node takes the next room in its loop, and a header leaves room for its members after it.
  const nodes = new Array<Node>(order.length);
  const nextRoom = new Map([[-1, 0]]);
  const loopEnds = new Map<number, number>();
  order.forEach((node, i) => {
    const position = nextRoom.get(headerOf[i]) as number;
    nextRoom.set(headerOf[i], position + sizes[i]);
    nodes[position] = node;
    if (isHeader[i] === 0) return;
    nextRoom.set(i, position + 1);
    loopEnds.set(position, position + sizes[i]);
  });
  return { nodes: numbered(nodes), scopes: scopesOf(nodes, loopEnds) };
}
