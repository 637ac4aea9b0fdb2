/** `bytelens/node`: files on disk. See docs/library.md. */
import { fileURLToPath } from 'node:url';
import { InputError } from '../workspace/input-error.ts';
import type { WorkspaceOptions } from '../workspace/references.ts';
import { Workspace } from '../workspace/workspace.ts';
import { DiskHost } from './disk-host.ts';

export { extract } from './extract.ts';
export { writeEdited } from './write-edited.ts';

/** Opens files, folders, containers, or entries such as `app.jar!/a/B.class`. Nothing is read until it is needed. */
export function open(paths: string | URL | readonly (string | URL)[], options: WorkspaceOptions = {}): Workspace {
  const all = [paths].flat().map((path) => (path instanceof URL ? fileURLToPath(path) : path));
  if (all.some((path) => typeof path !== 'string'))
    throw new InputError("open takes paths. For bytes, use openBytes({ 'App.dll': bytes }).");
  return new Workspace(new DiskHost(), all, options);
}
