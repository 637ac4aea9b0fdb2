import { namedText } from '../../../dotnet/types/csharp/type-text.ts';
import type { ExportedType } from '../../../dotnet/types/exported-type.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import { attempt } from '../../../workspace/watcher.ts';
import type { Position } from '../../gate/finding.ts';
import type { PlanOptions } from '../change.ts';
import type { Library, Supertype } from '../surface.ts';
import { TypeScope } from './types.ts';

function sourceIn(module: DotnetModuleView, method: MethodDefinition): Position | null {
  const pdb = method.module === module.definition ? module.pdb : undefined;
  const point = pdb?.sequencePoints(method.token).find(({ isHidden }) => !isHidden);
  return pdb && point ? { file: pdb.document(point.document).name, line: point.startLine } : null;
}

/** All the types that a reference to one assembly can lead to. */
export class AssemblyLibrary implements Library {
  readonly platform = 'dotnet';
  readonly path: string;
  readonly types = new Map<string, Supertype>();
  readonly withFramework: () => Library;
  readonly #homes = new Map<string, string>();
  readonly #scope: TypeScope;

  constructor(module: DotnetModuleView, options: PlanOptions, withFramework = false) {
    const { withInternals, watcher } = options;
    const { definition } = module;
    let thorough: Library | undefined;
    this.withFramework = () => {
      thorough ??= new AssemblyLibrary(module, options, true);
      return thorough;
    };
    this.path = module.path;
    this.#scope = new TypeScope(withInternals, withFramework, (method) => sourceIn(module, method));
    for (const part of definition.assembly?.modules ?? [definition]) {
      // Half of a library's types may be a compiler's own, whose names no source can spell.
      const { TypeDef } = part.tables;
      const named = part.entities('TypeDef', () =>
        [...TypeDef].filter((row) => !TypeDef.TypeName(row).startsWith('<')),
      );
      for (const type of named) this.types.set(type.fullName, this.#scope.typeOf(type));
    }
    for (const exported of definition.assembly?.exportedTypes ?? [])
      attempt(watcher, this.path, () => this.#addExport(exported));
  }

  resolve(name: string): Supertype | undefined {
    return this.types.get(name);
  }

  forwardOf(name: string): string | undefined {
    return this.#homes.get(name);
  }

  needs(): boolean {
    return true;
  }

  #addExport(exported: ExportedType): void {
    const { fullName: name, scope } = exported;
    if (this.types.has(name) && !this.#homes.has(name)) return;
    const { definition, failure } = exported.resolution;
    // A forwarder to an assembly that lacks the type forwards nothing.
    if (failure?.reason === 'typeNotFound' || failure?.reason === 'forwarderCycle') return;
    const home = scope.kind === 'file' ? scope.name : scope.name.name;
    if (definition === undefined) {
      this.types.set(name, {
        isMissing: true,
        name,
        key: name,
        subject: namedText(exported, [], 'runtime'),
        isInterface: false,
      });
      this.#homes.set(name, home);
      return;
    }
    // The runtime finds nested types through the outermost one, whether they have rows or not.
    const family = [definition];
    for (const type of family) {
      this.types.set(type.fullName, this.#scope.typeOf(type));
      this.#homes.set(type.fullName, home);
      if (exported.declaringType === undefined) for (const nested of type.nestedTypes) family.push(nested);
    }
  }
}
