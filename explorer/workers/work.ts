/** What a request needs in order to be paged, shared and interrupted. */
import { FormatError } from '../../src/binary/errors.ts';
import { isInputFault } from '../../src/workspace/input-error.ts';
import type { Failure, Page, Window, Work } from './protocol.ts';

export function pageOf<Item, Row>(
  items: readonly Item[],
  { start, count }: Window,
  rowOf: (item: Item) => Row,
): Page<Row> {
  return { total: items.length, start, rows: items.slice(start, start + count).map((item) => rowOf(item)) };
}

export function failureOf(error: unknown): Failure {
  if (!isInputFault(error)) {
    console.error(error);
    return { message: `Bytelens failed, which is a bug: ${error}` };
  }
  const isLocated = error instanceof FormatError && error.file !== undefined;
  return {
    message: error.message,
    fault: isLocated ? { file: error.file as string, offset: error.offset } : undefined,
  };
}

/** For one part of an answer, whose damage must not hide the other parts. */
export function orOnFault<Result, Other = undefined>(
  work: () => Result,
  instead?: (failure: Failure) => Other,
): Result | Other {
  try {
    return work();
  } catch (error) {
    if (!isInputFault(error)) throw error;
    return instead?.(failureOf(error)) as Other;
  }
}

/** Keeps the latest few results. Work that is cancelled is taken up where it stopped by whoever next asks for it. */
export class Memo<Result> {
  readonly #entries = new Map<unknown, { readonly work: Work<Result>; end?: () => Result }>();
  readonly #size: number;

  constructor(size = 4) {
    this.#size = size;
  }

  *get(key: unknown, start: () => Work<Result>): Work<Result> {
    const entry = this.#entries.get(key) ?? { work: start() };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (this.#entries.size > this.#size) this.#entries.delete(this.#entries.keys().next().value);
    while (entry.end === undefined) {
      let step: ReturnType<Work<Result>['next']>;
      try {
        step = entry.work.next();
      } catch (error) {
        entry.end = () => {
          throw error;
        };
        break;
      }
      const { done, value } = step;
      if (done) entry.end = () => value;
      else yield value;
    }
    return entry.end();
  }
}
