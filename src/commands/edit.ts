import type { Entry } from '../workspace/host.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { editClasses } from './edit/classes.ts';
import { editAssembly, isShortWork } from './edit/dotnet.ts';
import { removeSignatures } from './edit/signatures.ts';
import { contentOf, groupsOf, isChanged, setContent, someOf, Tree, type TreeFile } from './edit/tree.ts';
import { packZip } from './edit/zip.ts';

export interface EditRequest {
  readonly stripDebug?: boolean;
  readonly publicize?: boolean;
  /** For the JVM: `OLD=NEW`, each for a class or a package. */
  readonly rename?: readonly string[];
}

interface EditWatcher extends Watcher {
  /** Called, with the writer loaded, before work that will be over too soon for the optimiser to help. */
  readonly onShortWork?: () => void;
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

/** An assembly that was named is written anew even with no change. One among others is then copied, signature and all. */
function editAssemblies(tree: Tree, request: EditRequest): void {
  tree.forEach((file) => {
    if (file.module?.platform !== 'dotnet' || !(request.stripDebug || request.publicize || file.isNamed)) return;
    const { bytes, notices } = editAssembly(file.module, request);
    setContent(file, bytes);
    for (const notice of notices) tree.notify(`${file.entry.path}: ${notice}`);
  });
}

/** The PDBs of assemblies that no longer point at them. A container loses them; files of their own are not deleted. */
function stripPdbs(files: readonly TreeFile[], owner: TreeFile | undefined, tree: Tree): void {
  const assemblies = files.filter(({ module }) => module?.platform === 'dotnet');
  const names = new Set(assemblies.map(({ name }) => name.replace(/\.\w+$/, '.pdb').toLowerCase()));
  const pdbs = files.filter(({ name, module }) => module === undefined && names.has(name.toLowerCase()));
  if (pdbs.length === 0) return;
  if (owner) for (const pdb of pdbs) pdb.isRemoved = true;
  const fate = owner ? 'are left out' : 'are copied, but no assembly uses them now';
  tree.notify(`these PDBs ${fate}: ${someOf(pdbs.map(({ entry }) => entry.path))}`);
}

/**
 * A changed copy of the inputs, in memory: nothing is written. Any damaged file fails the whole edit, after the watcher
 * has heard of it.
 */
export function edit(inputs: Inputs, request: EditRequest = {}, watcher: EditWatcher = {}): Edited {
  const tree = new Tree(inputs, watcher);
  const modules = [...groupsOf(tree.files)].flatMap(([files]) => files.filter((file) => file.module));
  if (modules.some(({ module }) => module?.platform === 'jvm') || request.rename?.length)
    editClasses(tree, inputs.references, request);
  else if (isShortWork(modules.map(({ entry }) => entry))) watcher.onShortWork?.();
  editAssemblies(tree, request);
  for (const [files, owner] of groupsOf(tree.files)) {
    if (request.stripDebug) stripPdbs(files, owner, tree);
    if (owner?.zip === undefined || !files.some(isChanged)) continue;
    removeSignatures(files, owner.entry.path, tree.notify);
    packZip(owner, owner.zip);
  }
  return {
    files: tree.files.map((file) => ({
      source: file.entry,
      isNamed: file.isNamed,
      oldName: file.oldName,
      name: file.name,
      isChanged: file.content !== undefined,
      read: () => contentOf(file),
    })),
    modules: modules.length,
    changedModules: modules.filter((file) => file.content).length,
    notices: tree.notices,
  };
}
