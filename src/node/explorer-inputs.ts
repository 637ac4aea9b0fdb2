/** The files that `explore` was given, under the paths that the page knows them by. */
import { createHash } from 'node:crypto';
import { dirname, relative, resolve, sep } from 'node:path';
import { HEAD_SIZE, mayHoldCode } from '../workspace/file-kind.ts';
import type { Entry, Host } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import { rootsOf } from '../workspace/input-path.ts';
import { REFERENCES_FOLDER, type ServedFile, type ServedInputs } from '../workspace/served-inputs.ts';
import { attempt, type Watcher } from '../workspace/watcher.ts';
import type { Surroundings } from './explorer-surroundings.ts';
import { isWithin } from './within.ts';

/** A request for each of thousands of class files would take far longer than their bytes do. */
const LARGEST_BATCHED = 256 << 10;
const LARGEST_BATCH = 256 << 20;

export interface ExplorerInputs {
  readonly index: ServedInputs;
  /** By position in the index. */
  readonly entries: readonly Entry[];
}

/** The innermost folder that has all of the paths in it. */
function commonFolder(paths: readonly string[]): string {
  const isAround = (folder: string): boolean => paths.every((path) => isWithin(dirname(resolve(path)), [folder]));
  let folder = dirname(resolve(paths[0]));
  while (!isAround(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

function slashPath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** A path that leads nowhere is thrown. A file in a folder that cannot be read goes to the watcher. */
export function explorerInputs(
  host: Host,
  inputs: readonly string[],
  { pdbs, refs }: Surroundings,
  watcher: Watcher,
): ExplorerInputs {
  const found = new Map<string, { entry: Entry; file: ServedFile }>();
  let batchSize = 0;

  function add(paths: readonly string[], prefix: string): string[] {
    const folder = paths.length === 0 ? '' : commonFolder(paths);
    return paths.flatMap((given) => {
      if (host.find(given) !== 'folder') rootsOf(host, [given], {}).next();
      let count = 0;
      for (const { entry, isNamed } of rootsOf(host, [given], watcher)) {
        const path = prefix + slashPath(folder, entry.path);
        const isCode = isNamed || attempt(watcher, entry.path, () => mayHoldCode(entry.head(HEAD_SIZE)));
        if (isCode === undefined) continue;
        const isBatched = isCode && prefix === '' && entry.size <= LARGEST_BATCHED && batchSize < LARGEST_BATCH;
        if (isBatched) batchSize += entry.size;
        found.set(path, { entry, file: { path, size: entry.size, mayHoldCode: isCode, isBatched } });
        count++;
      }
      if (count === 0) throw new InputError(`${given}: there is no file in it`);
      return slashPath(folder, given);
    });
  }

  // A new build may have no PDB.
  const present = pdbs.filter((path) => host.find(path) !== undefined);
  const paths = [...new Set(add([...inputs, ...present], '').slice(0, inputs.length))];
  add(refs, REFERENCES_FOLDER);
  const all = [...found.values()];
  const stamps = all.map(({ entry }) => [entry.path, entry.size, entry.modified]);
  const version = createHash('sha256').update(JSON.stringify(stamps)).digest('hex');
  return {
    index: { version, files: all.map(({ file }) => file), inputs: paths },
    entries: all.map(({ entry }) => entry),
  };
}
