/** The main thread's part in `run` and `trace`. It loads next to nothing, so that the worker starts soon. */
import { join } from 'node:path';
import { type Outside, relay } from '../../node/relay/main-side.ts';
import type { GuestEnd, GuestJob } from './options.ts';

/** Room for some hundred thousand frames, about as many as .NET's main thread holds. */
const STACK_MB = 64;
const YOUNG_GENERATION_MB = 48;
/** The budget is looked at only now and then, and V8 must not run out in between. */
const HEAP_PER_BUDGET = 2;
const HEAP_FOR_THE_ENGINE_MB = 1024;
const BUDGET_STATUS = 124;

/** Gives the exit status, or the message of an input that could not be run. */
export async function supervise(job: GuestJob, outside: Outside): Promise<GuestEnd> {
  const { maxMemory } = job;
  try {
    return await relay<GuestJob, GuestEnd>({
      ...outside,
      workerFile: join(__dirname, 'guest.cjs'),
      job,
      resourceLimits: {
        stackSizeMb: STACK_MB,
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
        maxOldGenerationSizeMb: Math.min(HEAP_PER_BUDGET * maxMemory + HEAP_FOR_THE_ENGINE_MB, 2 ** 20),
      },
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    const message = `bytelens: the program went past its budget of ${maxMemory} MB (--max-memory).\n`;
    await outside.write(2, Buffer.from(message));
    return BUDGET_STATUS;
  }
}
