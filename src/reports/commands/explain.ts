import type { Span } from '../../binary/spans.ts';
import { escapeControls, hexBytes } from '../../binary/text.ts';
import { type ExplainRequest, explain } from '../../commands/explain.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

const BYTES_PER_LINE = 8;
/** A longer span shows its start, and then how much more there is. */
const MOST_LINES = 4;
const DUMP_WIDTH = 3 * BYTES_PER_LINE;
const PALETTE = ['cyan', 'yellow', 'green', 'magenta', 'blue'] as const;

/** The fields of one structure share a colour, and the next structure has another. */
class Painter {
  #structure = '';
  #turn = 0;

  of(page: Page, { path }: Span): (text: string) => string {
    if (/(^|\.)(unread|unclaimed)$/.test(path)) return page.colours.red;
    if (/(^|\.)padding$/.test(path)) return page.colours.dim;
    const structure = path.slice(0, Math.max(path.lastIndexOf('.'), 0)) || path;
    if (structure !== this.#structure) this.#turn++;
    this.#structure = structure;
    return page.colours[PALETTE[this.#turn % PALETTE.length]];
  }
}

function printSpan(page: Page, bytes: Uint8Array, span: Span, paint: (text: string) => string): void {
  const { dim } = page.colours;
  const end = span.offset + span.size;
  for (let line = 0, at = span.offset; at < end; line++, at += BYTES_PER_LINE) {
    const start = `${dim(at.toString(16).padStart(8, '0'))}  `;
    if (line === MOST_LINES) {
      page.line(start + dim(`… ${end - at} more`));
      return;
    }
    const dump = hexBytes(bytes.subarray(at, Math.min(at + BYTES_PER_LINE, end)), ' ');
    if (line > 0) page.line(start + paint(dump));
    else {
      const value = span.value === '' ? '' : ` = ${escapeControls(span.value)}`;
      const meaning = span.meaning === '' ? '' : dim(`  // ${escapeControls(span.meaning)}`);
      page.line(`${start}${paint(`${dump.padEnd(DUMP_WIDTH)} ${escapeControls(span.path)}`)}${value}${meaning}`);
    }
  }
}

export const report: Report<ExplainRequest> = {
  itemsName: 'spans',
  *print(page, inputs, options, watcher) {
    const { bytes, spans } = explain(inputs, options, watcher);
    const painter = new Painter();
    for (const span of spans)
      yield options.json ? page.item(span) : printSpan(page, bytes, span, painter.of(page, span));
  },
};
