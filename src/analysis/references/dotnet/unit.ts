import { cached } from '../../../binary/maps.ts';
import { OPCODE_SLOTS, opcodeNamed } from '../../../dotnet/cil/opcodes.ts';
import type { UserStringOffset } from '../../../dotnet/metadata/heaps.ts';
import { TableNumber } from '../../../dotnet/metadata/table-number.ts';
import { rowOf, type Token, tableOf } from '../../../dotnet/metadata/token.ts';
import { constantValue } from '../../../dotnet/signatures/constant.ts';
import { PRIMITIVE_CODES } from '../../../dotnet/signatures/type-signature.ts';
import type { AssemblyReference } from '../../../dotnet/types/assembly-definition.ts';
import { attributeText, KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import type { CustomAttribute as Attribute } from '../../../dotnet/types/custom-attribute.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeReference } from '../../../dotnet/types/type-reference.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import { folderKey } from '../../../workspace/places.ts';
import {
  type FaultAt,
  type Instantiation,
  type Item,
  type KeyVisitor,
  type MemberItem,
  type ModuleItem,
  type NamedType,
  NO_OFFSET,
  type Role,
  type Site,
  type SiteVisitor,
  type TypeOrigin,
  type Unit,
} from '../model.ts';
import type { Library } from '../results.ts';
import { isMicrosofts } from './frameworks.ts';
import { instantiationsAt } from './instantiations.ts';
import { type DotnetMemberItem, type DotnetTypeItem, namespaceOf } from './items.ts';
import { eachMemberKey, eachSupertypeKey, eachTypeKey } from './keys.ts';
import { linkFaults } from './linking.ts';
import { eachAttributeWithText, scanDeclarations, scanMethods } from './sites.ts';
import { eachTypeOf, textArguments } from './token-types.ts';
import type { DotnetWorld } from './world.ts';

const VIRTUAL_SLOTS = [opcodeNamed('callvirt').slot, opcodeNamed('ldvirtftn').slot];
const CALL = opcodeNamed('call').slot;

/** Its library is the assembly that the reference names, so that a facade's forwarders do not change what is needed. */
class ReferencedType implements NamedType {
  readonly #unit: DotnetUnit;
  readonly #reference: TypeReference;

  constructor(unit: DotnetUnit, reference: TypeReference) {
    this.#unit = unit;
    this.#reference = reference;
  }

  get name(): string {
    return this.#reference.fullName;
  }

  get packageName(): string {
    return namespaceOf(this.#reference);
  }

  get library(): Library {
    const { scope } = this.#reference;
    return scope?.kind === 'assemblyReference' ? this.#unit.libraryOf(scope) : this.#unit.library;
  }

  get item(): DotnetTypeItem {
    return this.#unit.world.type(this.#reference);
  }
}

export class DotnetUnit implements Unit {
  readonly world: DotnetWorld;
  readonly view: DotnetModuleView;
  readonly module: ModuleDefinition;
  readonly path: string;
  readonly #named = new Map<TypeReference, ReferencedType>();
  #types: DotnetTypeItem[] | undefined;
  #item: ModuleItem | undefined;

  constructor(world: DotnetWorld, view: DotnetModuleView) {
    this.world = world;
    this.view = view;
    this.module = view.definition;
    this.path = view.path;
  }

  get library(): Library {
    return this.world.libraryOf(this.module);
  }

  get types(): DotnetTypeItem[] {
    this.#types ??= this.module.types.map((type) => this.world.type(type));
    return this.#types;
  }

  get namedTypes(): NamedType[] {
    return this.module.typeReferences.map((type) => this.#namedType(type));
  }

  libraryOf(reference: AssemblyReference): Library {
    return this.world.libraryOf(reference.resolve()?.module, reference.name.name);
  }

  libraries(): Library[] {
    return this.module.assemblyReferences.map((reference) => this.libraryOf(reference));
  }

  eachDependency(visit: (from: NamedType, to: NamedType) => void): void {
    const { metadata, tables } = this.module;
    const typesAt = new Map<number, NamedType[]>();
    let [lastHolder, from]: [number, DotnetTypeItem | undefined] = [0, undefined];
    const take: SiteVisitor = (reference, kind, holder) => {
      if (kind === 'string') return;
      if (holder !== lastHolder) {
        const isMember = tables.MethodDef.has(holder as Token) || tables.Field.has(holder as Token);
        const item = this.holder(isMember ? metadata.ownerOf(holder as Token) || holder : holder);
        // What the assembly as a whole carries is counted to its global type.
        from =
          item.kind === 'module'
            ? this.types[0]
            : ((item.kind === 'type' ? item : item.owner) as DotnetTypeItem).writer;
        lastHolder = holder;
      }
      const types = cached(typesAt, reference, () => {
        const found = new Set<NamedType>();
        eachTypeOf(this.module, reference, (type) =>
          found.add(type.kind === 'type' ? this.world.type(type).writer : this.#namedType(type)),
        );
        return [...found];
      });
      for (const type of types) if (from !== undefined && type !== from) visit(from, type);
    };
    this.scanDeclarations(take);
    this.scanCode(take);
  }

  eachMemberKey(visit: KeyVisitor): void {
    eachMemberKey(this.module, visit);
  }

  eachTypeKey(origin: TypeOrigin, visit: KeyVisitor): void {
    eachTypeKey(this.module, origin, visit);
  }

  eachSupertypeKey(visit: KeyVisitor, visitForeign: (supertype: DotnetTypeItem) => void): void {
    eachSupertypeKey(this.module, visit, (type) => visitForeign(this.world.type(type)));
  }

  typeAt(reference: number): NamedType {
    return this.#namedType(this.module.type(reference as Token) as TypeDefinition | TypeReference);
  }

  instantiationsAt(holder: Item, offset: number, generic: Item): Instantiation[] {
    return instantiationsAt(this.module, holder, offset, generic);
  }

  scanCode(visit: SiteVisitor, only?: MemberItem): void {
    const token = (only as DotnetMemberItem | undefined)?.source.token;
    scanMethods(this.view.file.module, token === undefined ? this.#allMethods : [token, token], visit);
  }

  scanCodeFor(naming: 'field' | 'method', visit: SiteVisitor): void {
    scanMethods(this.view.file.module, this.#allMethods, visit, naming);
  }

  get #allMethods(): [first: Token, last: Token] {
    const { MethodDef } = this.module.tables;
    return [MethodDef.token(1), MethodDef.token(MethodDef.count)];
  }

  /** C# makes a struct in place by calling its constructor. */
  kindAt({ reference, kind, holder, detail }: Site): Site['kind'] {
    if (detail !== CALL) return kind;
    const member = this.memberAt(reference);
    if (member?.name !== '.ctor') return kind;
    const caller = this.holder(holder) as DotnetMemberItem;
    const isChained =
      caller.name === '.ctor' && (caller.owner === member.owner || caller.owner.supertypes[0] === member.owner);
    return isChained ? kind : 'new';
  }

  scanDeclarations(visit: SiteVisitor): void {
    scanDeclarations(this.view.file.module, visit);
  }

  holder(holder: number): Item {
    for (let entity = this.module.lookup(holder as Token); ; ) {
      switch (entity?.kind) {
        case 'type':
          return this.world.type(entity);
        case 'method':
        case 'field':
        case 'property':
        case 'event':
          return this.world.member(entity);
        case 'parameter':
          return this.world.member(entity.method);
        case 'interfaceImplementation':
          return this.world.type(entity.declaringType);
        case 'genericConstraint':
        case 'genericParameter':
          entity = entity.owner;
          break;
        default:
          return this.item;
      }
    }
  }

  get item(): ModuleItem {
    const name = this.library.name as string;
    const declaration = { text: name, type: '', name, path: this.path, token: this.module.token, descriptor: null };
    this.#item ??= {
      kind: 'module',
      name,
      unit: this,
      position: 0,
      describe: () => ({ platform: 'dotnet', kind: 'module', ...declaration }),
    };
    return this.#item;
  }

  memberAt(reference: number): DotnetMemberItem | undefined {
    const token = reference as Token;
    const table = tableOf(token);
    if (table === TableNumber.Field) return this.world.member(this.module.entity('Field', token));
    const isMethod = table === TableNumber.MethodDef || table === TableNumber.MemberRef;
    return isMethod ? this.world.memberBehind(this.module.method(token)) : undefined;
  }

  eachTypeAt(reference: number, visit: (type: NamedType, role: Role) => void, withSignatures: boolean): void {
    eachTypeOf(this.module, reference, (type, role) => visit(this.#namedType(type), role), withSignatures);
  }

  receiverAt({ reference, detail }: Site): DotnetTypeItem | undefined {
    const isConstrained = detail >= OPCODE_SLOTS;
    if (!isConstrained && !VIRTUAL_SLOTS.includes(detail)) return undefined;
    const exact = isConstrained ? this.world.typeBehind(this.module.type(detail as Token)) : undefined;
    const named = this.module.method(reference as Token).declaringType;
    return exact ?? (named && this.world.typeBehind(named));
  }

  eachString(test: (text: string) => boolean, visit: (text: string, holder: Item, offset: number) => void): void {
    const { module } = this;
    const { userStrings } = module.metadata;
    const found = new Map<number, string | null>();
    this.scanCode((reference, kind, holder, offset) => {
      if (kind !== 'string') return;
      const text = cached(found, reference, () => {
        const literal = userStrings.get(rowOf(reference as Token) as UserStringOffset);
        return test(literal) ? literal : null;
      });
      if (text !== null) visit(text, this.holder(holder), offset);
    });
    const { Constant } = module.tables;
    for (const row of Constant) {
      if (Constant.Type(row) !== PRIMITIVE_CODES.string) continue;
      const { value } = constantValue(module.metadata, row);
      if (typeof value === 'string' && test(value)) visit(value, this.holder(Constant.Parent(row)), NO_OFFSET);
    }
    const inArguments = new Map<Token, string[]>();
    eachAttributeWithText(this.view.file.module, (row, first) => {
      const texts = cached(inArguments, first, () =>
        textArguments(module.entity('CustomAttribute', first), 'string').filter(test),
      );
      for (const text of texts) visit(text, this.holder(module.tables.CustomAttribute.Parent(row)), NO_OFFSET);
    });
  }

  eachAttribute(test: (typeName: string) => boolean, visit: (text: string, holder: Item) => void): void {
    const { CustomAttribute } = this.module.tables;
    const passes = new Map<Token, boolean>();
    for (const row of CustomAttribute) {
      const attribute = (): Attribute => this.module.entity('CustomAttribute', row);
      const isFound = cached(passes, CustomAttribute.Type(row), () => {
        const { typeName } = attribute();
        return test(typeName) || test(typeName.replace(/Attribute(`\d+)?$/, ''));
      });
      if (isFound) visit(attributeText(attribute()), this.holder(CustomAttribute.Parent(row)));
    }
  }

  linkFaults(): FaultAt[] {
    return linkFaults(this);
  }

  /**
   * Each folder is an application, or one framework of a package. The runtime tells namesakes apart by their assemblies,
   * so those do no harm that nobody names: what is not public, a class of extension methods, and `Program`. The
   * frameworks have some by design.
   */
  exclusiveTypes(): { scope: string; types: DotnetTypeItem[] } {
    const { assembly } = this.module;
    const isExclusive = ({ definition: type }: DotnetTypeItem): boolean =>
      type?.isPublic === true &&
      type.declaringType === undefined &&
      type.fullName !== 'Program' &&
      !type.hasAttribute(KEYWORD_ATTRIBUTES.this);
    const types = assembly && isMicrosofts(assembly.name) ? [] : this.types.filter(isExclusive);
    return { scope: `dotnet ${folderKey(this.view.entry)}`, types };
  }

  #namedType(type: TypeDefinition | TypeReference): NamedType {
    return type.kind === 'type'
      ? this.world.type(type)
      : cached(this.#named, type, () => new ReferencedType(this, type));
  }
}
