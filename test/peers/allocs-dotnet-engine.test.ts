/** Whatever the engine sees its test programs allocate, the analysis reports at the same instruction. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DotnetAllocations } from '../../src/analysis/allocations/dotnet/analysis.ts';
import { Follower } from '../../src/analysis/allocations/follow.ts';
import { cached } from '../../src/binary/maps.ts';
import { open } from '../../src/node/index.ts';
import type { DotnetModuleView } from '../../src/workspace/dotnet-view.ts';
import { load, outputOf } from '../engine/machines.ts';
import { cscArguments, run, scratch } from './tools.ts';

const SOURCES = 'test/engine/programs/csharp';

/** The offsets, by method token, at which the programs allocate. What the runtime itself throws has no instruction. */
function sitesSeen(assembly: string): Map<number, Map<number, string>> {
  const seen = new Map<number, Map<number, string>>();
  for (const name of outputOf(assembly).trim().split('\n')) {
    const { machine } = load(assembly, { profile: true });
    machine.runMain(machine.module.entryPoint as never, [name]);
    for (const { site, type, bytes } of machine.allocations) {
      const token = site?.method.definition?.token;
      if (site === undefined || token === undefined || bytes === 0) continue;
      const offsets = cached(seen, token, () => new Map());
      offsets.set(site.offset, `${offsets.get(site.offset) ?? ''}${type.closed} `);
    }
  }
  return seen;
}

test('every site that the engine sees is reported', () => {
  const assembly = join(scratch('allocations-engine'), 'Programs.dll');
  const sources = readdirSync(SOURCES).filter((name) => name.endsWith('.cs'));
  run('dotnet', [...cscArguments(), '-optimize+', '-unsafe', '-w:0', `-out:${assembly}`, ...sources], SOURCES);
  const inputs = open(assembly);
  const [view] = inputs.modules() as Iterable<DotnetModuleView>;
  const analysis = new DotnetAllocations(inputs, 'coreclr', () => {}).of(view);
  const follower = new Follower(analysis.graph, false);
  const seen = sitesSeen(assembly);
  const missed: string[] = [];
  let checked = 0;
  for (const method of view.types().flatMap(({ members }) => members)) {
    const offsets = seen.get(method.definition.token);
    if (offsets === undefined) continue;
    const root = analysis.root(method, new Map());
    const { sites, unknownCalls, calls } = analysis.graph.scan(root.node);
    const reported = new Set([...sites, ...unknownCalls].map(({ offset }) => offset));
    for (const [offset, types] of offsets) {
      const leadsToOne = calls.some((call) => {
        const outcome = call.place().offset === offset ? follower.follow(call.target) : undefined;
        return outcome !== undefined && outcome.sites.length + outcome.unknownCalls.length > 0;
      });
      if (/Exception /.test(types)) continue;
      checked++;
      if (!reported.has(offset) && !leadsToOne) missed.push(`${root.method} ${offset}: ${types}`);
    }
  }
  expect(checked).toBeGreaterThan(1000);
  expect(missed).toEqual([]);
});
