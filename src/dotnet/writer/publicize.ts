import { type FlagBits, hasFlag } from '../../binary/flags.ts';
import { cached } from '../../binary/maps.ts';
import { MemberAccess, MethodAttributes, TypeAttributes } from '../metadata/flags.ts';
import { makeToken, rowOf, type Token } from '../metadata/token.ts';
import type { ModuleBuilder } from './module-builder.ts';

const [ACCESS, PUBLIC] = MemberAccess.Public;
const [, COMPILER_CONTROLLED] = MemberAccess.CompilerControlled;

const FRIENDS = 'InternalsVisibleToAttribute';

/** A core library defines the attribute itself, and is taken to use it. */
function hasFriends(module: ModuleBuilder): boolean {
  const { TypeRef } = module.tables;
  const isCoreLibrary = TypeRef.count === 0;
  return isCoreLibrary || [...TypeRef].some((type) => TypeRef.get(type, 'TypeName') === FRIENDS);
}

function isVisible(flags: number): boolean {
  const { Public, NestedPublic, NestedFamily, NestedFamORAssem } = TypeAttributes;
  return [Public, NestedPublic, NestedFamily, NestedFamORAssem].some((bits) => hasFlag(flags, bits));
}

/**
 * The methods that are not public and that another assembly may override, since .NET refuses an override that narrows
 * access. For the same reason those that they may themselves override, which have the same names, are among them.
 */
function overridableMethods(module: ModuleBuilder): Set<Token> {
  const { TypeDef, MethodDef } = module.tables;
  const { Virtual, Final } = MethodAttributes;
  const [flags, names] = [MethodDef.column('Flags').cells, MethodDef.column('Name').cells];
  const nameOf = (method: Token): string => module.heaps.strings.key(names[rowOf(method)]);
  const typeFlagsOf = (method: Token): number => TypeDef.get(MethodDef.ownerOf(method), 'Flags');
  const open: Token[] = [];
  for (let row = 1; row <= MethodDef.count; row++) {
    if ((flags[row] & (Virtual | Final)) !== Virtual || (flags[row] & ACCESS) === PUBLIC) continue;
    const method = makeToken(MethodDef.number, row);
    if (MethodDef.has(method) && !hasFlag(typeFlagsOf(method), TypeAttributes.Sealed)) open.push(method);
  }
  const isFriendly = open.length > 0 && hasFriends(module);
  const exposed = open.filter((method) => {
    const has = (access: FlagBits): boolean => hasFlag(flags[rowOf(method)], access);
    return isFriendly || ((has(MemberAccess.Family) || has(MemberAccess.FamORAssem)) && isVisible(typeFlagsOf(method)));
  });
  const exposedNames = new Set(exposed.map(nameOf));
  return new Set(open.filter((method) => exposedNames.has(nameOf(method))));
}

/**
 * Makes every type, method and field public, but for three kinds. A field that has the name of an event or property of
 * its type would make that name ambiguous in C#. Compiler-controlled members need not have names of their own. The
 * third kind, which is returned, is the methods that another assembly may override.
 */
export function publicize(module: ModuleBuilder): Token[] {
  const { TypeDef, NestedClass, Field, MethodDef, Event, Property } = module.tables;
  const kept = overridableMethods(module);
  MethodDef.changeFlags((flags, method) =>
    (flags & ACCESS) === COMPILER_CONTROLLED || kept.has(method) ? flags : (flags & ~ACCESS) | PUBLIC,
  );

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
  return [...kept];
}
