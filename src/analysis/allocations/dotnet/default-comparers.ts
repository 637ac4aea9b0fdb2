/** The classes that `EqualityComparer<T>.Default` and `Comparer<T>.Default` make by reflection, and those of their `Create`. */
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { DefinedType, Type } from '../../../dotnet/types/system/types.ts';
import type { Program } from './program.ts';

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

/** The class that wraps a delegate, if the inputs call `Create` for a comparer that a variable of this type can hold. */
export function madeComparersFor(type: DefinedType, { mentions, libraries, system }: Program): Type[] {
  const match = COMPARER.exec(type.fullName);
  if (match === null || !libraries.inputs.some((module) => libraries.isUsers(module))) return [];
  const home = `System.Collections.Generic.${match[1] ?? ''}Comparer\`1`;
  if (!mentions.calls(home, 'Create')) return [];
  const fits = ({ callee: { owner } }: { callee: Method }): boolean =>
    owner.fullName === home && (owner.isOpen || canCast(owner, type) !== false);
  if (!mentions.callsOutward('Create').some(fits)) return [];
  const made = system.core(`System.Collections.Generic.${match[1] ? 'DelegateEquality' : 'Comparison'}Comparer\`1`);
  return made.kind === 'defined' ? [system.defined(made.definition, type.typeArguments)] : [];
}
