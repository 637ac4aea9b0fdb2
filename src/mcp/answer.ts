import { escapeControls } from '../binary/text.ts';
import { isInputFault } from '../workspace/input-error.ts';

/** What a tool call gives, as plain data. */
export interface Answer {
  /** One page of the result. The pages of a call, joined as they are, make the whole. */
  readonly text: string;
  /** Errors and warnings. */
  readonly notes: readonly string[];
  readonly isError: boolean;
  /** Of the next page. */
  readonly cursor?: string;
}

/** In characters. */
export const LONGEST_NOTE = 4000;

/** The middle goes, since the start names the file and the end says what to do. */
export function shortened(note: string): string {
  if (note.length <= LONGEST_NOTE) return note;
  return Buffer.from(`${note.slice(0, LONGEST_NOTE / 2)}…${note.slice(1 - LONGEST_NOTE / 2)}`).toString();
}

export function messageOf(error: unknown): string {
  return isInputFault(error) ? error.message : `Bytelens failed, which is a bug: ${escapeControls(String(error))}`;
}

export function failure(message: string): Answer {
  return { text: '', notes: [shortened(message)], isError: true };
}
