import { reading } from '../binary/errors.ts';
import { ClassFile } from '../jvm/classfile/class-file.ts';
import type { ClassSearch } from '../jvm/types/search.ts';
import { ContainerEntry } from './container.ts';
import type { Entry } from './host.ts';
import type { Root } from './input-path.ts';
import { JdkImage } from './jdk-image.ts';
import { listedJars } from './listed-jars.ts';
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

/** A class file that lies where its name puts it, and the way from it up to its unnamed package. */
interface PackageTree {
  readonly entry: Entry;
  readonly up: string;
}

export function treeOf(entry: Entry, binaryName: string): PackageTree {
  return { entry, up: '../'.repeat(binaryName.split('/').length - 1) };
}

function isVisible(places: Places, entry: Entry): boolean {
  if (!(entry instanceof ContainerEntry)) return true;
  const release = places.options.release ?? Number.POSITIVE_INFINITY;
  return places.unlessFaulty(() => entry.container.isVisibleAt(entry, release)) ?? true;
}

/** The classes of some files, which may be what their names say. */
class ClassPlace {
  readonly #places: Places;
  readonly #naming: Naming;
  readonly #roots: () => Iterable<Root>;
  #opened: { readonly images: readonly JdkImage[]; readonly index: NameIndex } | undefined;

  constructor(places: Places, naming: Naming, roots: () => Iterable<Root>) {
    this.#places = places;
    this.#naming = naming;
    this.#roots = roots;
  }

  *entriesOf(binaryName: string): Generator<Entry> {
    const places = this.#places;
    this.#opened ??= this.#open();
    for (const image of this.#opened.images) yield* places.unlessFaulty(() => image.entriesOf(binaryName)) ?? [];
    for (const entry of this.#opened.index.each(baseName(binaryName))) if (this.#mayBe(entry, binaryName)) yield entry;
  }

  #open(): { images: JdkImage[]; index: NameIndex } {
    const images: JdkImage[] = [];
    const others: Root[] = [];
    for (const root of this.#roots()) {
      const image = root.entry.name === 'modules' ? this.#places.unlessFaulty(() => imageIn(root.entry)) : undefined;
      if (image === undefined) others.push(root);
      else images.push(image);
    }
    return { images, index: new NameIndex(this.#places, this.#naming, () => others) };
  }

  #mayBe(entry: Entry, binaryName: string): boolean {
    if (!(entry instanceof ContainerEntry)) return true;
    if (entry.name.endsWith(SUFFIX) && !`/${entry.fullName}`.endsWith(`/${binaryName}${SUFFIX}`)) return false;
    return isVisible(this.#places, entry);
  }
}

function imageIn(entry: Entry): JdkImage | undefined {
  const file = sniff(entry);
  return file?.kind === 'container' && file.archive.format === 'jimage' ? new JdkImage(file) : undefined;
}

/** Finds a class by name, in search order. */
export class ClassFinder implements ClassSearch {
  readonly #places: Places;
  readonly #inputs: ClassPlace | undefined;
  readonly #others: readonly ClassPlace[];
  /** Of the class files that were named, one for each folder. */
  #namedTrees: PackageTree[] | undefined;

  /** `skipsInputs` is for a caller that has read them all and looks there itself. */
  constructor(places: Places, skipsInputs = false) {
    this.#places = places;
    function neighbours(): Root[] {
      const named = new Set(Array.from(places.inputs(), ({ entry }) => entry.path));
      const listed = Array.from(listedJars(places), (entry) => ({ entry, isNamed: false }));
      const byPath = new Map([...listed, ...places.besideInputs(CODE_FILE)].map((root) => [root.entry.path, root]));
      return [...byPath.values()].filter(({ entry }) => !named.has(entry.path));
    }
    this.#inputs = skipsInputs ? undefined : new ClassPlace(places, NAMING, () => places.inputs());
    this.#others = [
      new ClassPlace(places, BY_FILE_NAME, neighbours),
      new ClassPlace(places, NAMING, () => places.refs()),
      new ClassPlace(places, BY_FILE_NAME, () => places.installed('jvm')),
    ];
  }

  find(binaryName: string): FoundClass | undefined {
    return this.#firstNamed(binaryName, this.#candidates(binaryName));
  }

  findIn(tree: PackageTree, binaryName: string): FoundClass | undefined {
    return this.#firstNamed(binaryName, this.#inTrees([tree], binaryName));
  }

  /** The file that `find` would give. One that is just where its name puts it is not read. */
  locate(binaryName: string): Entry | undefined {
    for (const entry of this.#candidates(binaryName)) {
      // Under any other prefix it may be a class of another package, as in a shaded jar.
      const isInPlace =
        entry instanceof ContainerEntry &&
        (entry.container.archive.format === 'jimage' || entry.fullName === binaryName + SUFFIX);
      if (isInPlace || this.#read(entry)?.name === binaryName) return entry;
    }
    return undefined;
  }

  /** The descriptors of the modules that were given as references or are installed. */
  moduleInfos(): Entry[] {
    return this.#others.slice(1).flatMap((place) => [...place.entriesOf('module-info')]);
  }

  #firstNamed(binaryName: string, entries: Iterable<Entry>): FoundClass | undefined {
    for (const entry of entries) {
      const classFile = this.#read(entry);
      if (classFile?.name === binaryName) return { path: entry.path, entry, classFile };
    }
    return undefined;
  }

  #inTrees(trees: readonly PackageTree[], binaryName: string): Entry[] {
    // A name comes from a file, and must not lead out of the folder.
    if (/[.\\:]|^\//.test(binaryName)) return [];
    const entries = trees.flatMap(({ entry, up }) => entry.beside(up + binaryName + SUFFIX) ?? []);
    return entries.filter((entry) => this.#places.allows(entry) && isVisible(this.#places, entry));
  }

  *#candidates(binaryName: string): Generator<Entry> {
    if (this.#inputs !== undefined) yield* this.#inputs.entriesOf(binaryName);
    this.#namedTrees ??= this.#findNamedTrees();
    yield* this.#inTrees(this.#namedTrees, binaryName);
    const [beside, ...given] = this.#others;
    // A JVM takes the JDK's own classes before any copy that happens to lie on the class path.
    for (const place of JDK_PACKAGE.test(binaryName) ? [...given, beside] : this.#others)
      yield* place.entriesOf(binaryName);
  }

  #findNamedTrees(): PackageTree[] {
    const byFolder = new Map<string, PackageTree>();
    for (const { entry, isNamed } of this.#places.inputs()) {
      const name =
        isNamed && !/\.(jar|war)$/.test(entry.name) && !byFolder.has(folderKey(entry))
          ? this.#read(entry, false)?.name
          : undefined;
      if (name !== undefined) byFolder.set(folderKey(entry), treeOf(entry, name));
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
