import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../workspace/input-error.ts';
import { WINDOWS_DEVICE } from './file-names.ts';
import { makeFolder } from './make-folder.ts';
import { systemFault } from './system-fault.ts';

const PERMISSIONS = 0o777;

/**
 * Leaves either the old file or the whole new one, whatever happens. Missing folders are made. A file that is replaced
 * keeps its permissions; a new one gets `mode`, less the umask.
 */
export function writeWhole(path: string, content: string | Uint8Array, mode?: number): void {
  // Node would make a file of that name, which Windows' own tools cannot delete.
  if (process.platform === 'win32' && WINDOWS_DEVICE.test(basename(path)))
    throw new InputError(`${path}: not written: Windows keeps this name for a device`);
  let draft: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/null, must not be replaced by a file.
    if (old !== undefined && !old.isFile()) {
      writeFileSync(path, content);
      return;
    }
    const target = old === undefined ? path : realpathSync.native(path);
    makeFolder(dirname(target));
    draft = join(dirname(target), `.bytelens-${process.pid}.tmp`);
    writeFileSync(draft, content, { flush: true, mode: (old?.mode ?? mode ?? 0o666) & PERMISSIONS });
    if (old !== undefined) chmodSync(draft, old.mode & PERMISSIONS);
    renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) rmSync(draft, { force: true });
    throw systemFault(error, path);
  }
}
