import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { RootFolder } from '../node/rooted-disk.ts';
import { type Answer, failure } from './answer.ts';
import type { ReadingCall } from './reader.ts';

const LONGEST_CALL_SECONDS = 120;
/** How long work gets to stop by itself, which keeps the other inputs open. A regular expression never would. */
const GRACE_MS = 500;
const NARROW = 'Name fewer inputs, or narrow the call with type or method.';

export interface ReaderLink {
  readonly root: RootFolder;
  /** One word, which is not 0 while the current call is to stop. */
  readonly cancelled: Int32Array;
}

/** The main thread's side of the `Reader`. It takes one call at a time. */
export class ReaderThread {
  readonly #link: ReaderLink;
  #worker: Worker;

  constructor(root: RootFolder) {
    this.#link = { root, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
    this.#worker = this.#start();
  }

  async answer(call: ReadingCall, signal: AbortSignal): Promise<Answer> {
    const { cancelled } = this.#link;
    const givenUp = new AbortController();
    let grace: NodeJS.Timeout | undefined;
    const stop = (): void => {
      Atomics.store(cancelled, 0, 1);
      grace ??= setTimeout(() => givenUp.abort(), GRACE_MS);
    };
    // This timer is also what keeps the process alive during a call.
    const deadline = setTimeout(stop, LONGEST_CALL_SECONDS * 1000);
    signal.addEventListener('abort', stop);
    Atomics.store(cancelled, 0, 0);
    if (this.#worker.threadId < 0) this.#worker = this.#start();
    try {
      this.#worker.postMessage(call);
      const [answer] = await once(this.#worker, 'message', { signal: givenUp.signal });
      if (grace === undefined) return answer;
    } catch (error) {
      void this.#worker.terminate();
      this.#worker = this.#start();
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
        return failure(`The call ran out of memory. ${NARROW}`);
      if (grace === undefined) throw error;
    } finally {
      clearTimeout(deadline);
      clearTimeout(grace);
      signal.removeEventListener('abort', stop);
    }
    // Nobody gets the answer to a call that was cancelled.
    return failure(`The call was stopped after ${LONGEST_CALL_SECONDS} seconds. ${NARROW}`);
  }

  #start(): Worker {
    const worker = new Worker(join(__dirname, 'reader.cjs'), { workerData: this.#link });
    // With no listener, the failure of an idle worker would end the server.
    worker.on('error', () => {}).unref();
    return worker;
  }
}
