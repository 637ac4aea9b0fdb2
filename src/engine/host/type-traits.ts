/** What passing values and showing them both need to know of a guest type. */

import type { ScalarValue } from '../../dotnet/signatures/constant.ts';
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { TypeDefinition } from '../../dotnet/types/type-definition.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import { longOf, type Slot } from '../runtime/values.ts';

export function definitionOf({ closed }: RuntimeType): TypeDefinition | undefined {
  return closed.kind === 'defined' ? closed.definition : undefined;
}

export function isCoreType(type: RuntimeType, ...fullNames: string[]): boolean {
  const definition = definitionOf(type);
  return definition?.module === type.runtime.classLibrary && fullNames.includes(definition.fullName);
}

export function isSpan(type: RuntimeType): boolean {
  return isCoreType(type, 'System.Span`1', 'System.ReadOnlySpan`1');
}

export function isVector({ closed }: RuntimeType): boolean {
  return closed.kind === 'array' && closed.isVector;
}

/** Of an array, a span, or an interface that arrays have. */
export function elementOf(type: RuntimeType): RuntimeType | undefined {
  if (isVector(type)) return type.element;
  const [argument] = type.typeArguments;
  return argument && (isSpan(type) || argument.arrayType.isAssignableTo(type)) ? argument : undefined;
}

/** Those that the type itself declares. */
export function methodsNamed({ closed, runtime }: RuntimeType, name: string): RuntimeMethod[] {
  if (closed.kind !== 'defined') return [];
  return closed.definition.methodsNamed(name).map((each) => runtime.methodOf(closed.method(each)));
}

/** None for a type whose objects no constructor makes. */
export function constructorsOf(type: RuntimeType): RuntimeMethod[] {
  return definitionOf(type)?.isAbstract || type.isDelegate ? [] : methodsNamed(type, '.ctor');
}

export function isEnum(type: RuntimeType): boolean {
  return definitionOf(type)?.typeKind === 'enum';
}

/** Of a number, a `bool`, a `char`, an enum or an unmanaged pointer. */
export function scalarNameOf({ kind, primitive }: RuntimeType): PrimitiveName | undefined {
  if (kind === 'object' || kind === 'value' || kind === 'byref') return undefined;
  return primitive ?? 'native uint';
}

/** `high` is the second slot of a value that has one. */
export function scalarOf(name: PrimitiveName, low: Slot, high: Slot): ScalarValue {
  switch (name) {
    case 'bool':
      return low !== 0;
    case 'uint32':
      return low >>> 0;
    case 'int64':
    case 'native int':
      return longOf(low, high);
    case 'uint64':
    case 'native uint':
      return BigInt.asUintN(64, longOf(low, high));
    default:
      return low;
  }
}

/** `Total` for the field behind an automatic property or a primary constructor's parameter `Total`. */
export function plainFieldName(name: string): string {
  return name.replace(/^<(.+)>(?:k__BackingField|P)$/, '$1');
}
