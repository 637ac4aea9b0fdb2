import { hasFlag } from '../../binary/flags.ts';
import { MemberAccess, MethodAttributes, TypeAttributes } from '../metadata/flags.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import { cached } from '../types/indexes.ts';
import type { ModuleBuilder } from './module-builder.ts';

const [ACCESS, PUBLIC] = MemberAccess.Public;
const [, COMPILER_CONTROLLED] = MemberAccess.CompilerControlled;

/** By another assembly, if that can derive from its type. */
function isOverridable(flags: number): boolean {
  return (
    (flags & (MethodAttributes.Virtual | MethodAttributes.Final)) === MethodAttributes.Virtual &&
    (hasFlag(flags, MemberAccess.Family) || hasFlag(flags, MemberAccess.FamORAssem))
  );
}

function isInheritable(flags: number): boolean {
  const { Public, NestedPublic, NestedFamily, NestedFamORAssem, Sealed } = TypeAttributes;
  return (
    !hasFlag(flags, Sealed) &&
    [Public, NestedPublic, NestedFamily, NestedFamORAssem].some((bits) => hasFlag(flags, bits))
  );
}

/**
 * Makes every type, method and field public, but for two kinds. A field that has the name of an event or property of
 * its type would make that name ambiguous in C#. Compiler-controlled members need not have names of their own.
 * Returns the protected methods that another assembly may have overridden, since an override must not narrow access.
 */
export function publicize(module: ModuleBuilder): Token[] {
  const { TypeDef, NestedClass, Field, MethodDef, Event, Property } = module.tables;
  const widened: Token[] = [];
  MethodDef.changeFlags((flags, method) => {
    const access = flags & ACCESS;
    if (access === PUBLIC || access === COMPILER_CONTROLLED) return flags;
    const type = isOverridable(flags) ? MethodDef.ownerOf(method) : NIL;
    if (type !== NIL && isInheritable(TypeDef.get(type, 'Flags'))) widened.push(method);
    return (flags & ~ACCESS) | PUBLIC;
  });

  const { strings } = module.heaps;
  const takenNames = new Map<number, Set<string>>();
  for (const table of [Event, Property]) {
    const names = table.column('Name').cells;
    for (const row of table)
      cached(takenNames, table.ownerOf(row), () => new Set()).add(strings.key(names[rowOf(row)]));
  }
  const fieldNames = Field.column('Name').cells;
  Field.changeFlags((flags, field) => {
    const access = flags & ACCESS;
    if (access === PUBLIC || access === COMPILER_CONTROLLED) return flags;
    const isAmbiguous = takenNames.get(Field.ownerOf(field))?.has(strings.key(fieldNames[rowOf(field)]));
    return isAmbiguous ? flags : (flags & ~ACCESS) | PUBLIC;
  });

  const nested = new Set(Array.from(NestedClass, (row) => NestedClass.get(row, 'NestedClass')));
  TypeDef.changeFlags((flags, type) => {
    const [mask, visibility] = nested.has(type) ? TypeAttributes.NestedPublic : TypeAttributes.Public;
    return type === module.globalType ? flags : (flags & ~mask) | visibility;
  });
  return widened;
}
