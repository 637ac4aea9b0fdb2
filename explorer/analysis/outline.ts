/** Any tree, as the flat list of rows that the page scrolls through. */
import type { Place } from '../place.ts';
import type { Page, Window } from '../workers/protocol.ts';
import { pageOf } from '../workers/work.ts';

export interface Face {
  /** Picks the icon. */
  readonly kind: string;
  readonly label: string;
  readonly detail?: string;
  readonly place: Place;
}

export interface OutlineNode {
  /** The positions of its ancestors and itself among their siblings, so it outlives a worker. */
  readonly id: string;
  /** Only the root has none, and the root is no row. */
  readonly parent: OutlineNode | undefined;
  readonly isLeaf: boolean;
  readonly children: readonly OutlineNode[];
  readonly face: Face;
}

export interface OutlineRow extends Face {
  readonly id: string;
  readonly depth: number;
  /** `undefined` for a leaf. */
  readonly isOpen: boolean | undefined;
  /** The row of its parent, or -1. */
  readonly parentRow: number;
}

export interface Opened {
  readonly open: readonly string[];
}

export interface Revealed extends Opened {
  readonly id: string;
  readonly row: number;
}

interface Line {
  readonly node: OutlineNode;
  readonly depth: number;
  readonly parentRow: number;
}

function linesOf(root: OutlineNode, open: ReadonlySet<string>): Line[] {
  const lines: Line[] = [];
  function add(parent: OutlineNode, depth: number, parentRow: number): void {
    for (const node of parent.children) {
      lines.push({ node, depth, parentRow });
      if (open.has(node.id)) add(node, depth + 1, lines.length - 1);
    }
  }
  add(root, 0, -1);
  return lines;
}

export function outlinePage(root: OutlineNode, question: Opened & Window): Page<OutlineRow> {
  const open = new Set(question.open);
  return pageOf(linesOf(root, open), question, ({ node, depth, parentRow }) => ({
    ...node.face,
    id: node.id,
    depth,
    parentRow,
    isOpen: node.isLeaf ? undefined : open.has(node.id),
  }));
}

/** Opens what is around a node, and the node itself if `opensIt`. */
export function revealIn(root: OutlineNode, node: OutlineNode, opened: Opened, opensIt: boolean): Revealed {
  const open = new Set(opened.open);
  for (let each = opensIt ? node : node.parent; each !== undefined; each = each.parent) open.add(each.id);
  return { open: [...open], id: node.id, row: linesOf(root, open).findIndex((line) => line.node === node) };
}
