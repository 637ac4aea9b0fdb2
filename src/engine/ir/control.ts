/** A method's control flow as one graph for each exception region, in which a whole `try` statement is one node. */

import { addTo, cached } from '../../binary/maps.ts';
import { InvalidIlError } from '../../dotnet/flow/invalid-il.ts';
import type { MethodFlow } from '../../dotnet/flow/method-flow.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Block } from '../../dotnet/flow/steps.ts';
import { type GraphNode, type Structure, structure } from './structure.ts';

export interface ControlNode extends GraphNode {
  /** A block, or a `try` with its handlers. */
  readonly content: Block | Region;
}

/** How a jump gets to its block: out to `region`, and from one node of that to another. */
export interface Edge {
  readonly region: Region;
  readonly from: ControlNode;
  readonly to: ControlNode;
  /** For a catch that goes back into its own `try`: where to go on inside `to`. */
  readonly resumeAt?: ControlNode;
}

/** The region whose graph holds this one's `try` statement. */
export function regionAround(region: Region): Region | undefined {
  return (region.guarded ?? region).parent;
}

/** The `try` blocks with a `finally` that are left on the way out to `end`, innermost first. */
export function finallyRegions(start: Region | undefined, end: Region | undefined): Region[] {
  const regions: Region[] = [];
  for (let left = start; left !== undefined && left !== end; left = regionAround(left)) {
    if (left.handlers[0]?.kind === 'finally') regions.push(left);
  }
  return regions;
}

export class Control {
  readonly #flow: MethodFlow;
  readonly #nodes = new Map<Block | Region, ControlNode>();
  readonly #resumptions = new Map<Region, ControlNode[]>();
  readonly #structures = new Map<Region, Structure<ControlNode>>();

  constructor(flow: MethodFlow) {
    this.#flow = flow;
    for (const block of flow.blocks) {
      if (block.entry === undefined) continue;
      for (const next of block.liveSuccessors) {
        const { from, to, resumeAt } = this.edge(block, next);
        from.successors.push(to);
        if (resumeAt !== undefined) addTo(this.#resumptions, to.content as Region, resumeAt);
      }
    }
  }

  edge(source: Block, target: Block): Edge {
    let from: Block | Region = source;
    for (let region: Region | undefined = source.region; region !== undefined; region = regionAround(region)) {
      const to = this.#entryIn(region, target);
      if (to !== undefined) return { region, from: this.#node(from), to };
      const statement: Region = region.guarded ?? region;
      const resumeAt = region.kind === 'catch' ? this.#entryIn(statement, target) : undefined;
      if (resumeAt !== undefined) {
        const node = this.#node(statement);
        return { region: statement.parent as Region, from: node, to: node, resumeAt };
      }
      from = statement;
    }
    throw new InvalidIlError(this.#flow.body, source.last.offset, 'a handler beside its try block', 'one elsewhere');
  }

  entryOf(region: Region): ControlNode {
    return this.#entryIn(region, region.first) as ControlNode;
  }

  /** Whether a catch goes back into this `try`. */
  isResumed(region: Region): boolean {
    return this.#resumptions.has(region);
  }

  structureOf(region: Region): Structure<ControlNode> {
    return cached(this.#structures, region, () =>
      structure([this.entryOf(region), ...(this.#resumptions.get(region) ?? [])]),
    );
  }

  /** The node of `region` that starts with `block`. */
  #entryIn(region: Region, block: Block): ControlNode | undefined {
    let content: Block | Region = block;
    for (let around = block.region; around !== region; around = around.parent as Region) {
      if (around.kind !== 'try' || around.first !== block) return undefined;
      content = around;
    }
    return this.#node(content);
  }

  #node(content: Block | Region): ControlNode {
    return cached(this.#nodes, content, () => {
      const canFallThrough = 'steps' in content && content.last.form.family !== 'switch';
      return { content, successors: [], canFallThrough, position: -1 };
    });
  }
}
