import { inflateAll } from '#compression';
import type { DeflateStream } from '../binary/deflate-stream.ts';

/** Entries that are passed over, as stored ones are, do not end a walk. */
const LONGEST_STEP = 4;
const MOST_BYTES = 1 << 18;

/**
 * Starting the inflater costs as much as a usual class does, so the longer reading goes forward, the more entries are
 * inflated at a time. `streamOf` gives those that may be. It returns nothing for an entry that was not inflated ahead,
 * or was in the company of a damaged one: the caller then inflates it alone, which finds and locates any fault.
 */
export function inflateAhead(
  count: number,
  streamOf: (index: number) => DeflateStream | undefined,
): (index: number) => Uint8Array | undefined {
  const inflated = new Map<number, Uint8Array>();
  let last = 0;
  let steps = 0;
  let end = 0;

  function fillFrom(first: number): void {
    const indexes: number[] = [];
    const streams: DeflateStream[] = [];
    const limit = Math.min(count, first + steps);
    inflated.clear();
    try {
      end = first;
      for (let bytes = 0; end < limit && bytes < MOST_BYTES; ) {
        const stream = streamOf(end++);
        if (stream === undefined) continue;
        indexes.push(end - 1);
        streams.push(stream);
        bytes += stream.size;
      }
      for (const [position, bytes] of inflateAll(streams).entries()) inflated.set(indexes[position], bytes);
    } catch {
      steps = 0;
    }
  }

  return (index) => {
    const known = inflated.get(index);
    if (index > last && index <= last + LONGEST_STEP) steps++;
    else if (known === undefined) steps = end = 0;
    last = index;
    if (known !== undefined || steps < LONGEST_STEP || index < end) return known;
    fillFrom(index);
    return inflated.get(index);
  };
}
