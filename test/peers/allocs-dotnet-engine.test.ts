/** Whatever the engine sees its test programs allocate, the analysis reports at the same instruction. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DotnetAllocations } from '../../src/analysis/allocations/dotnet/analysis.ts';
import { Follower } from '../../src/analysis/allocations/follow.ts';
import type { Token } from '../../src/dotnet/metadata/token.ts';
import { cached } from '../../src/dotnet/types/indexes.ts';
import type { Method } from '../../src/dotnet/types/system/members.ts';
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

/** Calls are followed into .NET. The engine's class library allocates in these, where .NET is measured not to. */
const ONLY_IN_THE_ENGINE: Record<string, RegExp> = {
  'it makes a shared object at the first call, and .NET in a type initialiser':
    /\.(StringComparer|Encoding|ArrayPool<\w+>|Console)::get_|\.Task::get_(CompletedTask|Factory)|\.Convert::ToInt32\(char/,
  '.NET reads arrays and lists as spans': /\.Enumerable::(SequenceEqual<|(Sum|Min|Max)\()/,
  '.NET keeps the answer in a field': /\.Type::GetTypeCode|\.AssemblyName::get_Name/,
  '.NET shares the empty sequence': /\.Enumerable::Take</,
  '.NET shares the tasks of small numbers, and one cancelled source': /\.Task::FromResult<|\.CancellationToken::\.ctor/,
  'it waits through its scheduler and its tasks': /\.Thread::Sleep|::WaitAsync\(|SourceCore<\w+>::GetStatus/,
};

/** By offset, what the instructions call that can allocate only inside their callee. */
function callsIn({ definition, scope }: Method): Map<number, string> {
  const calls = [...(definition?.body?.instructions() ?? [])].filter(({ opcode: { mnemonic }, operand }) =>
    mnemonic === 'newobj' ? scope.method(operand as Token).owner.isValueType : /^call(virt)?$/.test(mnemonic),
  );
  return new Map(calls.map(({ offset, operand }) => [offset, `${scope.method(operand as Token)}`]));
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
    const callees = callsIn(root.node.method);
    for (const [offset, types] of offsets) {
      const leadsToOne = calls.some(({ place, target }) => {
        const outcome = place().offset === offset ? follower.follow(target) : undefined;
        return outcome !== undefined && outcome.sites.length + outcome.unknownCalls.length > 0;
      });
      if (/Exception /.test(types)) continue;
      const callee = callees.get(offset) ?? '';
      const isExcused = Object.values(ONLY_IN_THE_ENGINE).some((names) => names.test(callee));
      checked++;
      if (!reported.has(offset) && !leadsToOne && !isExcused)
        missed.push(`${root.method} ${offset} ${callee}: ${types}`);
    }
  }
  expect(checked).toBeGreaterThan(1000);
  expect(missed).toEqual([]);
});
