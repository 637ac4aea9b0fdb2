import { type ByteSource, bytesSource } from '../binary/byte-source.ts';
import type { Entry, Host } from './host.ts';
import { asFolder, baseName, folderOf, relativeTo } from './slash-path.ts';

/** Files by path, with `/` between folders. */
export type MemoryFiles = ReadonlyMap<string, Uint8Array | ByteSource>;

export function memoryEntry(files: MemoryFiles, path: string): Entry | undefined {
  const bytes = files.get(path);
  if (bytes === undefined) return undefined;
  const source = 'read' in bytes ? bytes : bytesSource(bytes);
  return {
    path,
    name: baseName(path),
    size: source.size,
    address: [path],
    container: undefined,
    modified: undefined,
    location: path,
    head: (length) => source.read(0, Math.min(length, source.size)),
    open: () => source,
    beside: (relativePath) => memoryEntry(files, relativeTo(path, relativePath)),
    neighbours: (names) =>
      entriesWhere(files, (other) => folderOf(other) === folderOf(path) && names.test(baseName(other))),
  };
}

function entriesWhere(files: MemoryFiles, wanted: (path: string) => boolean): Entry[] {
  const paths = [...files.keys()].filter(wanted).sort();
  return paths.map((path) => memoryEntry(files, path) as Entry);
}

/** A host for bytes that are already in memory, as in a browser. It has no installed runtime. */
export function memoryHost(files: MemoryFiles): Host {
  const filesUnder = (folder: string): Entry[] => entriesWhere(files, (path) => path.startsWith(asFolder(folder)));
  return {
    find: (path) => memoryEntry(files, path) ?? (filesUnder(path).length > 0 ? 'folder' : undefined),
    filesUnder,
    installed: () => [],
    close: () => {},
  };
}
