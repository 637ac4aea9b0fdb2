import type { Cursor } from './cursor.ts';
import { cutOff } from './errors.ts';
import { byteArray, type Layout, readNamed } from './layout.ts';
import { decodeZeroEnded } from './text.ts';

/** A structure that a reader found. Logging these as it goes is how `explain` follows a reader, even into damage. */
export interface Placement {
  readonly path: string;
  readonly layout: Layout<unknown>;
  readonly offset: number;
  /** Where the structure stops, or where reading it failed. */
  readonly end: number;
}

export function readPlaced<Value>(layout: Layout<Value>, input: Cursor, path: string, log?: Placement[]): Value {
  const offset = input.position;
  try {
    return readNamed(layout, input, path);
  } finally {
    log?.push({ path, layout, offset, end: input.position });
  }
}

/** Moves past a structure of `size` bytes whose value is not needed, so that a large one costs nothing. */
export function skipPlaced(
  layout: Layout<unknown>,
  size: number,
  input: Cursor,
  path: string,
  log?: Placement[],
): void {
  if (size > input.remaining) throw cutOff(input.position, size, input.end, path);
  log?.push({ path, layout, offset: input.position, end: input.position + size });
  input.position += size;
}

/** UTF-8 up to and including a zero, which the end of the input may stand in for. */
export function readPlacedText(meaning: string, input: Cursor, path: string, log?: Placement[]): string {
  const rest = input.bytes.subarray(input.position, input.end);
  const size = rest.indexOf(0) + 1 || rest.length;
  return decodeZeroEnded(readPlaced(byteArray(size, { meaning, text: true }), input, path, log));
}
