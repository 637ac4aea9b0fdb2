/**
 * What each platform supplies: what a module declares, and what it refers to, from where and in which way. Every answer
 * is written once over this. Items are made once, so `===` is identity.
 */
import type { MemberKind, MemberView, TypeView } from '../../workspace/view.ts';
import type { SourceLine } from '../source/place.ts';
import type { Declaration, Library, LinkFault, UseKind } from './results.ts';

interface Declared {
  /** For a type, as the runtime names it. For a member, bare. */
  readonly name: string;
  /** Undefined for what lies outside the inputs, or nowhere. */
  readonly unit: Unit | undefined;
  /** Orders the items of a unit as its file does. */
  readonly position: number;
  describe(): Declaration;
}

export interface TypeItem extends Declared {
  readonly kind: 'type';
  /** What references to it lead to: itself, unless another class file of the same name hides it. */
  readonly identity: TypeItem;
  /** Itself, unless a compiler made it for the lambdas or the state of another. */
  readonly writer: TypeItem;
  /** Undefined when it was not found. */
  readonly view: TypeView | undefined;
  readonly isInterface: boolean;
  /** Its base class, and the interfaces that it names itself. */
  readonly supertypes: readonly TypeItem[];
  /** The members that references have been seen to expect of it, and that were not found. */
  readonly absentMembers: readonly MemberItem[];
  /** The item for one of `view.members`. */
  member(view: MemberView): MemberItem;
  methodsNamed(name: string): readonly MemberItem[];
  /** What a virtual call of an inherited method runs on this type. A generic interface may be implemented many times. */
  implementationsOf(method: MemberItem): readonly MemberItem[];
}

export interface MemberItem extends Declared {
  readonly kind: MemberKind;
  readonly owner: TypeItem;
  readonly identity: MemberItem;
  /** Every reference that may lead here has one of these among `Unit.eachMemberKey`. */
  readonly keys: readonly number[];
  /** The reference by which its own unit names it without a key. */
  readonly ownReference: number | undefined;
  /** For selectors, of a member that was not found: each way to spell its parameter types. */
  readonly parameterLists: readonly (readonly string[])[];
  readonly isVirtual: boolean;
  readonly isConstant: boolean;
  /** Of a property or an event. */
  readonly accessors: readonly MemberItem[];
  /** The names of the methods that it may override. */
  readonly overridableNames: readonly string[];
  /** A compiler's go-between, whose code counts as its callers'. A bridge that nobody calls counts for nothing. */
  readonly forwarding: 'accessor' | 'bridge' | undefined;
  /** The method in whose source its code stands: itself, unless it is a lambda's, a local function's or a state machine's. */
  readonly writer: MemberItem;
  /** Set for what a compiler made for a method: the bodies that belong to the method which names this. */
  readonly generatedBodies: readonly MemberItem[] | undefined;
  sourceLine(offset: number): SourceLine | null;
}

/** An assembly as a whole. */
export interface ModuleItem extends Declared {
  readonly kind: 'module';
}

export type Item = TypeItem | MemberItem | ModuleItem;

/** A type as a unit names it. Only `library` and `item` look for it. */
export interface NamedType {
  readonly name: string;
  /** Its package or namespace. */
  readonly packageName: string;
  readonly library: Library;
  readonly item: TypeItem;
}

export const NO_OFFSET = -1;

/** One place that refers to something. `reference`, `holder` and `detail` mean something only to the unit. */
export interface Site {
  /** A constant pool index or a token. */
  readonly reference: number;
  readonly kind: UseKind | 'string';
  readonly holder: number;
  /** `NO_OFFSET` for a declaration. */
  readonly offset: number;
  readonly detail: number;
}

/** Takes a `Site` in parts, so that a scan makes no object for each. */
export type SiteVisitor = (
  reference: number,
  kind: Site['kind'],
  holder: number,
  offset: number,
  detail: number,
) => void;

/**
 * How a reference involves a type:
 * - `primary`: it is that type, or one of its members.
 * - `argument`: as a type argument, an array's element, or part of what is declared.
 * - `signature`: in the signature of the member that it names.
 */
export type Role = 'primary' | 'argument' | 'signature';

/** Whether a unit declares a type, or names it outside itself. */
export type TypeOrigin = 'declared' | 'named';

/** Takes a reference under a hash that can be had without resolving it. */
export type KeyVisitor = (key: number, reference: number) => void;

/** The ways to spell each type argument. Undefined for one that depends on a type parameter. */
export type Instantiation = readonly (readonly string[] | undefined)[];

export interface FaultAt {
  readonly fault: LinkFault;
  readonly holder: Item;
  readonly offset: number;
  /** Set when it fails only if this method is called. */
  readonly onCallOf?: MemberItem;
}

/** A class file or a .NET module among the inputs. */
export interface Unit {
  readonly path: string;
  readonly library: Library;
  /** Those that it declares. */
  readonly types: readonly TypeItem[];
  /** Every type that it refers to outside itself, known without a look at any code. */
  readonly namedTypes: readonly NamedType[];
  /** The libraries that it needs. */
  libraries(): Iterable<Library>;
  /** Each of its types with each type that it needs at run time. A pair may come more than once. */
  eachDependency(visit: (from: NamedType, to: NamedType) => void): void;
  eachMemberKey(visit: KeyVisitor): void;
  /** The keys are `keyOfTypeName`, and the references are for `typeAt`. */
  eachTypeKey(origin: TypeOrigin, visit: KeyVisitor): void;
  /** Each of its types under the key of each direct supertype. `visitForeign` gets at least those of other units. */
  eachSupertypeKey(visit: KeyVisitor, visitForeign: (supertype: TypeItem) => void): void;
  typeAt(reference: number): NamedType;
  /** The instructions and handlers of all its methods, or of one. */
  scanCode(visit: SiteVisitor, only?: MemberItem): void;
  /** At least those of its instructions that name a field, or a method. */
  scanCodeFor(naming: 'field' | 'method', visit: SiteVisitor): void;
  /** `withHints` adds what only compilers and tools read. */
  scanDeclarations(visit: SiteVisitor, withHints: boolean): void;
  /** The type or member that has a site. */
  holder(holder: number): Item;
  /** What a reference resolves to, if it names a member. */
  memberAt(reference: number): MemberItem | undefined;
  eachTypeAt(reference: number, visit: (type: NamedType, role: Role) => void, withSignatures: boolean): void;
  /** The kind of a site, where that takes a look at what it refers to. */
  kindAt?(site: Site): Site['kind'];
  /** The type that a virtual call is made on, as far as the instruction says. Undefined for any other site. */
  receiverAt(site: Site): TypeItem | undefined;
  /** Where the runtime tells them apart: those of a generic type or method that a place names. */
  instantiationsAt?(holder: Item, offset: number, generic: Item): Instantiation[];
  /** Where it has the strings that pass the test: in code, constants and attributes. */
  eachString(test: (text: string) => boolean, visit: (text: string, holder: Item, offset: number) => void): void;
  /** The attributes or annotations whose type's name passes the test. */
  eachAttribute(test: (typeName: string) => boolean, visit: (text: string, holder: Item) => void): void;
  /** What would fail to link. */
  linkFaults(): FaultAt[];
  /** Its types that must be the only ones of their name among those of the same `scope`. */
  exclusiveTypes(): { readonly scope: string; readonly types: readonly TypeItem[] };
}
