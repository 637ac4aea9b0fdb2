/* The inputs of `edit` as a tree of files, which the steps of the edit change before it is packed again. */

import { startsWith } from '../../binary/cursor.ts';
import { inFile } from '../../binary/errors.ts';
import { WriteError } from '../../binary/write-error.ts';
import { ContainerEntry } from '../../workspace/container.ts';
import { type Entry, readAll } from '../../workspace/host.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { Root } from '../../workspace/input-path.ts';
import type { Inputs, Module } from '../../workspace/inputs.ts';
import { recognise, sniff } from '../../workspace/opener.ts';
import { segmentsOf } from '../../workspace/slash-path.ts';
import { attempt, noting, type Watcher } from '../../workspace/watcher.ts';

export interface TreeFile {
  readonly entry: Entry;
  readonly isNamed: boolean;
  /** Inside its folder or container. */
  readonly oldName: string;
  name: string;
  /** Undefined while it is as it was. */
  content?: Uint8Array;
  isRemoved?: boolean;
  readonly module?: Module;
  readonly zip?: TreeZip;
}

export interface TreeZip {
  /** By position in the container. */
  readonly files: readonly TreeFile[];
  /** The new name of a folder. */
  renameFolder?: (name: string) => string;
}

export type Notify = (notice: string) => void;

const UNWRITABLE: Readonly<Record<string, string>> = { jimage: 'a JDK image', bundle: 'a single-file bundle' };

/** Does `work`, and names the file in any fault. */
export function editing<Result>({ entry }: TreeFile, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof WriteError ? error.inFile(entry.path) : inFile(error, entry.path);
  }
}

export function contentOf(file: TreeFile): Uint8Array {
  return file.content ?? editing(file, () => readAll(file.entry));
}

/** A file whose new content is its old one has not changed. */
export function setContent(file: TreeFile, content: Uint8Array): void {
  const old = contentOf(file);
  if (content.length !== old.length || !startsWith(old, content)) file.content = content;
}

/** From the folder that the user named. */
function nameOf({ entry, folder }: Root): string {
  if (folder === undefined) return entry.name;
  if (entry instanceof ContainerEntry) return entry.fullName;
  const skipped = segmentsOf(folder).length;
  // A backslash is part of a name on Unix, so the name is cut from the path and not joined from its segments.
  const kept = segmentsOf(entry.path).slice(skipped).join('/');
  return entry.path.includes('/') && entry.path.at(-kept.length - 1) === '/' ? entry.path.slice(-kept.length) : kept;
}

/** After each pass over the files, a fault in any of them ends the edit. */
export class Tree {
  readonly files: readonly TreeFile[];
  readonly notices: string[] = [];
  readonly notify: Notify = (notice) => this.notices.push(notice);
  readonly #inputs: Inputs;
  readonly #watcher: Watcher;
  #hasFailed = false;

  /** Opens every class, assembly and container, and checks the other entries of containers. */
  constructor(inputs: Inputs, watcher: Watcher) {
    this.#inputs = inputs;
    this.#watcher = noting(watcher, () => {
      this.#hasFailed = true;
    });
    this.files = [...inputs.roots(this.#watcher)].flatMap(
      (root) => this.#load(root.entry, nameOf(root), root.isNamed) ?? [],
    );
    this.#check();
  }

  /** Every file at any depth. */
  forEach(work: (file: TreeFile) => void): void {
    for (const [files] of groupsOf(this.files)) {
      for (const file of files) this.#attempt(file.entry, () => editing(file, () => work(file)));
    }
    this.#check();
  }

  #attempt<Result>({ path }: Entry, work: () => Result): Result | undefined {
    this.#watcher.signal?.throwIfAborted();
    return attempt(this.#watcher, path, work);
  }

  #check(): void {
    if (this.#hasFailed) throw new InputError('nothing is written, since the copy would not be whole');
  }

  #load(entry: Entry, name: string, isNamed: boolean): TreeFile | undefined {
    return this.#attempt(entry, () => {
      const found = isNamed ? recognise(entry) : sniff(entry);
      const file = { entry, isNamed, oldName: name, name };
      if (found?.kind === 'container') {
        const kind = UNWRITABLE[found.archive.format];
        if (kind === undefined) {
          return {
            ...file,
            zip: { files: [...found.entries()].flatMap((each) => this.#load(each, each.fullName, false) ?? []) },
          };
        }
        if (isNamed) throw new InputError(`${entry.path}: ${kind} cannot be written. Name a file inside it instead.`);
        this.notify(`${entry.path}: ${kind} cannot be written, so it is copied as it is`);
      } else if (found !== undefined && (isNamed || found.kind !== 'pdb')) {
        return { ...file, module: this.#inputs.open(found, this.#watcher) };
      }
      if (entry.container !== undefined) readAll(entry);
      return file;
    });
  }
}

/** The files of the top folder and of each container, as one list each, innermost first. */
export function* groupsOf(files: readonly TreeFile[], owner?: TreeFile): Generator<[readonly TreeFile[], TreeFile?]> {
  for (const file of files) if (file.zip) yield* groupsOf(file.zip.files, file);
  yield [files, owner];
}

export function isChanged({ content, isRemoved, name, oldName }: TreeFile): boolean {
  return content !== undefined || isRemoved === true || name !== oldName;
}

const MOST_NAMED = 3;

/** For a notice: the first few, and how many more there are. */
export function someOf(items: Iterable<string>): string {
  const all = [...new Set(items)];
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return all.slice(0, MOST_NAMED).join(', ') + more;
}
