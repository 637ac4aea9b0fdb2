/** Fields and methods as parts of an API. A property or an event is its accessors, which are what clients call. */
import { hasFlag } from '../../../binary/flags.ts';
import { FieldAttributes, MethodAttributes, ParamAttributes } from '../../../dotnet/metadata/flags.ts';
import { withoutModifiers } from '../../../dotnet/signatures/type-signature.ts';
import type { Access } from '../../../dotnet/types/access.ts';
import { KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import { declarationText, direction, parameterTypeTexts, valueText } from '../../../dotnet/types/csharp/declaration.ts';
import { literal } from '../../../dotnet/types/csharp/literal.ts';
import { angleBrackets } from '../../../dotnet/types/csharp/type-text.ts';
import type { CustomAttribute } from '../../../dotnet/types/custom-attribute.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition, ParameterDefinition } from '../../../dotnet/types/method-definition.ts';
import { signatureKey } from '../../../dotnet/types/signature-key.ts';
import type { Position } from '../../gate/finding.ts';
import { type ApiMember, type Attribute, type Parameter, Reach, type Trait, type TypeParameter } from '../surface.ts';
import { traitsOf, writtenAttributes } from './attributes.ts';
import type { AssemblyType } from './types.ts';

export const NO_ERASURE: ReadonlyMap<string, string> = new Map();
const NONE: readonly never[] = [];

export function reachOf(access: Access, withInternals: boolean): Reach {
  if (access === 'public' || (withInternals && access.includes('internal'))) return Reach.everybody;
  const isProtected = access.startsWith('protected') || (withInternals && access === 'private protected');
  return isProtected ? Reach.subclasses : Reach.nobody;
}

function parameterOf(parameter: ParameterDefinition, canBeNamed: boolean): Parameter {
  const { constant, flags, name, type } = parameter;
  const value = (): string => (constant === undefined ? (valueText(parameter) ?? 'default') : literal(constant));
  return {
    name: canBeNamed ? name : undefined,
    passing: withoutModifiers(type).kind === 'byref' ? direction(parameter) : '',
    defaultValue: hasFlag(flags, ParamAttributes.Optional) ? value() : undefined,
  };
}

export class AssemblyMember implements ApiMember {
  readonly definition: FieldDefinition | MethodDefinition;
  readonly owner: AssemblyType;
  readonly kind: ApiMember['kind'];
  readonly name: string;
  readonly key: string;
  readonly reach: Reach;

  constructor(owner: AssemblyType, definition: FieldDefinition | MethodDefinition) {
    const { name, access } = definition;
    // The key leaves out `static`, so that a change of it is seen as one.
    const signature = definition.kind === 'field' ? definition.type : { ...definition.signature, hasThis: false };
    const { text } = signatureKey(definition, signature, owner.substitution);
    this.definition = definition;
    this.owner = owner;
    this.kind = name === '.ctor' ? 'constructor' : definition.kind;
    this.name = name;
    this.key = `${name}\0${text}`;
    this.reach = name === '.cctor' ? Reach.nobody : reachOf(access, owner.scope.withInternals);
  }

  get #method(): MethodDefinition | undefined {
    return this.definition.kind === 'method' ? this.definition : undefined;
  }

  get subject(): string {
    const method = this.#method;
    const head = `${this.owner.subject}::${this.name}`;
    if (method === undefined) return head;
    const generics = angleBrackets(method.genericParameters.map(({ name }) => name));
    const result = /^op_(Checked)?(Im|Ex)plicit$/.test(this.name)
      ? ` to ${this.owner.spell(method.signature.returnType)}`
      : '';
    return `${head}${generics}(${parameterTypeTexts(method, 'qualified').join(', ')})${result}`;
  }

  get declaration(): string {
    return declarationText(this.#method?.accessorOf ?? this.definition);
  }

  /** A record's `<Clone>$` is public, and `with` calls it. */
  get isSynthetic(): boolean {
    const { definition, name } = this;
    if (definition.kind === 'field' && hasFlag(definition.flags, FieldAttributes.RTSpecialName)) return true;
    if (this.owner.definition.typeKind === 'delegate') return name !== 'Invoke';
    return name.startsWith('<') && name !== '<Clone>$';
  }

  get isBridge(): boolean {
    return false;
  }

  get isOptional(): boolean {
    return false;
  }

  get isAbstract(): boolean {
    return this.#method?.isAbstract ?? false;
  }

  /** The runtime looks for a method in the base classes, but for nothing else. */
  get isInherited(): boolean {
    return this.kind === 'method' && !this.owner.isInterface && this.owner.definition.typeKind !== 'delegate';
  }

  get dispatch(): ApiMember['dispatch'] {
    const method = this.#method;
    if (!method?.isVirtual) return 'direct';
    return method.isFinal ? 'final' : 'virtual';
  }

  get isOverride(): boolean {
    const method = this.#method;
    if (!method?.isVirtual || method.isStatic || this.owner.isInterface) return false;
    return !hasFlag(method.flags, MethodAttributes.NewSlot);
  }

  get constant(): string | undefined {
    const { definition } = this;
    if (definition.kind !== 'field') return undefined;
    const { constant } = definition;
    if (constant !== undefined && definition.isLiteral) return literal(constant);
    return definition.hasAttribute(KEYWORD_ATTRIBUTES.decimal) ? valueText(definition) : undefined;
  }

  get hasStorage(): boolean {
    return this.definition.kind !== 'field' || !this.definition.isLiteral;
  }

  /** With those of its property or event, if it is the first accessor. */
  get #allAttributes(): readonly CustomAttribute[] {
    const { attributes } = this.definition;
    const group = this.#method?.accessorOf;
    if (group === undefined || group.attributes.length === 0) return attributes;
    const first = group.kind === 'property' ? (group.getter ?? group.setter) : group.adder;
    return first === this.definition ? [...attributes, ...group.attributes] : attributes;
  }

  get traits(): Trait[] {
    const { definition } = this;
    const traits = traitsOf(this.#allAttributes);
    if (definition.isStatic) traits.push('static');
    if (definition.kind === 'field') {
      if (hasFlag(definition.flags, FieldAttributes.InitOnly)) traits.push('readonly');
      if (hasFlag(definition.flags, FieldAttributes.NotSerialized)) traits.push('transient');
      return traits;
    }
    const last = definition.parameters.at(-1);
    if (last?.hasAttribute(KEYWORD_ATTRIBUTES.params) || last?.hasAttribute(KEYWORD_ATTRIBUTES.paramsCollection))
      traits.push('varargs');
    const type = this.owner.definition;
    const canMutate = this.kind === 'method' && !definition.isStatic && type.isValueType;
    if (canMutate && [definition, type].some((each) => each.hasAttribute(KEYWORD_ATTRIBUTES.readonly)))
      traits.push('readonly this');
    return traits;
  }

  get attributes(): Attribute[] {
    const method = this.#method;
    const onParameters = (method ? [method.returnParameter, ...method.parameters] : NONE).flatMap(
      ({ attributes, index }) => {
        const place = index < 0 ? 'the result' : `parameter ${index + 1}`;
        return writtenAttributes(attributes).map(({ name, text }) => ({
          name: `${name} on ${place}`,
          text: `${text} on ${place}`,
        }));
      },
    );
    return [...writtenAttributes(this.#allAttributes), ...onParameters];
  }

  get marks(): string[] {
    const all = [...this.definition.attributes, ...(this.#method?.accessorOf?.attributes ?? NONE)];
    return all.map(({ typeName }) => typeName);
  }

  get typeParameters(): readonly TypeParameter[] {
    return this.owner.describe(this.#method?.genericParameters ?? NONE);
  }

  get erasedGenerics(): ReadonlyMap<string, string> {
    return NO_ERASURE;
  }

  get parameters(): readonly Parameter[] {
    const method = this.#method;
    return method?.parameters.map((parameter) => parameterOf(parameter, !this.name.startsWith('op_'))) ?? NONE;
  }

  get exceptions(): readonly never[] {
    return NONE;
  }

  get source(): Position | null {
    return this.#method === undefined ? null : this.owner.scope.sourceOf(this.#method);
  }
}
