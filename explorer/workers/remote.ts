/** The page's side of a worker. It starts on first use, and again after it has been stopped. */
import type { FileSet } from '../files/file-set.ts';
import type { Failure, FromWorker, Progress, ToWorker } from './protocol.ts';

export type RequestTypes = Record<string, { question: unknown; answer: unknown }>;

export type Reply<Answer> =
  | { readonly answer: Answer; readonly failure?: undefined }
  | { readonly answer?: undefined; readonly failure: Failure };

export class Remote<Types extends RequestTypes> {
  /** Takes what the worker is doing, and `undefined` when it has nothing to do. */
  onActivity: (progress: Progress | undefined) => void = () => {};
  readonly #start: () => Worker;
  readonly #usualActivity: Progress;
  readonly #pending = new Map<number, (reply: Reply<never>) => void>();
  #files: FileSet;
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(start: () => Worker, files: FileSet, usualActivity: string) {
    this.#start = start;
    this.#files = files;
    this.#usualActivity = { text: usualActivity };
  }

  /** Gives a function that withdraws the question, which stops the work wherever it next pauses. */
  ask<Name extends keyof Types & string>(
    name: Name,
    question: Types[Name]['question'],
    onReply: (reply: Reply<Types[Name]['answer']>) => void,
  ): () => void {
    const id = ++this.#lastId;
    if (this.#pending.size === 0) this.onActivity(this.#usualActivity);
    this.#pending.set(id, onReply);
    this.#send({ kind: 'ask', id, name, question });
    return () => {
      if (this.#forget(id)) this.#send({ kind: 'cancel', id });
    };
  }

  /** Later questions are about other files. A running worker is kept, with the code that it has loaded. */
  open(files: FileSet): void {
    this.#files = files;
    this.#worker?.postMessage({ kind: 'open', files } satisfies ToWorker);
  }

  /** Ends even work that never pauses. Each question that is open gets the failure. */
  stop(failure: Failure = { message: 'Cancelled.', isCancelled: true }): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const id of [...this.#pending.keys()]) this.#forget(id)?.({ failure });
  }

  #forget(id: number): ((reply: Reply<never>) => void) | undefined {
    const onReply = this.#pending.get(id);
    if (this.#pending.delete(id) && this.#pending.size === 0) this.onActivity(undefined);
    return onReply;
  }

  #send(message: ToWorker): void {
    if (this.#worker === undefined) {
      this.#worker = this.#start();
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () =>
        this.stop({ message: 'The worker could not be loaded, or has failed. Reload the page.' });
      this.#worker.postMessage({ kind: 'open', files: this.#files } satisfies ToWorker);
    }
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if (message.kind !== 'progress') this.#forget(message.id)?.(message as Reply<never>);
    else if (this.#pending.has(message.id)) this.onActivity(message.progress);
  }
}
