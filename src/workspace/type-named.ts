/** Finds the .NET type that somebody typed: the `int` of `Cache<int>::Get`, `List<Point>`, `string[]`. */

import { nearest } from '../binary/nearest.ts';
import type { ModuleDefinition } from '../dotnet/types/module-definition.ts';
import { PRIMITIVES } from '../dotnet/types/primitives.ts';
import type { TypeSystem } from '../dotnet/types/system/type-system.ts';
import type { Type } from '../dotnet/types/system/types.ts';
import { DotnetType } from './dotnet-view.ts';
import { InputError } from './input-error.ts';
import { TypeSelector } from './selector.ts';
import { takeTypeArguments, withDots } from './type-spelling.ts';

/** The first of `modules` that has such a type wins. */
export function typeNamed(typed: string, system: TypeSystem, modules: () => Iterable<ModuleDefinition>): Type {
  const named = (part: string): Type => typeNamed(part, system, modules);
  const text = typed.trim();
  // As in C#, the first brackets are those of the outermost array.
  const [, element, commas, inner] = /^(.+?)\[(,*)\]((?:\[,*\])*)$/.exec(text) ?? [];
  if (element !== undefined) return system.array(named(element + inner), commas ? commas.length + 1 : undefined);
  if (text.endsWith('?')) {
    const type = named(text.slice(0, -1));
    return type.isValueType ? system.core('System.Nullable`1', [type]) : type;
  }
  const primitive = Object.entries(PRIMITIVES).find(([name, { keyword }]) => name === text || keyword === text);
  if (primitive !== undefined) return system.core(primitive[1].fullName);
  const selector = new TypeSelector(text);
  for (const module of modules()) {
    const matching = module.types.filter(
      (type) =>
        selector.matches(new DotnetType(type)) && type.genericParameters.length === selector.typeArguments.length,
    );
    const exact = matching.filter(({ fullName }) => withDots(fullName) === withDots(takeTypeArguments(text).name));
    const found = [exact, matching.filter(({ isPublic }) => isPublic), matching].find(({ length }) => length > 0);
    if (found === undefined) continue;
    if (found.length === 1) return system.defined(found[0], selector.typeArguments.map(named));
    throw new InputError(`${text} names several types, such as ${found[0].fullName} and ${found[1].fullName}.`);
  }
  const [first] = modules();
  const names = first.types.map(({ name }) =>
    name.replace(/`(\d)$/, (_, arity) => `<${','.repeat(Math.max(arity - 1, 0))}>`),
  );
  throw new InputError(
    `${text} names no type in the inputs or their references.${nearest(selector.simpleName, names)}`,
  );
}
