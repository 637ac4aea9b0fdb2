/** The control-flow graph of a listed method, in one shape for both platforms. */
import { opcodeNamed as cilOpcode } from '../dotnet/cil/opcodes.ts';
import { opcodeNamed as jvmOpcode } from '../jvm/bytecode/opcodes.ts';
import type { Platform } from '../workspace/host.ts';
import type { ListedCode, ListedInstruction } from './instructions.ts';

export interface BlockEdge {
  /** A position among the blocks. */
  readonly to: number;
  /** `exception` leads from the first block that a handler covers. */
  readonly kind: 'next' | 'jump' | 'exception';
}

export interface ListedBlock {
  readonly instructions: readonly ListedInstruction[];
  readonly edges: readonly BlockEdge[];
}

/** The platforms use `branch` for different things. */
const ENDS_FLOW: Readonly<Record<Platform, readonly string[]>> = {
  dotnet: ['branch', 'leave', 'return', 'throw', 'endHandler'],
  jvm: ['jump', 'switch', 'return', 'throw', 'resume'],
};

/** The facts of a listed instruction's opcode. */
export function opcodeFacts(platform: Platform, mnemonic: string): { readonly flow: string; readonly meaning: string } {
  const opcode =
    platform === 'dotnet' ? cilOpcode(mnemonic) : (jvmOpcode(mnemonic) ?? jvmOpcode(mnemonic.replace(/_w$/, '')));
  return opcode as NonNullable<typeof opcode>;
}

/** In code order. A jump that leads to no instruction has no edge, so that invalid code can be drawn too. */
export function listedBlocks(platform: Platform, { instructions, handlers }: ListedCode): ListedBlock[] {
  const goesOn = ({ opcode }: ListedInstruction): boolean =>
    !ENDS_FLOW[platform].includes(opcodeFacts(platform, opcode).flow);
  const starts = new Set([
    ...instructions.flatMap(({ targets = [] }) => targets),
    ...handlers.flatMap(({ tryStart, tryEnd, handlerStart, filterStart }) => [
      tryStart,
      tryEnd,
      handlerStart,
      filterStart,
    ]),
  ]);
  const blocks: { instructions: ListedInstruction[]; edges: BlockEdge[] }[] = [];
  const positions = new Map<number, number>();
  for (const [i, instruction] of instructions.entries()) {
    const previous = instructions[i - 1];
    if (i === 0 || starts.has(instruction.offset) || previous.targets !== undefined || !goesOn(previous)) {
      positions.set(instruction.offset, blocks.length);
      blocks.push({ instructions: [], edges: [] });
    }
    blocks[blocks.length - 1].instructions.push(instruction);
  }

  function connect(from: number | undefined, offset: number, kind: BlockEdge['kind']): void {
    const to = positions.get(offset);
    if (from !== undefined && to !== undefined) blocks[from].edges.push({ to, kind });
  }
  for (const [from, block] of blocks.entries()) {
    const last = block.instructions[block.instructions.length - 1];
    if (goesOn(last) && from + 1 < blocks.length) block.edges.push({ to: from + 1, kind: 'next' });
    for (const target of new Set(last.targets)) connect(from, target, 'jump');
  }
  for (const { tryStart, handlerStart, filterStart } of handlers) {
    connect(positions.get(tryStart), filterStart ?? handlerStart, 'exception');
    if (filterStart !== undefined) connect(positions.get(filterStart), handlerStart, 'exception');
  }
  return blocks;
}
