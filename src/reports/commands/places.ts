/** How `find`, `refs` and `deps` say where something is. */
import type { Location, Use } from '../../analysis/references/results.ts';
import { escapeControls } from '../../binary/text.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import type { Page } from '../page.ts';

const KIND_WIDTH = 'implements'.length;

/** The source line or else the offset, and the file unless it is the only input. */
export function placeText(page: Page, inputs: Inputs, { from, body, offset, source }: Location): string {
  // The name of a class file says nothing that the name of its class does not.
  const path =
    from.platform === 'jvm' ? from.path?.replace(/!\/(?!.*!\/)(?!META-INF\/versions).*\.class$/s, '') : from.path;
  const file = path && !inputs.references.places.isOnlyInput(path) ? path : '';
  const inBody = body !== null && body.text !== from.text ? ` of ${body.name}` : '';
  const label = from.platform === 'dotnet' ? `IL_${offset?.toString(16).padStart(4, '0')}` : `offset ${offset}`;
  const place = source ? `${source.file}:${source.line}` : offset === null ? '' : label + inBody;
  const text = [place, file].filter((part) => part !== '').join('  ');
  return text === '' ? '' : `  ${page.colours.dim(escapeControls(text))}`;
}

export function kindText(page: Page, kind: string): string {
  return page.colours.cyan(kind.padEnd(KIND_WIDTH));
}

export function throughText({ through }: Use): string {
  return through === null ? '' : ` (through ${escapeControls(through.text)})`;
}

/** A line of source may use one thing several times, which is said once. Gives the number of lines. */
export function* printRows<Row>(
  page: Page,
  rows: Iterable<Row>,
  textOf: (row: Row) => string,
): Generator<void, number> {
  let [held, count, lines] = ['', 0, 0];
  function flush(): void {
    page.line(count > 1 ? `${held} (${count} times)` : held);
    lines++;
  }
  for (const row of rows) {
    const text = textOf(row);
    if (text !== held && count > 0) yield flush();
    count = text === held ? count + 1 : 1;
    held = text;
  }
  if (count > 0) flush();
  return lines;
}
