/** Binary search: the first index below `count` that passes, or `count`. All after one that passes must pass too. */
export function firstIndexWhere(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
