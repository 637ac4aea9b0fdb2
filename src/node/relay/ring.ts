/**
 * A thread that runs guest code never turns its event loop, so the main thread reads and writes the standard streams
 * for it. Output goes through a ring of shared memory: a write costs a copy, and waits only while the ring is full.
 */
import type { MessagePort } from 'node:worker_threads';

export const RING_SIZE = 2 ** 22;

/** The words of `Link.control`. `written` and `taken` count bytes and wrap around; `answers` counts pieces of input. */
export const Control = { written: 0, taken: 1, stream: 2, answers: 3 } as const;

export type StreamNumber = 1 | 2;

export interface Link<Job> {
  readonly job: Job;
  readonly control: Int32Array;
  readonly ring: Uint8Array;
  /** Carries standard input: a piece of text, or `null` at its end. */
  readonly input: MessagePort;
}

export type Request<Result> = 'drain' | 'read' | { readonly result: Result };
