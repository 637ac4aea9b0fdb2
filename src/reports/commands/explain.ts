import type { Span } from '../../binary/spans.ts';
import { escapeControls } from '../../binary/text.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import { type ExplainRequest, explain } from '../../commands/explain.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

const BYTES_PER_LINE = 8;
/** A longer span shows its start, and then how much more there is. */
const MOST_LINES = 4;
const OFFSET_DIGITS = 8;
const MOST_ENDINGS = 4096;
const SPACE = 0x20;
const PALETTE = ['cyan', 'yellow', 'green', 'magenta', 'blue'] as const;

/** The codes that start a colour and end it. */
type Paint = readonly [start: string, end: string];

/** Writes straight to the sink, since a large file has millions of spans. */
class DumpPrinter {
  readonly #page: Page;
  readonly #bytes: Uint8Array;
  readonly #dim: Paint;
  /** Meanings are half of the text, and few of them differ. */
  readonly #endings = new Map<string, Uint8Array>();
  #structure = '';
  #turn = 0;

  constructor(page: Page, bytes: Uint8Array) {
    this.#page = page;
    this.#bytes = bytes;
    this.#dim = this.#paint('dim');
  }

  print({ offset, size, path, value, meaning }: Span): void {
    const { sink, colours } = this.#page;
    const paint = colours.isColorSupported ? this.#paintOf(path) : undefined;
    const shown = this.#dump(offset, offset + size, paint);
    sink.spaces(3 * (BYTES_PER_LINE - shown) + 2).escaped(path);
    if (paint) sink.text(paint[1]);
    if (value !== '') sink.text(' = ').escaped(value);
    this.#endLine(meaning);
    for (let line = 1; line <= MOST_LINES && line * BYTES_PER_LINE < size; line++) {
      const at = offset + line * BYTES_PER_LINE;
      if (line < MOST_LINES) this.#dump(at, offset + size, paint);
      else this.#offset(at, paint).text(colours.dim(`… ${offset + size - at} more`));
      sink.text(paint && line < MOST_LINES ? paint[1] : '').newline();
    }
  }

  #offset(at: number, paint: Paint | undefined): TextSink {
    const { sink } = this.#page;
    if (paint === undefined) return sink.hex(at, OFFSET_DIGITS).spaces(2);
    return sink.text(this.#dim[0]).hex(at, OFFSET_DIGITS).text(this.#dim[1]).spaces(2);
  }

  /** Starts a line, and leaves its colour on. Gives the number of bytes that it shows. */
  #dump(at: number, end: number, paint: Paint | undefined): number {
    const sink = this.#offset(at, paint);
    const count = Math.min(BYTES_PER_LINE, end - at);
    if (paint) sink.text(paint[0]);
    sink.hex(this.#bytes[at], 2);
    for (let i = 1; i < count; i++) sink.char(SPACE).hex(this.#bytes[at + i], 2);
    return count;
  }

  #endLine(meaning: string): void {
    const { sink, colours } = this.#page;
    const known = this.#endings.get(meaning);
    if (known !== undefined) {
      sink.reserve(known.length).set(known, sink.length);
      sink.length += known.length;
      return;
    }
    const start = sink.length;
    this.#page.line(meaning && colours.dim(`  // ${escapeControls(meaning)}`));
    if (this.#endings.size === MOST_ENDINGS) this.#endings.clear();
    this.#endings.set(meaning, sink.buffer.slice(start, sink.length));
  }

  /** The fields of one structure share a colour, and the next structure has another. */
  #paintOf(path: string): Paint {
    if (/(^|\.)(unread|unclaimed)$/.test(path)) return this.#paint('red');
    if (/(^|\.)padding$/.test(path)) return this.#dim;
    const structure = path.slice(0, Math.max(path.lastIndexOf('.'), 0)) || path;
    if (structure !== this.#structure) this.#turn++;
    this.#structure = structure;
    return this.#paint(PALETTE[this.#turn % PALETTE.length]);
  }

  #paint(colour: 'dim' | 'red' | (typeof PALETTE)[number]): Paint {
    const [start, end] = this.#page.colours[colour](' ').split(' ');
    return [start, end];
  }
}

export const report: Report<ExplainRequest> = {
  itemsName: 'spans',
  *print(page, inputs, options, watcher) {
    const { bytes, spans } = explain(inputs, options, watcher);
    const printer = new DumpPrinter(page, bytes);
    for (const span of spans) yield options.json ? page.item(span) : printer.print(span);
  },
};
