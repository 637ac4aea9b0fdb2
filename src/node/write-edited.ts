/* Puts the result of `edit` on disk. */
import {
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
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { EditedFile } from '../commands/edit.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { systemPath } from './file-names.ts';
import { systemFault } from './system-fault.ts';
import { writeWhole } from './write-whole.ts';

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
    if (!isInPlace && holders.has(realPath(target)))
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

/** Every file is first written to a draft folder, so that a full disk leaves the output as it was. */
function writeFolder(files: readonly EditedFile[], folder: string, isInPlace: boolean): void {
  const targets = targetsOf(files, folder, isInPlace);
  const pending = [...targets].filter(([, file]) => !isInPlace || file.isChanged || file.name !== file.oldName);
  const isNew = statOf(folder) === undefined;
  const parent = isNew ? dirname(folder) : folder;
  mkdirSync(parent, { recursive: true });
  const drafts = mkdtempSync(join(parent, '.bytelens-'));
  try {
    const draft = join(drafts, 'new');
    mkdirSync(draft);
    for (const [, file] of pending) {
      const path = join(draft, file.name);
      const { modified } = file.source;
      mkdirSync(systemPath(dirname(path)), { recursive: true });
      writeFileSync(systemPath(path), file.read(), { mode: modeOf(file) });
      if (!file.isChanged && modified !== undefined) utimesSync(systemPath(path), modified / 1000, modified / 1000);
    }
    if (isNew) {
      renameSync(draft, folder);
      return;
    }
    for (const [target] of pending) mkdirSync(systemPath(dirname(target)), { recursive: true });
    for (const [target, file] of pending) renameSync(systemPath(join(draft, file.name)), systemPath(target));
    if (!isInPlace) return;
    for (const [, file] of pending) {
      if (!targets.has(join(folder, file.oldName))) removeMoved(join(folder, file.oldName), folder);
    }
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
    writeFolder(files, target, inputs.length === 1 && folders[0] === target);
  } catch (error) {
    throw isInputFault(error) ? error : systemFault(error, output);
  }
}
