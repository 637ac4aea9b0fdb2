import { createRequire } from 'node:module';

/** Loaded on demand: most runs never allocate enough to ask. */
const load = createRequire(import.meta.url);
/** Past this share of its limit, V8 would soon end the process. */
const FULLEST_HEAP = 0.8;
let collectGarbage: (() => void) | undefined;

/** The heap and the typed arrays of this thread. It is infinite when the heap is nearly full. */
export function liveBytes(afterCollecting: boolean): number {
  const v8: typeof import('node:v8') = load('node:v8');
  if (afterCollecting) {
    v8.setFlagsFromString('--expose-gc');
    collectGarbage ??= load('node:vm').runInNewContext('gc') as () => void;
    // The second waits for the first to finish freeing array buffers.
    collectGarbage();
    collectGarbage();
  }
  const { used_heap_size: used, heap_size_limit: limit, external_memory: external } = v8.getHeapStatistics();
  return used > FULLEST_HEAP * limit ? Number.POSITIVE_INFINITY : used + external;
}
