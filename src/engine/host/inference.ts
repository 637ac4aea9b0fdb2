/** The type arguments of a generic method, from the values that it is given. */
import { brokenConstraint } from '../../dotnet/types/system/constraints.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { ValueError } from './errors.ts';
import { isHolder, naturalType } from './host-values.ts';
import type { HostValue } from './options.ts';
import type { Session } from './session.ts';
import { definitionOf, elementOf } from './type-traits.ts';
import { Word } from './words.ts';

/** By type parameter. */
type Inferred = Map<RuntimeType, RuntimeType>;

function commonType(a: RuntimeType, b: RuntimeType): RuntimeType {
  const names = [a.closed.primitive, b.closed.primitive];
  // A whole number is naturally an int, but will do for a long or a double too.
  if (names.includes('int32') && (names.includes('int64') || names.includes('float64'))) {
    return names[0] === 'int32' ? b : a;
  }
  return b.isAssignableTo(a) ? a : a.isAssignableTo(b) ? b : a.runtime.object;
}

function fromType(inferred: Inferred, pattern: RuntimeType, given: RuntimeType | undefined): void {
  if (given === undefined) return;
  const { closed, runtime } = given;
  const [element, definition] = [elementOf(pattern) ?? pattern.element, definitionOf(pattern)];
  if (pattern.closed.kind === 'parameter') {
    inferred.set(pattern, commonType(inferred.get(pattern) ?? given, given));
  } else if (element !== undefined && given.element !== undefined) {
    fromType(inferred, element, given.element);
  } else if (definition !== undefined && closed.kind === 'defined') {
    const instance = closed.ancestor(definition) ?? closed.interfacesOf(definition).at(0);
    const typeArguments = instance === undefined ? [] : runtime.typeOf(instance).typeArguments;
    typeArguments.forEach((argument, i) => void fromType(inferred, pattern.typeArguments[i], argument));
  }
}

function fromValue(session: Session, inferred: Inferred, pattern: RuntimeType, value: HostValue): void {
  if (!pattern.closed.isOpen) return;
  const element = elementOf(pattern);
  const items = element !== undefined && value instanceof Word ? value.items : value;
  if (pattern.kind === 'byref') {
    fromValue(session, inferred, pattern.element as RuntimeType, isHolder(value) ? value.value : value);
  } else if (element !== undefined && Array.isArray(items)) {
    for (const item of items) fromValue(session, inferred, element, item);
  } else {
    fromType(inferred, pattern, naturalType(session, value));
  }
}

/** `values` has one for each parameter. A method that is not open is given back as it is. */
export function instantiatedFor(session: Session, method: RuntimeMethod, values: readonly HostValue[]): RuntimeMethod {
  const { closed, typeArguments } = method;
  if (!closed.owner.isOpen && !closed.methodArguments.some(({ isOpen }) => isOpen)) return method;
  const inferred: Inferred = new Map();
  method.parameters.forEach((pattern, i) => void fromValue(session, inferred, pattern, values[i]));
  const found = typeArguments.flatMap((parameter) => inferred.get(parameter) ?? []);
  const instance = closed.owner.isOpen || found.length < typeArguments.length ? undefined : method.instantiate(found);
  if (instance !== undefined && brokenConstraint(instance.closed) < 0) return instance;
  throw new ValueError('it is generic, so name its type arguments, as in Cache<int>::Get or Parse<long>');
}
