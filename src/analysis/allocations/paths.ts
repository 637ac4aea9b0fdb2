/** What the shape of a method's control flow says about each of its blocks. Every walk is linear and iterative. */

/** The successors of each block, by index. Block 0 is the entry. */
export type Successors = readonly (readonly number[])[];

const NONE: readonly number[] = [];

export function predecessorsOf(successors: Successors): Successors {
  const predecessors: number[][] = new Array(successors.length).fill(NONE);
  for (let from = 0; from < successors.length; from++) {
    const targets = successors[from];
    for (let i = 0; i < targets.length; i++) {
      // Most have one, and the first `push` would make room for seventeen.
      if (predecessors[targets[i]] === NONE) predecessors[targets[i]] = [from];
      else predecessors[targets[i]].push(from);
    }
  }
  return predecessors;
}

/** 1 for each block that some way leads to from one of `starts`, themselves included. */
export function reachable(edges: Successors, starts: readonly number[]): Uint8Array {
  const marks = new Uint8Array(edges.length);
  const waiting = starts.slice();
  for (let block = waiting.pop(); block !== undefined; block = waiting.pop()) {
    if (marks[block] === 1) continue;
    marks[block] = 1;
    const targets = edges[block];
    for (let i = 0; i < targets.length; i++) waiting.push(targets[i]);
  }
  return marks;
}

/** The blocks that the entry leads to, each before its successors except along a loop's way back. */
function reversePostorder(successors: Successors): number[] {
  const order: number[] = [];
  const taken: number[] = new Array(successors.length).fill(-1);
  const path = [0];
  taken[0] = 0;
  while (path.length > 0) {
    const block = path[path.length - 1];
    const next = taken[block] < successors[block].length ? successors[block][taken[block]++] : -1;
    if (next < 0) order.push(path.pop() as number);
    else if (taken[next] < 0) {
      taken[next] = 0;
      path.push(next);
    }
  }
  return order.reverse();
}

function goesOnlyForward(successors: Successors): boolean {
  for (let from = 0; from < successors.length; from++)
    for (let i = 0; i < successors[from].length; i++) if (successors[from][i] <= from) return false;
  return true;
}

/** 1 for each block that can run again in the same call. Kosaraju's components. */
function blocksInLoops(successors: Successors, predecessors: Successors, order: readonly number[]): Uint8Array {
  const inLoop = new Uint8Array(successors.length);
  if (goesOnlyForward(successors)) return inLoop;
  const isFree = new Uint8Array(successors.length);
  for (let i = 0; i < order.length; i++) isFree[order[i]] = 1;
  const waiting: number[] = [];
  for (let i = 0; i < order.length; i++) {
    const first = order[i];
    if (isFree[first] === 0) continue;
    isFree[first] = 0;
    for (let block: number | undefined = first; block !== undefined; block = waiting.pop()) {
      const from = predecessors[block];
      for (let at = 0; at < from.length; at++) {
        if (isFree[from[at]] === 1) waiting.push(from[at]);
        else if (from[at] !== block) continue;
        isFree[from[at]] = 0;
        inLoop[from[at]] = inLoop[first] = 1;
      }
    }
  }
  return inLoop;
}

/** Each block's immediate dominator, after Cooper, Harvey and Kennedy. */
class Dominators {
  /** 0 for the entry, and -1 where it is not reached. */
  declare readonly of: number[];
  declare private readonly rank: number[];

  constructor(predecessors: Successors, order: readonly number[]) {
    this.of = new Array(predecessors.length).fill(-1);
    this.rank = new Array(predecessors.length);
    for (let i = 0; i < order.length; i++) this.rank[order[i]] = i;
    this.of[0] = 0;
    for (let isChanged = true; isChanged; ) {
      isChanged = false;
      for (let i = 1; i < order.length; i++) {
        const common = this.commonTo(predecessors[order[i]]);
        isChanged ||= this.of[order[i]] !== common;
        this.of[order[i]] = common;
      }
    }
  }

  /** The last block that every way to any of `blocks` goes through, or -1 if none of them is reached. */
  commonTo(blocks: readonly number[]): number {
    const { of, rank } = this;
    let common = -1;
    for (let at = blocks.length - 1; at >= 0; at--) {
      let other = blocks[at];
      if (of[other] < 0) continue;
      if (common < 0) common = other;
      while (common !== other) {
        if (rank[common] > rank[other]) common = of[common];
        else other = of[other];
      }
    }
    return common;
  }
}

export interface Paths {
  /** `throw` for a block from which no way leads to a return. */
  readonly when: readonly ('always' | 'sometimes' | 'throw')[];
  readonly inLoop: Uint8Array;
  readonly predecessors: Successors;
}

/**
 * `returns` are the blocks that end the method normally. A loop that never ends, such as a game's main loop, is no way
 * to a throw, and neither is what leads to it.
 */
export function classifyPaths(successors: Successors, returns: readonly number[]): Paths {
  const predecessors = predecessorsOf(successors);
  const order = reversePostorder(successors);
  const inLoop = blocksInLoops(successors, predecessors, order);
  const ends = returns.slice();
  const canReturn = reachable(predecessors, returns);
  for (let block = 0; block < successors.length; block++) if (inLoop[block] > canReturn[block]) ends.push(block);
  const goesOn = ends.length === returns.length ? canReturn : reachable(predecessors, ends);
  const when: Paths['when'][number][] = new Array(successors.length);
  for (let block = 0; block < successors.length; block++) when[block] = goesOn[block] === 1 ? 'sometimes' : 'throw';
  if (goesOn[0] === 1) when[0] = 'always';
  if (successors.length === 1) return { when, inLoop, predecessors };

  const dominators = new Dominators(predecessors, order);
  for (let block = dominators.commonTo(returns); block > 0; block = dominators.of[block]) when[block] = 'always';
  return { when, inLoop, predecessors };
}
