/* What a folder has beside the content of its files: links, empty folders, and the permissions of folders. */
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { EditedFile } from '../commands/edit.ts';
import { fileNames, systemPath } from './file-names.ts';

export interface FolderShape {
  /** By path from the top, what each link of the copy says, and the top that it was found under. */
  readonly links: Map<string, { readonly text: string; readonly top: string }>;
  /** By path from the top. */
  readonly folders: Map<string, { readonly mode: number; readonly isEmpty: boolean }>;
}

/** The path and each folder above it, up to the top. */
export function* pathsUpFrom(name: string): Generator<string> {
  for (let path = join(name); path !== dirname(path); path = dirname(path)) yield path;
}

function pathsOver(files: readonly EditedFile[]): Set<string> {
  return new Set(files.flatMap(({ oldName }) => [...pathsUpFrom(oldName)]));
}

/**
 * `tops` have no links in their paths. A link stays one unless it would then lead to the wrong thing: to a file that has
 * moved, or out of its folder to something that the edit changes. It is then left out, and its files stand in its place.
 */
export function shapeOf(tops: readonly string[], files: readonly EditedFile[]): FolderShape {
  const shape: FolderShape = { links: new Map(), folders: new Map() };
  const moved = new Set(files.flatMap(({ name, oldName }) => (name === oldName ? [] : join(oldName))));
  const changed = pathsOver(files.filter(({ isChanged, name, oldName }) => isChanged || name !== oldName));

  function copyOfLink(top: string, name: string): string | undefined {
    const path = join(top, name);
    const text = readlinkSync(systemPath(path));
    if (!existsSync(systemPath(path))) return text;
    const real = realpathSync.native(systemPath(path));
    if (!join(real, sep).startsWith(join(top, sep))) return changed.has(name) ? undefined : real;
    if (moved.has(name) || moved.has(relative(top, real))) return undefined;
    const staysInside = !isAbsolute(text) && resolve(dirname(path), text).startsWith(join(top, sep));
    return staysInside ? text : relative(dirname(path), real) || '.';
  }

  function visit(top: string, name: string): void {
    const path = systemPath(join(top, name));
    const stats = lstatSync(path);
    const link = stats.isSymbolicLink() ? copyOfLink(top, name) : undefined;
    if (link !== undefined) shape.links.set(name, { text: link, top });
    if (!stats.isDirectory()) return;
    const names = fileNames(join(top, name));
    shape.folders.set(name, { mode: stats.mode, isEmpty: names.length === 0 });
    for (const each of names) visit(top, join(name, each));
  }

  for (const top of tops) visit(top, '.');
  return shape;
}
