/* What `--rename` does outside class files: the names of entries, and the text files that list classes. */
import { type RenameRule, Renaming } from '../../jvm/writer/renaming.ts';
import { HEAD_SIZE, isText } from '../../workspace/file-kind.ts';
import { baseName, folderOf } from '../../workspace/slash-path.ts';
import { renameKotlinModule } from './kotlin-module.ts';
import { byteText, changeHeaders, changeText } from './manifest.ts';
import { contentOf, setContent, type TreeFile } from './tree.ts';

const SUFFIX = '.class';
/** Folders that hold a tree of packages, whether or not a class is there to show it. */
const USUAL_ROOT = /^(META-INF\/versions\/\d+|(BOOT|WEB)-INF\/classes)\//;
/** Files that are named after a class, and list more. */
const SERVICE_FILE = /(?<=META-INF\/services\/)[^/]+$|(?<=META-INF\/spring\/)[^/]+(?=\.imports$)/;
const CLASS_LIST = /(^|\/)(META-INF\/spring\.(factories|handlers)|WEB-INF\/web\.xml|META-INF\/web-fragment\.xml)$/;
const MANIFEST = /(^|\/)META-INF\/MANIFEST\.MF$/i;
/** A group id often looks like a package, and is none. */
const MAVEN_RECORD = /(^|\/)META-INF\/maven\//;
const LARGEST_SEARCHED = 1 << 20;
const KOTLIN_MODULE = /(^|\/)META-INF\/[^/]*\.kotlin_module$/;
const JAR_INDEX = /^META-INF\/INDEX\.LIST$/i;

const CLASS_HEADER = /-Class$|^Bundle-Activator$|^(Provide|Require)-Capability$/i;
const PACKAGE_HEADER = /-Package$|^Add-(Exports|Opens)$/i;
/** In byte text. What stands before a slash is a module, as in `Add-Opens`, or part of a path. */
const DOTTED_NAME = /[\w$\x80-\xff]+(?:\.[\w$\x80-\xff]+)*\/?/g;

export function classNameOf({ module }: TreeFile): string | undefined {
  return module?.platform === 'jvm' ? module.classFile.name : undefined;
}

/** The folder in which the packages of a class file start, if it lies where its name says. */
export function rootOf(file: TreeFile): string | undefined {
  const tail = `${classNameOf(file)}${SUFFIX}`;
  return `/${file.oldName}`.endsWith(`/${tail}`) ? file.oldName.slice(0, -tail.length) : undefined;
}

/** The same rules, for byte text. */
export function byteRenaming(rules: readonly RenameRule[]): Renaming {
  const encode = (name: string): string => byteText(new TextEncoder().encode(name));
  return new Renaming(rules.map(({ from, to }) => ({ from: encode(from), to: encode(to) })));
}

/** Renames the entries of one folder or container. */
export class EntryRenamer {
  readonly #renaming: Renaming;
  readonly #inBytes: Renaming;
  readonly #roots: ReadonlySet<string>;

  constructor(files: readonly TreeFile[], renaming: Renaming, inBytes: Renaming) {
    this.#renaming = renaming;
    this.#inBytes = inBytes;
    const roots = new Set(files.flatMap((file) => (file.module && rootOf(file)) ?? []));
    // The top of a war or a jmod holds no packages. That of a jar does, even if it has only resources.
    if (files.every(({ oldName, module, zip }) => !(module || zip || oldName.startsWith('WEB-INF/')))) roots.add('');
    this.#roots = roots;
  }

  /** The innermost folder above a path that holds a tree of packages. */
  rootAbove(path: string): string | undefined {
    let folder = folderOf(path);
    while (folder !== '' && !this.#roots.has(folder)) folder = folderOf(folder.slice(0, -1));
    return folder || (USUAL_ROOT.exec(path)?.[0] ?? (this.#roots.has('') ? '' : undefined));
  }

  /** A resource moves with its package, where `Class.getResource` looks for it. */
  path(path: string): string {
    const root = this.rootAbove(path);
    const folder = folderOf(path);
    return root === undefined
      ? path
      : root + this.#renaming.apply(folder.slice(root.length)) + path.slice(folder.length);
  }

  rename(file: TreeFile): void {
    const { oldName } = file;
    const className = classNameOf(file);
    if (className !== undefined) {
      const renamed = this.#renaming.className(className);
      const root = rootOf(file);
      if (root !== undefined) file.name = root + renamed + SUFFIX;
      else if (baseName(oldName) === baseName(className) + SUFFIX)
        file.name = folderOf(oldName) + baseName(renamed) + SUFFIX;
      else file.name = this.path(oldName);
      return;
    }
    const isService = SERVICE_FILE.test(oldName);
    file.name = isService
      ? oldName.replace(SERVICE_FILE, (name) => this.#renaming.dottedName(name))
      : this.path(oldName);
    if (isService || CLASS_LIST.test(oldName)) changeText(file, (text) => this.#classes(text));
    else if (MANIFEST.test(oldName)) changeText(file, (text) => changeHeaders(text, this.#header));
    else if (KOTLIN_MODULE.test(oldName)) setContent(file, renameKotlinModule(contentOf(file), this.#renaming));
    else if (JAR_INDEX.test(oldName))
      changeText(file, (text) => text.replace(/.+/g, (line) => this.#inBytes.apply(line)));
  }

  /** Whether a text file holds an old name with dots. */
  mentionsOldName(file: TreeFile): boolean {
    if (MANIFEST.test(file.oldName) || MAVEN_RECORD.test(file.oldName)) return false;
    if (file.entry.size > LARGEST_SEARCHED || !isText(file.entry.head(HEAD_SIZE).subarray(0, HEAD_SIZE))) return false;
    const text = byteText(contentOf(file));
    return this.#classes(text) !== text;
  }

  #classes(text: string): string {
    return text.replace(DOTTED_NAME, (name) => this.#inBytes.dottedName(name));
  }

  readonly #header = (name: string, value: string): string => {
    const renaming = this.#inBytes;
    if (PACKAGE_HEADER.test(name)) return value.replace(DOTTED_NAME, (each) => renaming.dottedPackage(each));
    // The launcher also takes a main class with slashes.
    if (CLASS_HEADER.test(name)) return /^[^.\s]+$/.test(value) ? renaming.apply(value) : this.#classes(value);
    if (name.toLowerCase() !== 'name') return value;
    if (value.endsWith(SUFFIX)) return renaming.apply(value.slice(0, -SUFFIX.length)) + SUFFIX;
    return renaming.apply(folderOf(value)) + baseName(value);
  };
}
