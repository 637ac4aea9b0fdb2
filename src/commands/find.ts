import { Program } from '../analysis/references/program.ts';
import type { Match } from '../analysis/references/results.ts';
import { type Pattern, Search } from '../analysis/references/search.ts';
import { selectedPlaces } from '../analysis/references/subjects.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';

/** The selectors say where to look. */
export interface FindRequest extends Pattern, Selectors {}

/** The types, members, strings and attributes of the inputs that match a pattern, file by file. */
export function* find(inputs: Inputs, request: FindRequest, watcher: Watcher = {}): Generator<Match> {
  const search = new Search(request);
  const program = new Program(inputs, watcher);
  const isSelected = selectedPlaces(program, request);
  for (const unit of program.units) yield* program.within(unit, () => search.matchesIn(unit, isSelected)) ?? [];
}
