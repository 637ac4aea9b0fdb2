/** How `bytelens explore` describes its inputs to the explorer. */

/** References are kept apart from the inputs under this folder. */
export const REFERENCES_FOLDER = '(references)/';

export interface ServedFile {
  readonly path: string;
  readonly size: number;
  /** False for a file that a walk would pass over, so that the page need not fetch it to find that out. */
  readonly mayHoldCode: boolean;
  /** Many small files come in one response, one after another. Any other is fetched by its position when it is read. */
  readonly isBatched: boolean;
}

export interface ServedInputs {
  /** Changes when any file does. The files are fetched from under it, so that a position never means another file. */
  readonly version: string;
  readonly files: readonly ServedFile[];
  /** The paths of a workspace over `files`. */
  readonly inputs: readonly string[];
}
