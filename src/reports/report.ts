import type { Inputs } from '../workspace/inputs.ts';
import type { Watcher } from '../workspace/watcher.ts';
import type { Page } from './page.ts';

/** What the command line said for any command, as plain data that can be sent to a worker. */
export interface Options {
  readonly command: ReportName;
  readonly inputs: readonly string[];
  readonly json?: boolean;
  readonly types?: readonly string[];
  readonly methods?: readonly string[];
  readonly refs?: readonly string[];
  readonly release?: number;
  readonly threads?: number;
}

/** From flags, under the names that the user knows them by. */
export function optionsOf(command: ReportName, inputs: readonly string[], flags: Record<string, unknown>): Options {
  const { type: types, method: methods, ref: refs, name: names, ...rest } = flags;
  return { ...rest, types, methods, refs, names, command, inputs } as Options;
}

/** How one command's result is shown. */
export interface Report<Flags = unknown, Summary = void> {
  /** Writes to the page, and pauses wherever the page may be emptied. */
  print(page: Page, inputs: Inputs, options: Options & Flags, watcher: Watcher): Iterator<void, Summary>;
  /** Whether printing the parts of the inputs one after another gives the same as printing them all. */
  readonly isDivisible?: boolean;
  /** Whether a small input can lead it far into libraries, and so take long. */
  readonly followsReferences?: boolean;
  /** The name of the array that the items of `print` make up, in a JSON document that has nothing else. */
  readonly itemsName?: string;
  /** Writes the end, from what each `print` returned. True when a check that was asked for found something. */
  finish?(page: Page, summaries: Summary[], options: Options & Flags): boolean;
}

export type AnyReport = Report<unknown, unknown>;

/** Loaded on demand, so that a command pays only for itself. */
const REPORTS = {
  info: () => import('./commands/info.ts'),
  list: () => import('./commands/list.ts'),
  tables: () => import('./commands/tables.ts'),
  disasm: () => import('./commands/disasm.ts'),
  stats: () => import('./commands/stats.ts'),
  explain: () => import('./commands/explain.ts'),
  verify: () => import('./commands/verify.ts'),
  allocs: () => import('./commands/allocs.ts'),
  asm: () => import('./commands/asm.ts'),
  edit: () => import('./commands/edit.ts'),
  diff: () => import('./commands/diff.ts'),
  find: () => import('./commands/find.ts'),
  refs: () => import('./commands/refs.ts'),
  deps: () => import('./commands/deps.ts'),
  resources: () => import('./commands/resources.ts'),
};

export type ReportName = keyof typeof REPORTS;

export async function loadReport(name: ReportName): Promise<AnyReport> {
  return (await REPORTS[name]()).report;
}
