import { escapeControls, groupDigits } from '../binary/text.ts';
import { TextSink } from '../binary/text-sink.ts';
import { ANSI_COLOURS } from './colours.ts';

const plain = (text: string): string => text;
const NO_COLOURS = {
  isColorSupported: false as boolean,
  bold: plain,
  dim: plain,
  red: plain,
  green: plain,
  yellow: plain,
  cyan: plain,
  blue: plain,
  magenta: plain,
  gray: plain,
};

export type Colours = typeof NO_COLOURS;

export function coloursFor(hasColour: boolean): Colours {
  return hasColour ? ANSI_COLOURS : NO_COLOURS;
}

/** What `Page.item` puts before every item. The one before the first is dropped when the document is written. */
export const ITEM_SEPARATOR = ',';

/** A replacer makes `JSON.stringify` three times as slow, and few values need one. */
function hasAbsentPart(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === undefined;
  if (Array.isArray(value)) return value.some(hasAbsentPart);
  for (const key in value) if (hasAbsentPart(value[key as keyof object])) return true;
  return false;
}

/** JSON leaves the controls after `~` raw, and a terminal would obey them. Absent values are kept, as `null`. */
export function toJson(value: unknown, indent?: number): string {
  const keepAbsent = hasAbsentPart(value) ? (_: string, part: unknown): unknown => part ?? null : undefined;
  return JSON.stringify(value, keepAbsent, indent).replace(/[\u007f-\uffff]+/g, escapeControls);
}

/** Where a report writes: text for people, or the items of a JSON array. */
export class Page {
  readonly sink = new TextSink();
  readonly colours: Colours;

  constructor(hasColour: boolean) {
    this.colours = coloursFor(hasColour);
  }

  /** `text` is written as it is: whatever came from a file must be escaped already. */
  line(text = ''): void {
    this.sink.text(text).newline();
  }

  item(value: unknown): void {
    this.sink.text(ITEM_SEPARATOR).newline().text(toJson(value));
  }

  /** Rows of escaped cells in columns. A column that holds only numbers is set to the right. */
  grid(rows: readonly (readonly (string | number)[])[], indent = ''): void {
    const cells = rows.map((row) =>
      row.map((cell) => (typeof cell === 'number' ? groupDigits(cell) : escapeControls(cell))),
    );
    const widths: number[] = [];
    for (const row of cells) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
    const isNumeric = (column: number): boolean => typeof rows[rows.length - 1][column] === 'number';
    for (const row of cells) {
      const padded = row.map((cell, i) =>
        isNumeric(i) ? cell.padStart(widths[i]) : i === row.length - 1 ? cell : cell.padEnd(widths[i]),
      );
      this.line(indent + padded.join('  ').trimEnd());
    }
  }

  heading(text: string): void {
    this.line(this.colours.bold(escapeControls(text)));
  }
}
