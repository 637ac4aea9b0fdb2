/** `[UnsafeAccessor]`: an `extern` method that stands for a member which its assembly cannot see. */
import type { Entity } from '../../dotnet/types/entity.ts';
import type { Field, Method } from '../../dotnet/types/system/members.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { Kernel } from '../runtime/kernel.ts';
import { stepKey } from '../runtime/memory.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import { returnSlots } from '../runtime/services.ts';
import { type Code, OBJECTS, type Slot } from '../runtime/values.ts';
import { findType } from './assemblies.ts';

const ACCESSOR = 'System.Runtime.CompilerServices.UnsafeAccessorAttribute';
const HIDDEN_TYPE = 'System.Runtime.CompilerServices.UnsafeAccessorTypeAttribute';

/** In the order of `UnsafeAccessorKind`. */
const KINDS = ['constructor', 'method', 'staticMethod', 'field', 'staticField'] as const;

interface Accessor {
  readonly kind: (typeof KINDS)[number];
  readonly name: string;
  readonly owner: Type | undefined;
  /** `undefined` when the owner has no such member. */
  readonly target: Method | Field | undefined;
}

export function accessorOf(kernel: Kernel, { definition, signature, methodArguments }: Method): Accessor | undefined {
  const attribute = definition?.findAttribute(ACCESSOR);
  if (definition === undefined || attribute === undefined) return undefined;
  const meant = (row: Entity, declared: Type): Type | undefined => {
    const name = row.findAttribute(HIDDEN_TYPE)?.values[0];
    return typeof name === 'string' ? findType(kernel, definition.module, name) : declared;
  };
  const kind = KINDS[Number(attribute.values[0])];
  const name =
    kind === 'constructor'
      ? '.ctor'
      : `${attribute.namedValues.get('Name') ?? definition.name.replace(/^<.*>g__(.*)\|.*$/, '$1')}`;
  const wanted = signature.parameters.map((type, i) => meant(definition.parameters[i], type));
  const first = kind === 'constructor' ? meant(definition.returnParameter, signature.returnType) : wanted.shift();
  const owner = first?.kind === 'byref' ? first.element : first;
  if (owner?.kind !== 'defined') return { kind, name, owner, target: undefined };
  const isStatic = kind === 'staticField' || kind === 'staticMethod';
  if (kind === 'field' || kind === 'staticField') {
    const field = owner.definition.fieldsNamed(name).find((each) => each.isStatic === isStatic);
    return { kind, name, owner, target: field && owner.field(field) };
  }
  const target = owner.definition
    .methodsNamed(name)
    .filter((each) => each.isStatic === isStatic && each.genericParameters.length === methodArguments.length)
    .map((each) => owner.method(each).instantiate(methodArguments))
    .find(
      ({ signature: { parameters } }) =>
        parameters.length === wanted.length && parameters.every((type, i) => type === wanted[i]),
    );
  return { kind, name, owner, target };
}

function fieldAccess(kernel: Kernel, target: Field): Code {
  const field = kernel.fieldOf(target);
  const { owner, definition } = field;
  return (base, key) => {
    const address =
      definition.isStatic || !owner.isValueType ? kernel.addressOf(field, base) : [base, stepKey(key, field.slot)];
    OBJECTS[1] = address[1];
    return address[0];
  };
}

export function accessorBody(kernel: Kernel, method: RuntimeMethod): Code | undefined {
  const accessor = accessorOf(kernel, method.closed);
  if (accessor === undefined) return undefined;
  const { kind, name, owner, target } = accessor;
  if (target === undefined) {
    const what = kind === 'field' || kind === 'staticField' ? 'Field' : 'Method';
    return () => {
      throw kernel.exception(`System.Missing${what}Exception`, `${what} not found: '${owner}.${name}'.`);
    };
  }
  if (target.kind === 'field') return fieldAccess(kernel, target);
  const callee = kernel.methodOf(target);
  if (kind === 'staticMethod') {
    const { shape, slots } = method.parameters[0];
    return (...given) => callee.code(...given.slice(shape.isPacked ? 1 : slots.length));
  }
  if (kind === 'method' && callee.owner.isValueType) return (...slots) => callee.code(...slots);
  if (kind === 'method') {
    return (self, ...slots) => {
      if (self === null) throw kernel.exception('System.NullReferenceException');
      return kernel.resolveVirtual(self.type, callee).code(self, ...slots);
    };
  }
  return (...slots) => {
    const type = callee.owner;
    const made = type.isValueType ? [...type.shape.zeros] : kernel.newObject(type);
    callee.code(...(type.isValueType ? [made, 0] : [made]), ...slots);
    return type.isValueType ? returnSlots(type, made as Slot[]) : made;
  };
}
