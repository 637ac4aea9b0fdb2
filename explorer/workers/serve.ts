/** A worker's side: opens the files once, and answers requests about them. */
import { cutShort, escapeControls } from '../../src/binary/text.ts';
import type { FileSet } from '../files/file-set.ts';
import type { FromWorker, Registry, ToWorker, Work } from './protocol.ts';
import { failureOf } from './work.ts';

/** How long work goes on before other requests have a turn. */
const SLICE_MS = 30;
const LONGEST_TEXT = 4000;

function send(message: FromWorker): void {
  postMessage(message);
}

/** Every string but those of a `place` is for showing: it gets one line, a bounded length, and no control characters. */
function presentable<Value>(value: Value): Value {
  if (typeof value === 'string') return escapeControls(cutShort(value, LONGEST_TEXT)) as Value;
  if (Array.isArray(value)) return value.map(presentable) as Value;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  const entries = Object.entries(value).map(([key, part]) => [key, key === 'place' ? part : presentable(part)]);
  return Object.fromEntries(entries);
}

/** Lets the messages that are waiting in. A timer would add milliseconds each time. */
function nextTurn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

function isWork(result: unknown): result is Work<unknown> {
  return Object.prototype.toString.call(result) === '[object Generator]';
}

export function serve<Session>(registry: Registry, start: (files: FileSet) => Session): void {
  let session: Session;
  const wanted = new Set<number>();

  async function finish(id: number, work: Work<unknown>): Promise<unknown> {
    for (let deadline = performance.now() + SLICE_MS; wanted.has(id); ) {
      const { done, value } = work.next();
      if (done) return value;
      if (performance.now() < deadline) continue;
      send({ kind: 'progress', id, progress: presentable(value) });
      await nextTurn();
      deadline = performance.now() + SLICE_MS;
    }
    return undefined;
  }

  async function answer(id: number, name: string, question: unknown): Promise<void> {
    const [module, request] = name.split('.');
    wanted.add(id);
    try {
      const [requests] = await Promise.all([registry[module](), nextTurn()]);
      if (!wanted.has(id)) return;
      const result = Reflect.get(requests, request)(session, question);
      send({ kind: 'answer', id, answer: presentable(isWork(result) ? await finish(id, result) : result) });
    } catch (error) {
      send({ kind: 'failure', id, failure: presentable(failureOf(error)) });
    } finally {
      wanted.delete(id);
    }
  }

  addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
    if (data.kind === 'open') session = start(data.files);
    else if (data.kind === 'cancel') wanted.delete(data.id);
    else answer(data.id, data.name, data.question);
  });
}
