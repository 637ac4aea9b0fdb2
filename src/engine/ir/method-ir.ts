/** What code is emitted from: the typed and folded flow of one instantiation, its structure, and a few facts. */
import { InvalidIlError } from '../../dotnet/flow/invalid-il.ts';
import { analyseFlow, type MethodFlow } from '../../dotnet/flow/method-flow.ts';
import type { Region } from '../../dotnet/flow/regions.ts';
import type { Block, Step } from '../../dotnet/flow/steps.ts';
import { NIL } from '../../dotnet/metadata/token.ts';
import { localTypes } from '../../dotnet/signatures/signatures.ts';
import { type TypeSignature, withoutModifiers } from '../../dotnet/signatures/type-signature.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { Field, Method } from '../../dotnet/types/system/members.ts';
import { Control } from './control.ts';
import { unavoidableBlocks } from './unavoidable.ts';

export class MethodIr {
  readonly flow: MethodFlow;
  /** Variables are numbered with the arguments first. */
  readonly addressed = new Set<number>();
  readonly storedByFilters = new Set<number>();
  /** The locals that some block loads before it has stored to them. */
  readonly carried = new Set<number>();
  /** By variable: how many instructions store to it. */
  readonly storeCounts: number[] = [];
  /** The handlers that have a `rethrow`. */
  readonly rethrowing = new Set<Region>();
  /** The methods and fields that its instructions name and that are not found. */
  readonly unresolved: (Method | Field)[] = [];
  readonly returnCount: number = 0;
  readonly hasTailCalls: boolean = false;
  readonly hasCalls: boolean = false;
  /** It uses `localloc` or `arglist`, which belong to a real frame. */
  readonly usesOwnFrame: boolean = false;
  #control: Control | undefined;
  #unavoidable: ReadonlySet<Block> | undefined;
  #pinnedLocals: readonly number[] | undefined;

  constructor(flow: MethodFlow) {
    this.flow = flow;
    const lastStoredBy: unknown[] = [];
    for (const { entry, steps, region } of flow.blocks) {
      if (entry === undefined) continue;
      for (const step of steps) {
        const { form, opcode, signature, subject } = step;
        if ((subject?.kind === 'method' || subject?.kind === 'field') && subject.failure !== undefined)
          this.unresolved.push(subject);
        if (signature !== undefined) this.hasCalls = true;
        const { family } = form;
        const variable = this.variableOf(step);
        if (family === 'ldloc' && lastStoredBy[variable] !== steps) this.carried.add(variable);
        if (family === 'stloc' || family === 'starg') {
          lastStoredBy[variable] = steps;
          this.storeCounts[variable] = (this.storeCounts[variable] ?? 0) + 1;
          if (region.kind === 'filter') this.storedByFilters.add(variable);
        }
        if (family === 'ldloca' || family === 'ldarga') this.addressed.add(variable);
        else if (family === 'rethrow') this.rethrowing.add(region.enclosingHandler);
        else if (family === 'ret') this.returnCount++;
        else if (family === 'jmp' || opcode.mnemonic === 'tail.') this.hasTailCalls = true;
        else if (family === 'localloc' || family === 'arglist') this.usesOwnFrame = true;
      }
    }
  }

  /** For an instruction that names an argument or a local. */
  variableOf({ form, operand }: Step): number {
    return operand + (form.family.includes('loc') ? this.flow.argumentTypes.length : 0);
  }

  get control(): Control {
    this.#control ??= new Control(this.flow);
    return this.#control;
  }

  get unavoidable(): ReadonlySet<Block> {
    this.#unavoidable ??= unavoidableBlocks(this.flow);
    return this.#unavoidable;
  }

  /** By their numbers among the locals. */
  get pinnedLocals(): readonly number[] {
    const { localSignature, module } = this.flow.body;
    const types = (): readonly TypeSignature[] =>
      localSignature === NIL ? [] : localTypes(module.metadata, localSignature);
    this.#pinnedLocals ??= types().flatMap((type, i) => (withoutModifiers(type).kind === 'pinned' ? i : []));
    return this.#pinnedLocals;
  }
}

/** ECMA-335 III.2.4 */
function checkTailCalls({ blocks, body }: MethodFlow): void {
  const steps = blocks.flatMap((block) => block.steps);
  steps.forEach((step, i) => {
    const next = steps[i + 1];
    if (step.signature === undefined || step.prefixed('tail.') === undefined || next.form.family === 'ret') return;
    throw new InvalidIlError(body, next.offset, 'ret after a tail call', next.opcode.mnemonic);
  });
}

/** `undefined` for a method with no CIL. */
export function buildIr(method: Method): MethodIr | undefined {
  const flow = analyseFlow(method, { fold: true });
  if (flow === undefined) return undefined;
  const { module } = flow.method.scope;
  // Invalid IL is refused also where a constant condition leads past it.
  if (module !== module.resolver.classLibrary && flow.blocks.some(({ decided }) => decided !== undefined)) {
    analyseFlow(method.owner.system.method(method.definition as MethodDefinition));
  }
  const ir = new MethodIr(flow);
  // Making it checks where handlers go back to.
  if (flow.hasHandlers) void ir.control;
  if (ir.hasTailCalls) checkTailCalls(flow);
  return ir;
}
