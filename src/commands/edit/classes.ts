/* What `edit` does to the class files of its input, which it takes together. */
import { ClassFile } from '../../jvm/classfile/class-file.ts';
import { javaName } from '../../jvm/classfile/java-text.ts';
import { ClassDefinition } from '../../jvm/types/class-definition.ts';
import { ClassPath, partition } from '../../jvm/types/class-path.ts';
import { accessNeeded } from '../../jvm/writer/package-access.ts';
import { scanClass } from '../../jvm/writer/pool-references.ts';
import { Publicizer } from '../../jvm/writer/publicize.ts';
import { stripDebug } from '../../jvm/writer/strip-debug.ts';
import { InputError } from '../../workspace/input-error.ts';
import { Inputs } from '../../workspace/inputs.ts';
import type { References } from '../../workspace/references.ts';
import type { Watcher } from '../../workspace/watcher.ts';
import type { EditRequest } from '../edit.ts';
import { TreeRenamer } from './rename.ts';
import { type Notify, someOf, type Tree, type TreeFile } from './tree.ts';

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
function classPathOf(references: References, classes: readonly ClassDefinition[]): ClassPath {
  const byName = new Map(classes.toReversed().map((type) => [type.name, type]));
  return new ClassPath({
    find(name) {
      const found = byName.get(name) ?? references.classPath.find(name);
      return found && { path: found.path ?? name, classFile: found.classFile };
    },
  });
}

/** What `--ref` has that extends or implements one of `names`. */
function subclassesInRefs(references: References, classPath: ClassPath, names: ReadonlySet<string>): ClassDefinition[] {
  const { places } = references;
  const watcher: Watcher = { onFault: ({ message }) => references.warn(`passed over ${message}`) };
  const found = new Inputs(() => places.refs(), references, true).flatMap(watcher, (module) => {
    if (module.platform !== 'jvm' || names.has(module.classFile.name)) return [];
    const type = new ClassDefinition(module.classFile, module.path);
    return partition(classPath.ancestry(type)).found.some(({ name }) => names.has(name)) ? [type] : [];
  });
  return [...found];
}

export function editClasses(tree: Tree, references: References, request: EditRequest): void {
  const { notify } = tree;
  const classes = new Map<TreeFile, ClassDefinition>();
  tree.forEach((file) => {
    if (file.module?.platform !== 'jvm') return;
    const { classFile } = file.module;
    // Damage is found in the file as it came, where the offsets are true. A rename alone scans that anyway.
    if (request.stripDebug || request.publicize || !request.rename?.length) scanClass(classFile, () => {});
    classes.set(file, new ClassDefinition(classFile, file.entry.path));
  });
  const definitions = [...classes.values()];
  const classPath = classPathOf(references, definitions);
  const names = new Set(definitions.map(({ name }) => name));
  const renamer = request.rename?.length ? new TreeRenamer(tree.files, request.rename, names) : undefined;
  const needed = renamer ? accessNeeded(definitions, classPath, renamer.renaming) : new Set<string>();
  const only = request.publicize ? undefined : needed;
  const subclasses = request.publicize ? subclassesInRefs(references, classPath, names) : [];
  const publicizer = only?.size === 0 ? undefined : new Publicizer(definitions, classPath, { only, subclasses });

  tree.forEach((file) => {
    const original = classes.get(file)?.classFile;
    if (original === undefined) return;
    const reopened = (before: ClassFile, bytes: Uint8Array): ClassFile =>
      bytes === before.bytes ? before : new ClassFile(bytes);
    const stripped = request.stripDebug ? reopened(original, stripDebug(original)) : original;
    const opened = publicizer ? reopened(stripped, publicizer.publicize(stripped)) : stripped;
    const bytes = renamer?.renameClass(file, opened) ?? opened.bytes;
    if (bytes !== original.bytes) file.content = bytes;
  });

  renamer?.finish(notify);
  if (publicizer === undefined) return;
  const denied = [...needed].filter((member) => publicizer.kept.has(member));
  if (denied.length > 0) {
    throw new InputError(`--rename: these would be used across packages, and cannot be made public: ${someOf(denied)}`);
  }
  const spelled = [...needed].map((text) => (names.has(text) ? javaName(text) : text));
  if (request.publicize) describeKept(publicizer, notify);
  else notify(`these are made public, since they are now used from another package: ${someOf(spelled)}`);
}
