/** Finds the types that a selector names as type arguments: the `int` of `Cache<int>::Get`. */
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { typeNamed as typeNamedIn } from '../../../workspace/type-named.ts';

function* modulesToSearch(system: TypeSystem, inputs: readonly ModuleDefinition[]): Generator<ModuleDefinition> {
  yield* [system.module, ...inputs];
  const core = system.module.coreLibrary.definition;
  if (core !== undefined) yield core.module;
  for (const reference of system.module.assemblyReferences) yield* reference.resolve()?.modules ?? [];
}

export function typeNamed(typed: string, system: TypeSystem, inputs: readonly ModuleDefinition[]): Type {
  return typeNamedIn(typed, system, () => modulesToSearch(system, inputs));
}
