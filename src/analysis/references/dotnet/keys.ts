/** The hashes by which a module's types and member references are found, made from its tables alone. */
import type { StringOffset } from '../../../dotnet/metadata/heaps.ts';
import { NIL, type Token } from '../../../dotnet/metadata/token.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeReference } from '../../../dotnet/types/type-reference.ts';
import type { KeyVisitor, TypeOrigin } from '../model.ts';
import { keyOfBytes, keyOfText } from '../postings.ts';
import { keyOfPlainTypeName, keyOfTypeName } from '../simple-name.ts';
import { namedBy } from './token-types.ts';

const CONSTRUCTOR_KEY = keyOfText('.ctor');

/** `token` is a TypeDef or a TypeRef. */
function keyOfType(
  { metadata: { strings, bytes }, tables: { TypeDef, TypeRef } }: ModuleDefinition,
  token: Token,
): number {
  const name = (TypeRef.has(token) ? TypeRef : TypeDef).columns.TypeName.raw(token) as StringOffset;
  return (
    keyOfPlainTypeName(bytes, strings.start + name, strings.start + strings.endOf(name)) ??
    keyOfTypeName(strings.get(name))
  );
}

export function eachTypeKey(module: ModuleDefinition, origin: TypeOrigin, visit: KeyVisitor): void {
  const table = origin === 'declared' ? module.tables.TypeDef : module.tables.TypeRef;
  for (let row = 1; row <= table.count; row++) visit(keyOfType(module, table.token(row)), table.token(row));
}

export function eachSupertypeKey(
  module: ModuleDefinition,
  visit: KeyVisitor,
  visitForeign: (supertype: TypeReference) => void,
): void {
  const { TypeDef, InterfaceImpl } = module.tables;
  const keys = new Map<Token, number | null>([[NIL, null]]);
  function keyOf(supertype: Token): number | null {
    if (TypeDef.has(supertype)) return keyOfType(module, supertype);
    const type: TypeDefinition | TypeReference | undefined = namedBy(module.type(supertype));
    if (type?.kind === 'typeReference') visitForeign(type);
    return type === undefined ? null : keyOfType(module, type.token);
  }
  function derive(subtype: Token, supertype: Token): void {
    let key = keys.get(supertype);
    if (key === undefined) {
      key = keyOf(supertype);
      keys.set(supertype, key);
    }
    if (key !== null && subtype !== NIL) visit(key, subtype);
  }
  for (let row = 1; row <= TypeDef.count; row++) derive(TypeDef.token(row), TypeDef.Extends(TypeDef.token(row)));
  for (let row = 1; row <= InterfaceImpl.count; row++) {
    const token = InterfaceImpl.token(row);
    derive(InterfaceImpl.Class(token), InterfaceImpl.Interface(token));
  }
}

export function eachMemberKey({ metadata: { strings, bytes }, tables }: ModuleDefinition, visit: KeyVisitor): void {
  const { MemberRef, TypeRef } = tables;
  const keys = new Map<number, number>();
  const keyAt = (name: number, seed?: number): number =>
    keyOfBytes(bytes, strings.start + name, strings.start + strings.endOf(name as StringOffset), seed);
  for (let row = 1; row <= MemberRef.count; row++) {
    const token = MemberRef.token(row);
    const name = MemberRef.columns.Name.raw(token);
    let key = keys.get(name);
    if (key === undefined) {
      key = keyAt(name);
      keys.set(name, key);
    }
    const parent = key === CONSTRUCTOR_KEY ? MemberRef.Class(token) : NIL;
    visit(TypeRef.has(parent) ? keyAt(TypeRef.columns.TypeName.raw(parent), key) : key, token);
  }
}
