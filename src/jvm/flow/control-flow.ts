import { firstIndexWhere } from '../../binary/search.ts';
import type { Code } from '../classfile/code.ts';
import { type BasicBlock, basicBlocks, postorder } from './blocks.ts';
import { CodeMap } from './code-map.ts';
import { StepBudget } from './step-budget.ts';

function predecessorsOf(
  blocks: readonly BasicBlock[],
  next: (block: BasicBlock) => readonly BasicBlock[],
): BasicBlock[][] {
  const predecessors = blocks.map((): BasicBlock[] => []);
  for (const block of blocks) for (const successor of next(block)) predecessors[successor.index].push(block);
  return predecessors;
}

/** The basic blocks of a method and what their shape tells. It needs no types, and each fact is found on first use. */
export class ControlFlow {
  /** In code order. */
  readonly blocks: readonly BasicBlock[];
  readonly #map: CodeMap;
  #reachable: Set<BasicBlock> | undefined;
  #inLoops: Set<BasicBlock> | undefined;
  #throwing: Set<BasicBlock> | undefined;

  /** Fails with a `FormatError` if a jump or a handler does not lead to an instruction. */
  constructor(code: Code) {
    const budget = new StepBudget();
    budget.enterCode(code.start, code.length);
    this.#map = new CodeMap(code);
    this.blocks = basicBlocks(this.#map, budget);
  }

  /** The block that holds a code offset. */
  blockAt(offset: number): BasicBlock {
    const { blocks } = this;
    return blocks[firstIndexWhere(blocks.length - 1, (index) => blocks[index].end > offset)];
  }

  isReachable(block: BasicBlock): boolean {
    this.#reachable ??= new Set(postorder(this.blocks[0], this.#next));
    return this.#reachable.has(block);
  }

  /** Whether control can come back to the block, also by way of a handler. */
  isInLoop(block: BasicBlock): boolean {
    this.#inLoops ??= this.#findLoops();
    return this.#inLoops.has(block);
  }

  /**
   * Whether every path from the block ends in an `athrow` that leaves the method. A path that loops, or whose
   * exception a handler may swallow, does not count.
   */
  leadsOnlyToThrow(block: BasicBlock): boolean {
    this.#throwing ??= this.#findThrowing();
    return this.#throwing.has(block);
  }

  /** Compilers make the handler of `finally` and `synchronized` cover itself, which is no loop to the programmer. */
  #catchers(block: BasicBlock): BasicBlock[] {
    const { handlers } = this.#map;
    return block.handlers
      .filter(({ row, target }) => target.start < handlers[row].start_pc || target.start > block.start)
      .map(({ target }) => target);
  }

  readonly #next = (block: BasicBlock): BasicBlock[] => [...block.successors, ...this.#catchers(block)];

  /** Kosaraju's strongly connected components. */
  #findLoops(): Set<BasicBlock> {
    const order = postorder(this.blocks[0], this.#next).reverse();
    const reachable = new Set(order);
    const predecessors = predecessorsOf(this.blocks, (block) => (reachable.has(block) ? this.#next(block) : []));
    const seen = new Set<BasicBlock>();
    const inLoops = new Set<BasicBlock>();
    for (const root of order) {
      if (seen.has(root)) continue;
      const component = postorder(root, ({ index }) => predecessors[index], seen);
      if (component.length > 1 || predecessors[root.index].includes(root))
        for (const block of component) inLoops.add(block);
    }
    return inLoops;
  }

  #findThrowing(): Set<BasicBlock> {
    const onward = (block: BasicBlock): readonly BasicBlock[] =>
      block.exit === 'throw' ? this.#catchers(block) : block.successors;
    const predecessors = predecessorsOf(this.blocks, onward);
    const undecided = this.blocks.map((block) => onward(block).length);
    const throwing = new Set(this.blocks.filter((block) => block.exit === 'throw' && undecided[block.index] === 0));
    // A Set's iterator also visits what is added on the way.
    for (const { index } of throwing) {
      for (const block of predecessors[index]) if (--undecided[block.index] === 0) throwing.add(block);
    }
    return throwing;
  }
}
