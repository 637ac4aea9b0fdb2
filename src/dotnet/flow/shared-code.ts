/** Generic code is compiled once for all reference types, and its compiler does not know which one it has. */
import type { Token } from '../metadata/token.ts';
import { isByRefLike } from '../types/system/constraints.ts';
import { typeArgumentsOf } from '../types/system/members.ts';
import type { Scope } from '../types/system/scope.ts';
import type { Type } from '../types/system/types.ts';
import type { Step } from './steps.ts';

function isShared(argument: Type): boolean {
  return (argument.isReferenceType === true && !argument.isOpen) || typeArgumentsOf(argument).some(isShared);
}

function mentions(type: Type, part: Type): boolean {
  if (type.kind === 'array' && mentions(type.element, part)) return true;
  return type === part || typeArgumentsOf(type).some((inner) => mentions(inner, part));
}

/** Whether the type that the token names is looked up as the code runs. */
function isLookedUp(scope: Scope, token: Token): boolean {
  const isInIt = (argument: Type): boolean => isShared(argument) && mentions(scope.type(token), argument);
  return scope.module.tables.TypeSpec.has(token) && [...scope.typeArguments, ...scope.methodArguments].some(isInIt);
}

/**
 * Whether the compiler can tell how a cast of a new box turns out, and so do without the box. As measured on .NET 10,
 * all that it knows of a shared struct is which plain interfaces it has. A `ref struct` is never boxed.
 */
export function isDecidedEarly(scope: Scope, box: Step, cast: Step): boolean {
  const target = scope.type(cast.operand as Token);
  const isPlainInterface = target.kind === 'defined' && target.isInterface && target.typeArguments.length === 0;
  const isKnown =
    !isLookedUp(scope, cast.operand as Token) && (isPlainInterface || !isLookedUp(scope, box.operand as Token));
  return isKnown || isByRefLike(box.subject as Type);
}
