/**
 * What the text has declared. Members get their rows only once the text has ended, type by type, so that their
 * tokens are those of the file whatever the order of the text. Until then they are held by a `Handle`.
 */
import { NIL, type Token } from '../metadata/token.ts';
import type { Span } from './text/sources.ts';

/** A row, perhaps one that is still to be made. Its token is `NIL` until then. */
export interface Handle {
  token: Token;
}

export type DeclarationKind = 'type' | 'field' | 'method' | 'parameter' | 'property' | 'event';

/** A row whose flags the text that follows may add to. */
export class Declaration implements Handle {
  readonly kind: DeclarationKind;
  /** As the text has it, which for a `privatescope` member includes `$PST` and a token. */
  readonly name: string;
  flags: number;
  token = NIL;

  constructor(kind: DeclarationKind, name: string, flags: number) {
    this.kind = kind;
    this.name = name;
    this.flags = flags;
  }
}

export class Member extends Declaration {
  /** An offset in the blob heap, where equal signatures are one entry. Of an event, the token of its type. */
  readonly signature: number;
  readonly span: Span;
  implementationFlags = 0;
  /** Whether it has an ImplMap row, or a FieldLayout row. */
  hasImport = false;
  hasOffset = false;
  /** By sequence number, so the return value's comes first. Most methods have none for that. */
  parameters: (Declaration | undefined)[] = [];

  constructor(kind: DeclarationKind, name: string, flags: number, signature: number, span: Span) {
    super(kind, name, flags);
    this.signature = signature;
    this.span = span;
  }
}

export interface GenericParameter extends Handle {
  readonly name: string;
  readonly flags: number;
  /** By the token of the type. */
  readonly constraints: Map<Token, Handle>;
}

export const NO_GENERICS: readonly GenericParameter[] = [];

export class TypeDeclaration extends Declaration {
  readonly enclosing: TypeDeclaration | undefined;
  /** Where it is first named. */
  readonly span: Span;
  isDefined = false;
  base = NIL;
  generics = NO_GENERICS;
  /** By the token of the interface, the InterfaceImpl row. */
  readonly interfaces = new Map<Token, Token>();
  /** The ClassLayout row. */
  layout = NIL;
  /** In the order of the text. */
  readonly members: Member[] = [];

  constructor(name: string, token: Token, enclosing: TypeDeclaration | undefined, span: Span) {
    super('type', name, 0);
    this.token = token;
    this.enclosing = enclosing;
    this.span = span;
  }

  /** `Shop.Cart/Line` */
  get fullName(): string {
    return this.enclosing === undefined ? this.name : `${this.enclosing.fullName}/${this.name}`;
  }
}

/** The name that goes into the file. */
export function storedName(name: string): string {
  return name.length > 11 && name[name.length - 12] === '$' ? name.replace(/\$PST0[246][\da-fA-F]{6}$/, '') : name;
}
