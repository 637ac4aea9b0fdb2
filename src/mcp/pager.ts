import { groupDigits } from '../binary/text.ts';
import type { TextSink } from '../binary/text-sink.ts';
import { InputError } from '../workspace/input-error.ts';
import { LONGEST_NOTE, shortened } from './answer.ts';
import { START_AGAIN } from './cursor.ts';
import { Recent } from './recent.ts';

/** Some 4,000 tokens. */
const PAGE_BYTES = 16_000;
const KEPT_PAGES = 8;
const NEWLINE = 0x0a;

/** Work that writes text and notes, and pauses wherever the text may be taken. It returns true if it failed. */
export interface Writer {
  readonly sink: TextSink;
  readonly notes: string[];
  readonly steps: Iterator<void, boolean>;
}

export interface ResultPage {
  readonly text: string;
  readonly notes: readonly string[];
  readonly isError: boolean;
  readonly isLast: boolean;
}

/** After a line, or where one line takes over half of the page, after a character. */
function pageEnd(bytes: Buffer): number {
  if (bytes.length <= PAGE_BYTES) return bytes.length;
  const afterLine = bytes.subarray(0, PAGE_BYTES).lastIndexOf(NEWLINE) + 1;
  if (afterLine > PAGE_BYTES / 2) return afterLine;
  let end = PAGE_BYTES;
  while ((bytes[end] & 0xc0) === 0x80 && end > PAGE_BYTES - 3) end--;
  return end;
}

/** The writer works only as far as the page that is asked for. Notes that do not fit wait for the next. */
function* pagesOf({ sink, notes, steps }: Writer): Generator<ResultPage, undefined> {
  let taken = 0;
  let noted = 0;
  let hasFailed: boolean | undefined;
  for (let isLast = false; !isLast; ) {
    if (sink.length - taken <= PAGE_BYTES) {
      sink.buffer.copyWithin(0, taken, sink.length);
      sink.length -= taken;
      taken = 0;
      while (hasFailed === undefined && sink.length <= PAGE_BYTES) {
        const step = steps.next();
        if (step.done) hasFailed = step.value;
      }
    }
    const waiting = Buffer.from(sink.buffer.buffer, sink.buffer.byteOffset + taken, sink.length - taken);
    const end = pageEnd(waiting);
    const shown: string[] = [];
    for (let room = LONGEST_NOTE; noted < notes.length; noted++) {
      const note = shortened(notes[noted]);
      room -= note.length;
      if (room < 0) break;
      shown.push(note);
    }
    if (noted < notes.length) shown.push(`Later pages have ${groupDigits(notes.length - noted)} more of these.`);
    taken += end;
    isLast = hasFailed !== undefined && taken === sink.length && noted === notes.length;
    yield { text: waiting.toString('utf8', 0, end), notes: shown, isError: hasFailed === true, isLast };
  }
}

/** The pages of one result. The next one goes on where the last stopped, and only one long past is worked out again. */
export class Pager {
  readonly #start: () => Writer;
  readonly #kept = new Recent<number, ResultPage>(KEPT_PAGES);
  #pages: Iterator<ResultPage, undefined> | undefined;
  #count = 0;

  constructor(start: () => Writer) {
    this.#start = start;
  }

  page(number: number): ResultPage {
    const kept = this.#kept.get(number);
    if (kept !== undefined) return kept;
    if (this.#pages === undefined || number < this.#count) {
      this.#pages = pagesOf(this.#start());
      this.#count = 0;
    }
    for (;;) {
      const page: ResultPage | undefined = this.#pages?.next().value;
      if (!page) throw new InputError(`The cursor is past the end of the result. ${START_AGAIN}`);
      this.#kept.set(this.#count++, page);
      // What the writer holds can go.
      if (page.isLast) this.#pages = undefined;
      if (this.#count > number) return page;
    }
  }
}
