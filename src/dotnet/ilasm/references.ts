import type { Cursor } from '../../binary/cursor.ts';
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { phrase } from '../../binary/phrase.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import type { Tables } from '../metadata/accessors.ts';
import { readCompressed } from '../metadata/compressed.ts';
import { MemberAccess } from '../metadata/flags.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column } from '../metadata/table.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { FragmentCache } from './fragment-cache.ts';
import type { Listing } from './listing.ts';
import type { Names } from './names.ts';
import { assemblyNamesakes, nestedNamesakes } from './namesakes.ts';
import { quoted } from './quoting.ts';
import {
  EXPECTED,
  type GenericNames,
  genericCount,
  isFieldHeader,
  NO_GENERIC_NAMES,
  SignaturePrinter,
} from './signature-printer.ts';

/** The first TypeDef, whose members are the module's global ones. */
export const GLOBAL_TYPE = ((TableNumber.TypeDef << 24) | 1) as Token;

/** More than references take on average. Memory that is never written costs nothing, and growing would copy it all. */
const BYTES_A_KEY = 100;
const COLONS = phrase('::');
const CACHED_TABLES = [
  'TypeRef',
  'TypeDef',
  'Field',
  'MethodDef',
  'MemberRef',
  'TypeSpec',
  'MethodSpec',
] as const satisfies (keyof Tables)[];

/** Writes references to types and members. */
export class References {
  readonly signatures: SignaturePrinter;
  readonly #metadata: Metadata;
  readonly #tables: Tables;
  readonly #listing: Listing;
  readonly #out: TextSink;
  readonly #names: Names;
  /** By table number, where the table's keys start in the caches. */
  readonly #firstKey = new Int32Array(TableNumber.MethodSpec + 1);
  readonly #anywhere: FragmentCache;
  /** Text that names a generic parameter, and so holds only until the scope changes. */
  readonly #inScope: FragmentCache;
  /** By row, 1 for each TypeRef that the text has named. */
  readonly #mentioned: Uint8Array;
  #depth = 0;
  #aliased: Set<Token> | undefined;
  #namesakes: Set<Token> | undefined;

  constructor(metadata: Metadata, listing: Listing, names: Names) {
    this.signatures = new SignaturePrinter(metadata, listing, names, (type) => this.token(type));
    this.#metadata = metadata;
    this.#tables = metadata.tables;
    this.#listing = listing;
    this.#out = listing.out;
    this.#names = names;
    this.#mentioned = new Uint8Array(metadata.tables.TypeRef.count + 1);
    let keyCount = 0;
    for (const name of CACHED_TABLES) {
      this.#firstKey[TableNumber[name]] = keyCount;
      keyCount += metadata.tables[name].count + 1;
    }
    this.#anywhere = new FragmentCache(listing, keyCount, BYTES_A_KEY * keyCount);
    this.#inScope = new FragmentCache(listing, keyCount);
  }

  setScope(typeNames: GenericNames, methodNames: GenericNames = NO_GENERIC_NAMES): void {
    const { signatures } = this;
    if (typeNames === signatures.typeNames && methodNames === signatures.methodNames) return;
    signatures.typeNames = typeNames;
    signatures.methodNames = methodNames;
    this.#inScope.clear();
  }

  /** A reference to any type, field or method. The row must exist. */
  token(token: Token): void {
    const key = this.#firstKey[tableOf(token)] + rowOf(token);
    if (!this.#anywhere.replay(key)) this.#tokenInScope(token, key);
  }

  #tokenInScope(token: Token, key: number): void {
    const { signatures } = this;
    if (this.#inScope.replay(key)) {
      signatures.scopeUses++;
      return;
    }
    const start = this.#out.length;
    const { scopeUses } = signatures;
    this.#spell(token);
    (scopeUses === signatures.scopeUses ? this.#anywhere : this.#inScope).save(key, start);
  }

  /** A type, with its generic parameters as numbers. */
  numbered(type: Token): void {
    this.signatures.byNumber = true;
    this.signatures.token(type);
    this.signatures.byNumber = false;
  }

  /** The token in a cell that must not be empty. */
  cell(column: Column, row: Token, token: Token): void {
    if (token === NIL) throw column.fault(row, 'a row', 'none');
    this.token(token);
  }

  /** With the word that `ldtoken` and an attribute's owner put before a member. */
  anyToken(token: Token): void {
    const table = tableOf(token);
    if (this.#isField(token)) this.#out.text('field ');
    else if (table === TableNumber.MethodDef || table === TableNumber.MemberRef || table === TableNumber.MethodSpec) {
      this.#out.text('method ');
    }
    this.token(token);
  }

  isMentioned(typeRef: Token): boolean {
    return this.#mentioned[rowOf(typeRef)] === 1;
  }

  #isField(token: Token): boolean {
    if (tableOf(token) !== TableNumber.MemberRef) return tableOf(token) === TableNumber.Field;
    return isFieldHeader(this.signatures.open(token, EXPECTED.member).u8());
  }

  /** An accessor in its property or event, where its generic parameters are the ones in scope. */
  accessor(method: Token): void {
    if (this.signatures.typeNames === NO_GENERIC_NAMES) this.token(method);
    else this.#member(method, undefined, false);
  }

  /** The name of a Field, MethodDef or MemberRef. */
  memberName(token: Token): void {
    const { Field, MethodDef, MemberRef } = this.#tables;
    const number = tableOf(token);
    const isField = number === TableNumber.Field;
    const defined = isField ? Field.columns : number === TableNumber.MethodDef ? MethodDef.columns : undefined;
    const name = this.#names.offsetIn((defined ?? MemberRef.columns).Name, token);
    const flags = defined === undefined ? -1 : defined.Flags.raw(token);
    // Such members may share a name and a signature.
    if ((flags & MemberAccess.CompilerControlled[0]) === 0) this.#nameWithToken(name, token);
    else if (isField) this.#names.write(name, true);
    else this.#names.method(name);
  }

  /** `Namespace.Name`, with no scope and no enclosing type. */
  typeName({ columns }: Tables['TypeDef' | 'TypeRef' | 'ExportedType'], token: Token): void {
    const namespace = this.#names.offsetIn(columns.TypeNamespace, token);
    if (namespace !== 0) {
      this.#names.write(namespace, true);
      this.#out.char(0x2e);
    }
    this.#namesakes ??= nestedNamesakes(this.#tables);
    if (this.#namesakes.has(token)) this.#nameWithToken(this.#names.offsetIn(columns.TypeName, token), token);
    else this.#names.dotted(columns.TypeName, token);
  }

  /** The assembler takes the ending off again. */
  #nameWithToken(name: StringOffset, token: Token): void {
    const quotedName = this.#names.quoted(name, "'");
    this.#out.text(quotedName.slice(0, -1)).text('$PST').hex(token, 8, true).text("'");
  }

  /** Whether an earlier AssemblyRef has the same name, so that this one needs another. */
  hasAlias(assemblyRef: Token): boolean {
    this.#aliased ??= assemblyNamesakes(this.#tables);
    return this.#aliased.has(assemblyRef);
  }

  /** The name by which the text knows an AssemblyRef. */
  assemblyAlias(assemblyRef: Token): void {
    const { AssemblyRef } = this.#tables;
    if (!this.hasAlias(assemblyRef)) this.#names.dotted(AssemblyRef.columns.Name, assemblyRef);
    else this.#out.text(quoted(`${AssemblyRef.Name(assemblyRef)}#${rowOf(assemblyRef)}`, "'"));
  }

  #spell(token: Token): void {
    switch (tableOf(token)) {
      case TableNumber.TypeDef:
      case TableNumber.TypeRef:
        this.#className(token);
        break;
      case TableNumber.TypeSpec:
        this.signatures.token(token);
        break;
      case TableNumber.MethodSpec: {
        const { MethodSpec } = this.#tables;
        const method = MethodSpec.Method(token);
        if (method === NIL) throw MethodSpec.columns.Method.fault(token, 'a method', 'none');
        this.#member(method, this.signatures.open(token, EXPECTED.instantiation), true);
        break;
      }
      default:
        this.#member(token, undefined, true);
    }
  }

  #className(token: Token): void {
    const { TypeDef, TypeRef } = this.#tables;
    const table = tableOf(token) === TableNumber.TypeDef ? TypeDef : TypeRef;
    const scope = table === TypeDef ? this.#metadata.ownerOf(token) : TypeRef.ResolutionScope(token);
    if (table === TypeRef) this.#mentioned[rowOf(token)] = 1;
    // Some obfuscators make a TypeRef its own scope, which says no more than having none.
    if (scope === token && table === TypeRef) this.#scope(NIL);
    else if (tableOf(scope) === table.number) {
      if (++this.#depth > LIMITS.nesting.most) {
        checkLimit('nesting', this.#depth, table.columns.TypeName.offsetOf(token), table.pathOf(token));
      }
      this.token(scope);
      this.#depth--;
      this.#out.char(0x2f);
    } else if (table === TypeRef) this.#scope(scope);
    this.typeName(table, token);
  }

  #scope(scope: Token): void {
    if (scope === NIL) this.#out.text('[*]');
    else if (tableOf(scope) !== TableNumber.Module) {
      const isModule = tableOf(scope) === TableNumber.ModuleRef;
      this.#out.text(isModule ? '[.module ' : '[');
      if (isModule) this.#names.dotted(this.#tables.ModuleRef.columns.Name, scope);
      else this.assemblyAlias(scope);
      this.#out.text(']');
    }
  }

  /** `instantiation` is at the start of a MethodSpec's signature. */
  #member(token: Token, instantiation: Cursor | undefined, byNumber: boolean): void {
    const { signatures } = this;
    const out = this.#out;
    const mustBeMethod = instantiation !== undefined || tableOf(token) === TableNumber.MethodDef;
    const input = signatures.open(token, mustBeMethod ? EXPECTED.method : EXPECTED.member);
    const header = input.u8();
    const isMethod = !isFieldHeader(header);
    const generics = isMethod ? genericCount(input, header) : 0;
    const count = isMethod ? readCompressed(input) : 0;
    if (isMethod) signatures.convention(header);
    signatures.byNumber = byNumber;
    signatures.type(input);
    signatures.byNumber = false;
    out.char(0x20);
    const parent = tableOf(token) === TableNumber.MemberRef ? this.#tables.MemberRef.Class(token) : token;
    this.#owner(parent);
    // A vararg call names the method itself as its parent, whose name may need more than the reference has.
    this.memberName(tableOf(parent) === TableNumber.MethodDef ? parent : token);
    if (!isMethod) return;
    if (instantiation !== undefined) {
      instantiation.skip(1);
      signatures.typeArguments(instantiation);
    } else if (generics > 0) out.text(`<[${generics}]>`);
    signatures.byNumber = byNumber;
    signatures.parameters(input, count);
    signatures.byNumber = false;
  }

  /** `Type::`, or nothing for a global member. `parent` is a MemberRef's, or else the member itself. */
  #owner(parent: Token): void {
    const isMember = tableOf(parent) === TableNumber.MethodDef || tableOf(parent) === TableNumber.Field;
    const owner = isMember ? this.#metadata.ownerOf(parent) : parent;
    if (owner === NIL || owner === GLOBAL_TYPE) return;
    if (tableOf(owner) === TableNumber.ModuleRef) this.#scope(owner);
    else this.token(owner);
    this.#listing.put(COLONS);
  }
}
