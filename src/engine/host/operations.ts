/** What `call`, `create`, `get`, `set` and `is` do. */

import { nearest } from '../../binary/nearest.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { storeSlots } from '../runtime/services.ts';
import type { GuestObject } from '../runtime/values.ts';
import { invoke } from './calls.ts';
import { inPart } from './errors.ts';
import type { Handle } from './handle.ts';
import type { HostValue } from './options.ts';
import { type Binding, chooseOverload } from './overloads.ts';
import type { Session } from './session.ts';
import { toGuest } from './to-guest.ts';
import { constantOf, toHost } from './to-host.ts';
import { constructorsOf, definitionOf, methodsNamed, plainFieldName } from './type-traits.ts';

/** Plain data, so that a replay can do it again. With no `target`, `name` has its type in front. */
export interface Operation {
  readonly kind: 'call' | 'create' | 'get' | 'set' | 'is';
  readonly target?: Handle;
  readonly name: string;
  readonly args: readonly HostValue[];
}

/** Copies that are made for the host's sake are no allocations of the program's. */
function uncounted<Result>({ machine }: Session, action: () => Result): Result {
  return machine.runtime.heap.uncounted(action);
}

function call(
  session: Session,
  methods: readonly RuntimeMethod[],
  args: readonly HostValue[],
  target?: GuestObject,
): HostValue {
  const [type, slots] = invoke(session, chooseOverload(session, methods, args), target);
  return uncounted(session, () => toHost(session, type, slots, 0));
}

/** `binding` is a constructor's, and a struct needs none. */
export function instantiate(session: Session, type: RuntimeType, binding: Binding | undefined): GuestObject {
  const { kernel } = session.machine;
  const object = type.isValueType ? uncounted(session, () => kernel.newObject(type)) : kernel.newObject(type);
  if (binding !== undefined) invoke(session, binding, object);
  return object;
}

export function construct(session: Session, type: RuntimeType, args: readonly HostValue[]): GuestObject {
  const { closed, runtime } = type;
  const definition = definitionOf(type);
  const isSpecial = type.primitive !== undefined || type.isDelegate;
  if (closed.kind !== 'defined' || closed.definition.isAbstract || (isSpecial && type !== runtime.object)) {
    const reason = definition?.isAbstract
      ? 'it is abstract, static or an interface'
      : 'pass a JavaScript value instead';
    throw new InputError(`${closed} cannot be constructed: ${reason}`);
  }
  const all = constructorsOf(type);
  const isDefault = type.isValueType && args.length === 0 && all.every(({ parameters }) => parameters.length > 0);
  if (!isDefault && all.length === 0) throw new InputError(`${closed} has no constructor`);
  return instantiate(session, type, isDefault ? undefined : chooseOverload(session, all, args));
}

/** A property's accessor comes before a field. With no `target` the member is static. */
function access(
  session: Session,
  { kind, args }: Operation,
  owner: RuntimeType,
  name: string,
  target?: GuestObject,
): HostValue {
  const { kernel, runtime } = session.machine;
  const known: string[] = [];
  for (let type: RuntimeType | undefined = owner; type !== undefined; type = type.baseType) {
    const { closed } = type;
    if (closed.kind !== 'defined') continue;
    const isRightKind = ({ isStatic }: { isStatic: boolean }): boolean => isStatic === (target === undefined);
    const accessors = methodsNamed(type, `${kind}_${name}`).filter((method) => isRightKind(method.closed));
    if (accessors.length > 0) return call(session, accessors, args, target);
    const [definition] = closed.definition.fieldsNamed(name).filter(isRightKind);
    if (definition === undefined) {
      const members = [...closed.definition.fields, ...closed.definition.properties].filter(isRightKind);
      known.push(...members.map((member) => plainFieldName(member.name)));
      continue;
    }
    const field = runtime.fieldOf(closed.field(definition));
    const { constant } = definition;
    if (definition.isLiteral) {
      if (kind === 'set') break;
      return constant && constantOf(constant);
    }
    const [base, key] = kernel.addressOf(field, target ?? null);
    return uncounted(session, () => {
      if (kind === 'get') return toHost(session, field.type, base, key);
      return inPart(
        () => `${field.closed}`,
        () => storeSlots(toGuest(session, args[0], field.type), base, key),
      );
    });
  }
  const what = `${target === undefined ? 'static' : 'instance'} field or property ${name}`;
  const others = known.filter((other) => other !== name);
  throw new InputError(`${owner.closed} has no ${what} to ${kind}.${nearest(name, others)}`);
}

function staticMethods({ names }: Session, selector: string): RuntimeMethod[] {
  const all = names.methods(selector);
  const found = all.filter(({ closed }) => closed.isStatic);
  if (found.length > 0) return found;
  throw new InputError(`${all[0]} needs an object. Make one with create, and call the method on that.`);
}

/** Call it while the machine runs. */
export function operate(session: Session, operation: Operation): HostValue {
  const { kind, name, args } = operation;
  const { names } = session;
  const target = operation.target && session.objectOf(operation.target);
  switch (kind) {
    case 'create':
      return session.handleOf(construct(session, names.type(name), args));
    case 'is':
      return target?.type.isAssignableTo(names.type(name));
    case 'call':
      return call(session, target ? names.methodsOf(target.type, name) : staticMethods(session, name), args, target);
    default: {
      if (target !== undefined) return access(session, operation, target.type, name, target);
      const [, owner, member] = /^(.+?)(?:::|\.)([^.:]+)$/.exec(name) ?? [];
      if (member === undefined) throw new InputError(`${name}: name a static field or property as Type::Name`);
      return access(session, operation, names.type(owner), member);
    }
  }
}
