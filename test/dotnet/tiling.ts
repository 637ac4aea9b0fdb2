import { isDeepStrictEqual } from 'node:util';
import type { FormatError } from '../../src/binary/errors.ts';
import { type Span, tile } from '../../src/binary/spans.ts';
import { moduleRegions } from '../../src/dotnet/explain/regions.ts';

/** Throws at a gap, an overlap or a span that does not say what it is. */
export function* checkedSpans(bytes: Uint8Array, onFault: (fault: FormatError) => void): Generator<Span> {
  let reached = 0;
  for (const span of tile(bytes, moduleRegions(bytes, onFault), 0, onFault)) {
    if (span.offset !== reached || !(span.size > 0) || span.path === '' || span.meaning === '') {
      throw new Error(`after offset ${reached}: ${JSON.stringify(span)}`);
    }
    reached += span.size;
    yield span;
  }
  if (reached !== bytes.length) throw new Error(`the spans cover ${reached} of ${bytes.length} bytes`);
}

export function explain(bytes: Uint8Array): { spans: Span[]; faults: FormatError[] } {
  const faults: FormatError[] = [];
  return { spans: [...checkedSpans(bytes, (fault) => faults.push(fault))], faults };
}

/** Answers for single offsets, as `explain --at` does. */
function spanFinder(bytes: Uint8Array): (offset: number) => Span {
  const ignore = (): void => {};
  const regions = moduleRegions(bytes, ignore);
  return (offset) => tile(bytes, regions, offset, ignore).next().value;
}

/** Asks for the first and the last byte of each span alone. */
export function firstDisagreement(bytes: Uint8Array, spans: readonly Span[]): object | undefined {
  const spanAt = spanFinder(bytes);
  for (const span of spans) {
    for (const offset of new Set([span.offset, span.offset + span.size - 1])) {
      const alone = spanAt(offset);
      if (!isDeepStrictEqual(alone, span)) return { offset, alone, inWholeWalk: span };
    }
  }
  return undefined;
}
