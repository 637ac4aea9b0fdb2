import { formatAssemblyName } from '../metadata/assembly-name.ts';
import { CORE_NAMES } from '../metadata/core-names.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { escapeName } from '../signatures/type-name.ts';
import type { TypeSignature } from '../signatures/type-signature.ts';
import { referencedAssembly } from '../writer/assembly-names.ts';
import type { ModuleBuilder } from '../writer/module-builder.ts';
import { addType } from '../writer/signature-writer.ts';
import { storedName, TypeDeclaration } from './declarations.ts';
import { cited, suggestion } from './diagnostics.ts';
import type { Span } from './text/sources.ts';
import type { Tokens, TypeName } from './text/tokens.ts';

/** The types that ILAsm lets a text name with no assembly. */
const CORE_TYPES = ['System.Object', 'System.String', 'System.ValueType', 'System.Enum'];
const DEFAULT_CORE_ASSEMBLY = 'mscorlib';
/** The facade that forwards the most types. */
const WIDEST_FACADE = 'netstandard';
const GLOBAL_NAME = '<Module>';

/** For a name that the text does not spell. */
export function impliedName(text: string, span: Span): TypeName {
  return { text, dot: text.lastIndexOf('.'), span };
}

/** Dots inside quotes end a namespace only where no other dot does, and never in a nested type or in angle brackets. */
export function splitName(
  { text, dot: plainDot }: TypeName,
  isNested: boolean,
): { TypeNamespace: string; TypeName: string } {
  let dot = plainDot >= 0 || isNested ? plainDot : text.length - 1;
  for (let depth = 0; dot > 0 && (depth > 0 || text[dot] !== '.'); dot--) {
    if (text[dot] === '>') depth++;
    else if (text[dot] === '<') depth--;
  }
  if (plainDot < 0 && text[dot - 1] === '.') dot--;
  return { TypeNamespace: text.slice(0, Math.max(dot, 0)), TypeName: dot > 0 ? text.slice(dot + 1) : text };
}

export class TypeTable {
  /** By row, from the first. */
  readonly declared: TypeDeclaration[];
  #isCoreLibrary = false;
  readonly #module: ModuleBuilder;
  /** Its generation moves on when a name comes to stand for another type. */
  readonly #tokens: Tokens;
  readonly #frameworkTypes: ReadonlySet<string>;
  /** By the scope or the enclosing type, then by name: a TypeDef or a TypeRef. */
  readonly #inScope = new Map<Token, Map<string, Token>>();
  /** By TypeRef row, from the first. */
  readonly #referenceNames: string[] = [];
  /** By the offset of the blob. */
  readonly #specifications = new Map<number, Token>();
  /** By the name that the text knows it by. */
  readonly #assemblies = new Map<string, Token>();
  readonly #modules = new Map<string, Token>();
  #core = NIL;

  constructor(module: ModuleBuilder, tokens: Tokens, frameworkTypes: ReadonlySet<string>) {
    this.#module = module;
    this.#tokens = tokens;
    this.#frameworkTypes = frameworkTypes;
    this.declared = [new TypeDeclaration(GLOBAL_NAME, module.globalType, undefined, { from: 0, to: 0 })];
    this.#namesIn(module.token).set(GLOBAL_NAME, module.globalType);
  }

  get global(): TypeDeclaration {
    return this.declared[0];
  }

  declarationOf(token: Token): TypeDeclaration | undefined {
    return tableOf(token) === TableNumber.TypeDef ? this.declared[rowOf(token) - 1] : undefined;
  }

  /** With its namespace, and without any enclosing type. Empty for a token that is no TypeDef or TypeRef. */
  nameOf(token: Token): string {
    const isReference = tableOf(token) === TableNumber.TypeRef;
    return (isReference ? this.#referenceNames[rowOf(token) - 1] : this.declarationOf(token)?.name) ?? '';
  }

  /** An assembly that the text never declares is referenced with no version and no key, which .NET accepts. */
  assembly(alias: string, name: string = alias): Token {
    let token = this.#assemblies.get(alias);
    if (token === undefined) {
      token = this.#module.tables.AssemblyRef.add({ Name: name });
      this.#assemblies.set(alias, token);
    }
    return token;
  }

  moduleNamed(name: string): Token {
    let token = this.#modules.get(name);
    if (token === undefined) {
      token = this.#module.tables.ModuleRef.add({ Name: name });
      this.#modules.set(name, token);
    }
    return token;
  }

  /** For `.mscorlib`: the text itself defines `System.Object`. */
  becomeCoreLibrary(): void {
    this.#isCoreLibrary = true;
    this.#tokens.generation++;
  }

  /** A type of the core library: the text's own, if that is what it is. */
  core(name: TypeName): Token {
    const module = this.#module;
    if (this.#isCoreLibrary) return this.named(module.token, name);
    if (this.#core === NIL) {
      const { AssemblyRef } = module.tables;
      const byName = new Map([...AssemblyRef].reverse().map((row) => [AssemblyRef.get(row, 'Name'), row]));
      this.#core = CORE_NAMES.map((name) => byName.get(name)).find(Boolean) ?? this.assembly(DEFAULT_CORE_ASSEMBLY);
    }
    return this.named(this.#core, name);
  }

  /** A name with no assembly before it. */
  unscoped(typeName: TypeName): Token {
    const { text: name, span } = typeName;
    const own = this.#namesIn(this.#module.token).get(name);
    if (own !== undefined) return own;
    if (CORE_TYPES.includes(name)) return this.core(typeName);
    if (!this.#frameworkTypes.has(name)) return this.named(this.#module.token, typeName);
    const token = this.named(this.assembly(WIDEST_FACADE), typeName);
    this.#namesIn(this.#module.token).set(name, token);
    const advice = `Name its assembly to be sure: [System.Runtime]${name}.`;
    this.#tokens.diagnostics.warning(
      span,
      `${cited(name)} is not defined here, so it is taken from ${WIDEST_FACADE}. ${advice}`,
    );
    return token;
  }

  /** `scope` is the module itself, an assembly, another module, `NIL`, or the enclosing type. */
  named(scope: Token, typeName: TypeName): Token {
    const { text: name, span } = typeName;
    const names = this.#namesIn(scope);
    let token = names.get(name);
    if (token !== undefined) return token;
    const { TypeDef, TypeRef, NestedClass } = this.#module.tables;
    const enclosing = this.declarationOf(scope);
    const parts = splitName(typeName, enclosing !== undefined || tableOf(scope) === TableNumber.TypeRef);
    if (enclosing === undefined && scope !== this.#module.token) {
      token = TypeRef.add({ ResolutionScope: scope, TypeName: parts.TypeName, TypeNamespace: parts.TypeNamespace });
      this.#referenceNames.push(name);
    } else {
      token = TypeDef.add({ TypeNamespace: parts.TypeNamespace, TypeName: storedName(parts.TypeName) });
      if (CORE_TYPES.includes(name) || this.#frameworkTypes.has(name)) this.#tokens.generation++;
      this.declared.push(new TypeDeclaration(name, token, enclosing, span));
      if (enclosing !== undefined) NestedClass.add({ NestedClass: token, EnclosingClass: scope });
    }
    names.set(name, token);
    return token;
  }

  specification(type: TypeSignature): Token {
    const offset = addType(this.#module.heaps.blobs, type);
    let token = this.#specifications.get(offset);
    if (token === undefined) {
      token = this.#module.tables.TypeSpec.add({ Signature: offset });
      this.#specifications.set(offset, token);
    }
    return token;
  }

  /** As attribute blobs name a type: `Shop.Cart+Line, Shop, Version=1.0.0.0, ...`. */
  reflectionName(token: Token): string {
    const { TypeRef, AssemblyRef } = this.#module.tables;
    const names: string[] = [];
    let scope = token;
    while (this.nameOf(scope) !== '') {
      names.unshift(escapeName(this.nameOf(scope)));
      scope = TypeRef.has(scope)
        ? TypeRef.get(scope, 'ResolutionScope')
        : (this.declarationOf(scope)?.enclosing?.token ?? NIL);
    }
    const assembly = AssemblyRef.has(scope) ? `, ${formatAssemblyName(referencedAssembly(this.#module, scope))}` : '';
    return names.join('+') + assembly;
  }

  /** The types that are named and never defined. Of a nest of them, only the outermost. */
  get missing(): TypeDeclaration[] {
    const isThere = (type: TypeDeclaration | undefined): boolean =>
      type === undefined || type === this.global || type.isDefined;
    return this.declared.filter((type) => !isThere(type) && isThere(type.enclosing));
  }

  reportMissing(): void {
    const names = this.declared.filter(({ isDefined }) => isDefined).map(({ fullName }) => fullName);
    for (const { fullName, span } of this.missing) {
      const advice = 'For a type of another assembly, name that first, as in [System.Runtime]System.Math.';
      this.#tokens.diagnostics.error(
        span,
        () => `No .class defines ${cited(fullName)}. ${advice}${suggestion(fullName, names)}`,
      );
    }
  }

  #namesIn(scope: Token): Map<string, Token> {
    let names = this.#inScope.get(scope);
    if (names === undefined) {
      names = new Map();
      this.#inScope.set(scope, names);
    }
    return names;
  }
}
