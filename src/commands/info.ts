import { PortablePdb } from '../dotnet/pdb/portable-pdb.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import type { CodeFile } from '../workspace/opener.ts';
import { overSelection, type Selectors } from '../workspace/selection.ts';
import { report, type Watcher } from '../workspace/watcher.ts';
import { type ContainerInfo, containerInfo } from './info/container.ts';
import { type DotnetInfo, dotnetInfo } from './info/dotnet.ts';
import { type ClassInfo, classInfo } from './info/jvm.ts';

export interface PdbInfo {
  readonly kind: 'Portable PDB';
  readonly path: string;
  readonly size: number;
  /** The debug directory of the assembly that it belongs to has the same. */
  readonly guid: string;
  readonly documents: readonly string[];
}

export type FileInfo = DotnetInfo | ClassInfo | ContainerInfo | PdbInfo;

function moduleInfo(module: Module): FileInfo {
  return module.platform === 'jvm' ? classInfo(module) : dotnetInfo(module);
}

function pdbInfo(file: CodeFile): PdbInfo {
  const { guid, documents } = new PortablePdb(file.read());
  return {
    kind: 'Portable PDB',
    path: file.entry.path,
    size: file.entry.size,
    guid,
    documents: documents.map(({ name }) => name),
  };
}

function* describe(inputs: Inputs, watcher: Watcher): Generator<FileInfo> {
  for (const file of inputs.files(watcher)) {
    try {
      if (file.kind === 'container') {
        const [summary, others] = containerInfo(inputs, file, watcher);
        yield summary;
        yield* describe(others, watcher);
      } else if (file.kind === 'pdb') {
        yield pdbInfo(file);
      } else {
        const module = inputs.open(file, watcher);
        if (module !== undefined) yield moduleInfo(module);
      }
    } catch (error) {
      report(watcher, error, file.entry.path);
    }
  }
}

/**
 * The identity and a summary of each file. The classes of a container are summed up in the container's.
 * With selectors, it describes just the assemblies and class files that have what is selected.
 */
export function info(inputs: Inputs, request: Selectors = {}, watcher: Watcher = {}): Iterable<FileInfo> {
  if (!request.types?.length && !request.methods?.length) return describe(inputs.inPassing(), watcher);
  return overSelection(inputs.inPassing(), request, watcher, (module) => [moduleInfo(module)]);
}
