/** Portable PDB, "Sequence Points Blob" */
import type { Cursor } from '../../binary/cursor.ts';
import { within } from '../../binary/errors.ts';
import { readCompressed, readCompressedSigned } from '../metadata/compressed.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { NIL, type Token } from '../metadata/token.ts';

/** The line that marks code which a debugger steps over. */
export const HIDDEN_LINE = 0xfeefee;

/** The source range of the instructions from `offset` up to the next point. Lines and columns count from 1. */
export interface SequencePoint {
  /** An IL offset. */
  readonly offset: number;
  /** A Document row. */
  readonly document: Token;
  /** The compiler's own code. Its lines are `HIDDEN_LINE` and its columns 0. */
  readonly isHidden: boolean;
  readonly startLine: number;
  readonly startColumn: number;
  readonly endLine: number;
  /** Exclusive. */
  readonly endColumn: number;
}

const HIDDEN = { isHidden: true, startLine: HIDDEN_LINE, startColumn: 0, endLine: HIDDEN_LINE, endColumn: 0 };

function readDocument(metadata: Metadata, input: Cursor): Token {
  const at = input.position;
  return metadata.check(metadata.tables.Document.token(readCompressed(input)), at);
}

function readPoints(metadata: Metadata, input: Cursor, onlyDocument: Token): SequencePoint[] {
  const points: SequencePoint[] = [];
  // The row of the locals signature, which the method's body also has.
  readCompressed(input);
  let document = onlyDocument === NIL ? readDocument(metadata, input) : onlyDocument;
  let offset = 0;
  let startLine = 0;
  let startColumn = 0;
  for (let readStart = readCompressed; input.remaining > 0; ) {
    const step = readCompressed(input);
    if (step === 0 && points.length > 0) {
      document = readDocument(metadata, input);
      continue;
    }
    offset += step;
    const lines = readCompressed(input);
    const columns = lines === 0 ? readCompressed(input) : readCompressedSigned(input);
    if (lines === 0 && columns === 0) {
      points.push({ offset, document, ...HIDDEN });
      continue;
    }
    startLine += readStart(input);
    startColumn += readStart(input);
    // Only the first visible point is absolute.
    readStart = readCompressedSigned;
    const endLine = startLine + lines;
    points.push({
      offset,
      document,
      isHidden: false,
      startLine,
      startColumn,
      endLine,
      endColumn: startColumn + columns,
    });
  }
  return points;
}

/** Decodes a row of MethodDebugInformation. The points are in the order of their offsets. */
export function readSequencePoints(metadata: Metadata, row: Token): SequencePoint[] {
  const table = metadata.tables.MethodDebugInformation;
  const input = metadata.blobs.cursor(table.SequencePoints(row));
  const document = table.Document(row);
  try {
    return input.remaining === 0 ? [] : readPoints(metadata, input, document);
  } catch (error) {
    throw within(error, table.columns.SequencePoints.pathOf(row));
  }
}
