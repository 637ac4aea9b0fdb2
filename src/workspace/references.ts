import { escapeControls } from '../binary/text.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import { Resolver } from '../dotnet/types/resolver.ts';
import type { DotnetFile } from '../dotnet/types/search.ts';
import type { ClassFile } from '../jvm/classfile/class-file.ts';
import { ClassPath } from '../jvm/types/class-path.ts';
import { AssemblySearch } from './assembly-search.ts';
import { ClassFinder, treeOf } from './class-finder.ts';
import { DotnetModuleView } from './dotnet-view.ts';
import type { Entry, Host } from './host.ts';
import type { CodeFile } from './opener.ts';
import { Places } from './places.ts';

export interface WorkspaceOptions {
  /** Files, folders and containers in which references are also looked for. */
  readonly refs?: readonly string[];
  /** Reads a multi-release jar as a JVM of this release would. Without it every version is shown, and the newest is used. */
  readonly release?: number;
  /** True for the `location` of a file that references must not lead to. The inputs are not asked about. */
  readonly ignore?: (location: string) => boolean;
  /** Takes what the user should know but that spoils no result, such as a PDB that belongs to another build. */
  readonly onWarning?: (message: string) => void;
}

/** Looks for what the inputs refer to: in the inputs, beside them, in each of `refs`, then in an installed runtime. */
export class References {
  readonly options: WorkspaceOptions;
  readonly places: Places;
  readonly #assemblies: AssemblySearch;
  #resolver: Resolver | undefined;
  #finder: ClassFinder | undefined;
  #classPath: ClassPath | undefined;
  /** Inputs are walked in order, so only the latest jar or folder needs one. */
  #near: { readonly root: string; readonly classPath: ClassPath } | undefined;

  constructor(host: Host, inputs: readonly string[], options: WorkspaceOptions) {
    this.options = options;
    this.places = new Places(host, inputs, options);
    this.#assemblies = new AssemblySearch(this.places);
  }

  /** For .NET. */
  get resolver(): Resolver {
    this.#resolver ??= new Resolver(this.#assemblies);
    return this.#resolver;
  }

  /** For the JVM. */
  get classPath(): ClassPath {
    this.#classPath ??= new ClassPath(this.#classes);
    return this.#classPath;
  }

  /** As `classPath`, but the jar or tree that holds the class comes first: inputs may have two builds of one library. */
  classPathNear(entry: Entry, classFile: ClassFile): ClassPath {
    const binaryName = this.places.unlessFaulty(() => classFile.name) ?? '';
    const ownPath = `${binaryName}.class`;
    if (!`/${entry.path.replaceAll('\\', '/')}`.endsWith(`/${ownPath}`)) return this.classPath;
    const root = entry.path.slice(0, -ownPath.length);
    if (this.#near?.root !== root) {
      const tree = treeOf(entry, binaryName);
      const classPath = new ClassPath({
        find: (name) => this.#classes.findIn(tree, name) ?? this.classPath.find(name),
      });
      this.#near = { root, classPath };
    }
    return this.#near.classPath;
  }

  get #classes(): ClassFinder {
    this.#finder ??= new ClassFinder(this.places);
    return this.#finder;
  }

  warn(message: string): void {
    this.options.onWarning?.(escapeControls(message));
  }

  dotnetModule(file: CodeFile, isPassing = false): DotnetModuleView {
    return new DotnetModuleView(file.entry, this.#assemblies.input(file, isPassing), this);
  }

  /** An input that a reference also leads to is one object, not two. */
  definitionOf(file: DotnetFile): ModuleDefinition {
    this.#assemblies.remember(file);
    return this.resolver.open(file);
  }
}
