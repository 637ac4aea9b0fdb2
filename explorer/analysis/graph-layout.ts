/** Places the boxes and routes the arrows of any graph. All is in pixels. */
import { Graph, type GraphLabel, layout } from '@dagrejs/dagre';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Between boxes, by their positions in the list. A heavier one is kept shorter and straighter. */
interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly weight?: number;
}

export interface Layout<Box, Edge> extends Size {
  /** With their top left corners. */
  readonly boxes: readonly (Box & Point)[];
  readonly edges: readonly (Edge & { readonly points: readonly Point[] })[];
}

/** Of the page's 12-pixel code font. */
export const CHARACTER = 7.3;
export const MARGIN = 24;

export function laidOut<Box extends Size, Edge extends Arrow>(
  boxes: readonly Box[],
  edges: readonly Edge[],
  spacing: Pick<GraphLabel, 'rankdir' | 'nodesep' | 'ranksep' | 'edgesep'>,
): Layout<Box, Edge> {
  const graph = new Graph({ multigraph: true }).setGraph({ ...spacing, marginx: MARGIN, marginy: MARGIN });
  for (const [i, { width, height }] of boxes.entries()) graph.setNode(`${i}`, { width, height });
  for (const [i, { from, to, weight = 1 }] of edges.entries()) graph.setEdge(`${from}`, `${to}`, { weight }, `${i}`);
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: boxes.map((box, i) => {
      const { x, y } = graph.node(`${i}`);
      return { ...box, x: x - box.width / 2, y: y - box.height / 2 };
    }),
    edges: edges.map((edge, i) => ({ ...edge, points: graph.edge(`${edge.from}`, `${edge.to}`, `${i}`).points })),
  };
}
