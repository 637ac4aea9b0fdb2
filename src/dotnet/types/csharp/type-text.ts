/** Types as C# spells them. */

import { cached } from '../../../binary/maps.ts';
import type { TypeName } from '../../signatures/type-name.ts';
import { type MethodSignature, type TypeSignature, withoutModifiers } from '../../signatures/type-signature.ts';
import type { ParameterDefinition } from '../method-definition.ts';
import type { ModuleDefinition } from '../module-definition.ts';
import { qualify, type TypeNaming } from '../names.ts';
import { PRIMITIVES, primitiveNamed } from '../primitives.ts';
import type { MemberDefinition, TypeDefinition } from '../type-definition.ts';
import type { TypeEntity } from '../type-reference.ts';

/**
 * - `short`: `List<int?>`
 * - `qualified`: `System.Collections.Generic.List<int?>`
 * - `runtime`, with no keywords or shorthand: `System.Collections.Generic.List<System.Nullable<System.Int32>>`
 */
export type NameStyle = 'short' | 'qualified' | 'runtime';

/** What gives a signature's tokens and type parameters their meaning. */
type TextScope = ModuleDefinition | TypeDefinition | MemberDefinition | ParameterDefinition;

const ARITY = /`(\d{1,3})$/;
const TUPLE = /^System\.ValueTuple`[2-7]$/;
const CONVENTIONS: Partial<Record<MethodSignature['convention'], string>> = {
  cdecl: ' unmanaged[Cdecl]',
  stdcall: ' unmanaged[Stdcall]',
  thiscall: ' unmanaged[Thiscall]',
  fastcall: ' unmanaged[Fastcall]',
  unmanaged: ' unmanaged',
};

/** ``List`1`` less its arity. */
export function bareName(name: string): string {
  const mark = name.lastIndexOf('`');
  return mark >= 0 && ARITY.test(name) ? name.slice(0, mark) : name;
}

export function angleBrackets(items: readonly string[]): string {
  return items.length === 0 ? '' : `<${items.join(', ')}>`;
}

/** The outermost type's name first. */
function levelsOf({ declaringType, namespace, name }: TypeNaming, style: NameStyle): string[] {
  const levels = declaringType === undefined ? [] : levelsOf(declaringType, style);
  levels.push(style === 'short' ? name : qualify(namespace, name));
  return levels;
}

/** Each level of nesting takes as many arguments as its arity says, and the innermost takes the rest. */
function nestedText(names: readonly string[], typeArguments: readonly string[]): string {
  if (names.length === 1 && typeArguments.length === 0 && !names[0].includes('`')) return names[0];
  if (names.length === 1 && typeArguments.length > 0) return bareName(names[0]) + angleBrackets(typeArguments);
  let used = 0;
  const levels = names.map((name, level) => {
    const arity = Number(ARITY.exec(name)?.[1] ?? 0);
    if (typeArguments.length === 0) return arity === 0 ? name : `${bareName(name)}<${','.repeat(arity - 1)}>`;
    const own = typeArguments.slice(used, level === names.length - 1 ? undefined : used + arity);
    used += own.length;
    return bareName(name) + angleBrackets(own);
  });
  return levels.join('.');
}

/** A type's name with the text of its type arguments. With none, a generic type is `List<>`. */
export function namedText(type: TypeNaming, typeArguments: readonly string[], style: NameStyle): string {
  if (type.namespace === 'System' && style !== 'runtime') {
    const { fullName } = type;
    const primitive = primitiveNamed(fullName);
    if (primitive !== undefined) return PRIMITIVES[primitive].keyword;
    if (fullName === 'System.Decimal') return 'decimal';
    if (fullName === 'System.Nullable`1' && typeArguments.length === 1) return `${typeArguments[0]}?`;
    if (typeArguments.length > 1 && TUPLE.test(fullName)) return `(${typeArguments.join(', ')})`;
  }
  return nestedText(levelsOf(type, style), typeArguments);
}

/** The type of a `typeof` in an attribute. */
export function serializedText(
  { namespace, names, arguments: typeArguments, suffixes }: TypeName,
  style: NameStyle,
): string {
  const naming = names.reduce<TypeNaming | undefined>(
    (declaringType, name) =>
      declaringType === undefined
        ? { namespace, name, fullName: qualify(namespace, name), declaringType }
        : { namespace: '', name, fullName: `${declaringType.fullName}+${name}`, declaringType },
    undefined,
  ) as TypeNaming;
  const argumentTexts = typeArguments.map((argument) => serializedText(argument, style));
  // Reflection writes an array's ranks from the inside out, and C# from the outside in.
  const ranks = suffixes.join('').replace(/(\[[,*]*\])+/g, (run) =>
    run
      .split(/(?=\[)/)
      .reverse()
      .join(''),
  );
  return namedText(naming, argumentTexts, style) + ranks;
}

/** Spells the types of one module's signatures. A type parameter that it has no text for is `!0` or `!!0`. */
export class TypeSpeller {
  readonly module: ModuleDefinition;
  readonly style: NameStyle;
  readonly typeArguments: readonly string[];
  readonly methodArguments: readonly string[];

  constructor(
    module: ModuleDefinition,
    style: NameStyle,
    typeArguments: readonly string[] = [],
    methodArguments: readonly string[] = [],
  ) {
    this.module = module;
    this.style = style;
    this.typeArguments = typeArguments;
    this.methodArguments = methodArguments;
  }

  static inside(scope: TextScope, style: NameStyle): TypeSpeller {
    if (scope.kind === 'module') return new TypeSpeller(scope, style);
    if (scope.kind === 'parameter') return TypeSpeller.inside(scope.method, style);
    const type = scope.kind === 'type' ? scope : scope.declaringType;
    return new TypeSpeller(
      scope.module,
      style,
      parameterNames(type),
      scope.kind === 'method' ? parameterNames(scope) : [],
    );
  }

  entity(type: TypeEntity, typeArguments: readonly string[] = []): string {
    return type.kind === 'typeSpecification' ? this.type(type.signature) : namedText(type, typeArguments, this.style);
  }

  list(types: readonly TypeSignature[]): string[] {
    return types.map((type) => this.type(type));
  }

  type(type: TypeSignature): string {
    switch (type.kind) {
      case 'primitive':
        return PRIMITIVES[type.name][this.style === 'runtime' ? 'fullName' : 'keyword'];
      case 'named':
        return this.entity(this.module.type(type.token));
      case 'generic':
        return this.entity(this.module.type(type.type.token), this.list(type.arguments));
      case 'typeParameter':
        return this.typeArguments[type.index] ?? `!${type.index}`;
      case 'methodParameter':
        return this.methodArguments[type.index] ?? `!!${type.index}`;
      case 'vector':
      case 'array':
        return this.#array(type);
      case 'pointer':
        return `${this.type(type.element)}*`;
      case 'byref':
        return `ref ${this.type(type.element)}`;
      case 'pinned':
        return `fixed ${this.type(type.element)}`;
      case 'modified':
        return this.type(type.element);
      case 'functionPointer': {
        const { convention, parameters, returnType } = type.signature;
        return `delegate*${CONVENTIONS[convention] ?? ''}${angleBrackets(this.list([...parameters, returnType]))}`;
      }
    }
  }

  #array(array: TypeSignature): string {
    let ranks = '';
    let type = array;
    for (; type.kind === 'vector' || type.kind === 'array'; type = withoutModifiers(type.element)) {
      ranks += type.kind === 'array' ? `[${','.repeat(type.rank - 1) || '*'}]` : '[]';
    }
    return this.type(type) + ranks;
  }
}

const NO_NAMES: readonly string[] = [];
const NAMES = new WeakMap<object, readonly string[]>();

/** Kept, so that listing the members of a type with very many parameters stays linear. */
function parameterNames({ genericParameters }: Pick<TypeDefinition, 'genericParameters'>): readonly string[] {
  if (genericParameters.length === 0) return NO_NAMES;
  return cached(NAMES, genericParameters, () => genericParameters.map(({ name }) => name));
}

/** A type from a signature of `scope`: `typeText(field.type, field)`. */
export function typeText(type: TypeSignature, scope: TextScope, style: NameStyle = 'short'): string {
  return TypeSpeller.inside(scope, style).type(type);
}

/** A definition with its own type parameters, and never a keyword: `Dictionary<TKey, TValue>.Enumerator`, `Int32`. */
export function typeName(
  type: TypeDefinition,
  style: NameStyle = 'qualified',
  typeArguments: readonly string[] = parameterNames(type),
): string {
  return nestedText(levelsOf(type, style), typeArguments);
}
