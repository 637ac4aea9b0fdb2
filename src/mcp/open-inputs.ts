import { DiskHost } from '../node/disk-host.ts';
import type { RootFolder } from '../node/rooted-disk.ts';
import { Page } from '../reports/page.ts';
import type { AnyReport, Options } from '../reports/report.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { rootsOf } from '../workspace/input-path.ts';
import { QUIET, type Watcher } from '../workspace/watcher.ts';
import { Workspace } from '../workspace/workspace.ts';
import { newSource } from './cursor.ts';
import { Pager, type ResultPage, type Writer } from './pager.ts';
import { Recent } from './recent.ts';
import { WatchedDisk } from './watched-disk.ts';

const KEPT_RESULTS = 8;

/** Made out here, so that a disk which outlives its inputs does not hold on to them. */
function adderTo(warnings: Set<string>): (message: string) => void {
  return (message) => void warnings.add(`warning: ${message}`);
}

/** Some inputs as they were on disk at one time, with their indexes and the results of the latest calls. */
export class OpenInputs {
  readonly source = newSource();
  readonly disk: WatchedDisk;
  readonly #root: RootFolder;
  readonly #workspace: Workspace;
  readonly #signal: Watcher['signal'];
  /** A workspace warns of a thing once, but it bears on each later result. */
  readonly #warnings = new Set<string>();
  readonly #results = new Recent<string, Pager>(KEPT_RESULTS);

  constructor(root: RootFolder, { inputs, refs, release }: Options, signal: Watcher['signal']) {
    const onWarning = adderTo(this.#warnings);
    this.disk = new WatchedDisk(root, onWarning);
    this.#root = root;
    this.#workspace = new Workspace(new DiskHost(this.disk), inputs, { refs, release, onWarning });
    this.#signal = signal;
  }

  /** No file stays open after it, which on Windows would stop a build from replacing that file. */
  page(report: AnyReport, options: Options, number: number): ResultPage {
    const key = JSON.stringify(options);
    const pager = this.#results.get(key) ?? this.#results.set(key, new Pager(() => this.#writer(report, options)));
    try {
      return pager.page(number);
    } finally {
      this.#workspace.close();
    }
  }

  #writer(report: AnyReport, options: Options): Writer {
    const page = new Page(false);
    const notes: string[] = [];
    return { sink: page.sink, notes, steps: this.#print(report, options, page, notes) };
  }

  *#print(report: AnyReport, options: Options, page: Page, notes: string[]): Generator<void, boolean> {
    const faults = new Set<string>();
    const onFault = ({ message }: Error): void => {
      if (!faults.has(message)) notes.push(`error: ${message}`);
      faults.add(message);
    };
    let warned = 0;
    let hasText = false;
    const catchUp = (): void => {
      if (warned < this.#warnings.size) for (const warning of [...this.#warnings].slice(warned)) notes.push(warning);
      warned = this.#warnings.size;
      hasText ||= page.sink.length > 0;
    };
    try {
      this.#checkPaths(options);
      const steps = report.print(page, this.#workspace, options, { signal: this.#signal, onFault });
      let step = steps.next();
      for (; !step.done; step = steps.next()) {
        this.#signal?.throwIfAborted();
        yield catchUp();
      }
      report.finish?.(page, [step.value], options);
    } catch (error) {
      if (!isInputFault(error)) throw error;
      onFault(error);
      return true;
    } finally {
      catchUp();
    }
    // `explain` answers for a file that does not open. Any other text would only say that nothing was found.
    if (faults.size > 0) return !hasText || (options.command !== 'explain' && !this.#hasCode());
    if (!hasText)
      page.line(this.#hasCode() ? 'There are none.' : 'The input holds no .NET assembly and no class file.');
    return false;
  }

  #hasCode(): boolean {
    return !this.#workspace.inPassing().modules(QUIET).next().done;
  }

  /** A mistyped path fails the call: an answer without it would pass for the whole. */
  #checkPaths({ inputs, refs = [] }: Options): void {
    for (const path of [...inputs, ...refs]) {
      const { host } = this.#workspace;
      if (host.find(path) === 'folder') continue;
      const onFault = ({ message }: Error): never => {
        const advice = `. Paths count from ${this.#root.path}, and info with brief says what a folder holds.`;
        throw new InputError(message.endsWith('no such file or folder') ? message + advice : message);
      };
      rootsOf(host, [path], { onFault }).next();
    }
  }
}
