/** Finds a source file of a repository from the path that a compiler recorded. */

import { groupBy } from '../../binary/maps.ts';

function partsOf(path: string): string[] {
  return path.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
}

export function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

function sharedParts(a: readonly string[], b: readonly string[]): number {
  return a.filter((part) => b.includes(part)).length;
}

/**
 * A PDB has a path from the machine that built it, or one that `PathMap` made up. A class file has only its package and
 * the name of the file. Either way the end of the path is right, so the file that shares most of that is the one.
 */
export class SourceTree {
  readonly #root: readonly string[];
  readonly #list: () => Iterable<string>;
  #byName: Map<string, string[][]> | undefined;

  /** `list` gives the files under the absolute path `root`, relative to it. It is called only if it is needed. */
  constructor(root: string, list: () => Iterable<string>) {
    this.#root = partsOf(root);
    this.#list = list;
  }

  /** Relative to the root, with `/`. Between equals it takes the one that is nearest to `input`, the compiled file. */
  find(recorded: string, input: string): string | undefined {
    const parts = partsOf(recorded);
    const isUnderRoot = /^([a-z]:)?[/\\]/i.test(recorded) && this.#root.every((part, at) => part === parts[at]);
    if (isUnderRoot && !parts.includes('..')) return parts.slice(this.#root.length).join('/');
    // Java's folders follow its packages, so a file of the same name elsewhere is another class.
    const least = recorded.endsWith('.java') ? parts.length : 1;
    const near = partsOf(input);
    const [best] = (this.#files.get(parts.at(-1) ?? '') ?? [])
      .filter((file) => sharedEnd(file, parts) >= Math.min(least, file.length))
      .sort((a, b) => sharedEnd(b, parts) - sharedEnd(a, parts) || sharedParts(b, near) - sharedParts(a, near));
    return best?.join('/');
  }

  get #files(): ReadonlyMap<string, string[][]> {
    this.#byName ??= groupBy([...this.#list()].sort().map(partsOf), (parts) => parts[parts.length - 1]);
    return this.#byName;
  }
}
