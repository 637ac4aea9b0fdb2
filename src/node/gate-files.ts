/* The files of a check: its baseline, its log, and the sources that it points at. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SourceTree } from '../analysis/gate/source-tree.ts';
import { systemFault } from './system-fault.ts';

/** Undefined if there is no such file. */
export function readIfPresent(path: string): Uint8Array | undefined {
  try {
    return existsSync(path) ? readFileSync(path) : undefined;
  } catch (error) {
    throw systemFault(error, path);
  }
}

/** The Git work tree that the current folder is in, or else that folder. */
export function repositoryRoot(): string {
  for (let folder = resolve(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return resolve();
  }
}

function* filesUnder(root: string, folder: string): Generator<string> {
  try {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) yield* filesUnder(root, join(folder, entry.name));
      else yield join(folder, entry.name);
    }
  } catch (error) {
    // A folder that cannot be read holds none of our sources.
    if (folder === '') throw systemFault(error, root);
  }
}

export function sourceTreeAt(root: string): SourceTree {
  return new SourceTree(resolve(root), () => filesUnder(root, ''));
}
