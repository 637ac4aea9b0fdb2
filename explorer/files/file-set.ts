/** The open files, as plain data that any worker can be sent. */
import type { ServedInputs } from '../../src/workspace/served-inputs.ts';

export interface GivenFile {
  readonly path: string;
  readonly content: Blob;
}

/** What the user dropped or picked, or a lesson's files. */
export interface GivenFiles {
  readonly kind: 'given';
  readonly inputs: readonly GivenFile[];
  readonly refs: readonly GivenFile[];
}

/** What `bytelens explore` serves, and any references that the user has added in the page. */
export interface ServedFiles {
  readonly kind: 'served';
  /** The URL of the folder that has them. */
  readonly folder: string;
  readonly index: ServedInputs;
  readonly refs: readonly GivenFile[];
}

export type FileSet = GivenFiles | ServedFiles;
