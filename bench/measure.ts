import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { run, scratch } from '../test/peers/tools.ts';

export type Command = readonly [program: string, ...args: string[]];

export const WORK = scratch('bench');
export const BARE_NODE: Command = [process.execPath, '-e', '0'];

export function bytelens(...words: string[]): Command {
  return [process.execPath, resolve('dist/cli/bytelens.cjs'), ...words];
}

/** Rounds go on until the commands have had this long together, within these bounds. */
const ENOUGH_MS = 8000;
const FEWEST_ROUNDS = 3;
const MOST_ROUNDS = 31;
export const LIBRARY_ROUNDS = 5;

function execute([program, ...args]: Command): void {
  const { status, stderr, error } = spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    cwd: WORK,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${program} ${args.slice(0, 5).join(' ')} failed: ${error ?? stderr}`);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median milliseconds of each whole process, with output discarded. The commands take turns, so noise hits all alike. */
export function race(...commands: readonly Command[]): number[] {
  return raceFor(ENOUGH_MS, commands);
}

/** The same, with rounds past the fewest only until so many milliseconds have gone by. */
export function raceFor(enough: number, commands: readonly Command[]): number[] {
  const times: number[][] = commands.map(() => []);
  const end = performance.now() + enough;
  for (let round = 0; round < FEWEST_ROUNDS || (round < MOST_ROUNDS && performance.now() < end); round++) {
    for (const [i, command] of commands.entries()) {
      const start = performance.now();
      execute(command);
      times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** One run's milliseconds of CPU, on all threads, and its largest resident size in megabytes. */
export function runOnce(command: Command): { time: number; memory: number } {
  const file = join(WORK, 'usage');
  execute(['/usr/bin/time', '-f', '%U %S %M', '-o', file, ...command]);
  const [user, system, kilobytes] = readFileSync(file, 'utf8').split(' ').map(Number);
  return { time: (user + system) * 1000, memory: (kilobytes * 1024) / 1e6 };
}

export interface Visit {
  readonly coldMs: number;
  readonly warmMs: number;
  readonly instructions: number;
}

/** For drivers that time themselves and print a `Visit`. All must have seen the same number of instructions. */
export function raceDrivers(...commands: readonly Command[]): Visit[] {
  const rounds = Array.from({ length: LIBRARY_ROUNDS }, () =>
    commands.map(([program, ...args]): Visit => JSON.parse(run(program, args))),
  );
  const counts = new Set(rounds.flat().map(({ instructions }) => instructions));
  if (counts.size > 1) throw new Error(`the drivers did different work: ${[...counts].join(', ')} instructions`);
  return commands.map((_, i) => ({
    coldMs: median(rounds.map((round) => round[i].coldMs)),
    warmMs: median(rounds.map((round) => round[i].warmMs)),
    instructions: rounds[0][i].instructions,
  }));
}
