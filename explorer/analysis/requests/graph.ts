import { Graph, layout } from '@dagrejs/dagre';
import { reading } from '../../../src/binary/errors.ts';
import { type BlockEdge, type ListedBlock, listedBlocks, opcodeFacts } from '../../../src/commands/blocks.ts';
import { listedCode } from '../../../src/commands/instructions.ts';
import type { Platform } from '../../../src/workspace/host.ts';
import { InputError } from '../../../src/workspace/input-error.ts';
import type { Place } from '../../place.ts';
import { labelAt } from '../listing.ts';
import type { Session } from '../session.ts';
import { shortOperand } from '../short-operand.ts';
import type { MemberNode } from '../tree/member-node.ts';

export interface GraphLine {
  readonly opcode: string;
  readonly flow: string;
  readonly operand: string;
}

/** In pixels. */
export interface GraphBlock {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly label: string;
  readonly offset: number;
  readonly lines: readonly GraphLine[];
}

export interface GraphEdge {
  readonly kind: BlockEdge['kind'];
  readonly isBack: boolean;
  readonly points: readonly { readonly x: number; readonly y: number }[];
}

export interface FlowGraph {
  readonly width: number;
  readonly height: number;
  readonly blocks: readonly GraphBlock[];
  readonly edges: readonly GraphEdge[];
}

/** Past these a drawing says nothing, and its layout takes seconds. */
const MOST_BLOCKS = 250;
const MOST_EDGES = 600;
const MOST_LINES = 12;
const LONGEST_LINE = 44;
/** In pixels, for the page's 12-pixel code font. */
const CHARACTER = 7.3;
const LINE = 18;

function linesOf(method: MemberNode, platform: Platform, { instructions }: ListedBlock): GraphLine[] {
  const lines = instructions.map((instruction) => {
    const { opcode } = instruction;
    const operand = shortOperand(method, instruction) ?? '';
    const room = LONGEST_LINE - opcode.length;
    return {
      opcode,
      flow: opcodeFacts(platform, opcode).flow,
      operand: operand.length > room ? `${operand.slice(0, room - 1)}…` : operand,
    };
  });
  const hidden = lines.length - MOST_LINES + 1;
  return hidden > 1
    ? lines.toSpliced(MOST_LINES / 2, hidden, { opcode: '', flow: '', operand: `… ${hidden} more` })
    : lines;
}

/** `undefined` for a method that has no code. */
export function flow(session: Session, { place }: { place: Place }): FlowGraph | undefined {
  const { module } = session.fileOf(place);
  const method = session.find(place) as MemberNode;
  const code = reading(module.path, () => listedCode(module, method.definition));
  if (code === undefined || code.instructions.length === 0) return undefined;
  const listed = listedBlocks(module.platform, code);
  const edges = listed.flatMap((block, from) => block.edges.map(({ to, kind }) => ({ from, to, kind })));
  if (listed.length > MOST_BLOCKS || edges.length > MOST_EDGES) {
    throw new InputError(
      `This method has ${listed.length} blocks and ${edges.length} edges, and a graph is drawn up to ${MOST_BLOCKS} and ${MOST_EDGES}. The listing has all of it.`,
    );
  }

  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 32, ranksep: 44, marginx: 24, marginy: 24 });
  const blocks = listed.map((block, i) => {
    const lines = linesOf(method, module.platform, block);
    const characters = Math.max(10, ...lines.map(({ opcode, operand }) => opcode.length + 1 + operand.length));
    const { offset } = block.instructions[0];
    const size = { width: characters * CHARACTER + 24, height: (lines.length + 1) * LINE + 16 };
    graph.setNode(`${i}`, { ...size });
    return { ...size, lines, offset, label: labelAt(module.platform, offset) };
  });
  for (const [i, { from, to, kind }] of edges.entries())
    graph.setEdge(`${from}`, `${to}`, { weight: kind === 'next' ? 3 : 1 }, `${i}`);
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    blocks: blocks.map((block, i) => {
      const { x, y } = graph.node(`${i}`);
      return { ...block, x: x - block.width / 2, y: y - block.height / 2 };
    }),
    edges: edges.map(({ from, to, kind }, i) => ({
      kind,
      isBack: to <= from,
      points: graph.edge(`${from}`, `${to}`, `${i}`).points,
    })),
  };
}
