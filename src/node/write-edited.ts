/* Puts the result of `edit` on disk. */
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { EditedFile } from '../commands/edit.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { systemPath } from './file-names.ts';
import { type FolderShape, pathsUpFrom, shapeOf } from './folder-shape.ts';
import { makeFolder } from './make-folder.ts';
import { systemFault } from './system-fault.ts';
import { writeWhole } from './write-whole.ts';

const CASE_IS_IGNORED = 'this file system ignores letter case';
const NO_SHAPE: FolderShape = { links: new Map(), folders: new Map() };

function statOf(path: string): Stats | undefined {
  return statSync(systemPath(path), { throwIfNoEntry: false });
}

/** With links followed, as far as the path exists. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || whole === dirname(whole)
    ? realpathSync.native(whole)
    : join(realPath(dirname(whole)), basename(whole));
}

/** The file on disk that holds the source, if there is one. */
function holderOf({ source }: EditedFile): string | undefined {
  const [path] = source.address;
  return path !== '-' && statOf(path)?.isFile() ? realPath(path) : undefined;
}

/** The permissions of a source that is a file on disk, among them the executable bit of a jar with a launch script. */
function modeOf(file: EditedFile): number | undefined {
  // A copy is the user's own to change, even if the original is read-only.
  const holder = file.source.container === undefined ? holderOf(file) : undefined;
  return holder === undefined ? undefined : (statSync(holder).mode & 0o777) | 0o200;
}

/** Where each file goes. An input is overwritten only by its own copy, and only if the user named it as the output. */
function targetsOf(files: readonly EditedFile[], folder: string, isInPlace: boolean): Map<string, EditedFile> {
  const holders = new Set(files.map(holderOf));
  const targets = new Map<string, EditedFile>();
  for (const file of files) {
    const target = join(folder, file.name);
    if (!target.startsWith(join(folder, sep)))
      throw new InputError(`${file.source.path}: its name leads out of ${folder}`);
    const other = targets.get(target);
    if (other !== undefined)
      throw new InputError(`${other.source.path} and ${file.source.path} would both be written to ${target}`);
    if (statOf(target)?.isDirectory()) throw new InputError(`${target}: not written: it is a folder`);
    const real = isInPlace && file.name === file.oldName ? target : realPath(target);
    if (real !== target && real.toLowerCase() === target.toLowerCase())
      throw new InputError(
        `${target}: not written: ${CASE_IS_IGNORED}, and ${real} is there. Name a new folder with -o.`,
      );
    if (!isInPlace && holders.has(real))
      throw new InputError(`${target}: not written: it is an input, and -o does not name it`);
    targets.set(target, file);
  }
  return targets;
}

/** Removes a file, and the folders below `top` that this leaves empty. */
function removeMoved(path: string, top: string): void {
  rmSync(systemPath(path));
  const isEmpty = (folder: string | Buffer): boolean =>
    lstatSync(folder).isDirectory() && readdirSync(folder).length === 0;
  for (let folder = dirname(path); folder !== top && isEmpty(systemPath(folder)); folder = dirname(folder)) {
    rmdirSync(systemPath(folder));
  }
}

/** Such a file needs no copy. One from another input that would lie behind the link cannot have one. */
function isReachedByLink(file: EditedFile, { links }: FolderShape): boolean {
  for (const name of pathsUpFrom(file.oldName)) {
    const top = links.get(name)?.top;
    if (top === undefined) continue;
    if (holderOf(file) === realPath(join(top, file.oldName))) return true;
    throw new InputError(`${file.source.path} and the link ${join(top, name)} would both be written to ${name}`);
  }
  return false;
}

function writeDraft(draft: string, files: readonly EditedFile[], { links, folders }: FolderShape): void {
  function placeFor(name: string): string | Buffer {
    makeFolder(dirname(join(draft, name)));
    return systemPath(join(draft, name));
  }
  mkdirSync(draft);
  for (const file of files) {
    const path = placeFor(file.name);
    const { modified } = file.source;
    if (existsSync(path))
      throw new InputError(`${file.name}: not written: ${CASE_IS_IGNORED}, and the copy has another file of that name`);
    writeFileSync(path, file.read(), { mode: modeOf(file) });
    if (!file.isChanged && modified !== undefined) utimesSync(path, modified / 1000, modified / 1000);
  }
  for (const [name, { mode, isEmpty }] of folders) {
    const path = systemPath(join(draft, name));
    if (isEmpty) mkdirSync(path, { recursive: true });
    if (existsSync(path)) chmodSync(path, (mode & 0o777) | 0o700);
  }
  // Last, so that nothing is written through one.
  for (const [name, { text }] of links) symlinkSync(text, placeFor(name));
}

/** Everything is first written to a draft folder, so that a full disk leaves the output as it was. */
function writeFolder(
  all: readonly EditedFile[],
  inputFolders: readonly string[],
  folder: string,
  isInPlace: boolean,
): void {
  const shape = shapeOf(inputFolders, all);
  const files = all.filter((file) => !isReachedByLink(file, shape));
  const targets = targetsOf(files, folder, isInPlace);
  const pending = files.filter((file) => !isInPlace || file.isChanged || file.name !== file.oldName);
  const added = isInPlace ? NO_SHAPE : shape;
  const linked = [...added.links.keys()];
  for (const name of linked) {
    const target = join(folder, name);
    if (targets.has(target) || lstatSync(systemPath(target), { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`${target}: not written: the copy has a link of this name`);
  }
  const isNew = statOf(folder) === undefined;
  const parent = isNew ? dirname(folder) : folder;
  makeFolder(parent);
  const drafts = mkdtempSync(join(parent, '.bytelens-'));
  try {
    const draft = join(drafts, 'new');
    writeDraft(draft, pending, added);
    if (isNew) {
      renameSync(draft, folder);
      return;
    }
    const names = [...pending.map(({ name }) => name), ...linked];
    const empty = [...added.folders].flatMap(([name, { isEmpty }]) => (isEmpty ? name : []));
    for (const name of [...names.map(dirname), ...empty]) makeFolder(join(folder, name));
    for (const name of names) renameSync(systemPath(join(draft, name)), systemPath(join(folder, name)));
    if (!isInPlace) return;
    for (const { oldName } of pending)
      if (!targets.has(join(folder, oldName))) removeMoved(join(folder, oldName), folder);
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
}

/**
 * Writes the files of an edit of `inputs`, all or none. One named file goes to `output`, unless that is a folder. The
 * files of a folder, or several files, go into the folder `output`.
 */
export function writeEdited(files: readonly EditedFile[], inputs: readonly string[], output: string): void {
  try {
    const target = realPath(output);
    const stats = statOf(output);
    const isOneFile = inputs.length === 1 && files.length === 1 && files[0].isNamed;
    if (isOneFile && !stats?.isDirectory() && !/[/\\]$/.test(output)) {
      const [file] = files;
      if (file.source.container !== undefined && holderOf(file) === target) {
        throw new InputError(`${output}: not written: it would be replaced by one of its own entries`);
      }
      writeWhole(output, file.read(), modeOf(file));
      return;
    }
    if (stats?.isDirectory() === false)
      throw new InputError(`${output}: not written: the copy is a folder, and this is a file`);
    const folders = inputs.filter((path) => existsSync(path) && statSync(path).isDirectory()).map(realPath);
    const around = folders.find((folder) => target.startsWith(join(folder, sep)));
    if (around !== undefined) throw new InputError(`${output}: not written: it lies inside the input ${around}`);
    writeFolder(files, folders, target, inputs.length === 1 && folders[0] === target);
  } catch (error) {
    throw isInputFault(error) ? error : systemFault(error, output);
  }
}
