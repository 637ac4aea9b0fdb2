/**
 * Exceptions that a method catches itself and then carries on from. They are routine work, not the way to a throw:
 * one that is thrown right there, and one of a particular class that something called in the `try` makes.
 */
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { nameOf } from './allocations.ts';
import { generatedKind } from './compiler-names.ts';
import type { Use } from './effects.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import type { Program } from './program.ts';

/** A `Parse` is a few calls away from its exception. */
const MOST_SEARCHED = 64;

export interface Catch {
  readonly handler: Region;
  /** What throws. */
  readonly step: Step;
}

/** The handler that an async method has around all its code only passes the exception on to the task. */
function isTaskHandler({ flow }: Evaluation, guarded: Region): boolean {
  const { owner } = flow.method;
  return guarded.parent === flow.root && owner.kind === 'defined' && generatedKind(owner.definition) !== undefined;
}

function* handlersAround(evaluation: Evaluation, { block }: LiveBlock): Generator<Region> {
  for (let { region } = block; region.parent !== undefined; region = region.parent) {
    if (!isTaskHandler(evaluation, region)) yield* region.handlers.filter(({ kind }) => kind === 'catch');
  }
}

function makesException(program: Program, callee: Use, caught: Type): boolean {
  const uses = new Set([callee]);
  for (const use of uses) {
    for (const one of program.aside(() => program.evaluate(use))?.live ?? []) {
      for (const { effect } of one?.acts ?? []) {
        if (effect.is === 'allocation' && canCast(effect.type, caught)) return true;
        if (effect.is === 'invocation' && effect.when !== 'once' && uses.size < MOST_SEARCHED) uses.add(effect.use);
      }
    }
  }
  return false;
}

function catchOf(evaluation: Evaluation, live: LiveBlock): Catch | undefined {
  const { thrower, acts } = live;
  const thrown = thrower?.form.family === 'throw' ? thrower.before?.type : undefined;
  for (const handler of handlersAround(evaluation, live)) {
    const { catchType } = handler;
    const mayFit = thrown === undefined || catchType === undefined || canCast(thrown, catchType) !== false;
    if (thrower !== undefined && mayFit) return { handler, step: thrower };
    // To catch everything is a safeguard, and no sign that anything is expected.
    if (catchType === undefined || catchType.primitive === 'object' || nameOf(catchType) === 'System.Exception')
      continue;
    const call = acts.find(
      ({ effect }) => effect.is === 'invocation' && makesException(evaluation.program, effect.use, catchType),
    );
    if (call !== undefined) return { handler, step: call.step };
  }
  return undefined;
}

export function catchesIn(evaluation: Evaluation): Map<LiveBlock, Catch> {
  const { flow, live, program } = evaluation;
  const catches = new Map<LiveBlock, Catch>();
  if (!flow.hasHandlers || program.libraries.isFramework(flow.method.scope.module)) return catches;
  for (const one of live) {
    const found = one && catchOf(evaluation, one);
    if (found !== undefined) catches.set(one as LiveBlock, found);
  }
  return catches;
}
