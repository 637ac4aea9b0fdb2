import { cached } from '../../binary/maps.ts';
import type { AssemblyName } from '../metadata/assembly-name.ts';
import type { AssemblyDefinition } from './assembly-definition.ts';
import { chooseAssembly, isFrameworkAssembly, sameName } from './binding.ts';
import { ModuleDefinition } from './module-definition.ts';
import type { Resolution } from './resolution.ts';
import { type DotnetFile, type DotnetSearch, dotnetFile } from './search.ts';
import type { TypeDefinition } from './type-definition.ts';

const NOWHERE: DotnetSearch = { assemblies: () => [], beside: () => undefined };

interface ResolverOptions {
  /** Becomes the core library, and every framework type that it defines binds to it, whichever facade names the type. */
  readonly classLibrary?: DotnetFile;
}

/** A set of modules that find each other through one search. It keeps a module alive only while its file is. */
export class Resolver {
  readonly search: DotnetSearch;
  readonly classLibrary: ModuleDefinition | undefined;
  readonly #modules = new WeakMap<DotnetFile, ModuleDefinition>();

  constructor(search: DotnetSearch = NOWHERE, { classLibrary }: ResolverOptions = {}) {
    this.search = search;
    this.classLibrary = classLibrary && this.open(classLibrary);
  }

  /** The same object for the same `file`. */
  open(file: DotnetFile): ModuleDefinition {
    return cached(this.#modules, file, () => new ModuleDefinition(this, file));
  }

  /** The assembly that `wanted` means when `from` asks for it. */
  bind(wanted: AssemblyName, from: ModuleDefinition): Resolution<AssemblyDefinition> {
    // What the class library lacks must stay missing: the code of the one it replaces works only on that one's types.
    const library = this.classLibrary?.assembly;
    if (library !== undefined && sameName(library.name.name, wanted.name)) return { definition: library };
    return chooseAssembly(wanted, this.#candidates(wanted.name, from));
  }

  /** The class library's type that stands in for the top-level type `qualifiedName` of `assembly`, if any does. */
  replacement(assembly: AssemblyName, qualifiedName: string): TypeDefinition | undefined {
    const type = this.classLibrary?.topLevelType(qualifiedName);
    return type?.isPublic && isFrameworkAssembly(assembly) ? type : undefined;
  }

  /** `type`, or the class library's type of that name when it is a framework assembly's own copy. */
  standIn(type: TypeDefinition): TypeDefinition {
    if (this.classLibrary === undefined || !type.isPublic) return type;
    const { declaringType, module } = type;
    if (declaringType !== undefined) return this.standIn(declaringType).findNestedType(type.name) ?? type;
    return (module.assembly && this.replacement(module.assembly.name, type.fullName)) ?? type;
  }

  *#candidates(simpleName: string, from: ModuleDefinition): Generator<AssemblyDefinition> {
    if (from.assembly !== undefined && sameName(from.assembly.name.name, simpleName)) yield from.assembly;
    for (const file of this.search.assemblies(simpleName, from.file)) {
      const { assembly } = this.open(file);
      if (assembly !== undefined) yield assembly;
    }
  }
}

/** One module by itself: its references to other files stay unresolved. */
export function readModule(bytes: Uint8Array, path = 'module'): ModuleDefinition {
  return new Resolver().open(dotnetFile(path, bytes));
}
