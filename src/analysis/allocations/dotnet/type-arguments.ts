/** Finds the types that a selector names as type arguments: the `int` of `Cache<int>::Get`. */
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { PRIMITIVES } from '../../../dotnet/types/primitives.ts';
import type { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { DotnetType } from '../../../workspace/dotnet-view.ts';
import { InputError } from '../../../workspace/input-error.ts';
import { TypeSelector } from '../../../workspace/selector.ts';

function* modulesToSearch(system: TypeSystem, inputs: readonly ModuleDefinition[]): Generator<ModuleDefinition> {
  yield* [system.module, ...inputs];
  const core = system.module.coreLibrary.definition;
  if (core !== undefined) yield core.module;
  for (const reference of system.module.assemblyReferences) yield* reference.resolve()?.modules ?? [];
}

export function typeNamed(typed: string, system: TypeSystem, inputs: readonly ModuleDefinition[]): Type {
  const text = typed.trim();
  if (text.endsWith('[]')) return system.array(typeNamed(text.slice(0, -2), system, inputs));
  if (text.endsWith('?')) {
    const type = typeNamed(text.slice(0, -1), system, inputs);
    return type.isValueType ? system.core('System.Nullable`1', [type]) : type;
  }
  const primitive = Object.entries(PRIMITIVES).find(([name, { keyword }]) => name === text || keyword === text);
  if (primitive !== undefined) return system.core(primitive[1].fullName);
  const selector = new TypeSelector(text);
  for (const module of modulesToSearch(system, inputs)) {
    const found = module.types.find(
      (type) =>
        type.genericParameters.length === selector.typeArguments.length && selector.matches(new DotnetType(type)),
    );
    if (found !== undefined)
      return system.defined(
        found,
        selector.typeArguments.map((one) => typeNamed(one, system, inputs)),
      );
  }
  throw new InputError(`The type argument ${text} names no type in the inputs or their references.`);
}
