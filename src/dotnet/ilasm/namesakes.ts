/** The rows that have the name of an earlier one, and so need another in the text. */
import type { Tables } from '../metadata/accessors.ts';
import { NIL, type Token } from '../metadata/token.ts';

function repeats(rows: Iterable<Token>, nameOf: (row: Token) => string): Token[] {
  const seen = new Set<string>();
  return [...rows].filter((row) => seen.size === seen.add(nameOf(row)).size);
}

export function assemblyNamesakes({ AssemblyRef }: Tables): Set<Token> {
  return new Set(repeats(AssemblyRef, AssemblyRef.Name));
}

/** C# 14 can repeat the nested type of an extension block. Compilers store each name once, so none is decoded. */
export function nestedNamesakes({ NestedClass, TypeDef }: Tables): Set<Token> {
  const { TypeNamespace, TypeName } = TypeDef.columns;
  const rows = repeats(NestedClass, (row) => {
    const type = NestedClass.NestedClass(row);
    if (type === NIL) return `${row}`;
    return `${NestedClass.EnclosingClass(row)} ${TypeNamespace.raw(type)} ${TypeName.raw(type)}`;
  });
  return new Set(rows.map(NestedClass.NestedClass));
}
