/** The lists that `runtime/roots.ts` asks of each running method. */
import type { Family } from '../../dotnet/flow/forms.ts';
import type { Step } from '../../dotnet/flow/steps.ts';
import { buildConfiguration } from '../../dotnet/types/build-configuration.ts';
import type { Roots } from '../runtime/roots.ts';
import type { Frame } from './frame.ts';

/** Unoptimised code on .NET keeps what these push in a variable of its own, until the method returns. */
const ALWAYS_KEPT: readonly Family[] = ['newobj', 'dup'];
/** So does a Debug build with the results of these. */
const KEPT_IN_DEBUG: readonly Family[] = ['call', 'callvirt', 'calli', 'newarr'];
const NEVER_KEPT: readonly Family[] = ['ldloc', 'ldloca', 'ldarg', 'ldarga', 'ldnull', 'ldstr'];
const CONSUMING: readonly Family[] = ['stloc', 'pop'];

export class RootLists {
  readonly #frame: Frame;
  readonly #roots: Roots;
  readonly #line: number;
  readonly #certain: string[] = [];
  readonly #doubtful: string[] = [];

  /** At the start of the function. */
  constructor(frame: Frame, roots: Roots) {
    this.#frame = frame;
    this.#roots = roots;
    this.#line = frame.w.line('');
  }

  /** After an instruction that has pushed a value. */
  notePushed(step: Step): void {
    const { w, method, block } = this.#frame;
    const { family } = step.form;
    const value = w.stack[w.stack.length - 1];
    if (method.isInFramework || NEVER_KEPT.includes(family) || !value.type.shape.holdsReferences) return;
    const isCertain =
      ALWAYS_KEPT.includes(family) ||
      (KEPT_IN_DEBUG.includes(family) && buildConfiguration(method.closed.scope.module) === 'Debug');
    if (!isCertain && CONSUMING.includes(block.steps[block.steps.indexOf(step) + 1]?.form.family)) return;
    const kept = w.declare(`g${w.newId()}`);
    w.line(`${kept}=[${value.slots}];`);
    (isCertain ? this.#certain : this.#doubtful).push(kept);
  }

  /** The framework's code has others inlined into it, and keeps no account of its temporaries. */
  finish(): void {
    const frame = this.#frame;
    const { w } = frame;
    const doubtful = frame.method.isInFramework ? w.names : this.#doubtful;
    const lists = `[${[...frame.variableNames, ...this.#certain]}],[${doubtful}]`;
    w.append(this.#line, `${w.constant(this.#roots.frames)}.push(()=>[${lists}]);`);
  }
}
