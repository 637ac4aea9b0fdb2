import type { Inputs, Module } from '../workspace/inputs.ts';
import { overSelection, type Selected, type Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { dotnetStats } from './stats/dotnet.ts';
import { jvmStats } from './stats/jvm.ts';
import { type Stats, type StatsPart, sumStats } from './stats/sum.ts';

export function moduleStats(module: Module, selected: readonly Selected[] | undefined): StatsPart {
  return module.platform === 'jvm' ? jvmStats(module, selected) : dotnetStats(module, selected);
}

/** A module is counted apart first, so that a damaged one adds nothing. */
export function statsOfEach(inputs: Inputs, request: Selectors, watcher: Watcher): Iterable<StatsPart> {
  return overSelection(inputs.inPassing(), request, watcher, (module, selected) => [moduleStats(module, selected)]);
}

/** Counts, an opcode histogram, and what takes the space, in all the inputs together. */
export function stats(inputs: Inputs, request: Selectors = {}, watcher: Watcher = {}): Stats {
  return sumStats(statsOfEach(inputs, request, watcher));
}
