import { MessageChannel, type ResourceLimits, Worker } from 'node:worker_threads';
import { Control, type Link, type Request, RING_SIZE, type StreamNumber } from './ring.ts';

const DRAIN_MILLISECONDS = 10;

/** The other end of a worker's standard streams. */
export interface Outside {
  /** Settles when `bytes` may be overwritten. A failure ends the worker. */
  write(stream: StreamNumber, bytes: Uint8Array): Promise<void>;
  /** All of standard input. By default it is the process's own. */
  readonly input?: string;
  /** Ends the worker. */
  readonly signal?: AbortSignal;
}

interface Relay<Job> extends Outside {
  /** A script that serves the job through `RelayedStreams`. */
  readonly workerFile: string;
  readonly job: Job;
  readonly resourceLimits: ResourceLimits;
}

/** Standard input is not touched until it is asked for, and one that cannot be read is empty. */
class StandardInput {
  #pieces: AsyncIterator<string> | undefined;

  async next(): Promise<string | null> {
    this.#pieces ??= process.stdin.setEncoding('utf8')[Symbol.asyncIterator]();
    const piece = await this.#pieces.next().catch(() => undefined);
    return piece?.value ?? null;
  }

  close(): void {
    if (this.#pieces !== undefined) process.stdin.destroy();
  }
}

/** Runs one job in a worker, and gives its result once all its output is written. */
export async function relay<Job, Result>(setting: Relay<Job>): Promise<Result> {
  const { workerFile, job, resourceLimits, write, signal } = setting;
  signal?.throwIfAborted();
  const control = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Control).length));
  const ring = new Uint8Array(new SharedArrayBuffer(RING_SIZE));
  const { port1: answers, port2: input } = new MessageChannel();
  const workerData: Link<Job> = { job, control, ring, input };
  const worker = new Worker(workerFile, { workerData, transferList: [input], resourceLimits });
  const stdin = new StandardInput();
  const given = setting.input ? [setting.input] : [];

  async function drain(): Promise<void> {
    const taken = control[Control.taken];
    const waiting = (Atomics.load(control, Control.written) - taken) | 0;
    if (waiting === 0) return;
    const at = taken & (RING_SIZE - 1);
    const piece = ring.subarray(at, at + waiting);
    await write(Atomics.load(control, Control.stream) as StreamNumber, piece);
    Atomics.store(control, Control.taken, taken + piece.length);
    Atomics.notify(control, Control.taken);
    if (piece.length < waiting) await drain();
  }

  async function answer(): Promise<void> {
    answers.postMessage(setting.input === undefined ? await stdin.next() : (given.pop() ?? null));
    Atomics.add(control, Control.answers, 1);
    Atomics.notify(control, Control.answers);
  }

  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Result>((resolve, reject) => {
      let draining = Promise.resolve();
      const drainThen = (next?: () => void): void => {
        draining = draining.then(drain).then(next);
        draining.catch(reject);
      };
      timer = setInterval(drainThen, DRAIN_MILLISECONDS);
      worker.on('message', (request: Request<Result>) => {
        if (typeof request === 'object') drainThen(() => resolve(request.result));
        else drainThen(request === 'read' ? () => void answer() : undefined);
      });
      worker.on('error', (error) => drainThen(() => reject(error)));
      signal?.addEventListener('abort', () => reject(signal.reason));
    });
  } catch (error) {
    await worker.terminate();
    throw error;
  } finally {
    clearInterval(timer);
    stdin.close();
    answers.close();
  }
}
