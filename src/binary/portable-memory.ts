/**
 * Only Chromium tells a page how much it uses, garbage included, and no page can ask for a collection. So the answer
 * "after collecting" is the lowest of the last few readings, and it is 0 in other browsers.
 */
const READINGS_KEPT = 8;
const readings: number[] = new Array(READINGS_KEPT).fill(0);

export function liveBytes(afterCollecting: boolean): number {
  if (afterCollecting) return Math.min(...readings);
  const used = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0;
  readings.shift();
  readings.push(used);
  return used;
}
