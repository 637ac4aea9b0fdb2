/* No shell on Windows expands wildcards, and none anywhere does inside quotes, as in `--ref 'lib/*'`. */
import { delimiter, join, parse, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TYPED_INSIDE } from '../workspace/container.ts';
import { globSource } from '../workspace/selector.ts';
import { WHOLE_DISK } from './disk.ts';

const WILDCARD = /[*?]/;
const IS_WINDOWS = sep === '\\';

/** Java names a class's place so in its logs, as `javap -v` does. A URL with a host is no path of this machine. */
function pathOfUrl(typed: string): string | undefined {
  if (!/^(jar:)?file:(\/\/)?\/(?!\/)/.test(typed)) return undefined;
  try {
    return fileURLToPath(typed.replace(/^jar:/, ''));
  } catch {
    return undefined;
  }
}

function isFolder(path: string): boolean {
  return WHOLE_DISK.stat(path || '.')?.isDirectory() === true;
}

/** As in a shell, a wildcard does not stand for a leading dot. */
function entriesMatching(folder: string, glob: string): string[] {
  const pattern = new RegExp(`^${glob.startsWith('.') ? '' : '(?!\\.)'}${globSource(glob)}$`, IS_WINDOWS ? 'is' : 's');
  return isFolder(folder) ? WHOLE_DISK.names(folder || '.', pattern).map((name) => join(folder, name)) : [];
}

/** The folder and those below it, each once even if links lead back. */
function foldersFrom(folder: string, seen = new Set<string>()): string[] {
  const real = isFolder(folder) ? WHOLE_DISK.realPath(folder || '.') : undefined;
  if (real === undefined || seen.has(real)) return [];
  seen.add(real);
  return [folder, ...entriesMatching(folder, '*').flatMap((path) => foldersFrom(path, seen))];
}

/**
 * The paths that `typed` stands for. It stands for itself if there is such a file, or if nothing matches. What follows
 * a `!/` is kept as it is.
 */
export function expandWildcards(typed: string): string[] {
  const local = pathOfUrl(typed);
  if (local !== undefined) return [local];
  const [outer] = typed.split(TYPED_INSIDE);
  const { root } = parse(outer);
  const rest = outer.slice(root.length);
  if (!WILDCARD.test(rest) || WHOLE_DISK.stat(outer) !== undefined) return [typed];
  const globs = rest.split(IS_WINDOWS ? /[/\\]/ : '/');
  let paths = [root];
  for (const [at, glob] of globs.entries()) {
    if (glob === '**' && at < globs.length - 1) paths = paths.flatMap((folder) => foldersFrom(folder));
    else paths = paths.flatMap((folder) => (WILDCARD.test(glob) ? entriesMatching(folder, glob) : join(folder, glob)));
  }
  const isMeant = globs.at(-1) === '' ? isFolder : (path: string): boolean => WHOLE_DISK.stat(path) !== undefined;
  const found = paths.filter(isMeant).map((path) => path + typed.slice(outer.length));
  return found.length === 0 ? [typed] : found;
}

/** The same for a class path as Java takes it, `a.jar:lib/*`, unless a file has that whole name or none of its parts exists. */
export function expandPaths(typed: string): string[] {
  const exists = (path: string): boolean => WHOLE_DISK.stat(path.split(TYPED_INSIDE)[0]) !== undefined;
  const whole = expandWildcards(typed);
  // A URL is no class path, nor is `Cart::total`, a selector in the wrong place.
  if (!typed.includes(delimiter) || /::|^(jar:)?\w{2,}:\/\//.test(typed) || whole.some(exists)) return whole;
  const parts = typed.split(delimiter).flatMap((part) => (part === '' ? [] : expandWildcards(part)));
  return parts.some(exists) ? parts : whole;
}
