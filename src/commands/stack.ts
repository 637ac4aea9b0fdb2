/** What `disasm --stack` adds to each instruction. */
import { DotnetAllocations } from '../analysis/allocations/dotnet/analysis.ts';
import { OwnSites } from '../analysis/allocations/jvm/own-sites.ts';
import type { Site, When } from '../analysis/allocations/site.ts';
import { unlessDamaged } from '../binary/errors.ts';
import { addTo } from '../binary/maps.ts';
import { typedStacks as cilStacks, type TypedStacks } from '../dotnet/flow/stack-text.ts';
import type { MethodDefinition } from '../dotnet/types/method-definition.ts';
import { TypeSystem } from '../dotnet/types/system/type-system.ts';
import type { Method } from '../jvm/classfile/members.ts';
import { ClassFlow } from '../jvm/flow/class-flow.ts';
import { typedStacks as jvmStacks } from '../jvm/flow/stack-text.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { JvmModuleView } from '../workspace/jvm-view.ts';

export interface StackNote {
  /** After the instruction, deepest first. `undefined` where no flow arrives. */
  readonly stack: readonly string[] | undefined;
  /** Why the flow stops here. */
  readonly invalid?: string;
  readonly allocations?: readonly Pick<Site, 'kind' | 'allocated' | 'bytes' | 'when'>[];
}

const ONLY_WHEN: Readonly<Partial<Record<When, string>>> = {
  growth: 'on growth',
  once: 'once',
  throw: 'on the way to a throw',
};

const NO_SITES: readonly Site[] = [];

/** One method's notes, by the offset of the instruction. */
export class StackNotes {
  readonly #stacks: TypedStacks;
  readonly #sites = new Map<number, Site[]>();

  constructor(stacks: TypedStacks, findSites: () => readonly Site[]) {
    this.#stacks = stacks;
    // Damage in something that the method only mentions is for `verify` to report. The code is still shown.
    const sites = stacks.fault === undefined ? unlessDamaged(findSites) : undefined;
    for (const site of sites ?? []) addTo(this.#sites, site.offset, site);
  }

  at(offset: number): StackNote {
    const { fault } = this.#stacks;
    if (offset === fault?.offset)
      return { stack: undefined, invalid: `expected ${fault.expected}, found ${fault.found}` };
    const stack = this.#stacks.after(offset);
    const allocations = this.#sites
      .get(offset)
      ?.map(({ kind, allocated, bytes, when }) => ({ kind, allocated, bytes, when }));
    return allocations === undefined ? { stack } : { stack, allocations };
  }

  /** For the comment column. Past a fault, code that has no types may well be reachable, and gets no word. */
  readonly text = (offset: number): string | undefined => {
    const { stack, invalid, allocations } = this.at(offset);
    if (invalid !== undefined) return `invalid: ${invalid}`;
    if (stack === undefined) return this.#stacks.fault === undefined ? 'unreachable' : undefined;
    let text = `[${stack.join(', ')}]`;
    for (const { kind, allocated, bytes, when } of allocations ?? NO_SITES) {
      const parts = [allocated, bytes === null ? undefined : `${bytes} bytes`, ONLY_WHEN[when]];
      text += `  allocates ${kind}: ${parts.filter(Boolean).join(', ')}`;
    }
    return text;
  };
}

export function classNotes(view: JvmModuleView): (method: Method) => StackNotes {
  const flow = new ClassFlow(view.classFile, view.sharedClassPath);
  const sites = new OwnSites(view);
  return (method) => new StackNotes(jvmStacks(flow, method), () => sites.sitesIn(method));
}

export function assemblyNotes(inputs: Inputs, view: DotnetModuleView): (method: MethodDefinition) => StackNotes {
  const system = new TypeSystem(view.definition);
  const allocations = new DotnetAllocations(inputs, undefined, () => {});
  return (method) => new StackNotes(cilStacks(system, method), () => allocations.sitesIn(view, method));
}
