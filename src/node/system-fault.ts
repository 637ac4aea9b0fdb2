import { getSystemErrorMap } from 'node:util';
import { InputError } from '../workspace/input-error.ts';

/** Turns the failure of a file operation into a message for the user: `app.jar: permission denied`. */
export function systemFault(error: unknown, path: string): InputError {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
}
