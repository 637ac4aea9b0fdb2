/** The framework calls that a list of one method's sites would be wrong to leave out, although it follows no call. */
import type { Method } from '../../../dotnet/types/system/members.ts';
import { TASK_MAKERS } from './async-facts.ts';
import { type Allocation, allocation } from './effects.ts';
import { ALLOCATORS } from './facts.ts';

// biome-ignore format: a small table
const STRING_MAKERS = new Set([
  'ToString', 'Substring', 'ToUpper', 'ToUpperInvariant', 'ToLower', 'ToLowerInvariant', 'Trim', 'TrimStart', 'TrimEnd',
  'PadLeft', 'PadRight', 'Replace', 'Insert', 'Remove', 'GetString',
]);

/** A call of any other name adds nothing to a list. */
export const LISTED_NAMES: ReadonlySet<string> = new Set([
  ...STRING_MAKERS,
  ...TASK_MAKERS,
  ...Object.keys(ALLOCATORS).map((key) => key.slice(key.indexOf('::') + 2)),
  'GetEnumerator',
]);

/** What a method of this name and owner usually makes. */
export function usualAllocation(method: Method): Allocation | undefined {
  const { owner, name } = method;
  if (STRING_MAKERS.has(name)) {
    const { returnType } = method.signature;
    return returnType.primitive === 'string' && owner.fullName.startsWith('System.')
      ? allocation('string', returnType, undefined, 'sometimes')
      : undefined;
  }
  if (name !== 'GetEnumerator' || !/^System\.Collections\.(Generic\.)?I[A-Z]\w+(`\d)?$/.test(owner.fullName))
    return undefined;
  if (owner.kind === 'defined' && !owner.isInterface) return undefined;
  return allocation('boxed enumerator', method.signature.returnType, undefined, 'sometimes');
}

export function allocatesWhenListed(method: Method): boolean {
  const { owner, name } = method;
  return (
    TASK_MAKERS.includes(name) || `${owner.fullName}::${name}` in ALLOCATORS || usualAllocation(method) !== undefined
  );
}
