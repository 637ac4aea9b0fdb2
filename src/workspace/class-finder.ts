import { reading } from '../binary/errors.ts';
import { ClassFile } from '../jvm/classfile/class-file.ts';
import type { ClassSearch } from '../jvm/types/search.ts';
import { ContainerEntry } from './container.ts';
import type { Entry } from './host.ts';
import type { Root } from './input-path.ts';
import { NameIndex, type Naming } from './name-index.ts';
import { sniff } from './opener.ts';
import { folderKey, type Places } from './places.ts';
import { baseName } from './slash-path.ts';

const SUFFIX = '.class';

/** Keys leave the package out, because a folder or a container may keep its classes under any prefix. */
const NAMING: Naming = {
  fromFileName: ({ name }) => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : undefined),
  fromContent: (file) => (file.kind === 'class' ? baseName(new ClassFile(file.read()).name) : undefined),
};

const CODE_FILE = /\.(class|jar|jmod)$/i;

/** For a JDK, and for what merely lies beside the inputs: their many resources are not opened. */
const BY_FILE_NAME: Naming = {
  ...NAMING,
  fromFileName: (entry) =>
    entry instanceof ContainerEntry && !CODE_FILE.test(entry.name) ? null : NAMING.fromFileName(entry),
};

/** The packages in which some JDK has classes. */
export const JDK_PACKAGE =
  /^(java|javax|jdk|sun|com\/sun|netscape\/javascript|org\/(w3c\/dom|xml\/sax|ietf\/jgss|omg|jcp\/xml))\//;

interface FoundClass {
  readonly path: string;
  readonly entry: Entry;
  readonly classFile: ClassFile;
}

/** Finds a class by name, in search order. */
export class ClassFinder implements ClassSearch {
  readonly #places: Places;
  readonly #inputs: NameIndex | undefined;
  readonly #others: readonly NameIndex[];
  /** For the class files that were named: one of each folder, and the way from it up to its unnamed package. */
  #packageRoots: { readonly entry: Entry; readonly up: string }[] | undefined;

  /** `skipsInputs` is for a caller that has read them all and looks there itself. */
  constructor(places: Places, skipsInputs = false) {
    this.#places = places;
    const neighbours = (): Root[] => [...places.besideInputs()].filter(({ entry }) => CODE_FILE.test(entry.name));
    this.#inputs = skipsInputs ? undefined : new NameIndex(places, NAMING, () => places.inputs());
    this.#others = [
      new NameIndex(places, BY_FILE_NAME, neighbours),
      new NameIndex(places, NAMING, () => places.refs()),
      new NameIndex(places, BY_FILE_NAME, () => places.installed('jvm')),
    ];
  }

  find(binaryName: string): FoundClass | undefined {
    for (const entry of this.#candidates(binaryName)) {
      const classFile = this.#read(entry);
      if (classFile?.name === binaryName) return { path: entry.path, entry, classFile };
    }
    return undefined;
  }

  /** Where `find` would look first. An entry of a container is taken at its name, and not read. */
  locate(binaryName: string): Entry | undefined {
    for (const entry of this.#candidates(binaryName)) {
      if (entry instanceof ContainerEntry && entry.name.endsWith(SUFFIX)) return entry;
      if (this.#read(entry)?.name === binaryName) return entry;
    }
    return undefined;
  }

  /** The descriptors of the modules that were given as references or are installed. */
  moduleInfos(): Entry[] {
    return this.#others.slice(1).flatMap((index) => index.get('module-info'));
  }

  *#candidates(binaryName: string): Generator<Entry> {
    const key = baseName(binaryName);
    const inIndex = (index: NameIndex): Entry[] => index.get(key).filter((entry) => this.#mayBe(entry, binaryName));
    if (this.#inputs !== undefined) yield* inIndex(this.#inputs);
    // A name comes from a file, and must not lead out of the folder.
    if (!/[.\\:]|^\//.test(binaryName)) {
      this.#packageRoots ??= this.#findPackageRoots();
      const inTree = this.#packageRoots.flatMap(({ entry, up }) => entry.beside(up + binaryName + SUFFIX) ?? []);
      yield* inTree.filter((entry) => this.#places.allows(entry));
    }
    const [beside, ...given] = this.#others;
    // A JVM takes the JDK's own classes before any copy that happens to lie on the class path.
    for (const index of JDK_PACKAGE.test(binaryName) ? [...given, beside] : this.#others) yield* inIndex(index);
  }

  #mayBe(entry: Entry, binaryName: string): boolean {
    if (!(entry instanceof ContainerEntry)) return true;
    if (entry.name.endsWith(SUFFIX) && !`/${entry.fullName}`.endsWith(`/${binaryName}${SUFFIX}`)) return false;
    const release = this.#places.options.release ?? Number.POSITIVE_INFINITY;
    return this.#places.unlessFaulty(() => entry.container.isVisibleAt(entry, release)) ?? true;
  }

  #findPackageRoots(): { entry: Entry; up: string }[] {
    const byFolder = new Map<string, { entry: Entry; up: string }>();
    for (const { entry, isNamed } of this.#places.inputs()) {
      const name = isNamed && !byFolder.has(folderKey(entry)) ? this.#read(entry, false)?.name : undefined;
      if (name !== undefined) byFolder.set(folderKey(entry), { entry, up: '../'.repeat(name.split('/').length - 1) });
    }
    return [...byFolder.values()];
  }

  /** A class that is returned has a name that can be read. */
  #read(entry: Entry, isWanted = true): ClassFile | undefined {
    function read(): ClassFile | undefined {
      const file = sniff(entry);
      const classFile = file?.kind === 'class' ? new ClassFile(file.read()) : undefined;
      return classFile?.name === undefined ? undefined : classFile;
    }
    return this.#places.unlessFaulty(() => reading(entry.path, read), isWanted);
  }
}
