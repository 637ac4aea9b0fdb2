import { FormatError } from './errors.ts';
import { hexBytes } from './text.ts';

/** A leaf of `explain`: bytes that are one thing. */
export interface Span {
  readonly offset: number;
  readonly size: number;
  /** `constant_pool[12].name_index`, `#~/MethodDef[3].Signature`. */
  readonly path: string;
  /** The decoded value. It may hold text from the file, unescaped. */
  readonly value: string;
  /** One line on what the bytes are for. */
  readonly meaning: string;
}

/** A stretch of a file whose spans are worked out only when they are asked for. */
export interface Region {
  readonly offset: number;
  readonly size: number;
  readonly path: string;
  /**
   * In file order, gaps allowed. Spans that end at or before `from` may be left out, which makes one offset cheap,
   * except that the span just before a gap which holds `from` is needed: it says where the gap starts.
   */
  spans(from: number): Iterable<Span>;
}

/** A spread would give the copy another shape, and slow down all that reads spans. */
export function reworded(span: Span, value: string, meaning: string = span.meaning): Span {
  return { offset: span.offset, size: span.size, path: span.path, value, meaning };
}

const PREVIEW_BYTES = 16;

export function previewBytes(bytes: Uint8Array): string {
  return hexBytes(bytes.subarray(0, PREVIEW_BYTES), ' ') + (bytes.length > PREVIEW_BYTES ? ' …' : '');
}

function gap(bytes: Uint8Array, offset: number, end: number, parent: string, damaged: boolean): Span {
  const content = bytes.subarray(offset, end);
  const [name, meaning] = damaged
    ? ['unread', 'Not read: the damage starts here or just after.']
    : content.every((byte) => byte === 0)
      ? ['padding', 'Zeros that fill the space before the next structure.']
      : ['unclaimed', 'Bytes that no structure points at.'];
  const path = parent === '' ? name : `${parent}.${name}`;
  return { offset, size: end - offset, path, value: previewBytes(content), meaning };
}

/**
 * Turns regions into spans that cover every byte exactly once, starting with the span that holds `from`.
 * Where claims overlap the earlier one keeps the bytes; gaps become spans of their own. A region that meets damage
 * keeps the spans that it had made, and the regions after it are still explained.
 */
export function* tile(
  bytes: Uint8Array,
  regions: readonly Region[],
  from: number,
  onFault: (fault: FormatError) => void,
): Generator<Span> {
  let covered = 0;
  function* fill(end: number, parent: string, damaged = false): Generator<Span> {
    if (end > covered && end > from) yield gap(bytes, covered, end, parent, damaged);
    covered = Math.max(covered, end);
  }

  for (const region of regions.toSorted((a, b) => a.offset - b.offset)) {
    const regionEnd = Math.min(region.offset + region.size, bytes.length);
    if (regionEnd <= covered) continue;
    if (region.offset > covered) yield* fill(Math.min(region.offset, bytes.length), '');
    let damaged = false;
    try {
      for (const span of regionEnd > from ? region.spans(from) : []) {
        const end = Math.min(span.offset + span.size, regionEnd);
        if (end <= covered || end <= span.offset) continue;
        if (span.offset > covered) yield* fill(span.offset, region.path);
        const whole = span.offset === covered && span.size === end - covered;
        if (end > from) yield whole ? span : { ...span, offset: covered, size: end - covered };
        covered = end;
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      onFault(error);
      damaged = true;
    }
    if (regionEnd > covered) yield* fill(regionEnd, region.path, damaged);
  }
  yield* fill(bytes.length, '');
}
