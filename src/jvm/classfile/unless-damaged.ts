import { FormatError } from '../../binary/errors.ts';

/** Undefined if the attempt meets damage, for the places where damage is legal or is reported elsewhere. */
export function unlessDamaged<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
