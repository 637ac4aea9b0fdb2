import type { Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { TYPED_INSIDE } from '../workspace/container.ts';
import { InputError } from '../workspace/input-error.ts';
import { type Disk, WHOLE_DISK } from './disk.ts';
import { installedDotnet, installedJdk } from './installed.ts';
import { isWithin } from './within.ts';

/** The folder that reading is kept to. It is plain data, found once, so that a link made later cannot move it. */
export interface RootFolder {
  /** Absolute, with no links. */
  readonly path: string;
  /** Absolute, as the user spelled it. */
  readonly alias: string;
  /** The folders and files of the installed runtimes, which may be read too. */
  readonly runtimes: readonly string[];
}

export function rootFolderAt(path: string): RootFolder {
  if (!WHOLE_DISK.stat(path)?.isDirectory()) throw new InputError(`${path}: no such folder`);
  return {
    path: Buffer.from(WHOLE_DISK.realPath(path), 'latin1').toString(),
    alias: resolve(path),
    runtimes: [...installedDotnet(), ...installedJdk()],
  };
}

/** For a path that leads nowhere, that of the nearest folder above it, so that a refusal never tells what exists. */
function nearestRealPath(path: string): string {
  for (let at = path; ; at = dirname(at)) {
    try {
      return WHOLE_DISK.realPath(at);
    } catch {
      if (at === dirname(at)) return at;
    }
  }
}

/** Longer than any system takes, and it bounds the work of checking a path. */
const LONGEST_PATH = 32_767;

/** One folder and the installed runtimes, and nothing else. A relative path counts from the folder. */
export class RootedDisk implements Disk {
  readonly hasStreams = false;
  readonly #root: RootFolder;
  readonly #realFolders: readonly string[];
  readonly #onWarning: (message: string) => void;

  /** `onWarning` hears of a file that was looked for beside another, and that may not be read. */
  constructor(root: RootFolder, onWarning: (message: string) => void) {
    const runtimes = root.runtimes.filter((path) => WHOLE_DISK.stat(path)).map(WHOLE_DISK.realPath);
    this.#root = root;
    this.#realFolders = [Buffer.from(root.path).toString('latin1'), ...runtimes];
    this.#onWarning = onWarning;
  }

  /** The system is given only these paths, which have no `..` left for it to follow through a link. */
  absolute(path: string): string {
    return resolve(this.#root.path, path);
  }

  realPath(path: string): string {
    return WHOLE_DISK.realPath(this.#allowed(path));
  }

  stat(path: string, isGuess = false): Stats | undefined {
    const refusal = this.#refusalOf(path);
    if (refusal === undefined) return WHOLE_DISK.stat(this.absolute(path));
    // What may be an entry of a container is tried next as that, and the container is checked in its turn.
    if (!isGuess && !TYPED_INSIDE.test(path)) throw refusal;
    // Every class is looked for above the unnamed package of a lone class file, where it seldom is.
    if (isGuess && !/^\.\..*\.class$/s.test(path)) this.#onWarning(`passed over ${refusal.message}`);
    return undefined;
  }

  names(folder: string, pattern?: RegExp): string[] {
    return WHOLE_DISK.names(this.#allowed(folder), pattern);
  }

  open(path: string): number {
    return WHOLE_DISK.open(this.#allowed(path));
  }

  #allowed(path: string): string {
    const refusal = this.#refusalOf(path);
    if (refusal !== undefined) throw refusal;
    return this.absolute(path);
  }

  #refusalOf(path: string): InputError | undefined {
    const { path: root, alias, runtimes } = this.#root;
    if (path.length > LONGEST_PATH) return new InputError(`${path.slice(0, 80)}…: the path is too long`);
    const absolute = this.absolute(path);
    // A runtime's own links are trusted: Mono's lead into its assembly cache.
    if (!isWithin(absolute, [root, alias])) {
      if (isWithin(absolute, runtimes)) return undefined;
      return new InputError(`${path}: outside the root, ${root}. Name a file under it.`);
    }
    if (isWithin(nearestRealPath(absolute), this.#realFolders)) return undefined;
    return new InputError(`${path}: a link leads outside the root, ${root}, so it is not read`);
  }
}
