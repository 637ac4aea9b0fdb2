/** `bytelens/node`: files on disk. See docs/library.md. */
import type { WorkspaceOptions } from '../workspace/references.ts';
import { Workspace } from '../workspace/workspace.ts';
import { DiskHost } from './disk-host.ts';

export { extract } from './extract.ts';
export { writeEdited } from './write-edited.ts';

/** Opens files, folders, containers, or entries such as `app.jar!/a/B.class`. Nothing is read until it is needed. */
export function open(paths: string | readonly string[], options: WorkspaceOptions = {}): Workspace {
  return new Workspace(new DiskHost(), typeof paths === 'string' ? [paths] : paths, options);
}
