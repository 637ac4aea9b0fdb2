/* `--rename` over a tree of files. */
import type { ClassFile } from '../../jvm/classfile/class-file.ts';
import { packageOf } from '../../jvm/types/class-names.ts';
import { renameClass } from '../../jvm/writer/rename-class.ts';
import { renameModule } from '../../jvm/writer/rename-module.ts';
import { type RenameRule, Renaming } from '../../jvm/writer/renaming.ts';
import { InputError } from '../../workspace/input-error.ts';
import { byteRenaming, classNameOf, EntryRenamer, rootOf } from './entries.ts';
import { checkOutcome, parseRules } from './rules.ts';
import { editing, groupsOf, type Notify, someOf, type TreeFile } from './tree.ts';

const VERSIONED = /META-INF\/versions\/\d+\/$/;

type Destinations = Map<string, Set<string>>;

export class TreeRenamer {
  readonly renaming: Renaming;
  readonly #tree: readonly TreeFile[];
  readonly #classes: ReadonlySet<string>;
  readonly #rules: readonly RenameRule[];
  /** For each `module-info.class`: where the packages of its module go. */
  readonly #modules = new Map<TreeFile, Destinations>();
  readonly #literals = new Set<string>();
  readonly #mentions: string[] = [];

  /** Renames the entries, and the names in text files. Class files are then given to `renameClass`, one by one. */
  constructor(tree: readonly TreeFile[], typedRules: readonly string[], classes: ReadonlySet<string>) {
    this.#tree = tree;
    this.#classes = classes;
    this.#rules = parseRules(typedRules, classes);
    this.renaming = new Renaming(this.#rules);
    const inBytes = byteRenaming(this.#rules);
    for (const [files, owner] of groupsOf(tree)) {
      const entries = new EntryRenamer(files, this.renaming, inBytes);
      if (owner?.zip) owner.zip.renameFolder = (name) => entries.path(name);
      for (const file of files) {
        editing(file, () => entries.rename(file));
        const isResource = !(file.module || file.zip || file.content);
        if (isResource && entries.mentionsOldName(file)) this.#mentions.push(file.entry.path);
      }
      this.#followModules(files, entries);
    }
  }

  renameClass(file: TreeFile, classFile: ClassFile): Uint8Array {
    const destinations = this.#modules.get(file);
    if (destinations !== undefined) return renameModule(classFile, this.renaming, destinations);
    return renameClass(classFile, this.renaming, (literal) => this.#noteLiteral(literal));
  }

  /** Fails if the rules were wrong, and says what still has an old name. */
  finish(notify: Notify): void {
    checkOutcome(this.#rules, this.renaming, this.#classes);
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

  #noteLiteral(literal: string): void {
    const name = literal.replace(/^\//, '').replaceAll('.', '/');
    const rule = this.renaming.ruleFor(name);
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
      if (root === undefined) continue;
      const [old, name] = [file.oldName, file.name].map((path) => packageOf(path.slice(root.length)));
      const destinations = destinationsAt(root);
      destinations.set(old, (destinations.get(old) ?? new Set<string>()).add(name));
    }
    for (const file of descriptors) this.#modules.set(file, destinationsAt(rootOf(file) ?? ''));
  }
}
