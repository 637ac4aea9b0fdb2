/**
 * Exceptions that a method catches itself and then carries on from. They are routine work, not the way to a throw:
 * one that is thrown right there, and one that the code under the `try` may raise and that the `catch` takes.
 */
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { Use } from './effects.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import { ANY_EXCEPTION, type Fault } from './faults.ts';
import type { Program } from './program.ts';

/** With more methods to look through, one of them is taken to throw. */
const MOST_SEARCHED = 64;
/** What Roslyn and mcs call an async method's builder. */
const BUILDER_FIELDS = ['<>t__builder', '$builder'];

const NO_CATCHES: ReadonlyMap<LiveBlock, Catch> = new Map();

export interface Catch {
  readonly handler: Region;
  /** What throws. */
  readonly step: Step;
}

/** The handler that an async method has around all its code only passes the exception on to the task. */
function isTaskHandler({ flow }: Evaluation, guarded: Region): boolean {
  const { owner, name } = flow.method;
  if (guarded.parent !== flow.root || name !== 'MoveNext' || owner.kind !== 'defined') return false;
  return BUILDER_FIELDS.some((field) => owner.definition.fieldsNamed(field).length > 0);
}

function* handlersAround(evaluation: Evaluation, { block }: LiveBlock): Generator<Region> {
  for (let { region } = block; region.parent !== undefined; region = region.parent) {
    if (!isTaskHandler(evaluation, region)) yield* region.handlers.filter(({ kind }) => kind === 'catch');
  }
}

function isAny(caught: Type): boolean {
  return caught.primitive === 'object' || caught.fullName === 'System.Exception';
}

function isCaught({ system }: Program, { thrown }: Fault, caught: Type): boolean {
  if (thrown === ANY_EXCEPTION) return true;
  const type = system.core(`System.${thrown}`);
  return isAny(caught) || type.fullName === caught.fullName || canCast(type, caught) === true;
}

/** An exception that was made earlier may be of any subclass of the type that it is kept as. */
function mayBeOf({ block: { steps }, thrower }: LiveBlock, caught: Type): boolean {
  const thrown = thrower?.form.family === 'throw' ? thrower.before?.type : undefined;
  if (thrown === undefined || canCast(thrown, caught) !== false) return true;
  return steps.at(-2)?.form.family !== 'newobj' && canCast(caught, thrown) !== false;
}

function mayThrow(program: Program, callee: Use, caught: Type): boolean {
  const uses = new Set([callee]);
  for (const use of uses) {
    if (uses.size > MOST_SEARCHED) return true;
    for (const override of use.overrides ?? []) uses.add(override);
    const evaluation = program.aside(() => program.evaluate(use));
    for (const one of evaluation?.live ?? []) {
      if (one === undefined) continue;
      if (one.faults.some((fault) => isCaught(program, fault, caught))) return true;
      const isThrown = one.thrower?.form.family === 'throw';
      // What the framework's helpers give it to throw is new, and is found where it is made.
      const isMade = evaluation?.isFramework && one.block.steps.at(-2)?.signature !== undefined;
      if (isThrown && (isAny(caught) || (!isMade && mayBeOf(one, caught)))) return true;
      for (const { effect } of one.acts) {
        if (effect.is === 'allocation' && !isAny(caught) && canCast(effect.type, caught) === true) return true;
        if (effect.is === 'invocation' && effect.when !== 'once') uses.add(effect.use);
      }
    }
  }
  return false;
}

function catchOf(evaluation: Evaluation, live: LiveBlock): Catch | undefined {
  const { program } = evaluation;
  const { thrower, acts, faults } = live;
  for (const handler of handlersAround(evaluation, live)) {
    const caught = handler.catchType ?? program.system.object;
    if (thrower !== undefined && mayBeOf(live, caught)) return { handler, step: thrower };
    // Nearly every safeguard would be in a list, which is for what a method plainly allocates.
    if (isAny(caught) && !program.follows) continue;
    const source =
      faults.find((fault) => isCaught(program, fault, caught)) ??
      acts.find(
        ({ effect }) => effect.is === 'invocation' && effect.when !== 'once' && mayThrow(program, effect.use, caught),
      );
    if (source !== undefined) return { handler, step: source.step };
  }
  return undefined;
}

export function catchesIn(evaluation: Evaluation): ReadonlyMap<LiveBlock, Catch> {
  const { flow, live } = evaluation;
  if (!flow.hasHandlers || evaluation.isFramework) return NO_CATCHES;
  const catches = new Map<LiveBlock, Catch>();
  for (const one of live) {
    const found = one && catchOf(evaluation, one);
    if (found !== undefined) catches.set(one as LiveBlock, found);
  }
  return catches;
}
