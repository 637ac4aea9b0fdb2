/** How often each block of an evaluated method runs. */
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Block } from '../../../dotnet/flow/steps.ts';

import { classifyPaths, type Paths, reachable, type Successors } from '../paths.ts';
import { rarer, type When } from '../site.ts';
import { type Catch, catchesIn } from './caught.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import { type Fork, type Guard, guardedEdge } from './guards.ts';
import { decide, testOf, ZERO } from './value.ts';

const NO_BLOCKS: readonly Block[] = new Array(0);

interface Timing {
  /** By block index. */
  readonly when: readonly When[];
  readonly inLoop: Uint8Array;
  readonly catches: ReadonlyMap<LiveBlock, Catch>;
}

/** The `finally` blocks that run between a `leave` and its target, in order. */
function finallysOn(from: Block, to: Block): Region[] {
  const handlers: Region[] = [];
  for (let { region } = from; !region.contains(to.region); region = region.parent as Region) {
    if (region.kind === 'try' && region.handlers[0].kind === 'finally') handlers.push(region.handlers[0]);
  }
  return handlers;
}

/**
 * A Debug build works out `a || b` into a variable, and only then branches on it. This gives a block that works out one
 * operand the branch that a Release build would have there.
 */
function forkOf({ live }: Evaluation, one: LiveBlock): Fork {
  const { top, next } = one;
  const relay = top !== undefined && next.length === 1 ? live[next[0].index] : undefined;
  if (top === undefined || relay?.next.length !== 2 || relay.block.steps.length !== 3) return one;
  const [store, load, { form }] = relay.block.steps;
  const isRelay = store.form.family === 'stloc' && load.form.family === 'ldloc' && store.operand === load.operand;
  if (!isRelay || (form.family !== 'brtrue' && form.family !== 'brfalse')) return one;
  const relation = form.family === 'brtrue' ? 'ne' : 'eq';
  const isTaken = decide(relation, false, top, ZERO);
  const ways = isTaken === undefined ? relay.next : [relay.next[isTaken ? 0 : 1]];
  return { test: testOf(relation, false, top, ZERO), next: ways };
}

/** The ways that control goes with no exception from a callee. Each `finally` is on the way out of its `try`. */
function successorsOf({ live, flow }: Evaluation, forks: readonly (Fork | undefined)[]): Successors {
  const successors: (readonly number[])[] = new Array(forks.length);
  for (let from = 0; from < forks.length; from++) {
    const next = forks[from]?.next ?? NO_BLOCKS;
    const indexes: number[] = new Array(next.length);
    for (let i = 0; i < next.length; i++) indexes[i] = next[i].index;
    successors[from] = indexes;
  }
  return flow.hasHandlers ? throughFinallys(live, successors) : successors;
}

function throughFinallys(live: Evaluation['live'], successors: (readonly number[])[]): Successors {
  const exits = new Map<Region, Set<number>>();
  for (const one of live) {
    if (one?.block.last.form.family !== 'leave' || one.next.length === 0) continue;
    let target = one.next[0].index;
    for (const handler of finallysOn(one.block, one.next[0]).reverse()) {
      exits.set(handler, (exits.get(handler) ?? new Set<number>()).add(target));
      target = handler.first.index;
    }
    successors[one.block.index] = [target];
  }
  for (const one of live) {
    if (one?.block.last.form.family !== 'endfinally' || one.thrower !== undefined) continue;
    successors[one.block.index] = [...(exits.get(one.block.region) ?? [])];
  }
  return successors;
}

function withCatches(successors: Successors, catches: Timing['catches']): Successors {
  if (catches.size === 0) return successors;
  const all = [...successors];
  for (const [{ block }, { handler }] of catches)
    all[block.index] = [...all[block.index], (handler.filter ?? handler).first.index, handler.first.index];
  return all;
}

/** The same for asking what can be reached: a `finally` does not lead from one `leave` to the target of another. */
function withoutCrossings({ live, flow }: Evaluation, successors: Successors): Successors {
  if (!flow.hasHandlers) return successors;
  return successors.map((next, index) => {
    const one = live[index];
    const family = one?.thrower === undefined ? one?.block.last.form.family : undefined;
    if (family === 'endfinally') return [];
    if (family !== 'leave' || one === undefined || one.next.length === 0) return next;
    const handlers = finallysOn(one.block, one.next[0]).map(({ first }) => first.index);
    return [...next, ...handlers, one.next[0].index];
  });
}

/** The rare side of each branch that has one. Only those before some effect matter. */
function guardsOf(
  evaluation: Evaluation,
  forks: readonly (Fork | undefined)[],
  successors: Successors,
  { when, predecessors }: Paths,
  catches: Timing['catches'],
): Map<number, Guard> | undefined {
  const { live } = evaluation;
  const acting: number[] = [];
  for (let block = 1; block < live.length; block++) {
    const one = live[block];
    if (one === undefined || when[block] === 'throw') continue;
    if (one.acts.length > 0 || (catches.size > 0 && catches.has(one))) acting.push(block);
  }
  if (acting.length === 0) return undefined;
  const leadsToAct = reachable(predecessors, acting);
  let guards: Map<number, Guard> | undefined;
  for (let block = 0; block < forks.length; block++) {
    const fork = forks[block];
    if (fork?.next.length !== 2 || when[block] === 'throw') continue;
    if (leadsToAct[fork.next[0].index] === 0 && leadsToAct[fork.next[1].index] === 0) continue;
    const guard = guardedEdge(evaluation, fork, successors);
    if (guard !== undefined) guards = (guards ?? new Map()).set(block, guard);
  }
  return guards;
}

/** Makes each block that cannot be reached without the `guards`' rare sides no commoner than `to`. */
function demote(when: When[], to: When, ways: Successors, guards: Iterable<readonly [number, Guard]>): void {
  const edges = ways.slice();
  for (const [from, guard] of guards) edges[from] = ways[from].filter((block) => block !== guard.to);
  const isReached = reachable(edges, [0]);
  for (let block = 0; block < when.length; block++) if (isReached[block] === 0) when[block] = rarer(when[block], to);
}

export function timingOf(evaluation: Evaluation): Timing {
  const { live, flow } = evaluation;
  const catches = catchesIn(evaluation);
  const returns: number[] = [];
  const forks: (Fork | undefined)[] = new Array(live.length);
  for (let block = 0; block < live.length; block++) {
    const one = live[block];
    forks[block] = one && forkOf(evaluation, one);
    const family = one?.thrower === undefined ? one?.block.last.form.family : undefined;
    const endsInTask = evaluation.alwaysFails && one?.thrower !== undefined;
    if (family === 'ret' || family === 'jmp' || endsInTask) returns.push(block);
  }
  const plain = successorsOf(evaluation, forks);
  const successors = withCatches(plain, catches);
  const paths = classifyPaths(successors, returns);
  const guards = guardsOf(evaluation, forks, successors, paths, catches);
  const when: When[] = paths.when.slice();
  if (guards !== undefined || flow.hasHandlers) {
    // A block is as rare as the commonest way to it.
    const ways = withCatches(withoutCrossings(evaluation, plain), catches);
    if (guards !== undefined) {
      demote(when, 'growth', ways, guards);
      demote(
        when,
        'once',
        ways,
        [...guards].filter(([, guard]) => guard.when === 'once'),
      );
    }
    if (flow.hasHandlers) demote(when, 'throw', ways, []);
  }
  if (flow.method.name === '.cctor')
    for (let block = 0; block < when.length; block++) when[block] = rarer(when[block], 'once');
  return { when, inLoop: paths.inLoop, catches };
}
