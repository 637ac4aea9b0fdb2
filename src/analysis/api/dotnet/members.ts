/** Fields and methods as parts of an API. A property or an event is its accessors, which are what clients call. */
import { hasFlag } from '../../../binary/flags.ts';
import { FieldAttributes, MethodAttributes, ParamAttributes } from '../../../dotnet/metadata/flags.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import { withoutModifiers } from '../../../dotnet/signatures/type-signature.ts';
import type { Access } from '../../../dotnet/types/access.ts';
import { KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import { declarationText, direction, parameterTypeTexts, valueText } from '../../../dotnet/types/csharp/declaration.ts';
import { literal } from '../../../dotnet/types/csharp/literal.ts';
import { angleBrackets } from '../../../dotnet/types/csharp/type-text.ts';
import type { EventDefinition, FieldDefinition, PropertyDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition, ParameterDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Position } from '../../gate/finding.ts';
import type { Tell } from '../change.ts';
import { type ApiMember, type Attribute, type Parameter, Reach, type Trait, type TypeParameter } from '../surface.ts';
import { attributesOf, traitsOf, writtenAttributes } from './attributes.ts';
import { compareSignatureHomes, hasMovedTypes } from './moved-types.ts';
import type { AssemblyType } from './types.ts';

export const NO_ERASURE: ReadonlyMap<string, string> = new Map();
const NONE: readonly never[] = [];
const UNNAMED: Parameter = { name: undefined, passing: '', defaultValue: undefined };
const FIELD_TRAITS = [
  [FieldAttributes.InitOnly, 'readonly'],
  [FieldAttributes.NotSerialized, 'transient'],
] as const;

export function reachOf(access: Access, withInternals: boolean): Reach {
  if (access === 'public' || (withInternals && access.includes('internal'))) return Reach.everybody;
  const isProtected = access.startsWith('protected') || (withInternals && access === 'private protected');
  return isProtected ? Reach.subclasses : Reach.nobody;
}

function parameterOf(parameter: ParameterDefinition, name: string | undefined): Parameter {
  const { constant, flags, type } = parameter;
  const value = (): string => (constant === undefined ? (valueText(parameter) ?? 'default') : literal(constant));
  return {
    name,
    passing: withoutModifiers(type).kind === 'byref' ? direction(parameter) : '',
    defaultValue: hasFlag(flags, ParamAttributes.Optional) ? value() : undefined,
  };
}

/** All that a Param row with no flags says. */
function plainParameter(module: ModuleDefinition, row: Token): string | undefined {
  const { Param } = module.tables;
  return module.read(() => (Param.Flags(row) === 0 ? `${Param.Sequence(row)} ${Param.Name(row)}` : undefined));
}

export class AssemblyMember implements ApiMember {
  readonly definition: FieldDefinition | MethodDefinition;
  readonly owner: AssemblyType;
  readonly kind: ApiMember['kind'];
  readonly name: string;
  readonly key: string;
  readonly reach: Reach;
  readonly isStatic: boolean;
  #subject: string | undefined;
  #declaration: string | undefined;
  #knownRows: readonly Token[] | undefined;

  constructor(owner: AssemblyType, definition: FieldDefinition | MethodDefinition) {
    const { name, flags } = definition;
    this.definition = definition;
    this.owner = owner;
    this.kind = name === '.ctor' ? 'constructor' : definition.kind;
    this.name = name;
    this.isStatic = definition.isStatic;
    this.key = `${name}\0${owner.keyOf(definition)}`;
    this.reach = name === '.cctor' ? Reach.nobody : owner.scope.reachOf(flags);
  }

  get #method(): MethodDefinition | undefined {
    return this.definition.kind === 'method' ? this.definition : undefined;
  }

  get subject(): string {
    this.#subject ??= this.#spell();
    return this.#subject;
  }

  #spell(): string {
    const method = this.#method;
    const head = `${this.owner.subject}::${this.name}`;
    if (method === undefined) return head;
    const generics = angleBrackets(method.genericParameters.map(({ name }) => name));
    const result = /^op_(Checked)?(Im|Ex)plicit$/.test(this.name)
      ? ` to ${this.owner.spell(method.signature.returnType)}`
      : '';
    return `${head}${generics}(${parameterTypeTexts(method, 'qualified').join(', ')})${result}`;
  }

  /** Its property or event. */
  get #group(): PropertyDefinition | EventDefinition | undefined {
    const method = this.#method;
    return method && hasFlag(method.flags, MethodAttributes.SpecialName) && !method.isConstructor
      ? this.owner.groupOf(method)
      : undefined;
  }

  get declaration(): string {
    this.#declaration ??= declarationText(this.#group ?? this.definition);
    return this.#declaration;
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
    const constant = definition.isLiteral ? definition.constant : undefined;
    if (constant !== undefined) return literal(constant);
    const isDecimal = attributesOf(definition.module, definition.token).some(
      ({ typeName }) => typeName === KEYWORD_ATTRIBUTES.decimal,
    );
    return isDecimal ? valueText(definition) : undefined;
  }

  get hasStorage(): boolean {
    return this.definition.kind !== 'field' || !this.definition.isLiteral;
  }

  /** Its Param rows, which are read without objects for as long as they say nothing but a name. */
  get #rows(): readonly Token[] {
    const { module, token, kind } = this.definition;
    this.#knownRows ??= kind === 'field' ? NONE : module.read(() => module.metadata.paramsOf(token));
    return this.#knownRows;
  }

  get traits(): readonly Trait[] {
    const { definition, owner } = this;
    const { module, token, flags } = definition;
    const traits = traitsOf(attributesOf(module, token));
    if (definition.kind === 'field') {
      const flagged = FIELD_TRAITS.filter(([flag]) => hasFlag(flags, flag)).map(([, trait]) => trait);
      return [...traits.filter((trait) => trait !== 'readonly this'), ...flagged];
    }
    const last = this.#rows.at(-1);
    const isVarargs = last !== undefined && traitsOf(attributesOf(module, last)).includes('varargs');
    const canMutate = this.kind === 'method' && !this.isStatic && owner.definition.isValueType;
    if (traits.length === 0 && !isVarargs && !canMutate) return traits;
    const isReadonly =
      canMutate && [definition, owner.definition].some((each) => each.hasAttribute(KEYWORD_ATTRIBUTES.readonly));
    return [
      ...traits.filter((trait) => trait !== 'readonly this'),
      ...(isVarargs ? (['varargs'] as const) : NONE),
      ...(isReadonly ? (['readonly this'] as const) : NONE),
    ];
  }

  get attributes(): readonly Attribute[] {
    const { module, token } = this.definition;
    let all = writtenAttributes(attributesOf(module, token));
    for (const row of this.#rows) {
      const onRow = attributesOf(module, row);
      const sequence = onRow.length === 0 ? undefined : module.tables.Param.Sequence(row);
      if (sequence !== undefined)
        all = all.concat(writtenAttributes(onRow, sequence === 0 ? ' on the result' : ` on parameter ${sequence}`));
    }
    return all;
  }

  get marks(): string[] {
    const all = [...this.definition.attributes, ...(this.#group?.attributes ?? NONE)];
    return all.map(({ typeName }) => typeName);
  }

  get typeParameters(): readonly TypeParameter[] {
    const method = this.#method;
    return method?.signature.genericParameterCount ? this.owner.describe(method.genericParameters) : NONE;
  }

  get erasedGenerics(): ReadonlyMap<string, string> {
    return NO_ERASURE;
  }

  get parameters(): readonly Parameter[] {
    const method = this.#method;
    if (method === undefined || method.signature.parameters.length === 0) return NONE;
    const { module, signature } = method;
    const { Param } = module.tables;
    // No call names the value that an accessor takes.
    const isAssigned = hasFlag(method.flags, MethodAttributes.SpecialName) && /^(set|add|remove)_/.test(this.name);
    return module.read(() => {
      const parameters = signature.parameters.map(() => UNNAMED);
      for (const row of this.#rows) {
        const at = Param.Sequence(row) - 1;
        if (at < 0 || at >= parameters.length) continue;
        const isPlain = Param.Flags(row) === 0 && withoutModifiers(signature.parameters[at]).kind !== 'byref';
        const name = isAssigned && at === parameters.length - 1 ? undefined : Param.Name(row);
        parameters[at] = isPlain
          ? { name, passing: '', defaultValue: undefined }
          : parameterOf(method.parameters[at], name);
      }
      return parameters;
    });
  }

  get exceptions(): readonly never[] {
    return NONE;
  }

  isPlainlyLike(other: ApiMember): boolean {
    const next = other as AssemblyMember;
    const { definition: was } = this;
    const { definition: now } = next;
    if (was.kind !== 'method' || was.flags !== now.flags || was.signature.genericParameterCount > 0) return false;
    const rows = this.#rows;
    const nextRows = next.#rows;
    if (rows.length !== nextRows.length || !this.owner.hasPlainMethods || !next.owner.hasPlainMethods) return false;
    const { module } = was;
    const { module: nextModule } = now;
    const isBare = (row: Token, nextRow: Token): boolean =>
      attributesOf(module, row).length + attributesOf(nextModule, nextRow).length === 0;
    return (
      isBare(was.token, now.token) &&
      !hasMovedTypes(module, nextModule) &&
      rows.every(
        (row, at) =>
          isBare(row, nextRows[at]) && plainParameter(module, row) === (plainParameter(nextModule, nextRows[at]) ?? ''),
      )
    );
  }

  compareReference(next: ApiMember, tell: Tell): void {
    compareSignatureHomes(this.definition, (next as AssemblyMember).definition, tell);
  }

  get source(): Position | null {
    return this.#method === undefined ? null : this.owner.scope.sourceOf(this.#method);
  }
}
