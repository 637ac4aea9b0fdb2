/** The worker of the tools that read. Their work never yields, so it hears of a cancellation through shared memory. */
import { parentPort, workerData } from 'node:worker_threads';
import { leaveUntuned } from '../node/tuning.ts';
import { failure, messageOf } from './answer.ts';
import { Reader, type ReadingCall } from './reader.ts';
import type { ReaderLink } from './reader-thread.ts';

const { root, cancelled }: ReaderLink = workerData;

function throwIfAborted(): void {
  if (Atomics.load(cancelled, 0) !== 0) throw new Error('cancelled');
}

leaveUntuned();
const reader = new Reader(root, { throwIfAborted });

parentPort?.on('message', async (call: ReadingCall) => {
  parentPort?.postMessage(await reader.answer(call).catch((error: unknown) => failure(messageOf(error))));
});
