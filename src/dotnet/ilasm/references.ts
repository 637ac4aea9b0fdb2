import { checkLimit } from '../../binary/limits.ts';
import type { TextSink } from '../../binary/text-sink.ts';
import type { Tables } from '../metadata/accessors.ts';
import { MemberAccess } from '../metadata/flags.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import type { Metadata } from '../metadata/metadata.ts';
import type { Column } from '../metadata/table.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, rowOf, type Token, tableOf } from '../metadata/token.ts';
import { memberSignature, methodSignature, methodSpecArguments, typeSpec } from '../signatures/signatures.ts';
import {
  type ArrayType,
  type CallingConvention,
  type MethodSignature,
  PRIMITIVE_CODES,
  type TypeSignature,
} from '../signatures/type-signature.ts';
import { FragmentCache } from './fragment-cache.ts';
import type { Listing } from './listing.ts';
import type { Names } from './names.ts';
import { type Phrase, phrase } from './phrase.ts';
import { quoted } from './quoting.ts';

/** The first TypeDef, whose members are the module's global ones. */
export const GLOBAL_TYPE = ((TableNumber.TypeDef << 24) | 1) as Token;

/** By position, the names of the generic parameters in scope. Zero where only the number will do. */
export type GenericNames = readonly StringOffset[];
export const NO_GENERIC_NAMES: GenericNames = [];

const CONVENTION_WORDS: Readonly<Record<CallingConvention, string>> = {
  default: '',
  vararg: 'vararg ',
  cdecl: 'unmanaged cdecl ',
  stdcall: 'unmanaged stdcall ',
  thiscall: 'unmanaged thiscall ',
  fastcall: 'unmanaged fastcall ',
  unmanaged: 'unmanaged ',
  nativeVararg: 'callconv(11) ',
};
const PRIMITIVES = new Map(Object.keys(PRIMITIVE_CODES).map((name) => [name, phrase(name)]));
const [CLASS, VALUETYPE, INSTANCE, COMMA, COLONS] = ['class ', 'valuetype ', 'instance ', ', ', '::'].map(phrase);
const SUFFIXES = { vector: '[]', pointer: '*', byref: '&', pinned: ' pinned' } as const;
const CACHED_TABLES = [
  'TypeRef',
  'TypeDef',
  'Field',
  'MethodDef',
  'MemberRef',
  'TypeSpec',
  'MethodSpec',
] as const satisfies (keyof Tables)[];

function bound({ sizes, lowerBounds }: ArrayType, dimension: number): string {
  const lower = lowerBounds[dimension];
  // A size of zero before the last only holds a place.
  const size = sizes[dimension] || (dimension === sizes.length - 1 && !lower ? 0 : undefined);
  if (size === undefined) return lower === undefined ? '' : `${lower}...`;
  return lower ? `${lower}...${lower + size - 1}` : `${size}`;
}

function arrayShape(type: ArrayType): string {
  return `[${Array.from({ length: type.rank }, (_, dimension) => bound(type, dimension)).join(',') || '...'}]`;
}

/** Writes types, and references to types and members. */
export class References {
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
  #typeNames = NO_GENERIC_NAMES;
  #methodNames = NO_GENERIC_NAMES;
  /** Set while writing a member's own signature, whose generic parameters are not those in scope. */
  #byNumber = false;
  /** How often text has depended on the scope. Comparing it before and after tells which cache a piece goes in. */
  #scopeUses = 0;
  #depth = 0;
  #aliased: Set<Token> | undefined;

  constructor(metadata: Metadata, listing: Listing, names: Names) {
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
    this.#anywhere = new FragmentCache(listing, keyCount);
    this.#inScope = new FragmentCache(listing, keyCount);
  }

  setScope(typeNames: GenericNames, methodNames: GenericNames = NO_GENERIC_NAMES): void {
    if (typeNames === this.#typeNames && methodNames === this.#methodNames) return;
    this.#typeNames = typeNames;
    this.#methodNames = methodNames;
    this.#inScope.clear();
  }

  /** A reference to any type, field or method. The row must exist. */
  token(token: Token): void {
    const key = this.#firstKey[tableOf(token)] + rowOf(token);
    if (this.#anywhere.replay(key)) return;
    if (this.#inScope.replay(key)) {
      this.#scopeUses++;
      return;
    }
    const start = this.#out.length;
    const scopeUses = this.#scopeUses;
    this.#spell(token);
    (scopeUses === this.#scopeUses ? this.#anywhere : this.#inScope).save(key, start);
  }

  /** A type, with its generic parameters as numbers. */
  numbered(type: Token): void {
    this.#byNumber = true;
    this.#innerToken(type);
    this.#byNumber = false;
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
    return memberSignature(this.#metadata, token).kind === 'field';
  }

  type(type: TypeSignature): void {
    const out = this.#out;
    switch (type.kind) {
      case 'primitive':
        this.#listing.put(PRIMITIVES.get(type.name) as Phrase);
        break;
      case 'named':
        this.#listing.put(type.isValueType ? VALUETYPE : CLASS);
        this.#innerToken(type.token);
        break;
      case 'generic':
        this.type(type.type);
        this.#typeArguments(type.arguments);
        break;
      case 'typeParameter':
        this.#genericParameter('!', this.#typeNames, type.index);
        break;
      case 'methodParameter':
        this.#genericParameter('!!', this.#methodNames, type.index);
        break;
      case 'array':
        this.type(type.element);
        out.text(arrayShape(type));
        break;
      case 'modified':
        this.type(type.element);
        out.text(type.required ? ' modreq(' : ' modopt(');
        this.#innerToken(type.modifier);
        out.text(')');
        break;
      case 'functionPointer':
        out.text('method ');
        this.callSite(type.signature, ' *');
        break;
      default:
        this.type(type.element);
        out.text(SUFFIXES[type.kind]);
    }
  }

  /** A signature with no name, as after `calli`. */
  callSite(signature: MethodSignature, between = ''): void {
    this.convention(signature);
    this.type(signature.returnType);
    this.#out.text(between);
    this.parameters(signature.parameters, signature.fixedParameterCount);
  }

  convention({ hasThis, explicitThis, convention }: MethodSignature): void {
    if (hasThis) this.#listing.put(INSTANCE);
    if (explicitThis) this.#out.text('explicit ');
    if (convention !== 'default') this.#out.text(CONVENTION_WORDS[convention]);
  }

  parameters(types: readonly TypeSignature[], fixedCount: number = types.length): void {
    this.#out.char(0x28);
    this.#list(types, fixedCount);
    this.#out.char(0x29);
  }

  /** An accessor in its property or event, where its generic parameters are the ones in scope. */
  accessor(method: Token): void {
    if (this.#typeNames === NO_GENERIC_NAMES) this.token(method);
    else this.#member(method, undefined, false);
  }

  /** The name of a Field, MethodDef or MemberRef. */
  memberName(token: Token): void {
    const { Field, MethodDef, MemberRef } = this.#tables;
    const number = tableOf(token);
    const isField = number === TableNumber.Field;
    const nameColumn = (isField ? Field : number === TableNumber.MethodDef ? MethodDef : MemberRef).columns.Name;
    const name = this.#names.offsetIn(nameColumn, token);
    const flags = number === TableNumber.MemberRef ? -1 : (isField ? Field : MethodDef).columns.Flags.raw(token);
    if ((flags & MemberAccess.CompilerControlled[0]) === 0) {
      // Such members may share a name and a signature. The assembler takes this ending off again.
      const quotedName = this.#names.quoted(name, "'");
      this.#out.text(quotedName.slice(0, -1)).text('$PST').hex(token, 8, true).text("'");
    } else if (!isField && this.#names.isConstructor(name)) this.#out.text(this.#metadata.strings.get(name));
    else this.#names.write(name, true);
  }

  /** `Namespace.Name`, with no scope and no enclosing type. */
  typeName({ columns }: Tables['TypeDef' | 'TypeRef' | 'ExportedType'], token: Token): void {
    const namespace = this.#names.offsetIn(columns.TypeNamespace, token);
    if (namespace !== 0) {
      this.#names.write(namespace, true);
      this.#out.char(0x2e);
    }
    this.#names.dotted(columns.TypeName, token);
  }

  /** Whether an earlier AssemblyRef has the same name, so that this one needs another. */
  hasAlias(assemblyRef: Token): boolean {
    if (this.#aliased === undefined) {
      const { AssemblyRef } = this.#tables;
      const seen = new Set<string>();
      this.#aliased = new Set();
      for (const row of AssemblyRef) {
        if (seen.has(AssemblyRef.Name(row))) this.#aliased.add(row);
        seen.add(AssemblyRef.Name(row));
      }
    }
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
        this.type(typeSpec(this.#metadata, token));
        break;
      case TableNumber.MethodSpec: {
        const { MethodSpec } = this.#tables;
        const method = MethodSpec.Method(token);
        if (method === NIL) throw MethodSpec.columns.Method.fault(token, 'a method', 'none');
        this.#member(method, methodSpecArguments(this.#metadata, token), true);
        break;
      }
      default:
        this.#member(token, undefined, true);
    }
  }

  /** A TypeSpec inside a signature shares the signature's generic parameters, so its text cannot be kept. */
  #innerToken(token: Token): void {
    if (tableOf(token) === TableNumber.TypeSpec) this.#spell(token);
    else this.token(token);
  }

  #className(token: Token): void {
    const { TypeDef, TypeRef } = this.#tables;
    const table = tableOf(token) === TableNumber.TypeDef ? TypeDef : TypeRef;
    const scope = table === TypeDef ? this.#metadata.ownerOf(token) : TypeRef.ResolutionScope(token);
    if (table === TypeRef) this.#mentioned[rowOf(token)] = 1;
    // Some obfuscators make a TypeRef its own scope, which says no more than having none.
    if (scope === token && table === TypeRef) this.#scope(NIL);
    else if (tableOf(scope) === table.number) {
      checkLimit('nesting', ++this.#depth, table.columns.TypeName.offsetOf(token), table.pathOf(token));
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

  #member(token: Token, typeArguments: readonly TypeSignature[] | undefined, byNumber: boolean): void {
    const out = this.#out;
    const signature = typeArguments ? methodSignature(this.#metadata, token) : memberSignature(this.#metadata, token);
    this.#byNumber = byNumber;
    if (signature.kind === 'method') this.convention(signature);
    this.type(signature.kind === 'method' ? signature.returnType : signature.type);
    this.#byNumber = false;
    out.char(0x20);
    this.#owner(token);
    // A vararg call names the method itself as its parent, whose name may need more than the reference has.
    const parent = tableOf(token) === TableNumber.MemberRef ? this.#tables.MemberRef.Class(token) : NIL;
    this.memberName(tableOf(parent) === TableNumber.MethodDef ? parent : token);
    if (signature.kind === 'field') return;
    if (typeArguments !== undefined) this.#typeArguments(typeArguments);
    else if (signature.genericParameterCount > 0) out.text(`<[${signature.genericParameterCount}]>`);
    this.#byNumber = byNumber;
    this.parameters(signature.parameters, signature.fixedParameterCount);
    this.#byNumber = false;
  }

  /** `Type::`, or nothing for a global member. */
  #owner(member: Token): void {
    let owner = tableOf(member) === TableNumber.MemberRef ? this.#tables.MemberRef.Class(member) : member;
    // A vararg call names the method itself as its parent.
    if (tableOf(owner) === TableNumber.MethodDef || tableOf(owner) === TableNumber.Field) {
      owner = this.#metadata.ownerOf(owner);
    }
    if (owner === NIL || owner === GLOBAL_TYPE) return;
    if (tableOf(owner) === TableNumber.ModuleRef) this.#scope(owner);
    else this.token(owner);
    this.#listing.put(COLONS);
  }

  #typeArguments(types: readonly TypeSignature[]): void {
    this.#out.char(0x3c);
    this.#list(types, types.length);
    this.#out.char(0x3e);
  }

  #list(types: readonly TypeSignature[], fixedCount: number): void {
    for (let i = 0; i < types.length; i++) {
      if (i > 0) this.#listing.put(COMMA);
      if (i === fixedCount) this.#out.text('..., ');
      this.type(types[i]);
    }
  }

  #genericParameter(mark: string, names: GenericNames, index: number): void {
    this.#out.text(mark);
    if (!this.#byNumber) this.#scopeUses++;
    if (this.#byNumber || index >= names.length || names[index] === 0) this.#out.decimal(index);
    else this.#names.write(names[index], false);
  }
}
