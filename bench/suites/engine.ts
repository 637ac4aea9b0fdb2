/**
 * Each workload's `Rounds` is set by one rule, which looks at nothing of ours: the whole process takes about 0.3 s on
 * .NET's JIT. Mono's interpreter takes seconds over each, so it is timed once.
 */
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { buildCSharpDriver, cscArguments, MONO_LIB, run } from '../../test/peers/tools.ts';
import { BARE_NODE, bytelens, type Command, median, race, WORK } from '../measure.ts';
import { faster, type Result, within } from '../result.ts';

const PROGRAMS = 'bench/programs';
const MONO = '`mono --interpreter`';
const DOTNET = '.NET 10';
/** Any budget makes code metered. A time limit is the dearest, and the host API's default has one. */
const METERED = ['--timeout', '1000'];
const WORKLOAD_RACES = 3;
const TRACED_ROUNDS = 100;
/** Mono also does this many times the rounds, so that its start-up can be taken out of its time. */
const MONO_TIMES = 40;

/** Against Mono's class library. The engine and .NET get the same source built against .NET 10's. */
function compiledForMono(source: string): string {
  const file = join(WORK, `${basename(source, '.cs')}.exe`);
  const compiler = cscArguments().filter((argument) => !argument.startsWith('-r:'));
  const libraries = ['mscorlib', 'System', 'System.Core'].map((name) => `-r:${join(MONO_LIB, name)}.dll`);
  run('dotnet', [
    ...compiler,
    ...libraries,
    '-shared',
    '-optimize+',
    '-unsafe',
    `-out:${file}`,
    source,
    'bench/drivers/MonoRecords.cs',
  ]);
  return file;
}

function mono(...args: string[]): Command {
  return ['mono', '--interpreter', ...args];
}

function outputOf([program, ...args]: Command): string {
  return run(program, args);
}

function checkOutput(ours: string, peer: Command): void {
  const expected = outputOf(peer);
  if (ours !== expected) throw new Error(`${peer.join(' ')} prints ${expected}, but the engine ${ours}`);
}

function untargeted(work: string, ours: number, peerName: string, peer: number): Result {
  return { ...within(work, ours, peerName, peer, Number.POSITIVE_INFINITY), target: '' };
}

function* startUp(): Generator<Result> {
  const files = ['Hello.cs', 'LinqAndAsync.cs'].map((name) => buildCSharpDriver(join(PROGRAMS, 'start-up', name)));
  for (const file of files) checkOutput(outputOf(bytelens('run', file)), ['dotnet', file]);
  const runs = files.map((file) => bytelens('run', file));
  const [hello, linq, checked, node] = race(...runs, bytelens('run', '--check', files[1]), BARE_NODE);
  yield within('`run` hello world', hello, '`node -e 0`', node, 4);
  yield within('`run` a small LINQ and async program', linq, '`node -e 0`', node, 7);
  yield untargeted('`run --check` a small LINQ and async program', checked, '`node -e 0`', node);
}

interface Times {
  readonly ours: number;
  readonly metered: number;
  readonly dotnet: number;
  readonly mono: number;
}

interface Timed {
  readonly output: string;
  readonly time: number;
}

function timed(command: Command): Timed {
  const start = performance.now();
  const output = outputOf(command);
  return { output, time: performance.now() - start };
}

function timeOnMono(source: string, expected: string): number {
  const { output, time } = timed(mono(compiledForMono(source)));
  // Mono's interpreter prints a warning of its own before some programs' output.
  if (!output.endsWith(expected)) throw new Error(`Mono prints ${output} for ${source}, not ${expected}`);
  return time;
}

function timeWorkload(source: string): Times {
  const file = buildCSharpDriver(source);
  const commands: Command[] = [bytelens('run', file), bytelens('run', file, ...METERED), ['dotnet', file]];
  const rounds = Array.from({ length: WORKLOAD_RACES }, () => commands.map(timed));
  const outputs = new Set(rounds.flat().map(({ output }) => output));
  if (outputs.size > 1) throw new Error(`the engine and .NET differ on ${source}: ${[...outputs]}`);
  const [ours, metered, dotnet] = commands.map((_, i) => median(rounds.map((round) => round[i].time)));
  return { ours, metered, dotnet, mono: timeOnMono(source, rounds[0][0].output) };
}

function* workloads(): Generator<Result> {
  const all: Times[] = [];
  for (const name of readdirSync(PROGRAMS).filter((each) => each.endsWith('.cs'))) {
    const times = timeWorkload(join(PROGRAMS, name));
    const work = `\`run\` ${name}`;
    all.push(times);
    yield faster(work, times.ours, MONO, times.mono, 2);
    // Only the mean has a target against .NET.
    yield untargeted(work, times.ours, DOTNET, times.dotnet);
    yield within(`${work}, metered`, times.metered, 'unmetered', times.ours, 1.5);
  }
  const mean = (key: keyof Times): number =>
    Math.exp(all.reduce((sum, times) => sum + Math.log(times[key]), 0) / all.length);
  const work = `Geometric mean of ${all.length} workloads`;
  yield faster(work, mean('ours'), MONO, mean('mono'), 5);
  yield within(work, mean('ours'), DOTNET, mean('dotnet'), 2.5);
  yield within(`${work}, metered`, mean('metered'), 'unmetered', mean('ours'), 1.5);
}

function* traces(): Generator<Result> {
  const file = compiledForMono('bench/drivers/Traced.cs');
  const rounds = `${TRACED_ROUNDS}`;
  const recorder = (mode: string): Command => [
    process.execPath,
    resolve('bench/drivers/record-trace.mjs'),
    mode,
    file,
    rounds,
  ];
  for (const mode of ['record', 'read']) checkOutput(outputOf(recorder(mode)), mono(file, rounds));
  const lines = outputOf(bytelens('trace', file, '--json', '1'))
    .trimEnd()
    .split('\n');
  checkOutput(lines.map((line) => JSON.parse(line).output ?? '').join(''), mono(file, '1'));

  const commands = {
    '`trace --json`, 9 million steps': bytelens('trace', file, '--json', rounds),
    '`trace`, 9 million steps': bytelens('trace', file, rounds),
    'Record 9 million steps and read them all': recorder('read'),
  };
  const peers = [0, 1, MONO_TIMES].map((times) => mono(file, `${times * TRACED_ROUNDS}`));
  const [idle, same, busy, recorded, ...ours] = race(...peers, recorder('record'), ...Object.values(commands));
  yield within('Record 9 million steps', recorded, `${MONO} less its start-up`, (busy - idle) / MONO_TIMES, 100);
  for (const [i, work] of Object.keys(commands).entries()) yield within(work, ours[i], MONO, same, 100);
}

export default function* engine(): Generator<Result> {
  yield* startUp();
  yield* workloads();
  yield* traces();
}
