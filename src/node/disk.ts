import { openSync, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileNames, systemPath } from './file-names.ts';
import { systemFault } from './system-fault.ts';

/** Every call that a `DiskHost` makes to the system with a path. */
export interface Disk {
  /** Whether standard input, pipes and devices may be read. */
  readonly hasStreams: boolean;
  absolute(path: string): string;
  /** With no links left, and one character for each byte. */
  realPath(path: string): string;
  /** `undefined` when nothing is there. `isGuess` is for a path that the user did not name, even by its folder. */
  stat(path: string, isGuess?: boolean): Stats | undefined;
  /** Sorted. */
  names(folder: string, pattern?: RegExp): string[];
  /** Gives a descriptor for reading. */
  open(path: string): number;
}

/** Codes that mean "nothing is there", the second for a path that goes on through a file, as `app.jar!/x` may. */
const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE']);

export const WHOLE_DISK: Disk = {
  hasStreams: true,
  absolute: resolve,
  realPath: (path) => realpathSync.native(systemPath(path), 'latin1'),
  stat(path) {
    try {
      return statSync(systemPath(path), { throwIfNoEntry: false });
    } catch (error) {
      if (ABSENT.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw systemFault(error, path);
    }
  },
  names(folder, pattern = /^/) {
    try {
      return fileNames(folder)
        .filter((name) => pattern.test(name))
        .sort();
    } catch (error) {
      throw systemFault(error, folder);
    }
  },
  open: (path) => openSync(systemPath(path), 'r'),
};
