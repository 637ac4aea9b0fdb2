/* The inputs of `edit` as a tree of files, which the steps of the edit change and which is then packed again. */
import { type ZipItem, type ZipOutput, ZipWriter } from '../archive/zip-writer.ts';
import { inFile, reading } from '../binary/errors.ts';
import { WriteError } from '../binary/write-error.ts';
import { ContainerEntry } from '../workspace/container.ts';
import { type Entry, readAll } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Root } from '../workspace/input-path.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import { recognise, sniff } from '../workspace/opener.ts';
import { folderOf } from '../workspace/slash-path.ts';
import { attempt, type Watcher } from '../workspace/watcher.ts';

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

function segments(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}

/** From the folder that the user named. */
function nameOf({ entry, folder }: Root): string {
  if (folder === undefined) return entry.name;
  if (entry instanceof ContainerEntry) return entry.fullName;
  const skipped = segments(folder).length;
  // A backslash is part of a name on Unix, so the name is cut from the path and not joined from its segments.
  const kept = segments(entry.path).slice(skipped).join('/');
  return entry.path.includes('/') && entry.path.at(-kept.length - 1) === '/' ? entry.path.slice(-kept.length) : kept;
}

/** Opens every class, assembly and container, and checks the other entries of containers. The watcher takes any fault. */
export function loadTree(inputs: Inputs, watcher: Watcher, notify: Notify): TreeFile[] {
  function load(entry: Entry, name: string, isNamed: boolean): TreeFile[] {
    watcher.signal?.throwIfAborted();
    const loaded = attempt(watcher, entry.path, (): TreeFile => {
      const found = isNamed ? recognise(entry) : sniff(entry);
      const file = { entry, isNamed, oldName: name, name };
      if (found?.kind === 'container') {
        const kind = UNWRITABLE[found.archive.format];
        if (kind === undefined) {
          return { ...file, zip: { files: [...found.entries()].flatMap((each) => load(each, each.fullName, false)) } };
        }
        if (isNamed) throw new InputError(`${entry.path}: ${kind} cannot be written. Name a file inside it instead.`);
        notify(`${entry.path}: ${kind} cannot be written, so it is copied as it is`);
      } else if (found !== undefined && (isNamed || found.kind !== 'pdb')) {
        return { ...file, module: inputs.open(found, watcher) };
      }
      if (entry.container !== undefined) reading(entry.path, () => readAll(entry));
      return file;
    });
    return loaded === undefined ? [] : [loaded];
  }
  return [...inputs.roots(watcher)].flatMap((root) => load(root.entry, nameOf(root), root.isNamed));
}

/** The files of the top folder and of each container, as one list each, innermost first. */
export function* groupsOf(files: readonly TreeFile[], owner?: TreeFile): Generator<[readonly TreeFile[], TreeFile?]> {
  for (const file of files) if (file.zip) yield* groupsOf(file.zip.files, file);
  yield [files, owner];
}

export function isChanged({ content, isRemoved, name, oldName }: TreeFile): boolean {
  return content !== undefined || isRemoved === true || name !== oldName;
}

/** `a/b/c` gives `a/` and `a/b/`, and so does `a/b/`. */
function foldersAbove(name: string): string[] {
  return Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index + 1));
}

/** Folder entries follow their files: one that a move has emptied goes, and a new one is listed if the old one was. */
function outputsOf(items: readonly ZipItem[], { files, renameFolder }: TreeZip): ZipOutput[] {
  const folders = new Map(items.flatMap((item) => (item.position === undefined ? [[item.name, item] as const] : [])));
  const filledBy = (names: string[]): Set<string> => new Set([...new Set(names.map(folderOf))].flatMap(foldersAbove));
  const wasFilled = filledBy(files.map(({ oldName }) => oldName));
  const isFilled = filledBy(files.map(({ name }) => name));
  const outputs: ZipOutput[] = [];
  const listed = new Set([...folders.keys()].filter((name) => isFilled.has(name)));
  function listFolders(name: string, from: ZipItem | undefined): void {
    for (const folder of foldersAbove(name)) {
      if (from === undefined || listed.has(folder) || wasFilled.has(folder)) continue;
      listed.add(folder);
      outputs.push({ from, name: folder });
    }
  }
  for (const from of items) {
    if (from.position === undefined) {
      const name = renameFolder?.(from.name) ?? from.name;
      if (isFilled.has(from.name) || (name === from.name && !wasFilled.has(name)))
        outputs.push({ from, name: from.name });
      else if (!wasFilled.has(from.name)) listFolders(name, from);
      continue;
    }
    const { name, oldName, content, isRemoved } = files[from.position];
    if (name !== oldName) listFolders(name, folders.get(folderOf(oldName)));
    if (!isRemoved) outputs.push({ from, name, content });
  }
  return outputs;
}

/** Gives a container the content that its files now have. */
export function packZip(owner: TreeFile, zip: TreeZip): void {
  owner.content = editing(owner, () => {
    const writer = new ZipWriter(owner.entry.open());
    return writer.write(outputsOf(writer.items, zip));
  });
}

const MOST_NAMED = 3;

/** For a notice: the first few, and how many more there are. */
export function someOf(items: Iterable<string>): string {
  const all = [...new Set(items)];
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return all.slice(0, MOST_NAMED).join(', ') + more;
}
