import type { Runtime } from '../../../dotnet/types/system/layout.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import type { Inputs } from '../../../workspace/inputs.ts';
import type { ModuleAnalysis, Noter } from '../platform.ts';

export class DotnetAllocations {
  readonly #note: Noter;

  constructor(_inputs: Inputs, _runtime: Runtime | undefined, note: Noter) {
    this.#note = note;
  }

  of(module: DotnetModuleView): ModuleAnalysis | undefined {
    this.#note(`${module.path} is passed over: assemblies are not analysed yet.`);
    return undefined;
  }
}
