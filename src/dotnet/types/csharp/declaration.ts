/** Declarations as C# spells them, less their bodies. Operators and accessors keep the names that the file has. */
import { hasFlag } from '../../../binary/flags.ts';
import {
  FieldAttributes,
  GenericParamAttributes,
  MethodAttributes,
  MethodImplAttributes,
  ParamAttributes,
} from '../../metadata/flags.ts';
import type { ScalarValue } from '../../signatures/constant.ts';
import { type TypeSignature, withoutModifiers } from '../../signatures/type-signature.ts';
import type { GenericParameter } from '../generic-parameter.ts';
import type { EventDefinition, FieldDefinition, PropertyDefinition } from '../members.ts';
import type { MethodDefinition, ParameterDefinition } from '../method-definition.ts';
import { primitiveNamed } from '../primitives.ts';
import type { MemberDefinition, TypeDefinition } from '../type-definition.ts';
import { resolveSignature, type TypeEntity } from '../type-reference.ts';
import { KEYWORD_ATTRIBUTES, shownAttributes } from './attribute-text.ts';
import { decimalLiteral, enumLiteral, literal } from './literal.ts';
import { angleBrackets, bareName, type NameStyle, TypeSpeller, typeName } from './type-text.ts';

interface DeclarationOptions {
  /** For the types that it mentions; `short` by default. A type's own name always has its namespace. */
  readonly style?: NameStyle;
  /** Puts each parameter's attributes before it. That may read other assemblies, for their enums. */
  readonly parameterAttributes?: boolean;
}

/** Joins with spaces those that are text. */
function words(...parts: readonly (string | false | undefined)[]): string {
  let text = '';
  for (const part of parts) if (part) text = text === '' ? part : `${text} ${part}`;
  return text;
}

function plainName(type: TypeEntity | undefined): string | undefined {
  return type?.kind === 'typeSpecification' ? undefined : type?.fullName;
}

function modifiers(method: MethodDefinition): string {
  const { flags, isStatic, isVirtual, isAbstract, isFinal } = method;
  const isExtern =
    hasFlag(flags, MethodAttributes.PInvokeImpl) || hasFlag(method.implFlags, MethodImplAttributes.InternalCall);
  const inInterface = method.declaringType.isInterface;
  const overrides = isVirtual && !isStatic && !inInterface && !hasFlag(flags, MethodAttributes.NewSlot);
  return words(
    isStatic && 'static',
    isAbstract && (isStatic || !inInterface) && 'abstract',
    overrides ? (isFinal ? 'sealed override' : 'override') : isVirtual && !isAbstract && !isFinal && 'virtual',
    isExtern && 'extern',
  );
}

class DeclarationWriter {
  readonly #types: TypeSpeller;
  readonly #options: DeclarationOptions;

  constructor(scope: TypeDefinition | MemberDefinition, options: DeclarationOptions) {
    this.#types = TypeSpeller.inside(scope, options.style ?? 'short');
    this.#options = options;
  }

  type(type: TypeDefinition): string {
    const { typeKind, isAbstract, isSealed, genericParameters, declaringType } = type;
    const variants = genericParameters.map(({ variance, name }) => words(variance, name));
    const name = typeName(type, 'qualified', variants);
    const constraints = this.#constraints(genericParameters.slice(declaringType?.genericParameters.length));
    const [invoke] = typeKind === 'delegate' ? type.methodsNamed('Invoke') : [];
    if (invoke !== undefined) {
      return words(type.access, 'delegate', this.#result(invoke), `${name}(${this.#parameters(invoke)})`, constraints);
    }
    const supertypes = this.#supertypes(type).join(', ');
    return words(
      type.access,
      typeKind === 'class' && (isAbstract ? (isSealed ? 'static' : 'abstract') : isSealed && 'sealed'),
      typeKind === 'struct' && type.hasAttribute(KEYWORD_ATTRIBUTES.readonly) && 'readonly',
      typeKind === 'struct' && type.hasAttribute(KEYWORD_ATTRIBUTES.refStruct) && 'ref',
      typeKind,
      name,
      supertypes && `: ${supertypes}`,
      constraints,
    );
  }

  method(method: MethodDefinition): string {
    const parameters = `(${this.#parameters(method)})`;
    if (method.isConstructor) {
      const name = bareName(method.declaringType.name);
      return words(!method.isStatic && method.access, modifiers(method), name + parameters);
    }
    return words(
      method.access,
      modifiers(method),
      method.hasAttribute(KEYWORD_ATTRIBUTES.readonly) && 'readonly',
      this.#result(method),
      method.name + angleBrackets(this.#types.methodArguments) + parameters,
      this.#constraints(method.genericParameters),
    );
  }

  field(field: FieldDefinition): string {
    const { constant, declaringType } = field;
    if (constant !== undefined && field.isLiteral && declaringType.typeKind === 'enum') {
      return `${field.name} = ${literal({ type: 'int32', value: constant.value })}`;
    }
    const value = this.value(field);
    const isConstant = field.isLiteral || (value !== undefined && constant === undefined);
    return words(
      field.access,
      isConstant
        ? 'const'
        : words(field.isStatic && 'static', hasFlag(field.flags, FieldAttributes.InitOnly) && 'readonly'),
      this.#hasModifier(field.type, 'IsVolatile') && 'volatile',
      field.hasAttribute(KEYWORD_ATTRIBUTES.required) && 'required',
      this.#stored(field),
      field.name,
      value && `= ${value}`,
    );
  }

  property(property: PropertyDefinition): string {
    const { getter, setter, access, signature } = property;
    const first = getter ?? setter;
    const accessor = (method: MethodDefinition | undefined, keyword: string): string | undefined =>
      method && words(method.access !== access && method.access, `${keyword};`);
    let { name } = property;
    if (signature.parameters.length > 0) {
      const named = first?.parameters
        .slice(0, signature.parameters.length)
        .map((parameter) => this.#parameter(parameter));
      name = `${name.replace(/(?<=^|\.)Item$/, 'this')}[${(named ?? this.#types.list(signature.parameters)).join(', ')}]`;
    }
    return words(
      access,
      first && modifiers(first),
      property.hasAttribute(KEYWORD_ATTRIBUTES.required) && 'required',
      this.#stored(property),
      name,
      '{',
      accessor(getter, 'get'),
      accessor(setter, setter && this.#hasModifier(setter.signature.returnType, 'IsExternalInit') ? 'init' : 'set'),
      '}',
    );
  }

  event(event: EventDefinition): string {
    const { type, adder } = event;
    return words(event.access, adder && modifiers(adder), 'event', type && this.#types.entity(type), event.name);
  }

  #supertypes(type: TypeDefinition): string[] {
    const { baseType, typeKind, enumUnderlyingType: name } = type;
    if (name !== undefined) return name === 'int32' ? [] : [this.#types.type({ kind: 'primitive', name })];
    const showsBase = baseType !== undefined && typeKind === 'class' && plainName(baseType) !== 'System.Object';
    return (showsBase ? [baseType, ...type.interfaces] : type.interfaces).map((entity) => this.#types.entity(entity));
  }

  #constraints(parameters: readonly GenericParameter[]): string {
    if (parameters.length === 0) return '';
    const clauses = parameters.map((parameter) => {
      const has = (flag: number): boolean => hasFlag(parameter.flags, flag);
      const isStruct = has(GenericParamAttributes.NotNullableValueTypeConstraint);
      const types = parameter.constraints.filter((type) => !(isStruct && this.#isValueTypeConstraint(type)));
      const constraints = [
        has(GenericParamAttributes.ReferenceTypeConstraint) && 'class',
        isStruct && (parameter.hasAttribute(KEYWORD_ATTRIBUTES.unmanaged) ? 'unmanaged' : 'struct'),
        ...types.map((type) => this.#types.entity(type)),
        !isStruct && has(GenericParamAttributes.DefaultConstructorConstraint) && 'new()',
        has(GenericParamAttributes.AllowByRefLike) && 'allows ref struct',
      ].filter(Boolean);
      return constraints.length > 0 && `where ${parameter.name} : ${constraints.join(', ')}`;
    });
    return clauses.filter(Boolean).join(' ');
  }

  /** `struct` adds it, and `unmanaged` adds it with a modifier. */
  #isValueTypeConstraint(type: TypeEntity): boolean {
    const signature = type.kind === 'typeSpecification' ? withoutModifiers(type.signature) : undefined;
    return plainName(signature?.kind === 'named' ? type.module.type(signature.token) : type) === 'System.ValueType';
  }

  #hasModifier(signature: TypeSignature, name: string): boolean {
    for (let type = signature; type.kind === 'modified'; type = type.element) {
      if (plainName(this.#types.module.type(type.modifier)) === `System.Runtime.CompilerServices.${name}`) return true;
    }
    return false;
  }

  #result(method: MethodDefinition): string {
    const type = withoutModifiers(method.signature.returnType);
    return type.kind === 'byref' ? this.#stored(method.returnParameter) : this.#types.type(type);
  }

  /** The type of something that can be `ref readonly`. */
  #stored(owner: FieldDefinition | PropertyDefinition | ParameterDefinition): string {
    const type = withoutModifiers(owner.type);
    const isReadonly = type.kind === 'byref' && owner.hasAttribute(KEYWORD_ATTRIBUTES.readonly);
    return isReadonly ? `ref readonly ${this.#types.type(type.element)}` : this.#types.type(type);
  }

  #parameters(method: MethodDefinition): string {
    const isExtension = method.isStatic && method.hasAttribute(KEYWORD_ATTRIBUTES.this);
    const parameters = method.passingParameters.map((parameter, i) =>
      this.#parameter(parameter, isExtension && i === 0),
    );
    if (method.signature.convention === 'vararg') parameters.push('__arglist');
    return parameters.join(', ');
  }

  #parameter(parameter: ParameterDefinition, isThis = false): string {
    const value = this.value(parameter);
    return words(
      this.#options.parameterAttributes && this.#attributes(parameter),
      isThis && 'this',
      parameter.hasAttribute(KEYWORD_ATTRIBUTES.params) || parameter.hasAttribute(KEYWORD_ATTRIBUTES.paramsCollection)
        ? 'params'
        : parameter.hasAttribute(KEYWORD_ATTRIBUTES.scoped) && 'scoped',
      passedType(parameter, this.#types),
      parameter.name,
      value && `= ${value}`,
    );
  }

  #attributes({ module, token }: ParameterDefinition): string {
    const texts = shownAttributes(module, token, this.#types.style);
    return texts.length === 0 ? '' : texts.join(' ');
  }

  /** Of a constant, or a parameter's default. */
  value(owner: FieldDefinition | ParameterDefinition): string | undefined {
    const { constant, module } = owner;
    if (constant === undefined) {
      const parts = owner.findAttribute(KEYWORD_ATTRIBUTES.decimal)?.values;
      return parts?.length === 5 && parts.every(Number.isInteger) ? decimalLiteral(parts as number[]) : undefined;
    }
    let type = withoutModifiers(owner.type);
    if (type.kind === 'byref') type = withoutModifiers(type.element);
    const named = type.kind === 'generic' ? type.type : type;
    const valueType = named.kind === 'named' && named.isValueType ? plainName(module.type(named.token)) : undefined;
    const isNullable = valueType === 'System.Nullable`1';
    if (constant.value === null) {
      const isParameter = type.kind === 'typeParameter' || type.kind === 'methodParameter';
      return isParameter || (valueType !== undefined && !isNullable) ? 'default' : 'null';
    }
    if (isNullable && type.kind === 'generic') type = type.arguments[0] ?? type;
    const isEnum = valueType !== undefined && !primitiveNamed(valueType) && type.kind !== 'primitive';
    if (!isEnum || constant.type === 'string') return literal(constant);
    return enumLiteral(
      this.#types.type(type),
      resolveSignature(module, type).definition,
      constant.value as ScalarValue,
    );
  }
}

export function direction(parameter: ParameterDefinition): string {
  const { flags } = parameter;
  if (hasFlag(flags, ParamAttributes.Out) && !hasFlag(flags, ParamAttributes.In)) return 'out';
  if (parameter.hasAttribute(KEYWORD_ATTRIBUTES.readonly)) return 'in';
  return parameter.hasAttribute(KEYWORD_ATTRIBUTES.refReadonly) ? 'ref readonly' : 'ref';
}

/** `public static T[] Where<T>(this List<T> items, ref int count, string name = "x") where T : class` */
export function declarationText(entity: TypeDefinition | MemberDefinition, options: DeclarationOptions = {}): string {
  const writer = new DeclarationWriter(entity, options);
  switch (entity.kind) {
    case 'type':
      return writer.type(entity);
    case 'method':
      return writer.method(entity);
    case 'field':
      return writer.field(entity);
    case 'property':
      return writer.property(entity);
    case 'event':
      return writer.event(entity);
  }
}

/** A constant's value, or a parameter's default. */
export function valueText(owner: FieldDefinition | ParameterDefinition): string | undefined {
  return new DeclarationWriter(owner.kind === 'field' ? owner : owner.method, {}).value(owner);
}

/** For picking an overload: `['int', 'out string']`. */
export function parameterTypeTexts(method: MethodDefinition, style: NameStyle = 'short'): string[] {
  const types = TypeSpeller.inside(method, style);
  return method.passingParameters.map((parameter) => passedType(parameter, types));
}

function passedType(parameter: ParameterDefinition, types: TypeSpeller): string {
  const type = withoutModifiers(parameter.type);
  return type.kind === 'byref' ? `${direction(parameter)} ${types.type(type.element)}` : types.type(type);
}
