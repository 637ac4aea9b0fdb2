import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { Control, type Link, type Request, RING_SIZE, type StreamNumber } from './ring.ts';

/** The main thread is told when this much waits. Less is found by its timer. */
const BATCH = RING_SIZE / 8;

/** The standard streams, for the worker of `relay`. Every method blocks. */
export class RelayedStreams<Job, Result> {
  readonly #link: Link<Job> = workerData;
  #untold = 0;

  get job(): Job {
    return this.#link.job;
  }

  write(stream: StreamNumber, bytes: Uint8Array): void {
    const { control, ring } = this.#link;
    if (control[Control.stream] !== stream) {
      this.#waitForRoom(RING_SIZE);
      Atomics.store(control, Control.stream, stream);
    }
    for (let done = 0; done < bytes.length; ) {
      const written = control[Control.written];
      const at = written & (RING_SIZE - 1);
      const count = Math.min(bytes.length - done, RING_SIZE - at, BATCH);
      this.#waitForRoom(count);
      ring.set(count === bytes.length ? bytes : bytes.subarray(done, done + count), at);
      Atomics.store(control, Control.written, written + count);
      done += count;
      this.#untold += count;
      if (this.#untold >= BATCH) this.#ask('drain');
    }
  }

  /** The next piece of standard input, `null` at its end, or `undefined` if none comes in time. */
  read(milliseconds: number): string | null | undefined {
    const { control, input } = this.#link;
    const answers = Atomics.load(control, Control.answers);
    this.#ask('read');
    Atomics.wait(control, Control.answers, answers, milliseconds);
    return receiveMessageOnPort(input)?.message;
  }

  end(result: Result): void {
    this.#ask({ result });
  }

  #ask(request: Request<Result>): void {
    this.#untold = 0;
    parentPort?.postMessage(request);
  }

  #waitForRoom(count: number): void {
    const { control } = this.#link;
    for (;;) {
      const taken = Atomics.load(control, Control.taken);
      if (RING_SIZE - ((control[Control.written] - taken) | 0) >= count) return;
      this.#ask('drain');
      Atomics.wait(control, Control.taken, taken);
    }
  }
}
