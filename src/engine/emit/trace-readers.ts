/** Capturing a stack trace is most of the cost of a throw, so it is done only for a handler that may get to read it. */
import { unlessDamaged } from '../../binary/errors.ts';
import { cached } from '../../binary/maps.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import { dispatch } from '../../dotnet/types/system/dispatch.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { MethodIr } from '../ir/method-ir.ts';
import { callsOn } from '../ir/object-uses.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';

const DEEPEST_CALLS = 4;

export class TraceReaders {
  readonly #irOf: (method: RuntimeMethod) => MethodIr | undefined;
  readonly #answers = new Map<Region, Map<RuntimeType, boolean>>();

  constructor(irOf: (method: RuntimeMethod) => MethodIr | undefined) {
    this.#irOf = irOf;
  }

  /** For an exception of exactly this type, which nothing else refers to. */
  mayRead(ir: MethodIr, handler: Region, type: RuntimeType): boolean {
    const byType = cached(this.#answers, handler, () => new Map());
    return cached(byType, type, () => unlessDamaged(() => !this.#areHarmless(callsOn(ir, handler), type, 0)) ?? true);
  }

  /** Only the kernel can read a trace, so a method with CIL does not, unless it hands the exception on. */
  #areHarmless(calls: readonly Step[] | undefined, type: RuntimeType, depth: number): boolean {
    if (calls === undefined || depth > DEEPEST_CALLS) return false;
    const { runtime } = type;
    return calls.every(({ subject, form }) => {
      const named = runtime.methodOf(subject as Method);
      if (named.owner === runtime.object && named.closed.name === 'GetType') return true;
      const isVirtual = form.family === 'callvirt' && named.definition?.isVirtual === true;
      const target = isVirtual ? dispatch(type.closed, named.closed).method : named.closed;
      const method = target && runtime.methodOf(target);
      const ir = method === undefined || method.hostBody !== undefined ? undefined : this.#irOf(method);
      return ir !== undefined && this.#areHarmless(callsOn(ir), type, depth + 1);
    });
  }
}
