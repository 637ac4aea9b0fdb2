/**
 * Exceptions that a method catches itself and then carries on from. They are routine work, not the way to a throw:
 * one that is thrown right there, and one that the `catch` expects and that the code under the `try` can make.
 */
import type { Family } from '../../../dotnet/flow/forms.ts';
import type { Region } from '../../../dotnet/flow/regions.ts';
import type { Step } from '../../../dotnet/flow/steps.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { generatedKind } from '../../source/dotnet/compiler-names.ts';
import { nameOf } from './allocations.ts';
import type { Use } from './effects.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import type { Program } from './program.ts';

/** A `Parse` is a few calls away from its exception. */
const MOST_SEARCHED = 64;
const BAD_DATA = /^System\.(Format|Collections\.Generic\.KeyNotFound|IO\.\w+)Exception$/;
const MISUSE = /^System\.(Argument\w*|NotSupported|NotImplemented|ObjectDisposed)Exception$/;
const RAISED_BY: Readonly<Record<string, readonly Family[] | undefined>> = {
  'System.IndexOutOfRangeException': ['ldelem', 'ldelema', 'stelem'],
  'System.NullReferenceException': ['callvirt', 'ldfld', 'ldflda', 'stfld', 'ldlen', 'ldelem', 'stelem', 'unbox.any'],
  'System.InvalidCastException': ['castclass', 'unbox', 'unbox.any'],
  'System.DivideByZeroException': ['div', 'rem'],
  'System.ArithmeticException': ['div', 'rem'],
};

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

/** To catch everything is a safeguard, and only a sign that bad data is expected, not that a bug is. */
function isExpected({ libraries }: Program, { method }: Use, thrown: Type, caught: Type | undefined): boolean {
  if (caught !== undefined) return canCast(thrown, caught) === true;
  const isOwn = libraries.isInput(method.scope.module) && thrown.kind === 'defined' && !MISUSE.test(nameOf(thrown));
  return BAD_DATA.test(nameOf(thrown)) || (isOwn && canCast(thrown, thrown.system.core('System.Exception')) === true);
}

/** Whether the runtime itself may throw the class of this name at the instruction. */
function raises({ form: { family }, opcode }: Step, caught: string): boolean {
  return caught === 'System.OverflowException'
    ? opcode.mnemonic.includes('.ovf')
    : RAISED_BY[caught]?.includes(family) === true;
}

/** `caught` is `undefined` for a `catch` of everything. */
function makesException(program: Program, callee: Use, caught: Type | undefined): boolean {
  const uses = new Set([callee]);
  for (const use of uses) {
    for (const override of use.overrides ?? []) if (uses.size < MOST_SEARCHED) uses.add(override);
    for (const one of program.aside(() => program.evaluate(use))?.live ?? []) {
      if (caught !== undefined && one?.block.steps.some((step) => raises(step, nameOf(caught)))) return true;
      for (const { effect } of one?.acts ?? []) {
        if (effect.is === 'allocation' && isExpected(program, use, effect.type, caught)) return true;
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
    const isAny =
      catchType === undefined || catchType.primitive === 'object' || nameOf(catchType) === 'System.Exception';
    const caught = isAny ? undefined : catchType;
    const raiser = caught && live.block.steps.find((step) => raises(step, nameOf(caught)));
    if (raiser !== undefined) return { handler, step: raiser };
    const call = acts.find(
      ({ effect }) => effect.is === 'invocation' && makesException(evaluation.program, effect.use, caught),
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
