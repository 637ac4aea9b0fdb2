/** Whether type arguments are what their parameters ask for. */
import { hasFlag } from '../../../binary/flags.ts';
import { GenericParamAttributes } from '../../metadata/flags.ts';
import type { GenericParameter } from '../generic-parameter.ts';
import { canCast } from './casting.ts';
import type { Method } from './members.ts';
import type { Scope } from './scope.ts';
import type { DefinedType, Type } from './types.ts';

const { ReferenceTypeConstraint, NotNullableValueTypeConstraint, DefaultConstructorConstraint, AllowByRefLike } =
  GenericParamAttributes;

/** A `ref struct`, or a parameter that may stand for one. */
export function isByRefLike(type: Type): boolean {
  if (type.kind === 'parameter') return hasFlag(type.definition.flags, AllowByRefLike);
  if (type.primitive !== undefined) return type.primitive === 'typedref';
  return (
    type.kind === 'defined' &&
    type.isValueType &&
    type.definition.hasAttribute('System.Runtime.CompilerServices.IsByRefLikeAttribute')
  );
}

function mayBeReference(type: Type): boolean {
  if (type.kind !== 'parameter') return type.isReferenceType !== false;
  return type.isReferenceType ?? type.bounds.some(({ kind }) => kind === 'unresolved');
}

function mayBeStruct(type: Type): boolean {
  return type.nullableArgument === undefined && (type.isValueType ?? type.kind === 'unresolved');
}

function mayHaveDefaultConstructor(type: Type): boolean {
  if (type.isValueType || type.kind === 'unresolved') return true;
  if (type.kind === 'parameter') return hasFlag(type.definition.flags, DefaultConstructorConstraint);
  if (type.kind !== 'defined' || type.definition.isAbstract) return false;
  const constructors = type.definition.methodsNamed('.ctor');
  return constructors.some(({ access, signature }) => access === 'public' && signature.parameters.length === 0);
}

/** What `parameter` asks for and `argument` is not. `scope` gives the constraints their own arguments. */
export function unmetConstraint(parameter: GenericParameter, argument: Type, scope: Scope): string | undefined {
  const { flags, constraints } = parameter;
  if (!hasFlag(flags, AllowByRefLike) && isByRefLike(argument)) return 'a type that is no ref struct';
  if (hasFlag(flags, ReferenceTypeConstraint) && !mayBeReference(argument)) return 'a reference type';
  if (hasFlag(flags, NotNullableValueTypeConstraint) && !mayBeStruct(argument)) return 'a struct that is not nullable';
  if (hasFlag(flags, DefaultConstructorConstraint) && !mayHaveDefaultConstructor(argument)) {
    return 'a type with a public constructor that takes nothing';
  }
  const bound = constraints.map(({ token }) => scope.type(token)).find((type) => canCast(argument, type) === false);
  return bound && `a type that converts to ${bound}`;
}

/** The position of the first closed argument that breaks its constraints, or -1. */
export function brokenConstraint(instance: DefinedType | Method): number {
  const given = instance.kind === 'method' ? instance.methodArguments : instance.typeArguments;
  const parameters = instance.definition?.genericParameters ?? [];
  return parameters.findIndex(
    (parameter, i) => !given[i].isOpen && unmetConstraint(parameter, given[i], instance.scope) !== undefined,
  );
}
