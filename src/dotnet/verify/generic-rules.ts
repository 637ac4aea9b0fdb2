import { GenericParamAttributes } from '../metadata/flags.ts';
import type { GenericParameter } from '../types/generic-parameter.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import { isByRefLike, unmetConstraint } from '../types/system/constraints.ts';
import type { Method } from '../types/system/members.ts';
import type { Type } from '../types/system/types.ts';
import type { TypeDefinition } from '../types/type-definition.ts';
import type { ModuleCheck, Place } from './module-check.ts';

const VARIANCE_MASK = GenericParamAttributes.Covariant[0];

function checkArguments(check: ModuleCheck, instance: Type | Method, given: readonly Type[], place: Place): void {
  if (given.length === 0) return;
  for (const argument of given) checkTypeUse(check, argument, place);
  if ((instance.kind !== 'defined' && instance.kind !== 'method') || instance.definition === undefined) return;
  for (const [i, parameter] of instance.definition.genericParameters.slice(0, given.length).entries()) {
    const argument = given[i];
    if (argument.kind === 'parameter' && argument.definition === parameter) continue;
    const unmet = unmetConstraint(parameter, argument, instance.scope);
    if (unmet !== undefined && check.tellsTypesApart && check.isBoundBy(parameter.module))
      throw place.fault(`${unmet} as ${parameter.name} of ${instance}`, `${argument}`);
  }
}

/** Whether the runtime can load `type`, as far as its arguments and elements go. */
export function checkTypeUse(check: ModuleCheck, type: Type, place: Place): void {
  if (check.soundTypes.has(type.id)) return;
  if (type.kind === 'unresolved') check.noteMissing(type.failure);
  if (type.kind === 'defined' || type.kind === 'unresolved') checkArguments(check, type, type.typeArguments, place);
  else if ('element' in type) checkTypeUse(check, type.element, place);
  if (type.kind === 'array' && isByRefLike(type.element)) {
    throw place.fault('an array of anything but a ref struct', `${type}`);
  }
  check.soundTypes.add(type.id);
}

export function checkMethodUse(check: ModuleCheck, method: Method, place: Place): void {
  checkTypeUse(check, method.owner, place);
  if (method === method.uninstantiated || check.soundMethods.has(method.id)) return;
  checkArguments(check, method, method.methodArguments, place);
  check.soundMethods.add(method.id);
}

export function checkGenericParameters(check: ModuleCheck, owner: TypeDefinition | MethodDefinition): void {
  if (owner.genericParameters.length === 0) return;
  const mayVary = owner.kind === 'type' && (owner.isInterface || owner.typeKind === 'delegate');
  for (const [i, parameter] of owner.genericParameters.entries()) {
    const { index, flags, variance, name } = parameter;
    if (index !== i) throw parameter.fault(`the number ${i}`, `${index}`);
    if ((flags & VARIANCE_MASK) === VARIANCE_MASK) throw parameter.fault('one kind of variance', 'both');
    if (variance !== undefined && !mayVary) {
      throw parameter.fault('variance only on an interface or a delegate', `${variance} ${name}`);
    }
    const type = check.system.parameter(parameter);
    if (type.bounds.includes(type)) throw parameter.fault('constraints with no cycle', `one through ${name}`);
    for (const constraint of type.constraints) {
      if (constraint.primitive === 'void') throw parameter.fault('a type as a constraint', 'void');
      checkTypeUse(check, constraint, parameter);
    }
  }
}

type Direction = GenericParameter['variance'];

/** `direction` is the way that values of `type` go; `undefined` is both ways. II.9.7 */
export function checkVariance(type: Type, direction: Direction, place: Place): void {
  if (!type.isOpen) return;
  if (type.kind === 'parameter') {
    const { variance, name } = type.definition;
    if (variance === undefined || variance === direction) return;
    const use = variance === 'out' ? 'as a result' : 'as an argument';
    throw place.fault(`${variance} ${name} to be used only ${use}`, 'another use');
  }
  if ('element' in type) checkVariance(type.element, type.kind === 'array' ? direction : undefined, place);
  if (type.kind !== 'defined') return;
  const opposite = direction && (direction === 'out' ? 'in' : 'out');
  for (const [i, { variance }] of type.definition.genericParameters.entries()) {
    checkVariance(type.typeArguments[i], variance && (variance === 'out' ? direction : opposite), place);
  }
}
