/** What code is emitted from: the typed and folded flow of one instantiation, its structure, and a few facts. */
import { analyseFlow, type MethodFlow } from '../../dotnet/flow/method-flow.ts';
import { NIL } from '../../dotnet/metadata/token.ts';
import { localTypes } from '../../dotnet/signatures/signatures.ts';
import { type TypeSignature, withoutModifiers } from '../../dotnet/signatures/type-signature.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import { Control } from './control.ts';

export class MethodIr {
  readonly flow: MethodFlow;
  readonly control: Control;
  /** Variables are numbered with the arguments first. */
  readonly addressed = new Set<number>();
  readonly assignedArguments = new Set<number>();
  readonly returnCount: number = 0;
  readonly hasTailCalls: boolean = false;
  /** It uses `localloc` or `arglist`, which belong to a real frame. */
  readonly usesOwnFrame: boolean = false;
  #pinnedLocals: readonly number[] | undefined;

  constructor(flow: MethodFlow) {
    this.flow = flow;
    this.control = new Control(flow);
    for (const { entry, steps } of flow.blocks) {
      if (entry === undefined) continue;
      for (const { form, operand, opcode } of steps) {
        const { family } = form;
        if (family === 'ldloca') this.addressed.add(flow.argumentTypes.length + operand);
        else if (family === 'ldarga') this.addressed.add(operand);
        else if (family === 'starg') this.assignedArguments.add(operand);
        else if (family === 'ret') this.returnCount++;
        else if (family === 'jmp' || opcode.mnemonic === 'tail.') this.hasTailCalls = true;
        else if (family === 'localloc' || family === 'arglist') this.usesOwnFrame = true;
      }
    }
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

/** `undefined` for a method with no CIL. */
export function buildIr(method: Method): MethodIr | undefined {
  const flow = analyseFlow(method, { fold: true });
  return flow && new MethodIr(flow);
}
