/** Finds the kernel's body for a method of the class library. */

import { cached } from '../../binary/maps.ts';
import { bareName } from '../../dotnet/types/csharp/type-text.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { Kernel, KernelBodies, KernelTable } from './kernel.ts';
import type { RuntimeMethod } from './runtime-method.ts';
import type { Code } from './values.ts';

/** A parameter's type, as a key spells it. */
function keyText(type: Type): string {
  if (type.primitive !== undefined) return type.primitive;
  switch (type.kind) {
    case 'array':
      return `${keyText(type.element)}[${','.repeat(type.rank - 1)}]`;
    case 'byref':
    case 'pointer':
      return keyText(type.element) + (type.kind === 'byref' ? '&' : '*');
    case 'defined': {
      const { definition, typeArguments } = type;
      return bareName(definition.name) + (typeArguments.length === 0 ? '' : `<${typeArguments.map(keyText)}>`);
    }
    default:
      return type.toString('short');
  }
}

export function kernelBodies(table: KernelTable, kernel: Kernel): (method: RuntimeMethod) => Code | undefined {
  const groups = new Map<string, KernelBodies>();
  return (method) => {
    const { definition } = method;
    if (definition === undefined || !method.isInClassLibrary) return undefined;
    const { fullName } = definition.declaringType;
    const bodies = cached(groups, fullName, () => table[fullName]?.(kernel) ?? {});
    const key = `${definition.name}(${kernel.types.method(definition).signature.parameters.map(keyText)})`;
    return (bodies[key] ?? bodies[definition.name])?.(method);
  };
}
