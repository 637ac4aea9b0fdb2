import { viewOf } from '../../binary/cursor.ts';
import { OVERRUN, phrase, storeCopy, storePhrase, storeSpaces } from '../../binary/phrase.ts';
import type { Code } from '../classfile/code.ts';
import { displayable, LINE_FEED, type LineWriter } from './line-writer.ts';

/** The note on the instruction at a code offset, if there is one. */
export type CodeAnnotator = (offset: number) => string | undefined;

/** A longer line does not push the notes of the whole method to the right. */
const WIDEST_ALIGNED_LINE = 100;
const NOTE = phrase('  // ');
/** Beside a line for each case, a switch has one for the default and one for its brace. */
const MORE_SWITCH_LINES = 2;

/** The lines of one method, copied out of the way of their second writing. */
let copy: DataView = new DataView(new ArrayBuffer(0));

/** In UTF-16 units, as Java counts columns. A byte that continues a character has none. */
const COLUMNS = new Uint8Array(256).fill(1).fill(0, 0x80, 0xc0).fill(2, 0xf0);

function measureLines(size: number): { ends: number[]; widths: number[]; widest: number } {
  const text = copy;
  const ends: number[] = [];
  const widths: number[] = [];
  let widest = 0;
  for (let at = 0, width = 0; at < size; at++) {
    const byte = text.getUint8(at);
    if (byte !== LINE_FEED) width += COLUMNS[byte];
    else {
      if (width > widest && width <= WIDEST_ALIGNED_LINE) widest = width;
      ends.push(at);
      widths.push(width);
      width = 0;
    }
  }
  return { ends, widths, widest };
}

/** Writes the lines of `code`, which stand from `start` on, again with a note after each instruction, in one column. */
export function annotateCode(writer: LineWriter, start: number, code: Code, annotator: CodeAnnotator): void {
  const size = writer.at - start;
  if (copy.byteLength < size + OVERRUN) copy = viewOf(new Uint8Array(2 * size + OVERRUN));
  storeCopy(copy, 0, writer.room(writer.at, 0), start, size);
  const { ends, widths, widest } = measureLines(size);
  let at = start;
  let from = 0;
  for (let line = 0, cursor = code.cursor(); cursor.next(); line++) {
    const note = annotator(cursor.offset);
    if (note) {
      const view = writer.room(at, ends[line] - from + widest);
      at = storeCopy(view, at, copy, from, ends[line] - from);
      at = storePhrase(view, storeSpaces(view, at, Math.max(widest - widths[line], 0)), NOTE);
      at = writer.storeText(at, displayable(note));
      from = ends[line];
    }
    if (cursor.info.flow === 'switch') line += cursor.caseCount + MORE_SWITCH_LINES;
  }
  writer.endLinesAt(storeCopy(writer.room(at, size - from), at, copy, from, size - from));
}
