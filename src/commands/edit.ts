import { ClassFile } from '../jvm/classfile/class-file.ts';
import { javaName } from '../jvm/classfile/java-text.ts';
import { ClassDefinition } from '../jvm/types/class-definition.ts';
import { ClassPath } from '../jvm/types/class-path.ts';
import { scanClass } from '../jvm/writer/pool-references.ts';
import { Publicizer } from '../jvm/writer/publicize.ts';
import { stripDebug } from '../jvm/writer/strip-debug.ts';
import type { Entry } from '../workspace/host.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { attempt, type Watcher } from '../workspace/watcher.ts';
import { TreeRenamer } from './edit-rename.ts';
import { removeSignatures } from './edit-signatures.ts';
import {
  contentOf,
  editing,
  groupsOf,
  isChanged,
  loadTree,
  type Notify,
  packZip,
  someOf,
  type TreeFile,
} from './edit-tree.ts';

export interface EditRequest {
  readonly stripDebug?: boolean;
  readonly publicize?: boolean;
  /** For the JVM: `OLD=NEW`, each for a class or a package. */
  readonly rename?: readonly string[];
}

export interface EditedFile {
  /** What it is a copy of. */
  readonly source: Entry;
  /** The user named this very file, and not a folder that has it. */
  readonly isNamed: boolean;
  /** Its path from the folder that was named, or the last part of its own. */
  readonly oldName: string;
  /** The same after any rename. */
  readonly name: string;
  /** Whether its content differs from the source's. */
  readonly isChanged: boolean;
  read(): Uint8Array;
}

export interface Edited {
  /** One for each file that was named, and for each file of a folder. */
  readonly files: readonly EditedFile[];
  /** How many classes and assemblies there are, at any depth, and how many of them changed. */
  readonly modules: number;
  readonly changedModules: number;
  /** What the user should know: a signature that is gone, members that could not be made public. */
  readonly notices: readonly string[];
}

const KEPT_BECAUSE = {
  overriding: 'they would start to override another method, or to be overridden',
  serialization: 'serialization depends on their access',
} as const;

function describeKept({ kept, missing }: Publicizer, notify: Notify): void {
  for (const [reason, because] of Object.entries(KEPT_BECAUSE)) {
    const members = [...kept].flatMap(([member, why]) => (why === reason ? member : []));
    if (members.length > 0) notify(`these are not made public, since ${because}: ${someOf(members)}`);
  }
  if (missing.size === 0) return;
  const names = someOf([...missing].map(javaName));
  notify(`overriding and serialization were not checked against supertypes that are missing (see --ref): ${names}`);
}

/** The classes of the input are already open, and come first. */
function classPathOf(inputs: Inputs, classes: readonly ClassDefinition[]): ClassPath {
  const byName = new Map(classes.toReversed().map((type) => [type.name, type]));
  return new ClassPath({
    find(name) {
      const found = byName.get(name) ?? inputs.references.classPath.find(name);
      return found && { path: found.path ?? name, classFile: found.classFile };
    },
  });
}

/** Counts the faults that the watcher takes, so that all are reported before the edit is given up. */
class Faults {
  readonly watcher: Watcher;
  #count = 0;

  constructor(watcher: Watcher) {
    const { onFault } = watcher;
    const counting: Watcher['onFault'] = (fault) => {
      this.#count++;
      onFault?.(fault);
    };
    this.watcher = { ...watcher, onFault: onFault && counting };
  }

  check(): void {
    if (this.#count > 0) throw new InputError('nothing is written, since the copy would not be whole');
  }
}

function editClasses(
  inputs: Inputs,
  tree: readonly TreeFile[],
  request: EditRequest,
  faults: Faults,
  notify: Notify,
): void {
  const classes = new Map<TreeFile, ClassDefinition>();
  for (const file of [...groupsOf(tree)].flatMap(([files]) => files)) {
    const { module, entry } = file;
    if (module?.platform !== 'jvm') continue;
    attempt(faults.watcher, entry.path, () => classes.set(file, new ClassDefinition(module.classFile, entry.path)));
  }
  faults.check();
  const definitions = [...classes.values()];
  const classPath = classPathOf(inputs, definitions);
  const publicizer = request.publicize ? new Publicizer(definitions, classPath) : undefined;
  const names = new Set(definitions.map(({ name }) => name));
  const renamer = request.rename?.length ? new TreeRenamer(tree, request.rename, names) : undefined;

  function editClass(file: TreeFile, original: ClassFile): void {
    let classFile = original;
    const step = (bytes: Uint8Array): void => {
      if (bytes !== classFile.bytes) classFile = new ClassFile(bytes);
    };
    // Damage is found in the file as it came, where the offsets are true. A rename alone scans that anyway.
    if (!renamer || request.stripDebug || publicizer) scanClass(original, () => {});
    if (request.stripDebug) step(stripDebug(classFile));
    if (publicizer) step(publicizer.publicize(classFile));
    const bytes = renamer?.renameClass(file, classFile) ?? classFile.bytes;
    if (bytes !== original.bytes) file.content = bytes;
  }
  for (const [file, { classFile }] of classes) {
    faults.watcher.signal?.throwIfAborted();
    attempt(faults.watcher, file.entry.path, () => editing(file, () => editClass(file, classFile)));
  }
  faults.check();
  renamer?.finish(notify);
  if (publicizer) describeKept(publicizer, notify);
  else
    renamer?.checkAccess(
      definitions.map(({ classFile }) => classFile),
      classPath,
      notify,
    );
}

/**
 * A changed copy of the inputs, in memory: nothing is written. Any damaged file fails the whole edit, after the watcher
 * has heard of them all.
 */
export function edit(inputs: Inputs, request: EditRequest = {}, watcher: Watcher = {}): Edited {
  const notices: string[] = [];
  const notify: Notify = (notice) => notices.push(notice);
  const faults = new Faults(watcher);
  const tree = loadTree(inputs, faults.watcher, notify);
  faults.check();
  editClasses(inputs, tree, request, faults, notify);
  const groups = [...groupsOf(tree)];
  const modules = groups.flatMap(([files]) => files.filter((file) => file.module));
  if ((request.stripDebug || request.publicize) && modules.some(({ module }) => module?.platform === 'dotnet')) {
    throw new InputError('assemblies cannot be changed');
  }
  for (const [files, owner] of groups) {
    if (owner?.zip === undefined || !files.some(isChanged)) continue;
    removeSignatures(files, owner.entry.path, notify);
    packZip(owner, owner.zip);
  }
  return {
    files: tree.map((file) => ({
      source: file.entry,
      isNamed: file.isNamed,
      oldName: file.oldName,
      name: file.name,
      isChanged: file.content !== undefined,
      read: () => contentOf(file),
    })),
    modules: modules.length,
    changedModules: modules.filter((file) => file.content).length,
    notices,
  };
}
