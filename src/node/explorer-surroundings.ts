/** The files that other commands would find by themselves, for `explore` to serve as if they had been named. */
import { resolve } from 'node:path';
import { findPdb } from '../dotnet/pdb/find-pdb.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import { INSIDE } from '../workspace/container.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import { companionOf, type Entry, readAll } from '../workspace/host.ts';
import type { Root } from '../workspace/input-path.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { attempt, QUIET } from '../workspace/watcher.ts';
import { Workspace } from '../workspace/workspace.ts';
import { WHOLE_DISK } from './disk.ts';
import { DiskHost, STANDARD_INPUT } from './disk-host.ts';
import { servedDisk } from './served-disk.ts';
import { isWithin } from './within.ts';

export interface Surroundings {
  /** They are served beside the inputs, but are none. */
  readonly pdbs: readonly string[];
  readonly refs: readonly string[];
}

/** Only that of this very build. */
function pdbBeside({ entry, file }: DotnetModuleView): string[] {
  let last: Entry | undefined;
  function read(name: string): Uint8Array | undefined {
    last = companionOf(entry, name);
    return last && readAll(last);
  }
  return findPdb(file.module, read, entry.name).pdb && last && !last.container ? [last.path] : [];
}

/** Of the many assemblies that are installed, those that references lead to. The page could not tell which. */
function assembliesBehind(inputs: readonly ModuleDefinition[]): string[] {
  const reached = new Set(inputs);
  for (const module of reached) {
    attempt(QUIET, module.path, () => {
      for (const reference of module.assemblyReferences) reached.add(reference.resolve()?.module ?? module);
    });
  }
  return [...reached].slice(inputs.length).map(({ path }) => path);
}

/** Standard input and pipes can be read only once, and that is for serving them. */
function canBeReadTwice(path: string): boolean {
  const stats = WHOLE_DISK.stat(path, true);
  return path !== STANDARD_INPUT && (stats === undefined || stats.isFile() || stats.isDirectory());
}

/**
 * The inputs' own PDBs and the installed libraries that they need. Any user of the machine can connect, so libraries
 * that merely lie beside an input are served only on request. What `refs` already has is left out.
 */
export function surroundingsOf(
  paths: readonly string[],
  refs: readonly string[],
  withNeighbours: boolean,
): Surroundings {
  // What a folder has but does not serve must not bring anything with it.
  const host = new DiskHost(servedDisk([...paths, ...refs]));
  const workspace = new Workspace(host, paths.filter(canBeReadTwice), { refs: refs.filter(canBeReadTwice) });
  const { places } = workspace.references;
  const assemblies: DotnetModuleView[] = [];
  let hasClasses = false;
  function lookThrough(inputs: Inputs): void {
    for (const root of inputs.roots(QUIET)) {
      // One class settles that the JDK is needed, and the page should not wait for thousands to be inflated.
      if (hasClasses && root.entry.name.endsWith('.class')) continue;
      for (const file of inputs.over(() => [root]).files(QUIET)) {
        if (file.kind === 'container') lookThrough(inputs.inside(file));
        hasClasses ||= file.kind === 'class';
        const module = file.kind === 'assembly' ? workspace.open(file, QUIET) : undefined;
        if (module?.platform === 'dotnet') assemblies.push(module);
      }
    }
  }
  lookThrough(workspace);
  const pathsOf = (roots: Iterable<Root>): string[] => Array.from(roots, ({ entry }) => entry.path);
  const reached = assembliesBehind(assemblies.map(({ definition }) => definition)).map((path) => path.split(INSIDE)[0]);
  const frameworks = workspace.host.installed('dotnet');
  const found = [
    ...reached.filter((path) => withNeighbours || isWithin(resolve(path), frameworks)),
    ...pathsOf(hasClasses && withNeighbours ? places.besideInputs(/\.jar$/i) : []),
    ...pathsOf(hasClasses ? places.installed('jvm') : []),
  ];
  const [inInputs, inRefs] = [places.inputs(), places.refs()].map((roots) => new Set(pathsOf(roots)));
  const pdbs = assemblies.flatMap((module) => attempt(QUIET, module.path, () => pdbBeside(module)) ?? []);
  workspace.close();
  return {
    // Among the references a PDB is not beside its assembly.
    pdbs: pdbs.filter((path) => !inInputs.has(path)),
    refs: [...new Set(found)].filter((path) => !inInputs.has(path) && !inRefs.has(path)),
  };
}
