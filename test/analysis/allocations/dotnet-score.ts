/** Compares verdicts and sizes with what a runtime measured. */
import { allocs, type JudgedMethod } from '../../../src/commands/allocs.ts';
import type { Runtime } from '../../../src/dotnet/types/system/layout.ts';
import type { Inputs } from '../../../src/workspace/inputs.ts';

interface Score {
  readonly patterns: number;
  /** They allocate, and got `none`. */
  readonly missed: string[];
  /** They allocate nothing, and did not get `none`. */
  readonly falseAlarms: string[];
  /** The share of those that allocate nothing which got `none`. */
  readonly cleared: number;
  /** How many allocate on every call at sites whose sizes are all stated. */
  readonly sized: number;
  readonly wrongSizes: string[];
}

function statedBytes({ sites, unknownCalls, isPartial }: JudgedMethod): number | undefined {
  const routine = sites.filter(({ when }) => when !== 'once' && when !== 'throw');
  const isFixed = routine.every(({ when, bytes, inLoop }) => when === 'always' && bytes !== null && !inLoop);
  if (routine.length === 0 || !isFixed || unknownCalls.length > 0 || isPartial) return undefined;
  return routine.reduce((sum, { bytes }) => sum + (bytes as number), 0);
}

/** Growth is allowed in the classes whose names end in `Growth`. */
export function score(inputs: Inputs, record: string, runtime: Runtime): Score {
  const measured = record
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const judged = new Map<string, JudgedMethod>();
  for (const allowGrowth of [false, true]) {
    const from = measured
      .map(([name]) => `Patterns.${name}()`)
      .filter((name) => name.includes('Growth::') === allowGrowth);
    if (from.length === 0) continue;
    for (const method of allocs(inputs, { from, runtime, allowGrowth }).methods) {
      judged.set(`${method.type.replace('Patterns.', '')}::${method.name}`, method as JudgedMethod);
    }
  }
  const rows = measured.map(([name, bytes]) => ({
    name,
    bytes: Number(bytes),
    method: judged.get(name) as JudgedMethod,
  }));
  const quiet = rows.filter(({ bytes }) => bytes === 0);
  const falseAlarms = quiet.filter(({ method }) => method.verdict !== 'none').map(({ name }) => name);
  const sized = rows.filter(({ method, bytes }) => bytes > 0 && statedBytes(method) !== undefined);
  return {
    patterns: rows.length,
    missed: rows.filter(({ bytes, method }) => bytes > 0 && method.verdict === 'none').map(({ name }) => name),
    falseAlarms,
    cleared: 1 - falseAlarms.length / quiet.length,
    sized: sized.length,
    wrongSizes: sized.flatMap(({ name, bytes, method }) =>
      statedBytes(method) === bytes ? [] : `${name}: ${statedBytes(method)}, measured ${bytes}`,
    ),
  };
}
