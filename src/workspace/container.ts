import type { Archive } from '../archive/archive.ts';
import type { ByteSource } from '../binary/byte-source.ts';
import { reading } from '../binary/errors.ts';
import { checkLimit } from '../binary/limits.ts';
import { type Address, type Entry, readAll } from './host.ts';
import { MANIFEST_NAME, readMainAttributes } from './jar-manifest.ts';
import { baseName, folderOf, relativeTo } from './slash-path.ts';

/** What stands between a container's path and an entry's name. */
export const INSIDE = '!/';
/** As it may be typed on Windows too. */
export const TYPED_INSIDE = /![/\\]/;

const VERSIONED = /^META-INF\/versions\/([1-9]\d*)\//;
/** Versioned folders below this number are ignored. JAR File Specification, "Multi-release JAR files" */
const FIRST_VERSIONED_RELEASE = 9;

function declaredSize(archive: Archive): number {
  let total = 0;
  for (let position = 0; position < archive.count; position++) total += archive.size(position);
  return total;
}

/** A jar, a package, a JDK image or a single-file bundle, opened as far as its directory. */
export class Container {
  readonly kind = 'container';
  readonly entry: Entry;
  readonly path: string;
  readonly archive: Archive;
  /** The sizes that this container and those opened inside it declare. Only the outermost one's is used. */
  #inflated: { total: number; readonly counted: Set<string> } | undefined;
  #manifest: ReadonlyMap<string, string> | undefined;
  #releases: readonly number[] | undefined;

  constructor(entry: Entry, archive: Archive) {
    checkLimit('containerDepth', entry.address.length, 0);
    this.entry = entry;
    this.path = entry.path;
    this.archive = archive;
    if (entry.container !== undefined) entry.container.#countNested(this);
  }

  at(position: number): ContainerEntry {
    return reading(this.path, () => new ContainerEntry(this, position));
  }

  find(name: string): ContainerEntry | undefined {
    const position = reading(this.path, () => this.archive.find(name));
    return position < 0 ? undefined : this.at(position);
  }

  /** In the container's own order. `folder` is empty or ends with a slash. */
  *entries(folder = ''): Generator<ContainerEntry> {
    for (let position = 0; position < this.archive.count; position++) {
      const entry = this.at(position);
      if (entry.fullName.startsWith(folder)) yield entry;
    }
  }

  /** The manifest of a NuGet package. */
  get nuspec(): Entry | undefined {
    return [...this.entries()].find(({ fullName }) => /^[^/]+\.nuspec$/i.test(fullName));
  }

  /** The main attributes of a jar's manifest; empty when it has none. */
  get manifest(): ReadonlyMap<string, string> {
    if (this.#manifest === undefined) {
      const entry = this.find(MANIFEST_NAME);
      this.#manifest = entry === undefined ? new Map() : readMainAttributes(readAll(entry));
    }
    return this.#manifest;
  }

  /** The Java releases for which a multi-release jar has classes of their own, newest first. */
  get releases(): readonly number[] {
    if (this.#releases === undefined) {
      const declared = [...this.manifest].some(([name, value]) => /^multi-release: true$/i.test(`${name}: ${value}`));
      const numbers = declared
        ? Array.from(this.entries(), (entry) => Number(VERSIONED.exec(entry.fullName)?.[1]))
        : [];
      this.#releases = [...new Set(numbers)].filter((n) => n >= FIRST_VERSIONED_RELEASE).sort((a, b) => b - a);
    }
    return this.#releases;
  }

  /** Whether a JVM of that release would see this entry, and not another version of it or none. */
  isVisibleAt(entry: ContainerEntry, release: number): boolean {
    const name = entry.fullName.replace(VERSIONED, '');
    for (const version of this.releases) {
      const versioned = version <= release ? this.find(`META-INF/versions/${version}/${name}`) : undefined;
      if (versioned !== undefined) return versioned.position === entry.position;
    }
    return this.archive.find(name) === entry.position;
  }

  /** Each archive checks its own total, but nesting multiplies them. */
  #countNested(nested: Container): void {
    const outer = this.entry.container;
    if (outer !== undefined) {
      outer.#countNested(nested);
      return;
    }
    this.#inflated ??= { total: declaredSize(this.archive), counted: new Set() };
    const key = nested.entry.address.join();
    if (!this.#inflated.counted.has(key)) this.#inflated.total += declaredSize(nested.archive);
    this.#inflated.counted.add(key);
    checkLimit('inflatedTotal', this.#inflated.total, 0);
  }
}

export class ContainerEntry implements Entry {
  readonly container: Container;
  readonly position: number;
  /** The name inside the container, folders included. */
  readonly fullName: string;
  readonly size: number;

  constructor(container: Container, position: number) {
    this.container = container;
    this.position = position;
    this.fullName = container.archive.name(position);
    this.size = container.archive.size(position);
  }

  get name(): string {
    return baseName(this.fullName);
  }

  get path(): string {
    return this.container.path + INSIDE + this.fullName;
  }

  get address(): Address {
    return [...this.container.entry.address, this.position];
  }

  get modified(): number | undefined {
    return this.container.archive.modified(this.position) ?? this.container.entry.modified;
  }

  get location(): string {
    const { archive, entry } = this.container;
    if (archive.format === 'jimage') return `jrt:/${this.fullName}`;
    const outer = entry.container
      ? entry.location
      : `jar:file:///${entry.location.replaceAll('\\', '/').replace(/^\//, '')}`;
    return outer + INSIDE + this.fullName;
  }

  head(length: number): Uint8Array {
    return this.container.archive.head(this.position, length);
  }

  open(): ByteSource {
    return this.container.archive.open(this.position);
  }

  beside(relativePath: string): Entry | undefined {
    return this.container.find(relativeTo(this.fullName, relativePath));
  }

  *neighbours(names: RegExp): Generator<Entry> {
    const folder = folderOf(this.fullName);
    for (const entry of this.container.entries(folder))
      if (folderOf(entry.fullName) === folder && names.test(entry.name)) yield entry;
  }
}
