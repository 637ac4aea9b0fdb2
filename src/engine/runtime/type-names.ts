import type { Type } from '../../dotnet/types/system/types.ts';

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
      const { fullName, typeArguments } = type;
      return typeArguments.length === 0 ? fullName : `${fullName}[${typeArguments.map(reflectionName)}]`;
    }
    default:
      return type.toString('runtime');
  }
}
