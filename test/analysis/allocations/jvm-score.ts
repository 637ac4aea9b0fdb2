/** Compares `allocs` with what HotSpot's interpreter was measured to allocate. */
import { readFileSync } from 'node:fs';
import { allocs, type JudgedMethod, type Workspace } from '../../../src/index.ts';

export const FIXTURE = 'test/fixtures/jvm/allocations';

/** What `Measure.java` prints: bytes for one call, by `Type::method`. */
export function parseMeasured(text: string): Map<string, number> {
  return new Map(Array.from(text.matchAll(/^(\S+) (\d+)$/gm), ([, name, bytes]) => [name, Number(bytes)]));
}

export const RECORDED = parseMeasured(readFileSync(`${FIXTURE}/measured.txt`, 'utf8'));

/** Where the one site does not run once a call. */
const TIMES_RUN: Readonly<Record<string, number>> = {
  'patterns.Services::boxingComparator': 2,
  'patterns.Auction::compareBoxed': 2,
  'patterns.guild.Guild::goldGeneric': 2,
  'patterns.Corners::nextChunk': 0.5,
};

/** The bytes of one call, where the sites tell them: all always run, or there is only one. */
function statedBytes({ sites, unknownCalls, isPartial }: JudgedMethod): number | undefined {
  const usual = sites.filter(({ when }) => when !== 'once' && when !== 'throw');
  const isCertain = usual.every(({ when }) => when === 'always') || (usual.length === 1 && usual[0].when !== 'growth');
  const hasSizes = usual.every(({ bytes, inLoop }) => bytes !== null && !inLoop);
  if (!isCertain || !hasSizes || usual.length === 0 || unknownCalls.length > 0 || (isPartial && usual.length > 1))
    return undefined;
  return usual.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0);
}

/** Growth is allowed, since the patterns were measured after warming up. */
export function score(workspace: Workspace, measured: ReadonlyMap<string, number>) {
  const result = {
    judged: 0,
    free: 0,
    sized: 0,
    missed: [] as string[],
    falseAlarms: [] as string[],
    wrongSizes: [] as string[],
  };
  const from = [...measured.keys()].map((name) => `${name}()`);
  for (const method of allocs(workspace, { from, allowGrowth: true }).methods as Iterable<JudgedMethod>) {
    const name = `${method.type}::${method.name}`;
    const bytes = measured.get(name);
    const stated = bytes === 0 ? undefined : statedBytes(method);
    result.judged++;
    if (bytes === 0) result.free++;
    if (stated !== undefined) result.sized++;
    if ((bytes === 0) !== (method.verdict === 'none')) result[bytes === 0 ? 'falseAlarms' : 'missed'].push(name);
    if (stated !== undefined && stated * (TIMES_RUN[name] ?? 1) !== bytes)
      result.wrongSizes.push(`${name}: ${stated}, not ${bytes}`);
  }
  return result;
}
