/**
 * The JavaScript engine inlines small functions itself. What it cannot do is undo a pointer or a result of several
 * slots, so those are the methods that are worth inlining here.
 */

import { unlessDamaged } from '../../binary/errors.ts';
import { hasFlag } from '../../binary/flags.ts';
import { MethodImplAttributes } from '../../dotnet/metadata/flags.ts';
import { isRuntimeAsync } from '../../dotnet/types/system/runtime-async.ts';
import type { MethodIr } from '../ir/method-ir.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import { Frame } from './frame.ts';
import { zeroOf } from './places.ts';
import { carriedSlots, type Value } from './writer.ts';

/** Sizes in bytes of IL. */
const TRIVIAL = 24;
const SMALL = 140;
const SMALL_WHEN_ASKED = 400;
const DEEPEST = 8;
/** Past this many characters of source, the room that is left is kept for loops and for trivial methods. */
const CROWDED = 10_000;

function sizeLimit(method: RuntimeMethod, implFlags: number): number {
  if (hasFlag(implFlags, MethodImplAttributes.NoInlining) || isRuntimeAsync(method.closed)) return 0;
  if (hasFlag(implFlags, MethodImplAttributes.AggressiveInlining)) return SMALL_WHEN_ASKED;
  const { argumentTypes, returnType } = method;
  const gains = argumentTypes.some(({ kind }) => kind === 'byref') || returnType.slots.length > 1;
  return gains ? SMALL : TRIVIAL;
}

/** A trace, a profile or a collection must see the call as one. */
function isObserved(callee: RuntimeMethod, { w, method }: Frame): boolean {
  const { options, roots } = w.runtime;
  if (w.traceFrame !== undefined || options.tracer?.traces(callee)) return true;
  if (roots !== undefined && !(callee.isInFramework && method.isInFramework)) return true;
  return options.profile === true && !callee.isInClassLibrary;
}

/** The callee's IR, if it should be inlined where `frame` is now. */
export function irToInline(frame: Frame, callee: RuntimeMethod): MethodIr | undefined {
  const { w, block } = frame;
  const { definition } = callee;
  if (definition === undefined || isObserved(callee, frame)) return undefined;
  if (w.isLong || frame.depth >= DEEPEST || block.last.form.family === 'throw') return undefined;
  for (let outer: Frame | undefined = frame; outer !== undefined; outer = outer.caller) {
    if (outer.method === callee || outer.method.closed.name === '.cctor') return undefined;
  }
  // A fault is reported if the call is ever made.
  return unlessDamaged(() => {
    const limit = Math.min(
      sizeLimit(callee, definition.implFlags),
      w.length > CROWDED && !w.loops.isInside ? TRIVIAL : SMALL_WHEN_ASKED,
    );
    if ((definition.body?.codeSize ?? Number.POSITIVE_INFINITY) > limit) return undefined;
    const ir = frame.compiler.irOf(callee) as MethodIr;
    const needsFrame = ir.flow.hasHandlers || ir.usesOwnFrame || ir.hasTailCalls || ir.pinnedLocals.length > 0;
    return needsFrame || ir.returnCount === 0 || ir.unresolved.length > 0 ? undefined : ir;
  });
}

export function inline(caller: Frame, callee: RuntimeMethod, ir: MethodIr, args: readonly Value[]): Value | undefined {
  const { w } = caller;
  const { site } = w;
  const { returnType } = callee;
  const atoms = args.map((value) => w.atoms(value));
  // What is evaluated inside one branch would be lost to the others.
  const hasBranches = ir.flow.blocks.length > 1;
  if (hasBranches) w.settle();
  const frame = new Frame(caller.compiler, w, callee, ir, atoms, caller);
  if (ir.returnCount > 1) frame.result = { type: returnType, slots: carriedSlots(returnType).map(() => w.newTemp()) };
  if (hasBranches) w.line(`R${frame.id}:{`);
  caller.compiler.emitBody(frame);
  if (hasBranches) w.line('}');
  w.site = site;
  w.stack.length = frame.stackBase;
  return returnType.primitive === 'void' ? undefined : (frame.result ?? zeroOf(w, returnType));
}
