/** Verdicts and sizes against the real runtimes, on patterns that call their frameworks. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { allocs, type JudgedMethod } from '../../src/commands/allocs.ts';
import { open } from '../../src/node/index.ts';
import { score } from '../analysis/allocations/dotnet-score.ts';
import { measure } from './allocs-dotnet-measure.ts';
import { cscArguments, MONO_LIB, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

const sources = (...names: string[]) => names.map((name) => `test/fixtures/dotnet/allocations/${name}.cs`);
const PORTABLE = sources('Plain', 'Framework');
const ALL = [...PORTABLE, ...sources('Modern', 'Everyday')];
const CSC = ['dotnet', ...cscArguments()];

function compile(name: string, [compiler, ...args]: string[]): string {
  const assembly = join(scratch(`allocations-${name}`), `${name}.dll`);
  run(compiler, [...args, '-t:library', '-unsafe', `-out:${assembly}`]);
  return assembly;
}

test.each([
  ['Release', 'coreclr', [...CSC, '-optimize+', ...ALL]],
  ['Debug', 'coreclr', [...CSC, '-optimize-', ...ALL]],
  ['Mono', 'mono', ['mcs', '-optimize+', ...PORTABLE]],
] as const)('the %s build of the patterns agrees with %s', (name, runtime, command) => {
  const assembly = compile(name, [...command]);
  const inputs = open(assembly, { refs: [runtime === 'mono' ? MONO_LIB : SHARED_FRAMEWORK] });
  const { patterns, missed, cleared, falseAlarms, sized, wrongSizes } = score(
    inputs,
    measure(assembly, runtime),
    runtime,
  );
  expect(patterns).toBeGreaterThan(200);
  expect(missed).toEqual([]);
  expect(cleared, `${falseAlarms}`).toBeGreaterThanOrEqual(0.95);
  expect(sized).toBeGreaterThan(45);
  expect(wrongSizes).toEqual([]);
});

/** They allocate nothing as measured, and do for other data or run code that cannot be known. */
const NOT_CLEARED = {
  ViewIndex: 'a public field may hold a view of any list',
  BuildInsert: 'InsertInLongText allocates',
  ParseId: 'ParseSpacedId allocates',
  ReadStream: 'a public field may hold any subclass',
  Safeguard: 'an empty list',
  Tested: 'a Debug build tests for null through a variable',
  Bucket: 'a new key',
  Counts: 'a new key',
  Subset: 'sets with different comparers',
  Chunks: 'more than eight chunks',
  ParseTime: 'other formats',
  Censor: 'a replacement that is longer',
  Session: 'ParseSpacedId allocates',
  Resubscribe: 'an event with other handlers',
  Ticked: 'the way that awaits',
  Partition: 'an empty cell',
  Work: 'a collection of any class',
  RoomByRegex: 'a runner that is in use',
  Pinned: 'memory of any owner',
  Through: 'a delegate that another delegate made',
  Append: 'a stream of any class',
  DebugBare: 'logging that is switched on',
  Signalled: 'a continuation that is waiting',
};

const SERVICES = ['Server', 'Hosted', 'Arena', 'Exchange', 'Studio', 'Caught', 'Leaks'];
const GAMES = ['Colony', 'Racer', 'Shooter', 'Puzzle', 'Towers', 'Dungeon'];

test.each([
  ['-optimize+', SERVICES],
  ['-optimize-', SERVICES],
  ['-optimize+', GAMES],
  ['-optimize-', GAMES],
])('application code built with %s has only the known false alarms: %j', (option, names) => {
  const assembly = compile('Application', [...CSC, option, ...sources(...names)]);
  const result = score(open(assembly, { refs: [SHARED_FRAMEWORK] }), measure(assembly, 'coreclr'), 'coreclr');
  expect(result.patterns).toBeGreaterThan(200);
  expect(result).toMatchObject({ missed: [], wrongSizes: [] });
  expect(result.falseAlarms.filter((name) => !(name.split('::')[1] in NOT_CLEARED))).toEqual([]);
});

test.each([
  ['Traps', '-optimize+'],
  ['Traps', '-optimize-'],
  ['Disguises', '-optimize+'],
  ['Disguises', '-optimize-'],
  ['Provider', '-optimize+'],
])('no pattern of %s built with %s gets none', (name, option) => {
  const assembly = compile(name, [...CSC, option, ...sources(name)]);
  const record = measure(assembly, 'coreclr');
  expect(record).not.toMatch(/ 0$/m);
  expect(score(open(assembly, { refs: [SHARED_FRAMEWORK] }), record, 'coreclr').missed).toEqual([]);
});

test.each(['-optimize+', '-optimize-'])(
  "today's C# and generic instances are judged exactly, built with %s",
  (option) => {
    const assembly = compile('Harbour', [...CSC, option, ...sources('Harbour', 'Instances')]);
    const result = score(open(assembly, { refs: [SHARED_FRAMEWORK] }), measure(assembly, 'coreclr'), 'coreclr');
    expect(result).toMatchObject({ patterns: 210, missed: [], falseAlarms: [], wrongSizes: [] });
  },
);

test.each(['-optimize+', '-optimize-'])('a cancelled task counts only with a token, built with %s', (option) => {
  const assembly = compile('Tokens', [...CSC, option, ...sources('Tokens')]);
  const result = score(open(assembly, { refs: [SHARED_FRAMEWORK] }), measure(assembly, 'coreclr'), 'coreclr');
  expect(result).toMatchObject({ patterns: 10, missed: [], falseAlarms: [] });
});

test('the gate finds a method that generic code calls from deep under a call that allocates', () => {
  const inputs = open(compile('Traps', [...CSC, '-optimize+', ...sources('Traps')]), { refs: [SHARED_FRAMEWORK] });
  const [{ causes }] = allocs(inputs, { from: ['Distinct'], withCauses: true }).methods as Iterable<JudgedMethod>;
  expect(causes.map(({ key }) => key)).toContain('Traps.Key::Equals(Traps.Key) | box | int');
});

test('a loop over a list behind an interface has a boxed enumerator, and no unknown call', () => {
  const inputs = open(compile('Server', [...CSC, '-optimize+', ...sources('Server')]), { refs: [SHARED_FRAMEWORK] });
  const [method] = allocs(inputs, { from: ['ReadOnlyEach'] }).methods;
  expect(method).toMatchObject({ verdict: 'allocates', unknownCalls: [] });
  expect(method.sites[0]).toMatchObject({ kind: 'boxed enumerator', bytes: 40 });
});

test('a chain of 10,000 calls is followed to its end', () => {
  const source = join(scratch('allocations-Chain'), 'Chain.cs');
  const links = Array.from({ length: 10_000 }, (_, i) => `static object M${i}() => M${i + 1}();`);
  writeFileSync(source, `class Chain { ${links.join('\n')} static object M10000() => 1; }`);
  const [method] = allocs(open(compile('Chain', [...CSC, '-optimize+', source])), { from: ['M0'] }).methods;
  expect(method).toMatchObject({ verdict: 'allocates', sites: [{ kind: 'box', when: 'always', omittedCalls: 9900 }] });
});
