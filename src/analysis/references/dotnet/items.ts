/** .NET types and members, as the shared queries see them. */

import { cached } from '../../../binary/maps.ts';
import { parameterTypeTexts } from '../../../dotnet/types/csharp/declaration.ts';
import { angleBrackets, type NameStyle, TypeSpeller, typeName } from '../../../dotnet/types/csharp/type-text.ts';
import type { MemberReference } from '../../../dotnet/types/member-reference.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { TypeNaming } from '../../../dotnet/types/names.ts';
import { dispatch } from '../../../dotnet/types/system/dispatch.ts';
import { definedLineage, finalOverride, startsSlot } from '../../../dotnet/types/system/overrides.ts';
import { virtualsLike } from '../../../dotnet/types/system/shapes.ts';
import type { DefinedType } from '../../../dotnet/types/system/types.ts';
import type { MemberDefinition, TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeReference } from '../../../dotnet/types/type-reference.ts';
import { DotnetType } from '../../../workspace/dotnet-view.ts';
import type { MemberKind, MemberView, TypeView } from '../../../workspace/view.ts';
import { generatedBodiesOf, isGenerated } from '../../source/dotnet/compiler-names.ts';
import { sourceLine } from '../../source/dotnet/source-line.ts';
import type { SourceLine } from '../../source/place.ts';
import type { MemberItem, NamedType, TypeItem } from '../model.ts';
import { keyOfText } from '../postings.ts';
import type { Declaration, Library } from '../results.ts';
import type { DotnetUnit } from './unit.ts';
import type { DotnetWorld } from './world.ts';

/** What a state machine reports to, which is no call of the user's. */
const ASYNC_BUILDER = /^System\.Runtime\.CompilerServices\.Async\w+MethodBuilder/;

/** A nested type is in the namespace of the outermost one. */
export function namespaceOf({ declaringType, namespace }: TypeNaming): string {
  return declaringType === undefined ? namespace : namespaceOf(declaringType);
}

export class DotnetTypeItem implements TypeItem, NamedType {
  readonly kind = 'type';
  readonly world: DotnetWorld;
  /** Undefined when it was not found. */
  readonly definition: TypeDefinition | undefined;
  readonly naming: TypeDefinition | TypeReference;
  /** Of a type that is not found, only its implementers say so. */
  isImplemented = false;
  #view: DotnetType | undefined;
  #supertypes: DotnetTypeItem[] | undefined;
  #absent: Map<string, DotnetMemberItem> | undefined;

  constructor(world: DotnetWorld, naming: TypeDefinition | TypeReference) {
    this.world = world;
    this.naming = naming;
    this.definition = naming.kind === 'type' ? naming : undefined;
  }

  get name(): string {
    return this.naming.fullName;
  }

  get packageName(): string {
    return namespaceOf(this.naming);
  }

  get unit(): DotnetUnit | undefined {
    return this.definition && this.world.unitOf(this.definition.module);
  }

  get library(): Library {
    return this.world.libraryOf(this.definition?.module);
  }

  get position(): number {
    return this.definition?.token ?? 0;
  }

  get item(): DotnetTypeItem {
    return this;
  }

  get identity(): DotnetTypeItem {
    return this;
  }

  get writer(): DotnetTypeItem {
    const { definition } = this;
    return definition && isGenerated(definition)
      ? this.world.type(definition.declaringType as TypeDefinition).writer
      : this;
  }

  get view(): TypeView | undefined {
    this.#view ??= this.definition && new DotnetType(this.definition);
    return this.#view;
  }

  get isInterface(): boolean {
    return this.definition?.isInterface ?? this.isImplemented;
  }

  get supertypes(): readonly DotnetTypeItem[] {
    if (this.#supertypes === undefined) {
      const { definition, world } = this;
      const interfaces = (definition?.interfaces ?? []).flatMap((type) => world.typeBehind(type) ?? []);
      const base = definition ? definition.baseType && world.typeBehind(definition.baseType) : this.#objectAbove;
      for (const type of interfaces) type.isImplemented = true;
      this.#supertypes = [...new Set(base === undefined ? interfaces : [base, ...interfaces])];
    }
    return this.#supertypes;
  }

  get absentMembers(): readonly DotnetMemberItem[] {
    return [...(this.#absent?.values() ?? [])];
  }

  /** Stands for what references with this name and signature expect of it. */
  absent(reference: MemberReference, signature: string): DotnetMemberItem {
    this.#absent ??= new Map();
    return cached(this.#absent, `${reference.name}\0${signature}`, () => new DotnetMemberItem(this, reference));
  }

  member(view: MemberView): DotnetMemberItem {
    return this.world.member(view.definition as MemberDefinition);
  }

  methodsNamed(name: string): DotnetMemberItem[] {
    const declared = this.definition?.methodsNamed(name).map((method) => this.world.member(method));
    return declared ?? this.absentMembers.filter((member) => member.name === name);
  }

  implementationsOf(method: MemberItem): DotnetMemberItem[] {
    const { definition, world } = this;
    const { source } = method as DotnetMemberItem;
    if (definition === undefined) return [];
    const receiver = world.systemOf(definition.module).defined(definition);
    const isReachable =
      source.kind === 'method' && (source.declaringType.isInterface || receiver.ancestor(source.declaringType));
    const found = isReachable
      ? implementations(receiver, source)
      : this.#likeAbsent(receiver, method as DotnetMemberItem);
    return found.map((each) => world.member(each));
  }

  describe(): Declaration {
    const { name, definition } = this;
    const place = { path: definition?.module.path ?? null, token: definition?.token ?? null, descriptor: null };
    return { platform: 'dotnet', kind: 'type', text: this.text, type: name, name: null, ...place };
  }

  get text(): string {
    return this.definition ? typeName(this.definition) : this.name;
  }

  /** Whatever else a class that was not found derives from, it derives from this. */
  get #objectAbove(): DotnetTypeItem | undefined {
    const object = this.naming.module.typeReferences.find(({ fullName }) => fullName === 'System.Object');
    return object === undefined || this.name === object.fullName ? undefined : this.world.type(object);
  }

  /** With the base method out of reach, its name and the number of its parameters are all there is to go by. */
  #likeAbsent(receiver: DefinedType, absent: DotnetMemberItem): MethodDefinition[] {
    const count = absent.parameterLists[0].length;
    for (const { definition } of definedLineage(receiver)) {
      const explicit = definition.explicitOverrides.filter(
        ({ declaration }) => this.world.memberBehind(declaration) === absent,
      );
      const found = explicit.flatMap(({ body }) => (body.kind === 'method' ? body : []));
      if (found.length === 0) {
        found.push(
          ...definition
            .methodsNamed(absent.name)
            .filter(
              (one) =>
                one.isVirtual &&
                (absent.owner.isInterface || !startsSlot(one)) &&
                one.signature.parameters.length === count,
            ),
        );
      }
      if (found.length > 0) return found;
    }
    return [];
  }
}

function implementations(receiver: DefinedType, method: MethodDefinition): MethodDefinition[] {
  const { declaringType } = method;
  if (!declaringType.isInterface) return [method.isFinal ? method : finalOverride(receiver, method)];
  return (receiver.interfacesOf(declaringType) as readonly DefinedType[]).flatMap((instance) => {
    const wanted = instance.method(method);
    const reached = dispatch(receiver, wanted);
    if (reached.outcome !== 'abstract') return reached.method?.definition ?? [];
    return definedLineage(receiver)
      .flatMap((level) => virtualsLike(level, wanted))
      .slice(0, 1);
  });
}

export class DotnetMemberItem implements MemberItem {
  readonly kind: MemberKind;
  readonly owner: DotnetTypeItem;
  readonly name: string;
  /** The definition, or else a reference that did not find one. */
  readonly source: MemberDefinition | MemberReference;
  #declaration: Declaration | undefined;
  #writer: DotnetMemberItem | undefined;

  constructor(owner: DotnetTypeItem, source: MemberDefinition | MemberReference) {
    this.kind = source.kind === 'memberReference' ? source.signature.kind : source.kind;
    this.owner = owner;
    this.name = source.name;
    this.source = source;
  }

  get unit(): DotnetUnit | undefined {
    return this.source.kind === 'memberReference' ? undefined : this.owner.unit;
  }

  get identity(): DotnetMemberItem {
    return this;
  }

  /** A constructor is not inherited, so most references to one can be told apart by their type's name. */
  get keys(): number[] {
    const key = keyOfText(this.name);
    return this.name === '.ctor' ? [key, keyOfText(this.owner.naming.name, key)] : [key];
  }

  get position(): number {
    return this.source.token;
  }

  get ownReference(): number {
    return this.source.token;
  }

  get parameterLists(): string[][] {
    return [this.#parameters('qualified'), this.#parameters('runtime')];
  }

  get isVirtual(): boolean {
    const { source } = this;
    if (source.kind !== 'memberReference') return source.kind === 'method' && source.isVirtual;
    return source.signature.kind === 'method' && source.signature.hasThis && this.name !== '.ctor';
  }

  get isConstant(): boolean {
    return this.source.kind === 'field' && this.source.isLiteral;
  }

  get accessors(): DotnetMemberItem[] {
    const { source } = this;
    const methods = source.kind === 'property' || source.kind === 'event' ? source.accessors : [];
    return methods.map((method) => this.owner.world.member(method));
  }

  get overridableNames(): string[] {
    const rows = this.owner.world.explicitOverridesBy(this.owner).get(this) ?? [];
    return [...new Set([this.name, ...rows])];
  }

  /** Roslyn calls a base method through one of these, from a lambda or a state machine. */
  get forwarding(): 'accessor' | undefined {
    return this.kind === 'method' && this.name.startsWith('<>n__') ? 'accessor' : undefined;
  }

  get writer(): DotnetMemberItem {
    const { source, owner } = this;
    this.#writer ??= source.kind === 'method' ? owner.world.member(owner.world.userMethods.of(source)) : this;
    return this.#writer;
  }

  get generatedBodies(): DotnetMemberItem[] | undefined {
    const { source, owner } = this;
    if ((source.kind !== 'method' && source.kind !== 'field') || this.forwarding !== undefined) return undefined;
    if (this.unit === undefined) return ASYNC_BUILDER.test(owner.name) ? [] : undefined;
    if (owner.writer === owner && this.writer === this) return undefined;
    // A closure's constructor only calls that of `object`.
    return generatedBodiesOf(source).flatMap((method) => (method.isConstructor ? [] : owner.world.member(method)));
  }

  sourceLine(offset: number): SourceLine | null {
    return sourceLine(this.unit?.view.pdb, this.source.token, offset);
  }

  describe(): Declaration {
    if (this.#declaration === undefined) {
      const { kind, owner, name, source } = this;
      const isFound = source.kind !== 'memberReference';
      const typeParameters =
        source.kind === 'method' ? angleBrackets(source.genericParameters.map((each) => each.name)) : '';
      const list = kind === 'method' ? `${typeParameters}(${this.#parameters('short').join(', ')})` : '';
      const place = {
        path: isFound ? source.module.path : null,
        token: isFound ? source.token : null,
        descriptor: null,
      };
      this.#declaration = {
        platform: 'dotnet',
        kind,
        text: `${owner.text}::${name}${list}`,
        type: owner.name,
        name,
        ...place,
      };
    }
    return this.#declaration;
  }

  #parameters(style: NameStyle): string[] {
    const { source } = this;
    if (source.kind === 'method') return parameterTypeTexts(source, style);
    if (source.kind !== 'memberReference' || source.signature.kind !== 'method') return [];
    return new TypeSpeller(source.module, style).list(source.signature.parameters);
  }
}
