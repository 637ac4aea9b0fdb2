import { decodeUtf8 } from '../../binary/text.ts';
import { displayable, type LineWriter } from './line-writer.ts';

/** The note on the instruction at a code offset, if there is one. */
export type CodeAnnotator = (offset: number) => string | undefined;

/** A longer line does not push the notes of the whole method to the right. */
const WIDEST_ALIGNED_LINE = 100;
const INSTRUCTION_LINE = /^ *(\d+): [a-z]/;

/** Writes the lines from `start` on again, with a note after each instruction, in one column. */
export function annotateCode(writer: LineWriter, start: number, annotator: CodeAnnotator): void {
  if (writer.at === start) return;
  const { buffer, byteOffset } = writer.view;
  const lines = decodeUtf8(new Uint8Array(buffer, byteOffset + start, writer.at - 1 - start)).split('\n');
  const width = lines.reduce((most, { length }) => (length > most && length <= WIDEST_ALIGNED_LINE ? length : most), 0);
  let at = start;
  for (const line of lines) {
    const offset = INSTRUCTION_LINE.exec(line)?.[1];
    const note = offset === undefined ? undefined : annotator(Number(offset));
    at = writer.storeText(at, `${note ? `${line.padEnd(width)}  // ${displayable(note)}` : line}\n`);
  }
  writer.endLinesAt(at);
}
