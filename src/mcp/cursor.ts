import { createHash, randomBytes } from 'node:crypto';
import { InputError } from '../workspace/input-error.ts';

/** A page of the answer to one call. */
export interface Position {
  /** What the answer comes from: the files as they were at one time, or one run. */
  readonly source: string;
  /** From 0. */
  readonly page: number;
}

export const START_AGAIN = 'Repeat the call without cursor, to start again.';

/** Random, so that a cursor from before a restart finds nothing. */
export function newSource(): string {
  return randomBytes(4).toString('hex');
}

function digestOf(call: object): string {
  return createHash('sha256').update(JSON.stringify(call)).digest('hex').slice(0, 6);
}

export function cursorAt({ source, page }: Position, call: object): string {
  return `${source}${digestOf(call)}-${page + 1}`;
}

export function positionOf(cursor: string, call: object): Position {
  const [, source, digest, number] = /^([\da-f]{8})([\da-f]{6})-([1-9]\d{0,8})$/.exec(cursor) ?? [];
  if (source === undefined) throw new InputError('That is no cursor. Pass one as a result gave it, or leave it out.');
  if (digest !== digestOf(call))
    throw new InputError('The cursor belongs to another call. Give it the same tool and arguments, or leave it out.');
  return { source, page: Number(number) - 1 };
}
