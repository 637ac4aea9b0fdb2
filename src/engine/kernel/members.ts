/** Reflection over fields, methods, properties and custom attributes. */
import type { CustomAttribute, PlainValue } from '../../dotnet/types/custom-attribute.ts';
import type { Entity } from '../../dotnet/types/entity.ts';
import type { FieldDefinition } from '../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import { Scope } from '../../dotnet/types/system/scope.ts';
import type { DefinedType } from '../../dotnet/types/system/types.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import { RuntimeMethod } from '../runtime/runtime-method.ts';
import { RuntimeType } from '../runtime/runtime-type.ts';
import type { GuestArray, GuestDelegate, GuestObject } from '../runtime/values.ts';
import { assemblyNameOf } from './types.ts';

type Value = GuestObject | null;

function arrayOf(kernel: Kernel, element: RuntimeType, values: readonly Value[]): GuestArray {
  const array = kernel.newArray(element, values.length);
  for (const [i, value] of values.entries()) kernel.unbox(element, value, array.data, i * element.slots.length);
  return array;
}

/** A constant from metadata, as an object of `type`. */
function constantOf(kernel: Kernel, type: RuntimeType, value: PlainValue): Value {
  if (value === null) return null;
  if (typeof value === 'object' && type.element !== undefined) {
    return arrayOf(
      kernel,
      type.element,
      value.map((item) => constantOf(kernel, type.element as RuntimeType, item)),
    );
  }
  if (typeof value === 'string' && type.primitive === 'string') return kernel.intern(value);
  if (typeof value === 'object' || typeof value === 'string' || !type.isValueType) {
    throw kernel.missing(`an attribute argument of type ${type}`);
  }
  if (type.primitive?.startsWith('float')) return kernel.box(type, [value], 0);
  return kernel.box(
    type,
    [BigInt(value), BigInt(value) >> 32n].map((half) => Number(BigInt.asIntN(32, half))),
    0,
  );
}

function store(kernel: Kernel, field: RuntimeField, target: Value, value: Value): void {
  const [base, key] = kernel.addressOf(field, target);
  if (value === null) kernel.clear(field.type, base, key, 1);
  else kernel.unbox(field.type, value, base, key);
}

function construct(kernel: Kernel, attribute: CustomAttribute, create: RuntimeMethod): GuestObject {
  const { owner, parameters } = create;
  const object = kernel.newObject(owner.require());
  kernel.invoke(
    create,
    object,
    attribute.values.map((value, i) => constantOf(kernel, parameters[i], value)),
  );
  for (const [name, value] of attribute.namedValues) {
    const field = owner.fields.find(({ definition }) => definition.name === name);
    if (field !== undefined) {
      store(kernel, field, object, constantOf(kernel, field.type, value));
    } else {
      const setter = owner.method(`set_${name}`, 1);
      kernel.invoke(setter, object, [constantOf(kernel, setter.parameters[0], value)]);
    }
  }
  return object;
}

export function memberBodies(kernel: Kernel): KernelBodies {
  const [object, typeType, attributeType] = ['Object', 'Type', 'Attribute'].map((name) =>
    kernel.coreType(`System.${name}`),
  );
  const member = (handle: GuestObject): RuntimeMethod | RuntimeField =>
    kernel.represented<RuntimeMethod | RuntimeField>(handle);
  const method = (handle: GuestObject): RuntimeMethod => kernel.represented<RuntimeMethod>(handle);
  const definitionOf = (handle: GuestObject): MethodDefinition | FieldDefinition =>
    member(handle).definition as MethodDefinition | FieldDefinition;
  const typesOf = (types: RuntimeType[]): GuestArray => arrayOf(kernel, typeType, types.map(kernel.typeObject));
  const declared =
    (list: (type: DefinedType) => Value[]) =>
    () =>
    (type: GuestObject): GuestArray => {
      const { closed } = kernel.represented(type).require();
      return arrayOf(kernel, object, closed.kind === 'defined' ? list(closed) : []);
    };
  const handleOf = (type: DefinedType, definition: MethodDefinition | undefined): Value =>
    definition === undefined ? null : kernel.handleOf(kernel.methodOf(type.method(definition)));
  const attributed = (owner: GuestObject, ofProperty: number): Entity | undefined => {
    const what = kernel.represented<RuntimeType | RuntimeMethod | RuntimeField>(owner);
    if (what instanceof RuntimeType) return 'definition' in what.closed ? what.closed.definition : undefined;
    return ofProperty ? method(owner).definition?.accessorOf : what.definition;
  };
  return {
    Fields: declared((type) => type.fields.map((field) => kernel.handleOf(kernel.fieldOf(field)))),
    Methods: declared((type) => type.definition.methods.map((definition) => handleOf(type, definition))),
    Properties: declared((type) =>
      type.definition.properties.flatMap(({ name, getter, setter }) => [
        kernel.intern(name),
        handleOf(type, getter),
        handleOf(type, setter),
      ]),
    ),
    Name: () => (handle: GuestObject) => kernel.intern(definitionOf(handle).name),
    Flags: () => (handle: GuestObject) => definitionOf(handle).flags,
    Owner: () => (handle: GuestObject) => kernel.typeObject(member(handle).owner),
    Signature: () => (handle: GuestObject) => {
      const what = member(handle);
      return typesOf(what instanceof RuntimeMethod ? [what.returnType, ...what.parameters] : [what.type]);
    },
    ParameterName: () => (handle: GuestObject, index: number) =>
      kernel.intern((definitionOf(handle) as MethodDefinition).parameters[index].name),
    TypeArguments: () => (handle: GuestObject) => typesOf(method(handle).typeArguments),
    Instantiate: () => (handle: GuestObject, types: GuestArray) =>
      kernel.handleOf(
        method(handle).instantiate((types.data as GuestObject[]).map((type) => kernel.represented(type))),
      ),
    MethodOf: () => (delegate: GuestDelegate) => kernel.handleOf(delegate.method),
    Load: () => (handle: GuestObject, target: Value) => {
      const field = kernel.represented<RuntimeField>(handle);
      if (field.definition.isLiteral) return constantOf(kernel, field.type, field.definition.constant?.value ?? null);
      return kernel.box(field.type, ...kernel.addressOf(field, target));
    },
    Store: () => (handle: GuestObject, target: Value, value: Value) =>
      store(kernel, kernel.represented<RuntimeField>(handle), target, value),
    Call: () => (handle: GuestObject, target: Value, values: GuestArray) =>
      kernel.invoke(
        target === null ? method(handle) : kernel.resolveVirtual(target.type, method(handle)),
        target,
        values.data as Value[],
      ),
    Attributes: () => (owner: GuestObject, ofProperty: number, wantedObject: GuestObject) => {
      const wanted = kernel.represented(wantedObject);
      const made = (attributed(owner, ofProperty)?.attributes ?? []).flatMap((attribute) => {
        const scope = new Scope(kernel.types, attribute, [], []);
        const create = kernel.methodOf(scope.method(attribute.attributeConstructor.token));
        return wanted === attributeType || create.owner.isAssignableTo(wanted)
          ? [construct(kernel, attribute, create)]
          : [];
      });
      return arrayOf(kernel, object, made);
    },
    AssemblyName: () => (type: GuestObject) => kernel.intern(assemblyNameOf(kernel.represented(type).require().closed)),
  };
}
