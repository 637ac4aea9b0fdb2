/** A client names each type of a signature with its assembly, so a type that is now another assembly's needs a forwarder. */

import { oncePer } from '../../../binary/maps.ts';
import { isFrameworkAssembly, sameName } from '../../../dotnet/types/binding.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { outermost } from '../../../dotnet/types/names.ts';
import type { MemberDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeReference } from '../../../dotnet/types/type-reference.ts';
import { eachTypeOf } from '../../references/dotnet/token-types.ts';
import type { Tell } from '../change.ts';

interface Move {
  readonly detail: string;
  /** False if the assembly that had the type was not found, so that it may forward it. */
  readonly isCertain: boolean;
}

function findMoves(old: ModuleDefinition, next: ModuleDefinition): Map<TypeReference, Move> {
  const moves = new Map<TypeReference, Move>();
  // The framework forwards all that it moves.
  const foreign = old.assemblyReferences.every(({ name }) => isFrameworkAssembly(name)) ? [] : old.typeReferences;
  if (foreign.length === 0) return moves;
  const named = new Map(next.typeReferences.map((type) => [type.fullName, type]));
  for (const type of foreign) {
    const { scope, fullName, declaringType } = type;
    if (scope?.kind !== 'assemblyReference' || isFrameworkAssembly(scope.name) || declaringType !== undefined) continue;
    const successor = named.get(fullName) ?? next.topLevelType(fullName);
    const place = successor?.kind === 'typeReference' ? successor.scope : successor?.module.assembly;
    const home = typeof place?.name === 'object' ? place.name.name : undefined;
    if (successor === undefined || home === undefined || sameName(home, scope.name.name)) continue;
    const former = next.resolver.bind(scope.name, next).definition;
    const { definition, failure } = former?.resolveType(fullName) ?? {};
    if (definition !== undefined && definition === successor.resolve()) continue;
    const isCertain =
      failure?.reason === 'typeNotFound' || (definition !== undefined && definition.module === former?.module);
    moves.set(type, { detail: `${fullName}: from ${scope.name.name} to ${home}`, isCertain });
  }
  return moves;
}

const movesFrom = oncePer((old: ModuleDefinition) => oncePer((next: ModuleDefinition) => findMoves(old, next)));

export function hasMovedTypes(old: ModuleDefinition, next: ModuleDefinition): boolean {
  return movesFrom(old)(next).size > 0;
}

export function compareSignatureHomes({ module, token }: MemberDefinition, next: MemberDefinition, tell: Tell): void {
  const moves = movesFrom(module)(next.module);
  if (moves.size === 0) return;
  eachTypeOf(module, -token, (type) => {
    const move = moves.get(outermost(type) as TypeReference);
    if (move !== undefined) tell(move.isCertain ? 'signature-type-moved' : 'forwarder-unseen', move.detail);
  });
}
