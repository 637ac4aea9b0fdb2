import { inFile } from '../../binary/errors.ts';
import { DotnetModule } from '../module.ts';

/** An opened module, and the path that messages give for it. */
export interface DotnetFile {
  readonly path: string;
  readonly module: DotnetModule;
}

/** Where references are looked for. It only offers files: the choice among them is made in `binding.ts`. */
export interface DotnetSearch {
  /** Files that may be the assembly `simpleName`, in search order. Lazy, and the same object for a file each time. */
  assemblies(simpleName: string, from: DotnetFile): Iterable<DotnetFile>;
  /** The file `fileName`, which never holds a path, in the folder of `from`. */
  beside(from: DotnetFile, fileName: string): { readonly path: string; readonly bytes: Uint8Array } | undefined;
}

export function dotnetFile(path: string, bytes: Uint8Array): DotnetFile {
  try {
    return { path, module: new DotnetModule(bytes) };
  } catch (error) {
    throw inFile(error, path);
  }
}
