import { checkLimit } from '../../binary/limits.ts';
import type { Metadata } from '../metadata/metadata.ts';
import { NIL, type Token } from '../metadata/token.ts';

export interface Filters {
  /** Keeps a TypeDef and the types inside it. */
  readonly types?: (type: Token) => boolean;
  /** Keeps a MethodDef and drops every other kind of member. With `types`, it is asked only about their methods. */
  readonly methods?: (method: Token) => boolean;
}

/** What is shown of a type: all of it, or its header around some methods and nested types. */
export type Shown = 'whole' | readonly Token[];

/** A type that is not in the result is not shown at all. */
export function select(metadata: Metadata, { types, methods }: Filters): Map<Token, Shown> {
  const { TypeDef } = metadata.tables;
  const verdicts = new Map<Token, boolean>();
  function isKept(type: Token, depth: number): boolean {
    if (types === undefined || type === NIL) return types === undefined;
    let verdict = verdicts.get(type);
    if (verdict === undefined) {
      checkLimit('nesting', depth, TypeDef.columns.Flags.offsetOf(type), TypeDef.path);
      verdict = types(type) || isKept(metadata.ownerOf(type), depth + 1);
      verdicts.set(type, verdict);
    }
    return verdict;
  }

  const shown = new Map<Token, Shown>();
  for (let row = 1; row <= TypeDef.count; row++) {
    const type = TypeDef.token(row);
    if (!isKept(type, 1)) continue;
    const part = methods === undefined ? 'whole' : metadata.methodsOf(type).filter((method) => methods(method));
    if (part.length === 0) continue;
    shown.set(type, part);
    let outer = metadata.ownerOf(type);
    for (; outer !== NIL && !shown.has(outer); outer = metadata.ownerOf(outer)) shown.set(outer, []);
  }
  return shown;
}
