/* `--rename` over a tree of files. */
import { Access } from '../jvm/classfile/access-flags.ts';
import type { ClassFile } from '../jvm/classfile/class-file.ts';
import { javaName } from '../jvm/classfile/java-text.ts';
import { Refers, Tag } from '../jvm/classfile/pool-tags.ts';
import { packageOf } from '../jvm/types/class-names.ts';
import type { ClassPath } from '../jvm/types/class-path.ts';
import { resolveMember } from '../jvm/types/resolution.ts';
import { isSubtype } from '../jvm/types/subtyping.ts';
import { Unresolved } from '../jvm/types/unresolved.ts';
import { renameClass } from '../jvm/writer/rename-class.ts';
import { renameModule } from '../jvm/writer/rename-module.ts';
import { type RenameRule, Renaming } from '../jvm/writer/renaming.ts';
import { InputError } from '../workspace/input-error.ts';
import { classNameOf, EntryRenamer, rootOf } from './edit-entries.ts';
import { checkOutcome, parseRules } from './edit-rules.ts';
import { groupsOf, type Notify, someOf, type TreeFile } from './edit-tree.ts';

const VERSIONED = /META-INF\/versions\/\d+\/$/;

type Destinations = Map<string, Set<string>>;

function addDestination(destinations: Destinations, old: string, name: string): void {
  destinations.set(old, (destinations.get(old) ?? new Set<string>()).add(name));
}

export class TreeRenamer {
  readonly #tree: readonly TreeFile[];
  readonly #classes: ReadonlySet<string>;
  readonly #rules: readonly RenameRule[];
  readonly #renaming: Renaming;
  /** For each `module-info.class`: where the packages of its module go. */
  readonly #modules = new Map<TreeFile, Destinations>();
  readonly #literals = new Set<string>();
  readonly #mentions: string[] = [];

  /** Renames the entries, and the names in text files. Class files are then given to `renameClass`, one by one. */
  constructor(tree: readonly TreeFile[], typedRules: readonly string[], classes: ReadonlySet<string>) {
    this.#tree = tree;
    this.#classes = classes;
    this.#rules = parseRules(typedRules, classes);
    this.#renaming = new Renaming(this.#rules);
    for (const [files, owner] of groupsOf(tree)) {
      const entries = new EntryRenamer(files, this.#rules, this.#renaming);
      if (owner?.zip) owner.zip.renameFolder = (name) => entries.path(name);
      for (const file of files) {
        entries.rename(file);
        const isResource = !(file.module || file.zip || file.content);
        if (isResource && entries.mentionsOldName(file)) this.#mentions.push(file.entry.path);
      }
      this.#followModules(files, entries);
    }
  }

  renameClass(file: TreeFile, classFile: ClassFile): Uint8Array {
    const destinations = this.#modules.get(file);
    if (destinations !== undefined) return renameModule(classFile, this.#renaming, destinations);
    return renameClass(classFile, this.#renaming, (literal) => this.#noteLiteral(literal));
  }

  /** Fails if the rules were wrong, and says what still has an old name. */
  finish(notify: Notify): void {
    checkOutcome(this.#rules, this.#renaming, this.#classes);
    for (const [files] of groupsOf(this.#tree)) {
      const byName = new Map<string, TreeFile>();
      for (const file of files) {
        const other = byName.get(file.name) ?? file;
        if (other.oldName !== file.oldName) {
          throw new InputError(`--rename: ${other.entry.path} and ${file.entry.path} would both be named ${file.name}`);
        }
        byName.set(file.name, file);
      }
    }
    if (this.#literals.size > 0)
      notify(`string literals are not renamed, and these hold an old name: ${someOf(this.#literals)}`);
    if (this.#mentions.length > 0)
      notify(`these files hold an old name, and their content is kept: ${someOf(this.#mentions)}`);
  }

  /** Says if a class now uses what is not public in the package that it has been parted from. */
  checkAccess(classFiles: readonly ClassFile[], classPath: ClassPath, notify: Notify): void {
    const destinations: Destinations = new Map();
    for (const name of this.#classes) addDestination(destinations, packageOf(name), this.#newPackage(name));
    const uses = classFiles
      .filter(({ name }) => destinations.get(packageOf(name))?.size !== 1)
      .flatMap((classFile) => [...this.#brokenUses(classFile, classPath)]);
    if (uses.length === 0) return;
    notify(
      `the JVM will deny these uses, which now cross packages. Add --publicize, or rename both classes: ${someOf(uses)}`,
    );
  }

  #newPackage(name: string): string {
    return packageOf(this.#renaming.className(name));
  }

  *#brokenUses({ name, pool }: ClassFile, classPath: ClassPath): Generator<string> {
    const isParted = (other: string): boolean =>
      this.#classes.has(other) &&
      packageOf(other) === packageOf(name) &&
      this.#newPackage(other) !== this.#newPackage(name);
    for (const index of pool.indexes()) {
      if (pool.tag(index) === Tag.Class) {
        const used = pool.className(index);
        const flags = isParted(used) ? classPath.find(used)?.classFile.accessFlags : undefined;
        if (flags !== undefined && !(flags & Access.public)) yield `${javaName(name)} uses ${javaName(used)}`;
      } else if ((Refers.member >> pool.tag(index)) & 1 && this.#classes.has(pool.member(index).owner)) {
        const found = resolveMember(classPath, pool.member(index));
        if (found instanceof Unresolved || !isParted(found.owner.name)) continue;
        const { owner, member } = found;
        const isInherited = member.accessFlags & Access.protected && isSubtype(classPath, name, owner.name) === true;
        if (!(member.accessFlags & Access.public || isInherited))
          yield `${javaName(name)} uses ${javaName(owner.name)}.${member.name}`;
      }
    }
  }

  #noteLiteral(literal: string): void {
    const name = literal.replace(/^\//, '').replaceAll('.', '/');
    const rule = this.#renaming.ruleFor(name);
    if (rule !== undefined && rule.from !== rule.to) this.#literals.add(`"${literal}"`);
  }

  #followModules(files: readonly TreeFile[], entries: EntryRenamer): void {
    const descriptors = files.filter((file) => classNameOf(file) === 'module-info');
    if (descriptors.length === 0) return;
    const byRoot = new Map<string, Destinations>();
    function destinationsAt(root: string): Destinations {
      const key = root.replace(VERSIONED, '');
      const destinations = byRoot.get(key) ?? new Map();
      byRoot.set(key, destinations);
      return destinations;
    }
    for (const file of files) {
      const root = rootOf(file) ?? entries.rootAbove(file.oldName);
      addDestination(
        destinationsAt(root),
        packageOf(file.oldName.slice(root.length)),
        packageOf(file.name.slice(root.length)),
      );
    }
    for (const file of descriptors) this.#modules.set(file, destinationsAt(rootOf(file) ?? ''));
  }
}
