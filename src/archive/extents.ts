import { FormatError } from '../binary/errors.ts';

/**
 * The entries that must be refused so that no byte of a container is read for more than one: each that runs into
 * the next, and each but the first of those that start at one offset. Entries that share bytes would let a small file
 * ask for any amount of work. Sorting is spared when the sizes add up to no more than `room`, as in any sound file.
 */
export function overlappingEntries(
  count: number,
  room: number,
  offsetOf: (index: number) => number,
  sizeOf: (index: number) => number,
): ReadonlySet<number> {
  const refused = new Set<number>();
  let total = 0;
  for (let index = 0; index < count; index++) total += sizeOf(index);
  if (total <= room) return refused;

  const offsets = Float64Array.from({ length: count }, (_, index) => offsetOf(index));
  const order = Uint32Array.from(offsets.keys()).sort((a, b) => offsets[a] - offsets[b] || b - a);
  let next = Infinity;
  for (const index of order.reverse()) {
    if (sizeOf(index) === 0 || offsets[index] + sizeOf(index) > room) continue;
    if (offsets[index] + sizeOf(index) > next) refused.add(index);
    else next = offsets[index];
  }
  return refused;
}

export function overlapFault(offset: number): FormatError {
  return new FormatError({ offset, structure: 'data', expected: 'bytes of its own', found: 'those of another entry' });
}
