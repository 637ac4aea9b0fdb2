import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';

/** One job running and one waiting, so that a worker never idles while this thread is busy. */
const JOBS_PER_WORKER = 2;
/** How many finished jobs may wait for an earlier one. It bounds memory. */
const JOBS_AHEAD = 24;

interface Work<Job, Result> {
  /** A module whose default export does a job. */
  readonly workerFile: string;
  readonly workers: number;
  /** The same function, for this thread. */
  readonly doHere: (job: Job) => Result;
  /** Jobs that are handed back undone, in their turn. */
  readonly holdBack: (job: Job) => boolean;
}

interface Slot<Job, Result> {
  readonly job: Job;
  result?: Result;
  /** Set while a worker has the job. */
  pending?: Promise<void>;
}

/** Does jobs on worker threads and on this one, and gives their results in the order of the jobs. */
export async function* inOrder<Job, Result>(
  jobs: Iterable<Job>,
  work: Work<Job, Result>,
): AsyncGenerator<[job: Job, result: Result | undefined]> {
  const pool = new Tinypool({
    filename: work.workerFile,
    minThreads: work.workers,
    maxThreads: work.workers,
    concurrentTasksPerWorker: JOBS_PER_WORKER,
    trackUnmanagedFds: true,
  });
  const queue = jobs[Symbol.iterator]();
  const slots: Slot<Job, Result>[] = [];
  let running = 0;
  let next = queue.next();

  function start(job: Job): Slot<Job, Result> {
    if (work.holdBack(job)) return { job };
    if (running >= work.workers * JOBS_PER_WORKER) return { job, result: work.doHere(job) };
    running++;
    const slot: Slot<Job, Result> = { job };
    slot.pending = pool.run(job).then((result: Result) => {
      running--;
      slot.result = result;
      slot.pending = undefined;
    });
    // A failure is thrown when the job's turn comes.
    slot.pending.catch(() => {});
    return slot;
  }

  try {
    while (!next.done || slots.length > 0) {
      const hasRoom = !next.done && slots.length < JOBS_AHEAD + work.workers * JOBS_PER_WORKER;
      const workerIsFree = running < work.workers * JOBS_PER_WORKER;
      if (hasRoom && (workerIsFree || slots[0].pending !== undefined)) {
        slots.push(start(next.value));
        next = queue.next();
      } else {
        await slots[0].pending;
        const { job, result } = slots.shift() as Slot<Job, Result>;
        yield [job, result];
      }
      // Workers' results arrive only between turns of the event loop.
      await nextTurn();
    }
  } finally {
    await pool.destroy();
  }
}
