/** The files that other commands would find by themselves, for `explore --search` to serve as if they had been named. */
import { findPdb } from '../dotnet/pdb/find-pdb.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import type { DotnetModuleView } from '../workspace/dotnet-view.ts';
import { companionOf, type Entry, readAll } from '../workspace/host.ts';
import { attempt, QUIET } from '../workspace/watcher.ts';
import { Workspace } from '../workspace/workspace.ts';
import { DiskHost } from './disk-host.ts';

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

/** What `refs` already has is left out. */
export function surroundingsOf(paths: readonly string[], refs: readonly string[]): Surroundings {
  const workspace = new Workspace(new DiskHost(), paths, { refs });
  const { places } = workspace.references;
  const assemblies: DotnetModuleView[] = [];
  let hasClasses = false;
  for (const file of workspace.codeFiles(QUIET)) {
    hasClasses ||= file.kind === 'class';
    const module = file.kind === 'assembly' ? workspace.open(file, QUIET) : undefined;
    if (module?.platform === 'dotnet') assemblies.push(module);
  }
  const jars = hasClasses ? [...places.besideInputs(/\.jar$/i), ...places.installed('jvm')] : [];
  const named = new Set([...places.inputs(), ...places.refs()].map(({ entry }) => entry.path));
  const found = [
    ...assembliesBehind(assemblies.map(({ definition }) => definition)).map((path) => path.split('!/')[0]),
    ...jars.map(({ entry }) => entry.path),
  ];
  const pdbs = assemblies.flatMap((module) => attempt(QUIET, module.path, () => pdbBeside(module)) ?? []);
  workspace.close();
  const isNew = (path: string): boolean => !named.has(path);
  return { pdbs: pdbs.filter(isNew), refs: [...new Set(found)].filter(isNew) };
}
