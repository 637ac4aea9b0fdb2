/** What reflection reads from rows of metadata: names, flags, constants and custom attributes. */
import type { Argument, ArgumentType } from '../../dotnet/signatures/attribute-reader.ts';
import type { ScalarValue } from '../../dotnet/signatures/constant.ts';
import { type CustomAttribute, resolveEnum } from '../../dotnet/types/custom-attribute.ts';
import type { FieldDefinition } from '../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import { lineage } from '../../dotnet/types/system/casting.ts';
import { Scope } from '../../dotnet/types/system/scope.ts';
import type { TypeDefinition } from '../../dotnet/types/type-definition.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeField } from '../runtime/runtime-field.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { type GuestArray, type GuestObject, longSlots } from '../runtime/values.ts';
import { findType } from './assemblies.ts';
import { arrayOf, on, rowOf, typeObjectOf, type Value } from './mirrors.ts';

function boxOf(kernel: Kernel, type: RuntimeType, value: ScalarValue): Value {
  if (type.primitive?.startsWith('float')) return kernel.box(type, [value], 0);
  return kernel.box(type, longSlots(BigInt(value)), 0);
}

function typeOfArgument(kernel: Kernel, attribute: CustomAttribute, type: ArgumentType): RuntimeType {
  const { types } = kernel;
  switch (type.kind) {
    case 'scalar':
      return kernel.typeOf(types.primitive(type.name));
    case 'enum':
      return kernel.typeOf(types.defined(resolveEnum(attribute.module, type.reference).definition as TypeDefinition));
    case 'array':
      return typeOfArgument(kernel, attribute, type.element).arrayType;
    default:
      return type.kind === 'type' ? kernel.coreType('System.Type') : kernel.typeOf(types.primitive(type.kind));
  }
}

function argumentOf(kernel: Kernel, attribute: CustomAttribute, { type, value }: Argument): Value {
  if (value === null) return null;
  if (typeof value === 'string') {
    if (type.kind !== 'type') return kernel.intern(value);
    const found = findType(kernel, attribute.module, value);
    if (found === undefined) throw kernel.missing(`${value}, which an attribute names`);
    return typeObjectOf(kernel, found);
  }
  const wanted = typeOfArgument(kernel, attribute, type);
  if (typeof value !== 'object') return boxOf(kernel, wanted, value);
  if ('type' in value) return argumentOf(kernel, attribute, value);
  return arrayOf(
    kernel,
    wanted.element as RuntimeType,
    value.map((item) => argumentOf(kernel, attribute, item)),
  );
}

export function rowBodies(kernel: Kernel): KernelBodies {
  const object = kernel.coreType('System.Object');
  const rowsOf = (rows: readonly object[]): GuestArray =>
    arrayOf(
      kernel,
      object,
      rows.map((row) => rowOf(kernel, row)),
    );
  const constructorOf = (attribute: CustomAttribute): RuntimeMethod =>
    kernel.methodOf(new Scope(kernel.types, attribute, [], []).method(attribute.attributeConstructor.token));

  return {
    Of: on<RuntimeType | RuntimeMethod | RuntimeField>((what) => {
      const { closed } = 'require' in what ? what.require() : what;
      return rowOf(kernel, 'definition' in closed ? closed.definition : undefined);
    }),
    Parameters: on<MethodDefinition>((method) => rowsOf([method.returnParameter, ...method.parameters])),
    Name: on<FieldDefinition>(({ name }) => kernel.intern(name)),
    Flags: on<FieldDefinition>(({ flags }) => flags),
    Token: on<FieldDefinition>(({ token }) => token),
    Constant: on<FieldDefinition>(({ constant }) => {
      if (constant === undefined || constant.value === null) return null;
      if (typeof constant.value === 'string') return kernel.intern(constant.value);
      return boxOf(kernel, kernel.typeOf(kernel.types.primitive(constant.type as 'int32')), constant.value);
    }),
    Attributes: on<FieldDefinition>(({ attributes }) => rowsOf(attributes)),
    AttributeName: on<CustomAttribute>(({ typeName }) => kernel.intern(typeName)),
    AttributeType: on<CustomAttribute>((attribute) => constructorOf(attribute).owner.typeObject),
    AttributeFits: () => (row: GuestObject, wantedObject: GuestObject) => {
      const { owner } = constructorOf(row.represents);
      const wanted = kernel.represented(wantedObject);
      const isInstance = lineage(owner.closed).some(
        (each) => each.kind === 'defined' && kernel.types.defined(each.definition) === wanted.closed,
      );
      return +(isInstance || owner.isAssignableTo(wanted));
    },
    AttributeConstructor: on<CustomAttribute>((attribute) => {
      const method = constructorOf(attribute);
      const { failure } = method.closed;
      if (failure !== undefined) throw kernel.missing(`${method} (${failure.message})`);
      return kernel.handleOf(method);
    }),
    AttributeArguments: on<CustomAttribute>((attribute) => {
      const { failure, arguments: given, typeName } = attribute;
      if (failure !== undefined) throw kernel.missing(`an argument of ${typeName} (${failure.message})`);
      const value = (argument: Argument): Value => argumentOf(kernel, attribute, argument);
      return arrayOf(kernel, object, [
        ...given.fixed.map(value),
        ...given.named.flatMap((each) => [kernel.intern(each.name), value(each)]),
      ]);
    }),
  };
}
