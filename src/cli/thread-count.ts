import { availableParallelism } from 'node:os';
import type { Part } from '../workspace/parts.ts';

const MIB = 1 << 20;
/**
 * Each thread compiles the hot code anew, and V8 does that on a second core. So a thread pays off soon where it can
 * have two cores, and only after much more input where it has one.
 */
const INPUT_WITH_TWO_CORES = 8 * MIB;
const INPUT_WITH_ONE_CORE = 60 * MIB;
/** More would gain little, as one thread writes everything, and each costs tens of megabytes. */
const MOST_THREADS = 4;

/** Looks only as far into `parts` as it must. There is never more than one thread for each part. */
export function usefulThreads(parts: Iterable<Part>, asked: number | undefined): number {
  const most = asked ?? MOST_THREADS;
  let size = 0;
  let count = 0;
  for (const part of parts) {
    size += part.size;
    if (++count >= most && (asked !== undefined || size >= most * INPUT_WITH_ONE_CORE)) break;
  }
  if (asked !== undefined || count < 2) return Math.min(most, count);
  const cores = availableParallelism();
  const worth = Math.max(Math.min(size / INPUT_WITH_TWO_CORES, cores / 2), Math.min(size / INPUT_WITH_ONE_CORE, cores));
  return Math.min(Math.floor(worth), count, most);
}
