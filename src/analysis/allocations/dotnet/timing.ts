/** How often each block of an evaluated method runs. */
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Block } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { classifyPaths, reachable } from '../paths.ts';
import { rarer, type When } from '../site.ts';
import { generatedKind } from './compiler-names.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import { guardedEdge } from './guards.ts';

export interface Timing {
  /** By block index. */
  readonly when: readonly When[];
  readonly inLoop: Uint8Array;
  /** The handler of each block whose own exception is caught in the same method. */
  readonly catchers: ReadonlyMap<LiveBlock, Region>;
}

/** The handler that an async method has around all its code only passes the exception on to the task. */
function isTaskHandler({ flow }: Evaluation, guarded: Region): boolean {
  const { owner } = flow.method;
  return guarded.parent === flow.root && owner.kind === 'defined' && generatedKind(owner.definition) !== undefined;
}

function catcherOf(evaluation: Evaluation, { block, thrower }: LiveBlock): Region | undefined {
  const thrown = thrower?.form.family === 'throw' ? thrower.before?.type : undefined;
  const catches = ({ kind, catchType }: Region): boolean =>
    kind === 'catch' &&
    (thrown === undefined || catchType === undefined || canCast(thrown, catchType as Type) !== false);
  for (let { region } = block; region.parent !== undefined; region = region.parent) {
    const handler =
      region.kind === 'try' && !isTaskHandler(evaluation, region) ? region.handlers.find(catches) : undefined;
    if (handler !== undefined) return handler;
  }
  return undefined;
}

/** The `finally` blocks that run between a `leave` and its target, in order. */
function finallysOn(from: Block, to: Block): Region[] {
  const handlers: Region[] = [];
  for (let { region } = from; !region.contains(to.region); region = region.parent as Region) {
    if (region.kind === 'try' && region.handlers[0].kind === 'finally') handlers.push(region.handlers[0]);
  }
  return handlers;
}

/** The ways that control goes with no exception from a callee. Each `finally` is on the way out of its `try`. */
function successorsOf({ live, flow }: Evaluation, catchers: Timing['catchers']): number[][] {
  const successors = live.map((one) => one?.next.map(({ index }) => index) ?? []);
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
  for (const [{ block }, handler] of catchers)
    successors[block.index] = [(handler.filter ?? handler).first.index, handler.first.index];
  return successors;
}

export function timingOf(evaluation: Evaluation): Timing {
  const { live, flow, program } = evaluation;
  const catchers = new Map<LiveBlock, Region>();
  const returns: number[] = [];
  const seeksCatchers = flow.hasHandlers && !program.libraries.isFramework(flow.method.scope.module);
  for (const one of live) {
    if (one === undefined) continue;
    const { family } = one.block.last.form;
    const catcher = one.thrower !== undefined && seeksCatchers ? catcherOf(evaluation, one) : undefined;
    if (catcher !== undefined) catchers.set(one, catcher);
    if (one.thrower === undefined && (family === 'ret' || family === 'jmp')) returns.push(one.block.index);
  }
  const successors = successorsOf(evaluation, catchers);
  const paths = classifyPaths(successors, returns);
  const when: When[] = [...paths.when];

  // A block is as rare as the commonest way to it.
  const guards = live.map((one) =>
    one === undefined || when[one.block.index] === 'throw' ? undefined : guardedEdge(evaluation, one, successors),
  );
  const demote = (to: When, isKept: (guard: When) => boolean): void => {
    const edges = successors.map((next, from) => {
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
  return { when, inLoop: paths.inLoop, catchers };
}
