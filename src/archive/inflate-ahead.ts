import { inflateAll, inflateAllLater } from '#compression';
import type { DeflateStream } from '../binary/deflate-stream.ts';

/** Entries that are passed over, as stored ones are, do not end a walk. */
const LONGEST_STEP = 4;
const MOST_BYTES = 1 << 18;

/** Those of the entries `first..end` that may be inflated ahead. */
interface Batch {
  readonly first: number;
  readonly end: number;
  readonly indexes: readonly number[];
  readonly streams: readonly DeflateStream[];
  readonly isFull: boolean;
  /** Once another thread has done it. */
  inflated: Uint8Array[] | undefined;
}

function follows(index: number, previous: number): boolean {
  return index > previous && index <= previous + LONGEST_STEP;
}

/**
 * Starting the inflater costs as much as a usual class does, so the longer reading goes forward, the more entries are
 * inflated at a time. `streamOf` gives those that may be. It returns nothing for an entry that was not inflated ahead,
 * or was in the company of a damaged one: the caller then inflates it alone, which finds and locates any fault.
 *
 * Once batches are full, another thread inflates the next one. If its result has not come in time, it is inflated here.
 */
export function inflateAhead(
  count: number,
  streamOf: (index: number) => DeflateStream | undefined,
): (index: number) => Uint8Array | undefined {
  const inflated = new Map<number, Uint8Array>();
  let last = 0;
  let steps = 0;
  let end = 0;
  /** The last read away from the walk, and how far reading has gone forward from there. */
  let lastAside = 0;
  let stepsAside = 0;
  let next: Batch | undefined;

  function batchFrom(first: number): Batch {
    const indexes: number[] = [];
    const streams: DeflateStream[] = [];
    const limit = Math.min(count, first + steps);
    let index = first;
    let bytes = 0;
    for (; index < limit && bytes < MOST_BYTES; index++) {
      const stream = streamOf(index);
      if (stream === undefined) continue;
      indexes.push(index);
      streams.push(stream);
      bytes += stream.size;
    }
    return { first, end: index, indexes, streams, isFull: bytes >= MOST_BYTES, inflated: undefined };
  }

  function begin(batch: Batch): Batch {
    inflateAllLater(batch.streams, (results) => {
      batch.inflated = results;
    });
    return batch;
  }

  function fillFrom(first: number): void {
    const begun = next !== undefined && first >= next.first && first < next.end ? next : undefined;
    next = undefined;
    inflated.clear();
    end = Math.min(count, first + steps);
    try {
      const batch = begun ?? batchFrom(first);
      const results = batch.inflated ?? inflateAll(batch.streams);
      end = batch.end;
      for (let position = 0; position < results.length; position++)
        inflated.set(batch.indexes[position], results[position]);
      if (batch.isFull) next = begin(batchFrom(end));
    } catch {
      steps = 0;
    }
  }

  return (index) => {
    const known = inflated.get(index);
    if (follows(index, last)) {
      steps++;
      stepsAside = 0;
    } else {
      // Looking up another entry does not end a walk, but a new walk does.
      stepsAside = follows(index, lastAside) ? stepsAside + 1 : 0;
      lastAside = index;
      if (stepsAside < LONGEST_STEP) return known;
      steps = stepsAside;
      if (known === undefined) end = 0;
    }
    last = index;
    if (known !== undefined || steps < LONGEST_STEP || index < end) return known;
    fillFrom(index);
    return inflated.get(index);
  };
}
