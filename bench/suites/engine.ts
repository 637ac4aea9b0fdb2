import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { run } from '../../test/peers/tools.ts';
import { BARE_NODE, bytelens, type Command, race, WORK } from '../measure.ts';
import { faster, type Result, within } from '../result.ts';

const PROGRAMS = 'bench/programs';
const MONO = '`mono --interpreter`';
const TRACED_ROUNDS = 100;
/** Mono also does this many times the rounds, so that its start-up can be taken out of its time. */
const MONO_TIMES = 40;

/** Mono's own compiler, so that both run the very same file. */
function compiled(source: string): string {
  const file = join(WORK, `${basename(source, '.cs')}.exe`);
  run('mcs', ['-optimize+', '-unsafe', `-out:${file}`, source]);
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

function* workloads(): Generator<Result> {
  for (const name of readdirSync(PROGRAMS).filter((each) => each.endsWith('.cs'))) {
    const file = compiled(join(PROGRAMS, name));
    const command = bytelens('run', file);
    checkOutput(outputOf(command), mono(file));
    const isHello = name === 'Hello.cs';
    const [ours, peer] = race(command, isHello ? BARE_NODE : mono(file));
    yield isHello
      ? within('`run` hello world', ours, '`node -e 0`', peer, 4)
      : faster(`\`run\` ${name}`, ours, MONO, peer, 2);
  }
}

function* traces(): Generator<Result> {
  const file = compiled('bench/drivers/Traced.cs');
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
  yield* workloads();
  yield* traces();
}
