import { isAbsolute, relative, sep } from 'node:path';

/** The names that lead from a folder down to a path, or `undefined` if it lies elsewhere. */
export function namesDownTo(path: string, folder: string): string[] | undefined {
  const way = relative(folder, path);
  const names = way === '' ? [] : way.split(sep);
  return isAbsolute(way) || names[0] === '..' ? undefined : names;
}

export function isWithin(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => namesDownTo(path, folder) !== undefined);
}
