/** `System.Type` over the type system. */
import { TypeAttributes } from '../../dotnet/metadata/flags.ts';
import type { AssemblyDefinition } from '../../dotnet/types/assembly-definition.ts';
import { outermost } from '../../dotnet/types/names.ts';
import { VECTOR_INTERFACES } from '../../dotnet/types/system/casting.ts';
import type { DefinedType, ParameterType, Type } from '../../dotnet/types/system/types.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { reflectionName, shownName } from '../runtime/type-names.ts';
import type { Base, Code, GuestArray, GuestObject, Key } from '../runtime/values.ts';
import { typeArrayOf, typeObjectOf } from './mirrors.ts';

const CLASS_LIBRARY = 'System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e';
const PUBLIC_SEALED_SERIALIZABLE = 0x2101;

function isDefinition(type: Type): boolean {
  return type.kind === 'defined' && type.typeArguments.length > 0 && type === type.system.defined(type.definition);
}

/** In the order of `Type.Trait`. */
const TRAITS: readonly ((type: Type) => boolean | undefined)[] = [
  (type) => type.isValueType,
  (type) => type.kind === 'defined' && type.definition.typeKind === 'enum',
  ({ primitive }) => primitive !== undefined && !['object', 'string', 'void', 'typedref'].includes(primitive),
  (type) => type.kind === 'array',
  (type) => type.kind === 'array' && type.isVector,
  (type) => type.kind === 'pointer',
  (type) => type.kind === 'byref',
  (type) => type.kind === 'parameter',
  (type) => type.kind === 'defined' && type.typeArguments.length > 0,
  isDefinition,
  (type) => type.isOpen,
  (type) =>
    type.kind === 'defined' && type.definition.hasAttribute('System.Runtime.CompilerServices.IsByRefLikeAttribute'),
  (type) => type.kind === 'functionPointer',
];

function innermost(type: Type): Type {
  return 'element' in type ? innermost(type.element) : type;
}

/** The `[]`, `*` and `&` after the name of the innermost element. */
function suffixOf(type: Type): string {
  return reflectionName(type).slice(reflectionName(innermost(type)).length);
}

function nameOf(type: Type): string {
  const named = innermost(type);
  if (named.kind === 'defined') return shownName(named.definition, named.definition.name) + suffixOf(type);
  return (named.kind === 'parameter' ? named.definition.name : '') + suffixOf(type);
}

function namespaceOf(type: Type): string | undefined {
  const element = innermost(type);
  const named = element.kind === 'parameter' ? (declaringTypeOf(element) as Type) : element;
  if (named.kind !== 'defined') return undefined;
  return outermost(named.definition).namespace || undefined;
}

function fullNameOf(type: Type): string | undefined {
  const named = innermost(type);
  if (named.kind !== 'defined' || (type.isOpen && !isDefinition(named))) return undefined;
  const typeArguments = named.isOpen ? [] : named.typeArguments.map((argument) => `[${qualifiedNameOf(argument)}]`);
  return (
    shownName(named.definition, named.fullName) +
    (typeArguments.length > 0 ? `[${typeArguments}]` : '') +
    suffixOf(type)
  );
}

function qualifiedNameOf(type: Type): string | undefined {
  const fullName = fullNameOf(type);
  if (fullName === undefined) return undefined;
  return `${fullName}, ${fullNameOfAssembly(assemblyOf(type))}`;
}

export function assemblyOf(type: Type): AssemblyDefinition {
  const named = innermost(type);
  return (('definition' in named && named.definition.module.assembly) ||
    type.system.module.assembly) as AssemblyDefinition;
}

export function fullNameOfAssembly({ module, fullName }: AssemblyDefinition): string {
  return module === module.resolver.classLibrary ? CLASS_LIBRARY : fullName;
}

function interfacesOf(type: Type): Type[] {
  const { system } = type;
  if (type.kind === 'array') {
    const generic = [...VECTOR_INTERFACES].map((name) => system.core(name, [type.element]));
    return [...interfacesOf(type.baseType), ...(type.isVector ? generic : [])];
  }
  const isOurOwn = (each: Type): boolean =>
    each.kind === 'defined' && system.isCore(each.definition) && !each.definition.isPublic;
  return type.kind === 'defined' ? [...type.interfaces].filter((each) => !isOurOwn(each)) : [];
}

function declaringTypeOf(type: Type): Type | undefined {
  if (type.kind === 'parameter') {
    const { owner } = type.definition;
    return type.system.defined(owner.kind === 'type' ? owner : owner.declaringType);
  }
  const outer = type.kind === 'defined' ? type.definition.declaringType : undefined;
  return outer && type.system.defined(outer);
}

function attributesOf(type: Type): number {
  if (type.kind === 'defined') return type.definition.flags | 0;
  return type.kind === 'array' ? PUBLIC_SEALED_SERIALIZABLE : TypeAttributes.Public[1];
}

export function typeBodies(kernel: Kernel): KernelBodies {
  const { types } = kernel;
  const closed = (object: GuestObject): Type => kernel.represented(object).require().closed;
  const objectOf = (type: Type | undefined): GuestObject | null => typeObjectOf(kernel, type);
  const related = (find: (type: Type) => Type | undefined) => (): Code => (self: GuestObject) =>
    objectOf(find(closed(self)));
  const text = (spell: (type: Type) => string | undefined) => (): Code => (self: GuestObject) => {
    const spelt = spell(closed(self));
    return spelt === undefined ? null : kernel.intern(spelt);
  };
  const list = (find: (type: Type) => readonly Type[]) => (): Code => (self: GuestObject) =>
    typeArrayOf(kernel, find(closed(self)));

  return {
    Has: () => (self: GuestObject, trait: number) => (TRAITS[trait](closed(self)) ? 1 : 0),
    get_Attributes: () => (self: GuestObject) => attributesOf(closed(self)),
    get_Name: text(nameOf),
    get_Namespace: text(namespaceOf),
    get_FullName: text(fullNameOf),
    get_AssemblyQualifiedName: text(qualifiedNameOf),
    ToString: text(reflectionName),
    get_BaseType: related((type) =>
      type.kind === 'parameter'
        ? (type.constraints.find((bound) => bound.kind === 'defined' && !bound.isInterface) ?? types.object)
        : type.baseType,
    ),
    get_DeclaringType: related(declaringTypeOf),
    GetElementType: related((type) => ('element' in type ? type.element : undefined)),
    Definition: related((type) => types.defined((type as DefinedType).definition)),
    UnderlyingPrimitive: related(
      ({ underlyingPrimitive }) => underlyingPrimitive && types.primitive(underlyingPrimitive),
    ),
    MakePointerType: related((type) => types.pointer(type)),
    MakeByRefType: related((type) => types.byref(type)),
    GetGenericArguments: list((type) => {
      const named = innermost(type);
      return named.kind === 'defined' ? named.typeArguments : [];
    }),
    GetInterfaces: list(interfacesOf),
    NestedTypes: list((type) =>
      type.kind === 'defined' ? type.definition.nestedTypes.map((nested) => types.defined(nested)) : [],
    ),
    Constraints: list((type) => (type as ParameterType).constraints),
    Position: () => (self: GuestObject) => (closed(self) as ParameterType).definition.index,
    OwningMethod: () => (self: GuestObject) => {
      const { owner } = (closed(self) as ParameterType).definition;
      return owner.kind === 'method' ? kernel.handleOf(kernel.methodOf(types.method(owner))) : null;
    },
    Number: () => (self: GuestObject) => kernel.represented(self).closed.id + 1,
    ArrayOf: () => (self: GuestObject, rank: number) => objectOf(types.array(closed(self), rank || undefined)),
    RankOfArray: () => (self: GuestObject) => (closed(self) as Type & { kind: 'array' }).rank,
    Instantiate: () => (self: GuestObject, typeArguments: GuestArray) =>
      objectOf(
        types.defined((closed(self) as DefinedType).definition, (typeArguments.data as GuestObject[]).map(closed)),
      ),
    Accepts: () => (self: GuestObject, other: GuestObject) => {
      const [wanted, given] = [kernel.represented(self), kernel.represented(other)];
      return +(given.isAssignableTo(wanted) || wanted.nullableArgument === given);
    },
    Allocate: () => (self: GuestObject) => kernel.newObject(kernel.represented(self)),
  };
}

export function activatorBodies(kernel: Kernel): KernelBodies {
  return {
    HasConstructor: () => (typeObject: GuestObject, nonPublic: number) => {
      const { closed } = kernel.represented(typeObject);
      const constructors = closed.kind === 'defined' ? closed.definition.methodsNamed('.ctor') : [];
      return +constructors.some(
        ({ signature, access }) => signature.parameters.length === 0 && (nonPublic || access === 'public'),
      );
    },
    'Construct(object)': () => (instance: GuestObject) => instance.type.method('.ctor', 0).virtualCode(instance),
    'Construct(T&)':
      ({ typeArguments: [type] }) =>
      (base: Base, key: Key) =>
        type.method('.ctor', 0).code(base, key),
  };
}
