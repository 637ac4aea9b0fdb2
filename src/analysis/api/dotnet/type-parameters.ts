import { hasFlag } from '../../../binary/flags.ts';
import { GenericParamAttributes } from '../../../dotnet/metadata/flags.ts';
import { withoutModifiers } from '../../../dotnet/signatures/type-signature.ts';
import { KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import { TypeSpeller } from '../../../dotnet/types/csharp/type-text.ts';
import type { GenericParameter } from '../../../dotnet/types/generic-parameter.ts';
import { type Substitution, signatureKey } from '../../../dotnet/types/signature-key.ts';
import type { TypeEntity } from '../../../dotnet/types/type-reference.ts';
import { supertypesOf } from '../hierarchy.ts';
import type { Supertype, TypeParameter } from '../surface.ts';

/** `allows ref struct` takes a constraint away, so its absence is one. */
const NO_REF_STRUCT = 'no ref struct';

/** The same text for the same type in any module. */
export function typeKey(type: TypeEntity, substitution: Substitution): string {
  if (type.kind !== 'typeSpecification') return type.fullName;
  const signature = withoutModifiers(type.signature);
  const named = signature.kind === 'named' ? type.module.type(signature.token) : undefined;
  return named && named.kind !== 'typeSpecification'
    ? named.fullName
    : signatureKey(type, signature, substitution).text;
}

export function typeParameter(
  parameter: GenericParameter,
  substitution: Substitution,
  resolve: (type: TypeEntity) => Supertype,
): TypeParameter {
  const has = (flag: number): boolean => hasFlag(parameter.flags, flag);
  const isStruct = has(GenericParamAttributes.NotNullableValueTypeConstraint);
  const speller = TypeSpeller.inside(parameter.owner, 'qualified');
  const types = parameter.constraints.filter(
    (type) => !(isStruct && typeKey(type, substitution) === 'System.ValueType'),
  );
  const keywords = [
    has(GenericParamAttributes.ReferenceTypeConstraint) && 'class',
    isStruct && 'struct',
    !isStruct && has(GenericParamAttributes.DefaultConstructorConstraint) && 'new()',
    !has(GenericParamAttributes.AllowByRefLike) && NO_REF_STRUCT,
  ].filter((word) => word !== false);
  const constraints = new Map([
    ...keywords.map((word) => [word, word] as const),
    ...types.map((type) => [typeKey(type, substitution), speller.entity(type)] as const),
  ]);
  function isImpliedBy(bound: Supertype, key: string): boolean {
    if (bound.isMissing) return false;
    if (key !== 'class') return supertypesOf(bound).has(key);
    return bound.kind === 'class' && !/^System\.(Object|ValueType|Enum)$/.test(bound.name);
  }
  return {
    name: parameter.name,
    variance: parameter.variance,
    constraints,
    sourceConstraints: parameter.hasAttribute(KEYWORD_ATTRIBUTES.unmanaged) ? ['unmanaged'] : [],
    implies: (key) =>
      constraints.has(key) || (isStruct && key === 'new()') || types.some((type) => isImpliedBy(resolve(type), key)),
  };
}
