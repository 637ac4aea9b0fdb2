import { readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/** Node starts these for V8 before any other thread: one for timers, and four that compile and collect garbage. */
const V8_THREADS = 5;
/** Three of them then weigh as much as the main thread. Any nicer, and a busy machine starves them. */
const NICER = 5;
const NICEST = 19;

let isTuned = false;
let isShared = false;

/** V8's flags hold for the whole process and for good, so a thread of a server calls this before any work. */
export function leaveUntuned(): void {
  isShared = true;
}

/** Sets a flag of V8's, unless the process is shared. */
export function tune(flag: string): void {
  if (!isShared) setFlagsFromString(flag);
}

/**
 * While code warms up, V8's compilers outnumber the cores of a small machine and push the main thread aside.
 * Only on Linux does a thread have a priority that Node can set.
 */
function favourMainThread(): void {
  if (isShared || process.platform !== 'linux') return;
  try {
    const priority = Math.min(getPriority() + NICER, NICEST);
    for (const thread of readdirSync('/proc/self/task').slice(1, 1 + V8_THREADS)) setPriority(Number(thread), priority);
  } catch {
    // A sandbox may refuse, and the work is then only a little slower.
  }
}

function skipPasses(...passes: string[]): void {
  for (const pass of passes) tune(`--no-turbo-${pass}`);
}

/**
 * A command is over in about a second, so what counts is how soon its hot code is optimised. Deep inlining, V8's costlier
 * passes and code that is only warm all make that wait.
 */
export function tuneForLongWork(): void {
  if (isTuned) return;
  tuneForOneLargeFile();
  // Later versions have a tier for warm code, and not this flag.
  if (process.versions.node.startsWith('20.')) tune('--interrupt-budget=200000');
}

/** As `tuneForLongWork`, for an assembly or its text. The same functions stay warm to its end, so they need not wait. */
export function tuneForOneLargeFile(): void {
  if (isTuned) return;
  isTuned = true;
  tune('--max-inlined-bytecode-size-cumulative=150');
  skipPasses('escape', 'loop-peeling');
  favourMainThread();
}

/**
 * For work that is spread over many functions and is over within a second. V8 would spend as long optimising them as
 * the work takes, and gain nothing.
 */
export function tuneForShortWork(): void {
  tune('--no-opt');
}

/**
 * For work of about a second in which hundreds of functions are warm and none is hot. V8's costlier passes would take
 * longer than the work.
 */
export function tuneForSpreadWork(): void {
  skipPasses('inlining', 'escape', 'loop-peeling');
  favourMainThread();
}
