import { FormatError } from '../src/binary/errors.ts';

/** The located error that `action` must throw. */
export function faultOf(action: () => unknown): FormatError {
  try {
    action();
  } catch (error) {
    if (error instanceof FormatError) return error;
    throw error;
  }
  throw new Error('expected a FormatError, but nothing was thrown');
}
