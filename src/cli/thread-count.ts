import { availableParallelism } from 'node:os';
import type { Inputs } from '../workspace/inputs.ts';
import { partsOf } from '../workspace/parts.ts';
import { QUIET } from '../workspace/watcher.ts';

const MIB = 1 << 20;
/**
 * Each thread compiles the hot code anew, and V8 does that on a second core. So a thread pays off soon where it can
 * have two cores, and only after much more input where it has one.
 */
const INPUT_WITH_TWO_CORES = 8 * MIB;
const INPUT_WITH_ONE_CORE = 60 * MIB;
/** More would gain little, as one thread writes everything, and each costs tens of megabytes. */
const MOST_THREADS = 4;
/** Real jars inflate to about half of this. */
const MOST_INFLATION = 4;

function threadsFor(size: number): number {
  // Asking for the cores loads a module, which a small run is spared.
  if (size < 2 * INPUT_WITH_TWO_CORES) return 1;
  const cores = availableParallelism();
  const worth = Math.max(Math.min(size / INPUT_WITH_TWO_CORES, cores / 2), Math.min(size / INPUT_WITH_ONE_CORE, cores));
  return Math.min(Math.floor(worth), MOST_THREADS);
}

/** Opens containers only if their size leaves the answer open. There is never more than one thread for each part. */
export function usefulThreads(inputs: Inputs, asked: number | undefined): number {
  let stored = 0;
  for (const { entry } of inputs.roots(QUIET)) stored += entry.size;
  const most = asked ?? threadsFor(stored * MOST_INFLATION);
  if (most < 2) return 1;
  let size = 0;
  let count = 0;
  for (const part of partsOf(inputs, QUIET)) {
    size += part.size;
    if (++count >= most && (asked !== undefined || threadsFor(size) >= most)) break;
  }
  return Math.min(most, count, asked ?? threadsFor(size));
}
