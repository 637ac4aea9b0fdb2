import { reading } from '../../../src/binary/errors.ts';
import { type BlockEdge, type ListedBlock, listedBlocks, opcodeFacts } from '../../../src/commands/blocks.ts';
import { listedCode } from '../../../src/commands/instructions.ts';
import type { Platform } from '../../../src/workspace/host.ts';
import { InputError } from '../../../src/workspace/input-error.ts';
import type { Place } from '../../place.ts';
import { CHARACTER, type Layout, laidOut, type Size } from '../graph-layout.ts';
import { labelAt } from '../listing.ts';
import type { Session } from '../session.ts';
import { shortOperand } from '../short-operand.ts';
import type { MemberNode } from '../tree/member-node.ts';

export interface GraphLine {
  readonly opcode: string;
  readonly flow: string;
  readonly operand: string;
}

interface GraphBlock extends Size {
  readonly label: string;
  readonly offset: number;
  readonly lines: readonly GraphLine[];
}

export type FlowGraph = Layout<GraphBlock, BlockEdge & { readonly from: number }>;

/** Past these a drawing says nothing, and its layout takes seconds. */
const MOST_BLOCKS = 250;
const MOST_EDGES = 600;
const MOST_LINES = 12;
const LONGEST_LINE = 44;
/** In pixels. */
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
  const edges = listed.flatMap((block, from) =>
    block.edges.map(({ to, kind }) => ({ from, to, kind, weight: kind === 'next' ? 3 : 1 })),
  );
  if (listed.length > MOST_BLOCKS || edges.length > MOST_EDGES) {
    throw new InputError(
      `This method has ${listed.length} blocks and ${edges.length} edges, and a graph is drawn up to ${MOST_BLOCKS} and ${MOST_EDGES}. The listing has all of it.`,
    );
  }

  const blocks = listed.map((block) => {
    const lines = linesOf(method, module.platform, block);
    const characters = Math.max(10, ...lines.map(({ opcode, operand }) => opcode.length + 1 + operand.length));
    const { offset } = block.instructions[0];
    const size = { width: characters * CHARACTER + 24, height: (lines.length + 1) * LINE + 16 };
    return { ...size, lines, offset, label: labelAt(module.platform, offset) };
  });
  return laidOut(blocks, edges, { nodesep: 32, ranksep: 44 });
}
