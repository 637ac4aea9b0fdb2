import type { Type } from '../../dotnet/types/system/types.ts';
import type { TypeDefinition } from '../../dotnet/types/type-definition.ts';

/** LINQ's iterators have .NET's names, which C# cannot spell: see corlib/System/Linq/Names.cs. */
export function shownName({ module }: TypeDefinition, name: string): string {
  if (module !== module.resolver.classLibrary) return name;
  return name
    .replace(/([A-Z]\w+)_(\w*Iterator)_(\d+_\d)/, '<<$1>g__$2|$3>d')
    .replace(/(\w+Iterator)_(\d+)/, '<$1>d__$2');
}

/** As `Type.ToString` gives it, for the runtime's own messages: ``System.Collections.Generic.List`1[System.Int32]``. */
export function reflectionName(type: Type): string {
  switch (type.kind) {
    case 'array':
      return `${reflectionName(type.element)}[${type.isVector ? '' : ','.repeat(type.rank - 1) || '*'}]`;
    case 'byref':
    case 'pointer':
      return reflectionName(type.element) + (type.kind === 'byref' ? '&' : '*');
    case 'defined':
    case 'unresolved': {
      const { typeArguments } = type;
      const fullName = type.kind === 'defined' ? shownName(type.definition, type.fullName) : type.fullName;
      return typeArguments.length === 0 ? fullName : `${fullName}[${typeArguments.map(reflectionName)}]`;
    }
    default:
      return type.toString('runtime');
  }
}
