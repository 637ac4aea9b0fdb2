import { firstIndexWhere } from '../binary/search.ts';
import type { Container, ContainerEntry } from './container.ts';
import { folderOf } from './slash-path.ts';

/** Finds a class in a JDK's `lib/modules` through the image's own hash table, with no index of its 30,000 entries. */
export class JdkImage {
  readonly #container: Container;
  readonly #modules: string[] = [];
  /** A package is in one module. */
  readonly #homes = new Map<string, string>();

  /** The entries of an image are in order of module. */
  constructor(container: Container) {
    const { archive } = container;
    this.#container = container;
    for (let start = 0; start < archive.count; ) {
      const [module] = archive.name(start).split('/');
      const next = start + 1;
      this.#modules.push(module);
      start = next + firstIndexWhere(archive.count - next, (i) => !archive.name(next + i).startsWith(`${module}/`));
    }
  }

  /** One for a class, and one in each module for `module-info`. */
  entriesOf(binaryName: string): ContainerEntry[] {
    const packageName = folderOf(binaryName);
    const entryIn = (module: string): ContainerEntry | [] =>
      this.#container.find(`${module}/${binaryName}.class`) ?? [];
    if (packageName === '') return this.#modules.flatMap(entryIn);
    const home = this.#homes.get(packageName) ?? this.#modules.find((module) => !Array.isArray(entryIn(module)));
    if (home === undefined) return [];
    this.#homes.set(packageName, home);
    return [home].flatMap(entryIn);
  }
}
