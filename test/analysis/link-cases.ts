import { readFileSync } from 'node:fs';
import type { LinkProblem } from '../../src/index.ts';

export const LINKING = 'test/fixtures/references/linking';

/** `Case Error` for each case that the real runtime failed. */
export function recordedFailures(platform: string): string[] {
  const lines = readFileSync(`${LINKING}/${platform}.txt`, 'utf8').trim().split('\n');
  return lines.filter((line) => !line.endsWith(' none')).sort();
}

/** The same from a prediction. A class is loaded before its code runs, so what its declaration needs fails first. */
export function failuresByCase(problems: readonly LinkProblem[]): string[] {
  const places = problems.flatMap(({ error, neededBy }) => neededBy.map((place) => ({ error, ...place })));
  places.sort((a, b) => Number(a.offset === null) - Number(b.offset === null));
  const errors = new Map(places.map(({ error, from }) => [from.type.replace(/.*[.$]/, ''), error]));
  return Array.from(errors, (pair) => pair.join(' ')).sort();
}
