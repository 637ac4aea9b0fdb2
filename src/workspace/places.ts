import type { Entry, Host, Platform } from './host.ts';
import { isInputFault } from './input-error.ts';
import { type Root, rootsOf } from './input-path.ts';
import type { WorkspaceOptions } from './references.ts';
import { QUIET } from './watcher.ts';

/** Where references may be. Nothing here is listed until a reference is first looked for. */
export class Places {
  readonly options: WorkspaceOptions;
  readonly host: Host;
  readonly #inputs: readonly string[];
  readonly #warned = new Set<string>();

  constructor(host: Host, inputs: readonly string[], options: WorkspaceOptions) {
    this.options = options;
    this.host = host;
    this.#inputs = inputs;
  }

  /** Whether the user named this one file and nothing else, so that output need not say which file it is about. */
  isOnlyInput(path: string): boolean {
    return this.#inputs.length === 1 && this.#inputs[0] === path;
  }

  /** Faults among the inputs are reported by whoever walks them. */
  inputs(): Iterable<Root> {
    return rootsOf(this.host, this.#inputs, QUIET);
  }

  /** For each input that is a file, the files of its folder whose names match; each folder once. */
  *besideInputs(names: RegExp): Generator<Root> {
    const folders = new Set<string>();
    for (const { entry, isNamed } of this.inputs()) {
      if (!isNamed || folders.has(folderKey(entry))) continue;
      folders.add(folderKey(entry));
      yield* this.beside(entry, names);
    }
  }

  beside(entry: Entry, names: RegExp): Root[] {
    const others = this.unlessFaulty(() => [...entry.neighbours(names)]) ?? [];
    return others.filter((other) => this.allows(other)).map((other) => ({ entry: other, isNamed: false }));
  }

  /** Whether a reference may lead to it. */
  allows(entry: Entry): boolean {
    return !this.options.ignore?.(entry.location);
  }

  /** Fails for a path that leads nowhere, which a search would only warn of, and only if it came to it. */
  checkRefs(): void {
    for (const path of this.options.refs ?? []) rootsOf(this.host, [path], {}).next();
  }

  refs(): Iterable<Root> {
    return this.#allowedIn(this.options.refs ?? []);
  }

  installed(platform: Platform): Iterable<Root> {
    return this.#allowedIn(this.host.installed(platform));
  }

  /** A bad file that merely lies in the way of a search is passed over, with a warning if it might have been the one. */
  unlessFaulty<Result>(work: () => Result, isWanted = false): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!isInputFault(error)) throw error;
      if (isWanted) this.#warn(error);
      return undefined;
    }
  }

  *#allowedIn(paths: readonly string[]): Generator<Root> {
    for (const root of rootsOf(this.host, paths, { onFault: (fault) => this.#warn(fault) }))
      if (this.allows(root.entry)) yield root;
  }

  #warn({ message }: Error): void {
    if (!this.#warned.has(message)) this.options.onWarning?.(`passed over ${message}`);
    this.#warned.add(message);
  }
}

/** The same for all the files of one folder. */
export function folderKey({ path, name }: Entry): string {
  return path.slice(0, path.length - name.length);
}
