/** Names with `/` between folders, as containers and in-memory files have them on every system. */

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty, or ending with a slash. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** A folder's name as a prefix of the paths under it. */
export function asFolder(path: string): string {
  return path === '' || path.endsWith('/') ? path : `${path}/`;
}

/** `relativePath` may start with `../`, any number of times. */
export function relativeTo(file: string, relativePath: string): string {
  return relativePath.startsWith('../') && file.includes('/')
    ? relativeTo(folderOf(file).slice(0, -1), relativePath.slice('../'.length))
    : folderOf(file) + relativePath;
}

/** The names in a path of any system, however it was typed: `.\bin\`, `./bin` and `bin` give the same. */
export function segmentsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}
