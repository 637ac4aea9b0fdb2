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

function targetsOf(map: CodeMap, cursor: InstructionCursor): number[] {
  const { flow } = cursor.info;
  if (flow === 'return' || flow === 'throw' || flow === 'resume') return [];
  const targets = [cursor.target];
  if (flow === 'switch') for (let at = 0; at < cursor.caseCount; at++) targets.push(cursor.caseTarget(at));
  return targets.map((target) => map.checkTarget(cursor, target));
}

export function basicBlocks(map: CodeMap, budget: StepBudget): BasicBlock[] {
  const { code, handlers } = map;
  const starts = new Set([0, ...handlers.flatMap((row) => [row.start_pc, row.end_pc, row.handler_pc])]);
  /** By the offset just after each instruction that ends a block. */
  const exits = new Map<number, { flow: Flow; targets: number[] }>();
  for (const cursor = code.cursor(); cursor.next(); ) {
    const { flow } = cursor.info;
    if (flow === 'next' || flow === 'call') continue;
    const targets = targetsOf(map, cursor);
    exits.set(cursor.offset + cursor.size, { flow, targets });
    starts.add(cursor.offset + cursor.size);
    for (const target of targets) starts.add(target);
  }
  starts.delete(code.length);
  const blocks = [...Int32Array.from(starts).sort()].map(
    (start, index, all): OpenBlock => ({
      index,
      start,
      end: all[index + 1] ?? code.length,
      exit: 'next',
      successors: [],
      handlers: [],
    }),
  );
  const byStart = new Map(blocks.map((block) => [block.start, block]));
  const edges = handlers.map(({ handler_pc }, row) => ({ row, target: byStart.get(handler_pc) as BasicBlock }));
  const sweep = new HandlerSweep(handlers, budget);
  for (const block of blocks) {
    const { flow = 'next', targets = [] } = exits.get(block.end) ?? {};
    if (fallsThrough(flow) && block.end < code.length) targets.push(block.end);
    block.exit = flow;
    block.successors = [...new Set(targets)].map((target) => byStart.get(target) as BasicBlock);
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
