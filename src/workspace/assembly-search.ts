import { DotnetModule } from '../dotnet/module.ts';
import { type DotnetFile, type DotnetSearch, dotnetFile } from '../dotnet/types/search.ts';
import { companionOf, type Entry, readAll } from './host.ts';
import { NameIndex, type Naming } from './name-index.ts';
import { type CodeFile, sniff } from './opener.ts';
import { folderKey, type Places } from './places.ts';

const NAMED_AFTER_ASSEMBLY = /\.(dll|exe|winmd)$/i;
/** Blazor puts a fingerprint in the last two. A package that merely lies in the same folder is no part of an application. */
const LOOSE_ASSEMBLY = /\.(dll|exe|winmd|wasm|webcil)$/i;

const NAMING: Naming = {
  fromFileName({ name }: Entry): string | null | undefined {
    if (NAMED_AFTER_ASSEMBLY.test(name)) return name.slice(0, name.lastIndexOf('.')).toLowerCase();
    return name.endsWith('.class') ? null : undefined;
  },
  fromContent: (file) =>
    file.kind === 'assembly' ? new DotnetModule(file.read()).assemblyName?.name.toLowerCase() : undefined,
};

/** Built on the core library of .NET Framework and Mono, or that library itself. */
function isClassic({ module }: DotnetFile): boolean {
  const { AssemblyRef } = module.tables;
  if (AssemblyRef.count === 0) return module.assemblyName?.name === 'mscorlib';
  return [...AssemblyRef].some((row) => AssemblyRef.Name(row) === 'mscorlib');
}

/** Offers the files that may be an assembly, in search order. */
export class AssemblySearch implements DotnetSearch {
  readonly #places: Places;
  /** The places that the user chose, in order. */
  readonly #given: readonly NameIndex[];
  readonly #installed: NameIndex;
  readonly #folders = new Map<string, NameIndex>();
  readonly #entries = new WeakMap<DotnetFile, Entry>();
  /** By location. A file that a reference led to stays; an input stays only while somebody has it. */
  readonly #files = new Map<string, { deref(): DotnetFile | undefined }>();
  /** Inputs that nobody keeps. A `WeakRef` would hold each of them until the event loop next turns. */
  readonly #passing = new WeakSet<DotnetFile>();
  #lastPassing: { readonly key: string; readonly file: DotnetFile } | undefined;

  constructor(places: Places) {
    this.#places = places;
    this.#given = [() => places.inputs(), () => places.besideInputs(LOOSE_ASSEMBLY), () => places.refs()].map(
      (roots) => new NameIndex(places, NAMING, roots),
    );
    this.#installed = new NameIndex(places, NAMING, () => places.installed('dotnet'));
  }

  input(file: CodeFile, isPassing: boolean): DotnetFile {
    const known = this.#files.get(keyOf(file.entry))?.deref();
    if (known !== undefined) return known;
    const opened = this.#open(file);
    if (isPassing) this.#passing.add(opened);
    return opened;
  }

  /** Makes later references lead to this very object. */
  remember(file: DotnetFile): void {
    const key = keyOf(this.#entries.get(file) as Entry);
    if (this.#passing.has(file)) this.#lastPassing = { key, file };
    else if (this.#files.get(key)?.deref() === undefined) this.#files.set(key, new WeakRef(file));
  }

  *assemblies(simpleName: string, from: DotnetFile): Generator<DotnetFile> {
    const key = simpleName.toLowerCase();
    const origin = this.#entries.get(from);
    const isNear = (entry: Entry): number => Number(origin !== undefined && folderKey(entry) === folderKey(origin));
    // A package has one assembly for several frameworks, each in a folder with its own companions.
    for (const index of this.#given) yield* this.#candidates(index.get(key).toSorted((a, b) => isNear(b) - isNear(a)));
    for (const file of this.#candidates(this.#installed.get(key))) if (this.#mayRunWith(file, from)) yield file;
    // Last comes the folder of a file that was itself found through a reference.
    if (origin !== undefined) yield* this.#candidates(this.#folderOf(origin).get(key));
  }

  beside(from: DotnetFile, fileName: string): { path: string; bytes: Uint8Array } | undefined {
    const own = this.#entries.get(from);
    const entry = own && companionOf(own, fileName);
    return entry && { path: entry.path, bytes: readAll(entry) };
  }

  #folderOf(entry: Entry): NameIndex {
    let index = this.#folders.get(folderKey(entry));
    if (index === undefined) {
      index = new NameIndex(this.#places, NAMING, () => this.#places.beside(entry, LOOSE_ASSEMBLY));
      this.#folders.set(folderKey(entry), index);
    }
    return index;
  }

  /** Where .NET is installed, what is built for it never gets an assembly of .NET Framework or Mono. */
  #mayRunWith(installed: DotnetFile, from: DotnetFile): boolean {
    return !isClassic(installed) || isClassic(from) || this.#installed.get('system.private.corelib').length === 0;
  }

  *#candidates(entries: readonly Entry[]): Generator<DotnetFile> {
    for (const entry of entries) {
      const file = this.#candidate(entry);
      if (file !== undefined) yield file;
    }
  }

  #candidate(entry: Entry): DotnetFile | undefined {
    const key = keyOf(entry);
    const file =
      this.#files.get(key)?.deref() ??
      (this.#lastPassing?.key === key ? this.#lastPassing.file : undefined) ??
      this.#places.unlessFaulty(() => {
        const found = sniff(entry);
        return found?.kind === 'assembly' ? this.#open(found) : undefined;
      }, true);
    this.#files.set(key, { deref: () => file });
    return file;
  }

  #open(file: CodeFile): DotnetFile {
    const opened = dotnetFile(file.entry.path, file.read());
    this.#entries.set(opened, file.entry);
    return opened;
  }
}

/** Two entries of a container may have one name. */
function keyOf(entry: Entry): string {
  return `${entry.location} ${entry.address.slice(1)}`;
}
