import { groupDigits } from '../binary/text.ts';
import { TextSink } from '../binary/text-sink.ts';
import type { StreamNumber } from '../node/relay/ring.ts';
import type { RootFolder } from '../node/rooted-disk.ts';
import type { GuestOptions } from '../reports/guest/options.ts';
import { supervise } from '../reports/guest/supervise.ts';
import { InputError } from '../workspace/input-error.ts';
import { type Answer, failure } from './answer.ts';
import { cursorAt, newSource, type Position, positionOf, START_AGAIN } from './cursor.ts';
import { Pager } from './pager.ts';
import { Recent } from './recent.ts';

const KEPT_RUNS = 8;
/** The engine's own clock does not see loading, assembling or one long operation, so the worker is ended after this. */
const OVERTIME_SECONDS = 5;

export interface RunningOptions extends GuestOptions {
  readonly timeout: number;
  /** In kilobytes, of both streams together. */
  readonly maxOutput: number;
  readonly stdin?: string;
}

/** A budget that is kept from outside the worker has ended the run. */
class Spent extends Error {}

/** What the worker writes, up to the budget. */
class Output {
  readonly streams = { 1: new TextSink(), 2: new TextSink() };
  readonly #options: RunningOptions;

  constructor(options: RunningOptions) {
    this.#options = options;
  }

  async write(stream: StreamNumber, bytes: Uint8Array): Promise<void> {
    const { maxOutput, command } = this.#options;
    const room = maxOutput * 1024 - this.streams[1].length - this.streams[2].length;
    this.streams[stream].bytes(bytes, 0, Math.min(bytes.length, room));
    if (bytes.length <= room) return;
    const advice = command === 'trace' ? ' To see other steps, give only or steps.' : '';
    throw new Spent(`its budget of ${groupDigits(maxOutput)} KB of output (maxOutput).${advice}`);
  }

  /** How the run ended comes first, so that the first page is enough to tell. */
  textAfter(headline: string): string {
    const sections = Object.entries({ stderr: this.streams[2], stdout: this.streams[1] }).flatMap(([name, sink]) =>
      // Streaming leaves out a character that the budget cut in two.
      sink.length === 0 ? [] : `--- ${name}\n${new TextDecoder().decode(sink.take(), { stream: true })}`,
    );
    return [headline, ...sections].reduce((text, section) => text + (text.endsWith('\n') ? '' : '\n') + section);
  }
}

/** Answers `run` and `trace`. A program runs once, in a worker of its own, and its pages come from what it wrote. */
export class Runner {
  readonly #root: RootFolder;
  readonly #runs = new Recent<string, Pager>(KEPT_RUNS);

  constructor(root: RootFolder) {
    this.#root = root;
  }

  async run(options: RunningOptions, signal: AbortSignal): Promise<Answer> {
    const output = new Output(options);
    const stop = new AbortController();
    const overtime = new Spent(`its budget of ${options.timeout} seconds of time (timeout).`);
    const deadline = setTimeout(() => stop.abort(overtime), (options.timeout + OVERTIME_SECONDS) * 1000);
    signal.addEventListener('abort', () => stop.abort());
    let text: string;
    try {
      const end = await supervise(
        { ...options, root: this.#root, hasColour: false },
        { write: (stream, bytes) => output.write(stream, bytes), input: options.stdin ?? '', signal: stop.signal },
      );
      if (typeof end === 'string') return failure(output.streams[2].toString() + end);
      // A trace that is ended after its last wanted step has no status of its own.
      const last = end === 0 ? options.steps?.[1] : undefined;
      text = output.textAfter(last === undefined ? `Exit status ${end}.` : `Nothing failed up to step ${last}.`);
    } catch (error) {
      if (!(error instanceof Spent)) throw error;
      text = output.textAfter(`Stopped: the run went past ${error.message}`);
    } finally {
      clearTimeout(deadline);
    }
    const source = newSource();
    const steps = { next: () => ({ done: true, value: false }) as const };
    const pager = new Pager(() => ({ sink: new TextSink().text(text), notes: [], steps }));
    const answer = this.#answerAt(pager, { source, page: 0 }, options);
    if (answer.cursor !== undefined) this.#runs.set(source, pager);
    return answer;
  }

  resume(options: RunningOptions, cursor: string): Answer {
    const position = positionOf(cursor, options);
    const pager = this.#runs.get(position.source);
    if (pager === undefined) throw new InputError(`The cursor has expired. ${START_AGAIN}`);
    return this.#answerAt(pager, position, options);
  }

  #answerAt(pager: Pager, { source, page }: Position, options: RunningOptions): Answer {
    const { isLast, ...answer } = pager.page(page);
    return isLast ? answer : { ...answer, cursor: cursorAt({ source, page: page + 1 }, options) };
  }
}
