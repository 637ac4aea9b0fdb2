/** What the shape of a method's control flow says about each of its blocks. Every walk is linear and iterative. */

/** The successors of each block, by index. Block 0 is the entry. */
export type Successors = readonly (readonly number[])[];

export function predecessorsOf(successors: Successors): number[][] {
  const predecessors: number[][] = [];
  while (predecessors.length < successors.length) predecessors.push([]);
  for (let from = 0; from < successors.length; from++) for (const to of successors[from]) predecessors[to].push(from);
  return predecessors;
}

/** 1 for each block that some way leads to from one of `starts`, themselves included. */
export function reachable(edges: Successors, starts: readonly number[]): Uint8Array {
  const marks = new Uint8Array(edges.length);
  const waiting = [...starts];
  for (let block = waiting.pop(); block !== undefined; block = waiting.pop()) {
    if (marks[block] === 1) continue;
    marks[block] = 1;
    for (const next of edges[block]) waiting.push(next);
  }
  return marks;
}

/** The blocks that the entry leads to, each before its successors except along a loop's way back. */
function reversePostorder(successors: Successors): number[] {
  const order: number[] = [];
  const taken = new Int32Array(successors.length).fill(-1);
  const path = [0];
  taken[0] = 0;
  while (path.length > 0) {
    const block = path[path.length - 1];
    const next = successors[block][taken[block]++];
    if (next === undefined) order.push(path.pop() as number);
    else if (taken[next] < 0) {
      taken[next] = 0;
      path.push(next);
    }
  }
  return order.reverse();
}

/** 1 for each block that can run again in the same call. Kosaraju's components. */
function blocksInLoops(successors: Successors, predecessors: Successors): Uint8Array {
  const inLoop = new Uint8Array(successors.length);
  if (successors.every((targets, from) => targets.every((to) => to > from))) return inLoop;
  const order = reversePostorder(successors);
  const isFree = new Uint8Array(successors.length);
  for (const block of order) isFree[block] = 1;
  for (const first of order) {
    if (isFree[first] === 0) continue;
    isFree[first] = 0;
    const component = [first];
    for (const block of component) {
      for (const from of predecessors[block]) {
        if (isFree[from] === 1) component.push(from);
        isFree[from] = 0;
      }
    }
    if (component.length > 1 || successors[first].includes(first)) for (const block of component) inLoop[block] = 1;
  }
  return inLoop;
}

/** Each block's immediate dominator, after Cooper, Harvey and Kennedy. 0 for the entry and -1 where it is not reached. */
function dominatorsOf(successors: Successors, predecessors: Successors): Int32Array {
  const order = reversePostorder(successors);
  const rank = new Int32Array(successors.length);
  for (let i = 0; i < order.length; i++) rank[order[i]] = i;
  const dominators = new Int32Array(successors.length).fill(-1);
  dominators[0] = 0;
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (let i = 1; i < order.length; i++) {
      let common = -1;
      const from = predecessors[order[i]];
      for (let at = from.length - 1; at >= 0; at--) {
        let other = from[at];
        if (dominators[other] < 0) continue;
        if (common < 0) common = other;
        while (common !== other) {
          if (rank[common] > rank[other]) common = dominators[common];
          else other = dominators[other];
        }
      }
      isChanged ||= dominators[order[i]] !== common;
      dominators[order[i]] = common;
    }
  }
  return dominators;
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
  const inLoop = blocksInLoops(successors, predecessors);
  const ends = returns.slice();
  const canReturn = reachable(predecessors, returns);
  for (let block = 0; block < successors.length; block++) if (inLoop[block] > canReturn[block]) ends.push(block);
  const goesOn = ends.length === returns.length ? canReturn : reachable(predecessors, ends);
  const when: Paths['when'][number][] = [];
  for (let block = 0; block < successors.length; block++) when.push(goesOn[block] === 1 ? 'sometimes' : 'throw');
  if (goesOn[0] === 1) when[0] = 'always';
  if (successors.length === 1) return { when, inLoop, predecessors };

  const exit = successors.length;
  const toExit = successors.concat([[]]);
  for (const block of returns) toExit[block] = successors[block].concat(exit);
  const dominators = dominatorsOf(toExit, (predecessors as Successors).concat([returns]));
  for (let block = dominators[exit]; block > 0; block = dominators[block]) when[block] = 'always';
  return { when, inLoop, predecessors };
}
