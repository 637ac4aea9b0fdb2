import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeControls } from '../binary/text.ts';
import { InputError } from '../workspace/input-error.ts';
import { WINDOWS_DEVICE } from './file-names.ts';
import { makeFolder } from './make-folder.ts';
import { systemFault } from './system-fault.ts';

/** A name that means one ordinary file, here and not elsewhere, on every system. */
function safeName(name: string): string {
  const plain = escapeControls(name).replace(/[<>:"|?*\\]|[. ](?=[. ]*$)/g, '_');
  return WINDOWS_DEVICE.test(plain) ? `_${plain}` : plain;
}

/**
 * Writes `bytes` under `folder`, at a path made of names that came from a file, and returns that path. It never
 * leaves the folder, not even through a link inside it, and never replaces a file that holds something else.
 */
export function extract(folder: string, names: readonly string[], bytes: Uint8Array): string {
  const parts = names
    .flatMap((name) => name.split(/[/\\]/))
    .filter((part) => part !== '')
    .map(safeName);
  let path = folder;
  try {
    for (const part of parts.length > 0 ? parts : ['_']) {
      makeFolder(path);
      path = join(path, part);
      if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new InputError(`${path}: not written: it is a link`);
    }
    if (!existsSync(path)) writeFileSync(path, bytes, { flag: 'wx' });
    else if (!readFileSync(path).equals(bytes))
      throw new InputError(`${path}: not written: a different file is already there`);
  } catch (error) {
    throw error instanceof InputError ? error : systemFault(error, path);
  }
  return path;
}
