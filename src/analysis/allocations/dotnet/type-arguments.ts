/** Finds the types that a selector names as type arguments: the `int` of `Cache<int>::Get`. */
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { typeNamed as typeNamedIn } from '../../../workspace/type-named.ts';
import type { Program } from './program.ts';

function* modulesToSearch(from: ModuleDefinition, inputs: readonly ModuleDefinition[]): Generator<ModuleDefinition> {
  yield* [from, ...inputs];
  const core = from.coreLibrary.definition;
  if (core !== undefined) yield core.module;
  for (const reference of from.assemblyReferences) yield* reference.resolve()?.modules ?? [];
}

/** `from` has the method that the selector picked. */
export function typeNamed(typed: string, from: ModuleDefinition, { system, libraries }: Program): Type {
  return typeNamedIn(typed, system, () => modulesToSearch(from, libraries.inputs));
}
