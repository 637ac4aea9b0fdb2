/** Runs files on the engine, in each of its kinds of code. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { memoized } from '../../src/binary/maps.ts';
import { type DotnetSearch, dotnetFile } from '../../src/dotnet/types/search.ts';
import { Machine, type MachineOptions } from '../../src/engine/machine.ts';
import type { Tracer } from '../../src/engine/runtime/tracer.ts';
import { besideOnDisk } from '../dotnet/types/searches.ts';
import { fixturePath } from '../files.ts';

const classLibrary = readFileSync(join(import.meta.dirname, '../../corlib/corlib.dll'));
const open = memoized((path: string) => dotnetFile(path, readFileSync(path)));

const search: DotnetSearch = {
  assemblies: (name, from) => [join(dirname(from.path), `${name}.dll`)].filter(existsSync).map(open),
  beside: besideOnDisk,
};

export function tracerWith(hooks: Partial<Tracer>): Tracer {
  const ignore = () => {};
  const quiet = {
    enter: ignore,
    leave: ignore,
    call: ignore,
    step: ignore,
    write: ignore,
    allocate: ignore,
    raise: ignore,
  };
  return { traces: (method) => !method.isInClassLibrary, ...quiet, ...hooks };
}

export const MODES: Record<string, Partial<MachineOptions>> = {
  fast: {},
  metered: { budgets: { steps: Number.POSITIVE_INFINITY } },
  profiled: { profile: true },
  traced: { tracer: tracerWith({}) },
};

export function fixture(path: string): string {
  return fixturePath(`dotnet/${path}`);
}

export function load(path: string, options: Partial<MachineOptions> = {}) {
  const written: string[] = [];
  const host = {
    write: (_: string, text: string) => written.push(text),
    read: () => undefined,
    now: () => 0,
    randomWord: () => 1,
  };
  const machine = new Machine({ classLibrary, program: open(path), search, host, ...options });
  return { machine, output: () => written.join('') };
}

/** What a program prints, followed by how it stopped if it did not return. */
export function outputOf(path: string, options?: Partial<MachineOptions>): string {
  const { machine, output } = load(path, options);
  const outcome = machine.runMain(machine.module.entryPoint as never, []);
  if (outcome.kind === 'returned') return output();
  const detail = outcome.kind === 'unhandled' ? machine.describe(outcome.exception) : 'what' in outcome && outcome.what;
  return `${output()}${outcome.kind}: ${detail}`;
}
