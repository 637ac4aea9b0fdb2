import type { InstructionCursor } from '../bytecode/instruction-cursor.ts';
import type { Flow } from '../bytecode/opcodes.ts';
import { type CodeMap, HandlerSweep } from './code-map.ts';
import type { StepBudget } from './step-budget.ts';

/** A run of instructions that is entered only at its start, and covered by the same handlers throughout. */
export interface BasicBlock {
  /** Its position among the blocks, which are in code order. */
  readonly index: number;
  readonly start: number;
  /** The code offset just after it. */
  readonly end: number;
  /** How its last instruction passes control on. */
  readonly exit: Flow;
  /** Where control may go without an exception. A `jsr` leads to its subroutine and then to what follows it. */
  readonly successors: readonly BasicBlock[];
  /** In the order in which they are tried. */
  readonly handlers: readonly ExceptionEdge[];
}

export interface ExceptionEdge {
  /** The row of the exception table. */
  readonly row: number;
  readonly target: BasicBlock;
}

type OpenBlock = { -readonly [Name in keyof BasicBlock]: BasicBlock[Name] };

export function fallsThrough(flow: Flow): boolean {
  return flow === 'next' || flow === 'call' || flow === 'branch' || flow === 'subroutine';
}

const NO_TARGETS: readonly number[] = [];
const NO_BLOCKS: readonly BasicBlock[] = [];
const NO_HANDLERS: readonly ExceptionEdge[] = [];

/** An instruction that ends a block. */
interface Exit {
  /** The offset just after it. */
  readonly end: number;
  readonly flow: Flow;
  readonly targets: readonly number[];
}

function targetsOf(map: CodeMap, cursor: InstructionCursor, flow: Flow): readonly number[] {
  if (flow === 'return' || flow === 'throw' || flow === 'resume') return NO_TARGETS;
  const targets = [map.checkTarget(cursor, cursor.target)];
  if (flow === 'switch')
    for (let at = 0; at < cursor.caseCount; at++) targets.push(map.checkTarget(cursor, cursor.caseTarget(at)));
  return targets;
}

function exitsOf(map: CodeMap): Exit[] {
  const exits: Exit[] = [];
  for (const cursor = map.code.cursor(); cursor.next(); ) {
    const { flow } = cursor.info;
    if (flow === 'next' || flow === 'call') continue;
    exits.push({ end: cursor.offset + cursor.size, flow, targets: targetsOf(map, cursor, flow) });
  }
  return exits;
}

/** By code offset: `null` where a block starts. */
function startsOf({ code, handlers }: CodeMap, exits: readonly Exit[]): (BasicBlock | null)[] {
  const starts = new Array<BasicBlock | null>(code.length + 1);
  for (const row of handlers) starts[row.start_pc] = starts[row.end_pc] = starts[row.handler_pc] = null;
  for (const { end, targets } of exits) {
    starts[end] = null;
    for (let i = 0; i < targets.length; i++) starts[targets[i]] = null;
  }
  starts[code.length] = null;
  return starts;
}

export function basicBlocks(map: CodeMap, budget: StepBudget): BasicBlock[] {
  const { code, handlers } = map;
  const exits = exitsOf(map);
  const starts = startsOf(map, exits);
  const blocks: OpenBlock[] = [];
  for (let start = 0, end = 1; end < starts.length; end++) {
    if (starts[end] !== null) continue;
    const block: OpenBlock = {
      index: blocks.length,
      start,
      end,
      exit: 'next',
      successors: NO_BLOCKS,
      handlers: NO_HANDLERS,
    };
    blocks.push(block);
    starts[start] = block;
    start = end;
  }
  for (let index = 0, next = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const exit = next < exits.length && exits[next].end === block.end ? exits[next++] : undefined;
    const successors: BasicBlock[] = [];
    if (exit !== undefined) for (const target of exit.targets) successors.push(starts[target] as BasicBlock);
    block.exit = exit?.flow ?? 'next';
    if (fallsThrough(block.exit) && block.end < code.length) successors.push(blocks[index + 1]);
    const mayRepeat = successors.length > 2 || (successors.length === 2 && successors[0] === successors[1]);
    block.successors = mayRepeat ? [...new Set(successors)] : successors;
  }
  if (handlers.length === 0) return blocks;
  const edges = handlers.map(({ handler_pc }, row) => ({ row, target: starts[handler_pc] as BasicBlock }));
  const sweep = new HandlerSweep(handlers, budget);
  for (const block of blocks) {
    block.handlers = sweep.at(block.start).map((row) => edges[row]);
    budget.spend(16 * block.handlers.length);
  }
  return blocks;
}

export function allSuccessors({ successors, handlers }: BasicBlock): readonly BasicBlock[] {
  return handlers.length === 0 ? successors : [...successors, ...handlers.map(({ target }) => target)];
}

/** The blocks that `root` reaches and that are not yet `seen`, each after all that it leads to, loops apart. */
export function postorder(
  root: BasicBlock,
  next: (block: BasicBlock) => readonly BasicBlock[],
  seen: Set<BasicBlock> = new Set(),
): BasicBlock[] {
  const order: BasicBlock[] = [];
  const open = [{ block: root, ahead: next(root), position: 0 }];
  seen.add(root);
  while (open.length > 0) {
    const step = open[open.length - 1];
    if (step.position === step.ahead.length) {
      order.push(step.block);
      open.pop();
      continue;
    }
    const block = step.ahead[step.position++];
    if (seen.has(block)) continue;
    seen.add(block);
    open.push({ block, ahead: next(block), position: 0 });
  }
  return order;
}
