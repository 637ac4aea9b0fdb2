import { hasFlag } from '../../binary/flags.ts';
import { MemberAccess, MethodAttributes, TypeAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { ModuleBuilder } from './module-builder.ts';

function withPublic(flags: number, [mask, value]: readonly [number, number]): number {
  return (flags & ~mask) | value;
}

function isOverridableElsewhere(typeFlags: number, flags: number): boolean {
  const { Public, NestedPublic, NestedFamily, NestedFamORAssem, Sealed } = TypeAttributes;
  return (
    (flags & (MethodAttributes.Virtual | MethodAttributes.Final)) === MethodAttributes.Virtual &&
    (hasFlag(flags, MemberAccess.Family) || hasFlag(flags, MemberAccess.FamORAssem)) &&
    !hasFlag(typeFlags, Sealed) &&
    [Public, NestedPublic, NestedFamily, NestedFamORAssem].some((visibility) => hasFlag(typeFlags, visibility))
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
  for (const method of MethodDef) {
    const flags = MethodDef.get(method, 'Flags');
    const type = MethodDef.ownerOf(method);
    if (type === NIL || hasFlag(flags, MemberAccess.CompilerControlled)) continue;
    if (isOverridableElsewhere(TypeDef.get(type, 'Flags'), flags)) widened.push(method);
    MethodDef.set(method, 'Flags', withPublic(flags, MemberAccess.Public));
  }

  const takenNames = new Set([
    ...Array.from(Event, (event) => `${Event.ownerOf(event)} ${Event.get(event, 'Name')}`),
    ...Array.from(Property, (property) => `${Property.ownerOf(property)} ${Property.get(property, 'Name')}`),
  ]);
  for (const field of Field) {
    const flags = Field.get(field, 'Flags');
    if (hasFlag(flags, MemberAccess.CompilerControlled)) continue;
    if (takenNames.has(`${Field.ownerOf(field)} ${Field.get(field, 'Name')}`)) continue;
    Field.set(field, 'Flags', withPublic(flags, MemberAccess.Public));
  }

  const nested = new Set(Array.from(NestedClass, (row) => NestedClass.get(row, 'NestedClass')));
  for (const type of TypeDef) {
    const visibility = nested.has(type) ? TypeAttributes.NestedPublic : TypeAttributes.Public;
    if (type !== module.globalType) TypeDef.set(type, 'Flags', withPublic(TypeDef.get(type, 'Flags'), visibility));
  }
  return widened;
}
