/** An API as compiled clients see it. Each platform supplies one, and the comparison knows nothing else. */
import type { FormatError } from '../../binary/errors.ts';
import type { Platform } from '../../workspace/host.ts';
import type { TypeView } from '../../workspace/view.ts';
import type { Position } from '../gate/finding.ts';
import type { Tell } from './change.ts';

/** Who outside the library may use something. A greater number is wider. */
export const Reach = { nobody: 0, subclasses: 1, everybody: 2 } as const;
export type Reach = (typeof Reach)[keyof typeof Reach];

/** What a declaration has or has not. `TRAIT_RULES` says what it means to gain or lose each. */
export type Trait =
  | 'final'
  | 'readonly'
  | 'varargs'
  | 'extension'
  | 'required'
  | 'volatile'
  | 'transient'
  | 'synchronized'
  | 'native'
  | 'ref struct'
  | 'readonly this'
  | 'deprecated'
  | 'obsolete as an error'
  | 'experimental';

export interface Attribute {
  /** The full name of its type. */
  readonly name: string;
  /** Two with the same key have the same text, which costs more. */
  readonly key: string;
  text(): string;
}

export interface TypeParameter {
  readonly name: string;
  readonly variance: 'in' | 'out' | undefined;
  /** Text by key, of those that the runtime enforces. */
  readonly constraints: ReadonlyMap<string, string>;
  /** Those that only a compiler enforces. */
  readonly sourceConstraints: readonly string[];
  /** Whether every argument that meets the constraints also meets the one with this key. */
  implies(key: string): boolean;
}

export interface Parameter {
  /** Only where a caller can use it. */
  readonly name: string | undefined;
  /** `ref`, `out`, `in` or empty. */
  readonly passing: string;
  readonly defaultValue: string | undefined;
}

export interface ApiElement {
  /** `Shop.Cart`, `Shop.Cart::Add(int)` */
  readonly subject: string;
  readonly declaration: string;
  readonly reach: Reach;
  readonly isAbstract: boolean;
  readonly traits: readonly Trait[];
  /** Less those that a compiler adds, and those that a trait stands for. */
  readonly attributes: readonly Attribute[];
  /** The names of all its attributes. */
  readonly marks: readonly string[];
  /** Where the runtime knows of them. */
  readonly typeParameters: readonly TypeParameter[];
  /** Where the runtime does not: the generic form of each part that has one, with type variables by position. */
  readonly erasedGenerics: ReadonlyMap<string, string>;
  readonly source: Position | null;
}

export interface ApiMember extends ApiElement {
  /** The platform's own object. */
  readonly definition: unknown;
  readonly owner: ApiType;
  readonly kind: 'field' | 'method' | 'constructor';
  readonly name: string;
  /** All that the runtime matches a reference by. */
  readonly key: string;
  readonly isStatic: boolean;
  /** Made by a compiler, or `internal` in Kotlin: it satisfies a reference, but no client's source can make one to it. */
  readonly isSynthetic: boolean;
  /** A stand-in for a method that the source has under another signature, or in a supertype. */
  readonly isBridge: boolean;
  /** Though abstract, no client need supply it: Object has a body for it, or it is an element with a default. */
  readonly isOptional: boolean;
  /** A reference to a subtype finds it. */
  readonly isInherited: boolean;
  /** `final` refuses an override, and `direct` ignores one. */
  readonly dispatch: 'virtual' | 'final' | 'direct';
  /** The file itself shows that a supertype has this member too. */
  readonly isOverride: boolean;
  /** The value that a compiler copies into clients, which then never refer to the field. */
  readonly constant: string | undefined;
  /** False for a constant that exists only at compile time. */
  readonly hasStorage: boolean;
  readonly parameters: readonly Parameter[];
  /** The keys of the types in its `throws` clause. */
  readonly exceptions: readonly string[];
  /** A quick test that nothing differs from a member of the same key. It may say no for any that is not plain. */
  isPlainlyLike(next: ApiMember): boolean;
  /** Where a reference says more than `key` does: tells how that differs for a member of the same key. */
  compareReference?(next: ApiMember, tell: Tell): void;
}

/** A type that is referred to and was not found. */
export interface MissingType {
  readonly isMissing: true;
  readonly name: string;
  readonly key: string;
  readonly subject: string;
  readonly isInterface: boolean;
}

export interface ApiType extends ApiElement {
  readonly isMissing: false;
  readonly view: TypeView;
  /** As the runtime names the definition. */
  readonly name: string;
  /** The name, and for a supertype whatever type arguments the runtime knows of. */
  readonly key: string;
  readonly path: string;
  /** Only kinds that the runtime tells apart. An enum's has its underlying type. */
  readonly kind: string;
  readonly isInterface: boolean;
  readonly isSealed: boolean;
  /** What the runtime enforces, which may be wider than `reach`. */
  readonly linkReach: Reach;
  /** False in a package that its module keeps to itself. */
  readonly isExported: boolean;
  readonly enclosing: ApiType | undefined;
  /** The base class first. */
  readonly directSupertypes: readonly Supertype[];
  /** Those that it declares, by key: all but the hidden ones that cannot affect a client. */
  readonly members: ReadonlyMap<string, ApiMember>;
  /** The names of the only types that may extend it, or none. */
  readonly permitted: readonly string[];
  readonly serialVersion: string | undefined;
  /** Any that it declares. */
  member(key: string): ApiMember | undefined;
  /** The definitions of the supertypes' members whose bodies it supplies under other keys. */
  readonly explicitlyImplemented: readonly unknown[];
  /** Whether both versions found it in one file, such as the installed runtime's. */
  isInSameFile(other: ApiType): boolean;
  fault(expected: string, found: string): FormatError;
}

export type Supertype = ApiType | MissingType;

/** An assembly, or all the classes of a class path. */
export interface Library {
  readonly platform: Platform;
  readonly path: string;
  /** By name, of any reach, with those that it forwards. */
  readonly types: ReadonlyMap<string, Supertype>;
  /** Any type that its code can refer to. */
  resolve(name: string): Supertype | undefined;
  /** The library that a type has moved to, if this one only forwards it. */
  forwardOf(name: string): string | undefined;
  /** Whether a subclass of `type` that lacks this method fails. .NET refuses to load it. The JVM minds only a call. */
  needs(type: ApiType, member: ApiMember): boolean;
  /** Where this one takes the framework's types for missing: the same library, with them looked up. */
  withFramework?(): Library;
}

/** `Add(int)` */
export function parameterText({ subject, owner }: ApiMember): string {
  return subject.slice(owner.subject.length + '::'.length);
}
