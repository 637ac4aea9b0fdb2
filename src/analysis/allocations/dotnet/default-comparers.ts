/** The classes that `EqualityComparer<T>.Default` and `Comparer<T>.Default` make by reflection. */
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';

const COMPARER = /^System\.Collections\.Generic\.I?(Equality)?Comparer`1$/;

/** What `ArraySortHelper<T>.Default` holds. */
export function sortHelperFor(helper: DefinedType): Type | undefined {
  const { system, typeArguments } = helper;
  const [key] = typeArguments;
  const isComparable = key.isOpen ? undefined : canCast(key, system.core('System.IComparable`1', [key]));
  if (!isComparable) return isComparable === false ? helper : undefined;
  const generic = system.core(helper.fullName.replace('.ArraySortHelper', '.GenericArraySortHelper'));
  return generic.kind === 'defined' ? system.defined(generic.definition, typeArguments) : undefined;
}

/** For a comparer class or interface. `undefined` for any other type, and where the element type leaves it open. */
export function defaultComparerFor({ fullName, typeArguments: [element], system }: DefinedType): Type | undefined {
  const match = COMPARER.exec(fullName);
  if (match === null || element === undefined || element.kind === 'parameter') return undefined;
  const equality = match[1] ?? '';
  const isSelfComparing = (type: Type): boolean | undefined =>
    canCast(type, system.core(equality ? 'System.IEquatable`1' : 'System.IComparable`1', [type]));
  const comparer = (kind: string, argument: Type): Type | undefined => {
    const type = system.core(`System.Collections.Generic.${kind}${equality}Comparer\`1`);
    return type.kind === 'defined' ? system.defined(type.definition, [argument]) : undefined;
  };
  const answer = isSelfComparing(element);
  if (answer === undefined) return undefined;
  if (answer) return comparer('Generic', element);
  const { nullableArgument } = element;
  if (
    nullableArgument !== undefined &&
    (isSelfComparing(nullableArgument) || comparer('Enum', element) !== undefined)
  ) {
    return comparer('Nullable', nullableArgument);
  }
  const isEnum = element.kind === 'defined' && element.definition.typeKind === 'enum';
  return (isEnum ? comparer('Enum', element) : undefined) ?? comparer('Object', element);
}
