/** Who may use a type or a member. ECMA-335 I.8.5.3 */

import { oncePer } from '../../binary/maps.ts';
import type { AssemblyDefinition } from './assembly-definition.ts';
import type { FieldDefinition } from './members.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { TypeDefinition } from './type-definition.ts';

export type Target = TypeDefinition | FieldDefinition | MethodDefinition;

interface Trust {
  /** Those that may use this assembly's internals, and those whose rules this one ignores. In lower case. */
  readonly friends: ReadonlySet<string>;
  readonly ignored: ReadonlySet<string>;
}

const trustOf = oncePer((assembly: AssemblyDefinition): Trust => {
  const named = (attribute: string): Set<string> => {
    const uses = assembly.attributes.filter(
      ({ typeName }) => typeName === `System.Runtime.CompilerServices.${attribute}`,
    );
    return new Set(uses.map(({ values }) => `${values[0]}`.split(',')[0].trim().toLowerCase()));
  };
  return {
    friends: named('InternalsVisibleToAttribute'),
    ignored: named('IgnoresAccessChecksToAttribute'),
  };
});

function seesInternals(
  { module: { assembly: from } }: TypeDefinition,
  { module: { assembly: home } }: Target,
): boolean {
  if (from === home || from === undefined || home === undefined) return true;
  return trustOf(home).friends.has(from.name.name.toLowerCase());
}

function mayInherit(type: TypeDefinition, owner: TypeDefinition): boolean {
  const inherited = owner.isInterface ? type.allInterfaces : type.baseTypes;
  // A missing class of another assembly may derive from a third one's, but not from one of ours.
  return inherited.some((base) => (base.resolve() ?? (owner.module === type.module || owner)) === owner);
}

/** `from`, or a type around it, is `owner` or passes `test`. */
function isInside(from: TypeDefinition | undefined, owner: TypeDefinition, test?: typeof mayInherit): boolean {
  return from !== undefined && (from === owner || test?.(from, owner) || isInside(from.declaringType, owner, test));
}

function canAccess(from: TypeDefinition, target: Target): boolean {
  const { declaringType: owner } = target;
  if (owner === from && owner !== owner.module.globalType) return true;
  const { access } = target;
  if (owner === undefined || owner === owner.module.globalType)
    return access === 'public' || seesInternals(from, target);
  if (!isInside(from, owner) && !canAccess(from, owner)) return false;
  switch (access) {
    case 'public':
      return true;
    case 'internal':
      return seesInternals(from, target);
    case 'protected':
      return isInside(from, owner, mayInherit);
    case 'protected internal':
      return seesInternals(from, target) || isInside(from, owner, mayInherit);
    case 'private protected':
      return seesInternals(from, target) && isInside(from, owner, mayInherit);
    default: {
      const isCompilerControlled = target.kind !== 'type' && (target.flags & 7) === 0;
      return isCompilerControlled ? from.module === target.module : isInside(from, owner);
    }
  }
}

export function mayUse(from: TypeDefinition, target: Target): boolean {
  if (canAccess(from, target)) return true;
  const { assembly } = from.module;
  const home = target.module.assembly?.name.name.toLowerCase() ?? '';
  return assembly !== undefined && trustOf(assembly).ignored.has(home);
}
