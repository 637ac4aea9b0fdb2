import type { Cursor } from './cursor.ts';
import { type Layout, readNamed } from './layout.ts';

/** A structure that a reader found. Logging these as it goes is how `explain` follows a reader, even into damage. */
export interface Placement {
  readonly path: string;
  readonly layout: Layout<unknown>;
  readonly offset: number;
  /** Where the structure stops, or where its parent stops if reading it failed. */
  end: number;
}

export function readPlaced<Value>(layout: Layout<Value>, input: Cursor, path: string, log?: Placement[]): Value {
  const placement: Placement = { path, layout, offset: input.position, end: input.end };
  log?.push(placement);
  const value = readNamed(layout, input, path);
  placement.end = input.position;
  return value;
}
