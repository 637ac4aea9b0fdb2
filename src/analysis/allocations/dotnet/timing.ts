/** How often each block of an evaluated method runs. */
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Block } from '../../../dotnet/flow/steps.ts';

import { classifyPaths, reachable, type Successors } from '../paths.ts';
import { rarer, type When } from '../site.ts';
import { type Catch, catchesIn } from './caught.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import { type Fork, guardedEdge } from './guards.ts';
import { decide, testOf, ZERO } from './value.ts';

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
  const successors: number[][] = [];
  for (const fork of forks) {
    const next: number[] = [];
    if (fork !== undefined) for (const { index } of fork.next) next.push(index);
    successors.push(next);
  }
  if (!flow.hasHandlers) return successors;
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

export function timingOf(evaluation: Evaluation): Timing {
  const { live, flow } = evaluation;
  const catches = catchesIn(evaluation);
  const returns: number[] = [];
  const forks: (Fork | undefined)[] = [];
  for (const one of live) {
    forks.push(one && forkOf(evaluation, one));
    if (one === undefined) continue;
    const { family } = one.block.last.form;
    if (one.thrower === undefined && (family === 'ret' || family === 'jmp')) returns.push(one.block.index);
  }
  const plain = successorsOf(evaluation, forks);
  const successors = withCatches(plain, catches);
  const paths = classifyPaths(successors, returns);
  const when: When[] = [...paths.when];

  // A block is as rare as the commonest way to it. Only the guards before some effect matter.
  const acting: number[] = [];
  for (const one of live) {
    if (one === undefined || when[one.block.index] === 'throw') continue;
    if (one.acts.length > 0 || catches.has(one)) acting.push(one.block.index);
  }
  const leadsToAct = reachable(paths.predecessors, acting);
  const matters = ({ next }: Fork): boolean => next.some(({ index }) => leadsToAct[index] === 1);
  const guards = forks.map((fork, block) =>
    fork === undefined || when[block] === 'throw' || !matters(fork)
      ? undefined
      : guardedEdge(evaluation, fork, successors),
  );
  const ways = withCatches(withoutCrossings(evaluation, plain), catches);
  const demote = (to: When, isKept: (guard: When) => boolean): void => {
    const edges = ways.map((next, from) => {
      const guard = guards[from];
      return guard === undefined || isKept(guard.when) ? next : next.filter((block) => block !== guard.to);
    });
    for (const [block, mark] of reachable(edges, [0]).entries()) if (mark === 0) when[block] = rarer(when[block], to);
  };
  if (guards.some(Boolean)) {
    demote('growth', () => false);
    demote('once', (guard) => guard === 'growth');
  }
  if (flow.hasHandlers) demote('throw', () => true);
  if (flow.method.name === '.cctor') for (const [block, own] of when.entries()) when[block] = rarer(own, 'once');
  return { when, inLoop: paths.inLoop, catches };
}
