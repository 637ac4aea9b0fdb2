/** The main thread's part in `run` and `trace`. It loads next to nothing, so that the worker starts soon. */
import { join } from 'node:path';
import { relay } from '../../node/relay/main-side.ts';
import type { Terminal } from '../terminal.ts';
import type { GuestEnd, GuestJob, GuestOptions } from './options.ts';

/** Room for some hundred thousand frames, about as many as .NET's main thread holds. */
const STACK_MB = 64;
const YOUNG_GENERATION_MB = 48;
/** The budget is looked at only now and then, and V8 must not run out in between. */
const HEAP_PER_BUDGET = 2;
const HEAP_FOR_THE_ENGINE_MB = 1024;
const BUDGET_STATUS = 124;

function writeError(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stderr.write(bytes, () => resolve()));
}

export async function supervise(options: GuestOptions, terminal: Terminal): Promise<number> {
  const { maxMemory } = options;
  // A reader of standard error that has gone ends nothing.
  process.stderr.on('error', () => {});
  let end: GuestEnd;
  try {
    end = await relay<GuestJob, GuestEnd>({
      workerFile: join(__dirname, 'guest.cjs'),
      job: { ...options, hasColour: terminal.hasColour && !options.json },
      resourceLimits: {
        stackSizeMb: STACK_MB,
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
        maxOldGenerationSizeMb: Math.min(HEAP_PER_BUDGET * maxMemory + HEAP_FOR_THE_ENGINE_MB, 2 ** 20),
      },
      write: (stream, bytes) => (stream === 1 ? terminal.write(bytes) : writeError(bytes)),
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    terminal.diagnose(`bytelens: the program went past its budget of ${maxMemory} MB (--max-memory).`);
    return BUDGET_STATUS;
  }
  if (typeof end === 'number') return end;
  terminal.diagnose(end);
  return 2;
}
