import type { Inputs, Module } from '../workspace/inputs.ts';
import { overSelection, type Selected, type Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { dotnetStats } from './stats/dotnet.ts';
import { jvmStats } from './stats/jvm.ts';
import { type Stats, sumStats } from './stats/sum.ts';

export function moduleStats(module: Module, selected: readonly Selected[] | undefined): Stats {
  return module.platform === 'jvm' ? jvmStats(module, selected) : dotnetStats(module, selected);
}

/** Counts, an opcode histogram, and what takes the space, in all the inputs together. */
export function stats(inputs: Inputs, request: Selectors = {}, watcher: Watcher = {}): Stats {
  // A module is counted apart first, so that a damaged one adds nothing.
  return sumStats(
    overSelection(inputs.inPassing(), request, watcher, (module, selected) => [moduleStats(module, selected)]),
  );
}
