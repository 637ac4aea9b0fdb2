import { resolve } from 'node:path';
import { InputError } from '../workspace/input-error.ts';
import { type Disk, WHOLE_DISK } from './disk.ts';
import { isWithin, namesDownTo } from './within.ts';

const VISIBLE = /^[^.]/;

/**
 * The disk as `explore` may serve it. What is named may be a link to anywhere, but a link that is met in a folder must lead
 * to something that is served anyway. Naming a project's folder is no reason to offer its .git or .env.
 */
export function servedDisk(named: readonly string[]): Disk {
  const present = named.filter((path) => WHOLE_DISK.stat(path)).map((path) => resolve(path));
  const folders = present.filter((path) => WHOLE_DISK.stat(path)?.isDirectory());
  const namedPaths = new Set(present);
  // A pipe has no real path.
  const realTops = [...folders, ...present.filter((path) => WHOLE_DISK.stat(path)?.isFile())].map(WHOLE_DISK.realPath);

  function leadsOut(path: string): boolean {
    const absolute = resolve(path);
    if (namedPaths.has(absolute) || !isWithin(absolute, folders) || WHOLE_DISK.stat(path) === undefined) return false;
    const real = WHOLE_DISK.realPath(path);
    return !realTops.some((top) => namesDownTo(real, top)?.every((name) => VISIBLE.test(name)));
  }

  function check(path: string): void {
    if (leadsOut(path))
      throw new InputError(`${path}: a link to something that was not named. Name it too, to have it served.`);
  }

  return {
    ...WHOLE_DISK,
    names: (folder) => WHOLE_DISK.names(folder, VISIBLE),
    stat(path, isGuess) {
      if (isGuess && leadsOut(path)) return undefined;
      check(path);
      return WHOLE_DISK.stat(path);
    },
    // A file may have become a link since it was listed.
    open(path) {
      check(path);
      return WHOLE_DISK.open(path);
    },
  };
}
