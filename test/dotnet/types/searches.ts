import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { memoized } from '../../../src/binary/maps.ts';
import { type DotnetFile, type DotnetSearch, dotnetFile, Resolver } from '../../../src/dotnet/index.ts';
import type { ModuleDefinition } from '../../../src/dotnet/types/module-definition.ts';
import { fixture } from '../fixture-files.ts';

/** Offers every file for every name, in the order given. */
function memorySearch(files: Record<string, Uint8Array>): DotnetSearch & { file(path: string): DotnetFile } {
  const file = memoized((path: string) => dotnetFile(path, files[path]));
  return {
    file,
    assemblies: () => Object.keys(files).flatMap((path) => (path.endsWith('.dll') ? [file(path)] : [])),
    beside: (_, path) => (Object.hasOwn(files, path) ? { path, bytes: files[path] } : undefined),
  };
}

/** The first of `files`, with the rest to be found. */
export function openFirst(files: Record<string, Uint8Array>): ModuleDefinition {
  const search = memorySearch(files);
  return new Resolver(search).open(search.file(Object.keys(files)[0]));
}

export function fixtureFiles(folder: string, ...names: string[]): Record<string, Uint8Array> {
  return Object.fromEntries(names.map((name) => [name, fixture(`${folder}/${name}`)]));
}

export const besideOnDisk: DotnetSearch['beside'] = (from, name) => {
  const path = join(dirname(from.path), name);
  return existsSync(path) ? { path, bytes: readFileSync(path) } : undefined;
};

/** Opens files on disk, whose references go to the first file of their name in `folders`. */
export function folderOpener(folders: readonly string[]): (path: string) => ModuleDefinition {
  const file = memoized((path: string) => dotnetFile(path, readFileSync(path)));
  const resolver = new Resolver({
    assemblies(name) {
      const paths = folders.flatMap((folder) => [join(folder, `${name}.exe`), join(folder, `${name}.dll`)]);
      return paths.filter(existsSync).slice(0, 1).map(file);
    },
    beside: besideOnDisk,
  });
  return (path) => resolver.open(file(path));
}
