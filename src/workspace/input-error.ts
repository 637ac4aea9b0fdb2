import { FormatError } from '../binary/errors.ts';
import { escapeControls } from '../binary/text.ts';
import { WriteError } from '../binary/write-error.ts';

/** What was asked for is missing or cannot be read: a path, a table's name, a selector that matches nothing. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  constructor(message: string) {
    super(escapeControls(message));
  }
}

/** An error that is the input's doing, and so is shown to the user as it is. Any other is a bug in Bytelens. */
export type InputFault = FormatError | InputError | WriteError;

export function isInputFault(error: unknown): error is InputFault {
  return error instanceof FormatError || error instanceof InputError || error instanceof WriteError;
}
