import { checkLimit, LIMITS } from '../../binary/limits.ts';
import type { Column } from '../metadata/table.ts';
import { NIL, type Token } from '../metadata/token.ts';

export function qualify(namespace: string, name: string): string {
  return namespace === '' ? name : `${namespace}.${name}`;
}

/** What TypeDef, TypeRef and ExportedType rows share. */
export interface TypeNaming {
  readonly namespace: string;
  /** As the file has it: ``List`1``. */
  readonly name: string;
  readonly declaringType: TypeNaming | undefined;
  /** As `Type.FullName` spells it: ``System.Collections.Generic.List`1+Enumerator``. */
  readonly fullName: string;
}

export function fullNameOf({ namespace, name, declaringType }: TypeNaming): string {
  return declaringType === undefined
    ? qualify(namespace, name)
    : `${declaringType.fullName}+${qualify(namespace, name)}`;
}

export function outermost<Type extends { readonly declaringType: Type | undefined }>(type: Type): Type {
  return type.declaringType === undefined ? type : outermost(type.declaringType);
}

/** The row that encloses `token`, or `NIL`. It has checked the whole chain, so callers may follow it by recursion. */
export function enclosingRow(token: Token, column: Column, enclosing: (token: Token) => Token): Token {
  const first = enclosing(token);
  for (let outer = first, depth = 1; outer !== NIL; outer = enclosing(outer)) {
    if (outer === token) throw column.fault(token, 'a type inside another', 'a type inside itself');
    if (++depth > LIMITS.nesting.most) checkLimit('nesting', depth, column.offsetOf(token), column.pathOf(token));
  }
  return first;
}
