/* Descriptors (JVMS 4.3) and generic signatures (JVMS 4.7.9.1). A descriptor parses to a signature without generics. */
import { FormatError, unlessDamaged } from '../../binary/errors.ts';
import { checkLimit } from '../../binary/limits.ts';

export type PrimitiveName = 'byte' | 'char' | 'double' | 'float' | 'int' | 'long' | 'short' | 'boolean' | 'void';

export interface ClassType {
  readonly kind: 'class';
  /** The binary name: `java/util/Map$Entry`. */
  readonly name: string;
  readonly typeArguments: readonly JavaType[];
  /** The type before the dot in `Outer<T>.Inner`. */
  readonly outer: ClassType | undefined;
}

export type JavaType =
  | ClassType
  | { readonly kind: 'primitive'; readonly name: PrimitiveName }
  | { readonly kind: 'array'; readonly component: JavaType }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'wildcard'; readonly relation: 'extends' | 'super'; readonly bound: JavaType | undefined };

export interface TypeParameter {
  readonly name: string;
  readonly classBound: JavaType | undefined;
  readonly interfaceBounds: readonly JavaType[];
}

export interface MethodSignature {
  readonly typeParameters: readonly TypeParameter[];
  readonly parameters: readonly JavaType[];
  readonly returnType: JavaType;
  readonly throws: readonly JavaType[];
}

export interface ClassSignature {
  readonly typeParameters: readonly TypeParameter[];
  readonly superclass: JavaType | undefined;
  readonly interfaces: readonly JavaType[];
}

export const PRIMITIVE_NAMES: Readonly<Record<string, PrimitiveName>> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
  V: 'void',
};
const PRIMITIVES = new Map<string, JavaType>(
  Object.entries(PRIMITIVE_NAMES).map(([letter, name]) => [letter, { kind: 'primitive', name }]),
);
const NONE: readonly never[] = [];
const CLASS_NAME_END = /[;<.]/g;

export function classType(name: string): ClassType {
  return { kind: 'class', name, typeArguments: NONE, outer: undefined };
}

/** Takes a primitive wherever a type may stand, since Scala writes such signatures and the JVM never checks them. */
class Parser {
  readonly #text: string;
  readonly #isGeneric: boolean;
  #at = 0;

  constructor(text: string, isGeneric: boolean) {
    this.#text = text;
    this.#isGeneric = isGeneric;
  }

  /** Passes `result` through, if all the text was used. */
  end<Result>(result: Result): Result {
    if (this.#at < this.#text.length) throw this.#fault('the end');
    return result;
  }

  method(): MethodSignature {
    const typeParameters = this.#typeParameters();
    if (!this.#accept('(')) throw this.#fault("'('");
    const parameters: JavaType[] = [];
    while (!this.#accept(')')) parameters.push(this.type(0));
    const returnType = this.type(0);
    const throws: JavaType[] = [];
    while (this.#isGeneric && this.#accept('^')) throws.push(this.type(0));
    return { typeParameters, parameters, returnType, throws };
  }

  class(): ClassSignature {
    const typeParameters = this.#typeParameters();
    const superclass = this.type(0);
    const interfaces: JavaType[] = [];
    while (this.#at < this.#text.length) interfaces.push(this.type(0));
    return { typeParameters, superclass, interfaces };
  }

  type(depth: number): JavaType {
    checkLimit('nesting', depth, this.#at);
    if (this.#accept('L')) return this.#isGeneric ? this.#genericClass(depth) : classType(this.#nameUpTo(';'));
    if (this.#accept('[')) return { kind: 'array', component: this.type(depth + 1) };
    if (this.#isGeneric && this.#accept('T')) return { kind: 'variable', name: this.#nameUpTo(';') };
    const primitive = PRIMITIVES.get(this.#text[this.#at]);
    if (primitive === undefined) throw this.#fault('a type');
    this.#at++;
    return primitive;
  }

  #genericClass(depth: number, outer?: ClassType): ClassType {
    checkLimit('nesting', depth, this.#at);
    CLASS_NAME_END.lastIndex = this.#at;
    if (!CLASS_NAME_END.test(this.#text)) throw this.#fault("a name and ';'");
    const part = this.#text.slice(this.#at, CLASS_NAME_END.lastIndex - 1);
    this.#at += part.length;
    const typeArguments: JavaType[] = [];
    if (this.#accept('<')) while (!this.#accept('>')) typeArguments.push(this.#typeArgument(depth + 1));
    const type: ClassType = { kind: 'class', name: outer ? `${outer.name}$${part}` : part, typeArguments, outer };
    if (this.#accept('.')) return this.#genericClass(depth + 1, type);
    if (!this.#accept(';')) throw this.#fault("';'");
    return type;
  }

  #typeArgument(depth: number): JavaType {
    if (this.#accept('*')) return { kind: 'wildcard', relation: 'extends', bound: undefined };
    if (this.#accept('+')) return { kind: 'wildcard', relation: 'extends', bound: this.type(depth) };
    if (this.#accept('-')) return { kind: 'wildcard', relation: 'super', bound: this.type(depth) };
    return this.type(depth);
  }

  #typeParameters(): readonly TypeParameter[] {
    if (!this.#isGeneric || !this.#accept('<')) return NONE;
    const parameters: TypeParameter[] = [];
    while (!this.#accept('>')) {
      const name = this.#nameUpTo(':');
      const classBound = ':>'.includes(this.#text[this.#at]) ? undefined : this.type(0);
      const interfaceBounds: JavaType[] = [];
      while (this.#accept(':')) interfaceBounds.push(this.type(0));
      parameters.push({ name, classBound, interfaceBounds });
    }
    return parameters;
  }

  #nameUpTo(terminator: string): string {
    const end = this.#text.indexOf(terminator, this.#at);
    if (end <= this.#at) throw this.#fault(`a name and '${terminator}'`);
    const name = this.#text.slice(this.#at, end);
    this.#at = end + 1;
    return name;
  }

  #accept(character: string): boolean {
    if (this.#at >= this.#text.length || this.#text[this.#at] !== character) return false;
    this.#at++;
    return true;
  }

  #fault(expected: string): FormatError {
    const rest = this.#text.slice(this.#at, this.#at + 40);
    return new FormatError({
      offset: this.#at,
      structure: '',
      expected: `${expected} in a ${this.#isGeneric ? 'signature' : 'descriptor'}`,
      found: rest === '' ? 'its end' : `"${rest}"`,
    });
  }
}

// Each of these throws a `FormatError` whose offset is a position in the text.

export function parseFieldDescriptor(text: string): JavaType {
  const parser = new Parser(text, false);
  return parser.end(parser.type(0));
}

export function parseMethodDescriptor(text: string): MethodSignature {
  const parser = new Parser(text, false);
  return parser.end(parser.method());
}

export function parseFieldSignature(text: string): JavaType {
  const parser = new Parser(text, true);
  return parser.end(parser.type(0));
}

export function parseMethodSignature(text: string): MethodSignature {
  const parser = new Parser(text, true);
  return parser.end(parser.method());
}

export function parseClassSignature(text: string): ClassSignature {
  return new Parser(text, true).class();
}

/** Undefined for no text or malformed text. The JVM loads a class whose generic signatures are nonsense. */
export function parseIfWellFormed<Result>(
  parse: (text: string) => Result,
  text: string | undefined,
): Result | undefined {
  return text === undefined ? undefined : unlessDamaged(() => parse(text));
}
