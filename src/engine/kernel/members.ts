/** Reflection over fields, methods, properties and events. */

import type { MethodSignature, TypeSignature } from '../../dotnet/signatures/type-signature.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import { brokenConstraint } from '../../dotnet/types/system/constraints.ts';
import { Scope } from '../../dotnet/types/system/scope.ts';
import type { DefinedType, Type } from '../../dotnet/types/system/types.ts';
import { framesOfException, type Thrown } from '../runtime/flights.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { Site } from '../runtime/sites.ts';
import { captureStack } from '../runtime/stop.ts';
import type { GuestArray, GuestDelegate, GuestObject } from '../runtime/values.ts';
import { arrayOf, rowOf, typeArrayOf, type Value } from './mirrors.ts';

/** Enough to get out of the class library. */
const FRAMES_TO_CALLER = 32;

function typesOf({ returnType, parameters }: MethodSignature): TypeSignature[] {
  return [returnType, ...parameters];
}

export function memberBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const { sites, string } = object.runtime;
  const member = (handle: GuestObject): RuntimeMethod | RuntimeField =>
    kernel.represented<RuntimeMethod | RuntimeField>(handle);
  const method = (handle: GuestObject): RuntimeMethod => kernel.represented<RuntimeMethod>(handle);
  const declared =
    (list: (type: DefinedType) => Value[]) =>
    () =>
    (type: GuestObject): GuestArray => {
      const { closed } = kernel.represented(type).require();
      return arrayOf(kernel, object, closed.kind === 'defined' ? list(closed) : []);
    };
  const handleOf = (type: DefinedType, definition: MethodDefinition | undefined): Value =>
    definition === undefined ? null : kernel.handleOf(kernel.methodOf(type.method(definition)));
  const handleAt = (site: Site | undefined): Value => (site === undefined ? null : kernel.handleOf(site.method));

  return {
    Fields: declared((type) => type.fields.map((field) => kernel.handleOf(kernel.fieldOf(field)))),
    Methods: declared((type) => type.definition.methods.map((definition) => handleOf(type, definition))),
    Properties: declared((type) =>
      type.definition.properties.flatMap((row) => [
        rowOf(kernel, row),
        handleOf(type, row.getter),
        handleOf(type, row.setter),
      ]),
    ),
    Events: declared((type) =>
      type.definition.events.flatMap((row) => [
        rowOf(kernel, row),
        handleOf(type, row.adder),
        handleOf(type, row.remover),
      ]),
    ),
    Owner: () => (handle: GuestObject) => member(handle).owner.typeObject,
    Signature: () => (handle: GuestObject) => {
      const what = member(handle);
      const types = what instanceof RuntimeMethod ? [what.returnType, ...what.parameters] : [what.type];
      return typeArrayOf(
        kernel,
        types.map(({ closed }) => closed),
      );
    },
    Modifiers: () => (handle: GuestObject, position: number, areRequired: number) => {
      const { source } = member(handle).closed;
      const declared = source.kind === 'field' ? [source.type] : typesOf(source.signature as MethodSignature);
      const found: Type[] = [];
      for (let type = declared[position]; type.kind === 'modified'; type = type.element) {
        if (type.required === (areRequired !== 0))
          found.unshift(new Scope(kernel.types, source, [], []).type(type.modifier));
      }
      return typeArrayOf(kernel, found);
    },
    TypeArguments: () => (handle: GuestObject) => typeArrayOf(kernel, method(handle).closed.methodArguments),
    Instantiate: () => (handle: GuestObject, types: GuestArray | null) =>
      kernel.handleOf(
        types === null
          ? kernel.methodOf(method(handle).closed.uninstantiated)
          : method(handle).instantiate((types.data as GuestObject[]).map((type) => kernel.represented(type))),
      ),
    BrokenConstraint: () => (instance: GuestObject) => brokenConstraint(instance.represents.closed),
    MethodOf: () => (delegate: GuestDelegate) => kernel.handleOf(delegate.method),
    Bind: () => (type: GuestObject, handle: GuestObject, target: Value) =>
      kernel.newDelegate(kernel.represented(type), method(handle), target),
    Override: () => (type: GuestObject, handle: GuestObject) =>
      kernel.handleOf(kernel.resolveVirtual(kernel.represented(type), method(handle))),
    Load: () => (handle: GuestObject, target: Value) => {
      const field = kernel.represented<RuntimeField>(handle);
      return kernel.box(field.type, ...kernel.addressOf(field, target));
    },
    Store: () => (handle: GuestObject, target: Value, value: Value) => {
      const field = kernel.represented<RuntimeField>(handle);
      const [base, key] = kernel.addressOf(field, target);
      if (value === null) kernel.clear(field.type, base, key, 1);
      else kernel.unbox(field.type, value, base, key);
    },
    Call: () => (handle: GuestObject, target: Value, values: GuestArray) =>
      kernel.invoke(
        target === null ? method(handle) : kernel.resolveVirtual(target.type, method(handle)),
        target,
        values.data as Value[],
      ),
    NewString: () => (handle: GuestObject, values: GuestArray) =>
      kernel.invoke(string.method('Ctor', method(handle).parameters), null, values.data as Value[]),
    Caller: () => (depth: number) =>
      handleAt(sites.framesOf(captureStack(FRAMES_TO_CALLER)).filter((site) => !site.method.isInClassLibrary)[depth]),
    Thrower: () => (exception: Thrown) => handleAt(framesOfException(sites, exception)[0]),
  };
}
