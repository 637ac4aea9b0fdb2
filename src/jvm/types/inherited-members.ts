/* The members of a class, its own and those that it inherits (JLS 8.2), told apart by name and descriptor. */

import { addTo } from '../../binary/maps.ts';
import { Access, NOT_VIRTUAL, VISIBLE_OUTSIDE } from '../classfile/access-flags.ts';
import type { Field, Member, Method } from '../classfile/members.ts';
import type { ClassDefinition, MemberDefinition, MethodDefinition } from './class-definition.ts';
import { type ClassPath, partition } from './class-path.ts';
import { withoutOverridden } from './resolution.ts';
import type { Unresolved } from './unresolved.ts';

interface Members<Kind extends Member> {
  /** The declared ones first. */
  readonly found: readonly MemberDefinition<Kind>[];
  /** The supertypes whose members could not be listed. */
  readonly missing: readonly Unresolved[];
}

function keyOf(owner: ClassDefinition, member: Member): string {
  return owner.read(() => `${member.name}.${member.descriptor}`);
}

/** Tests whether access lets a member come down to `type`: one of package access must not have left its package. */
function inheritanceTest(classPath: ClassPath, type: ClassDefinition): (definition: MemberDefinition) => boolean {
  const inPackage = new Set<ClassDefinition>();
  for (const superclass of classPath.superclasses(type).found) {
    if (superclass.packageName !== type.packageName) break;
    inPackage.add(superclass);
  }
  return ({ owner, member: { accessFlags } }) =>
    owner === type ||
    (accessFlags & VISIBLE_OUTSIDE) !== 0 ||
    (!(accessFlags & Access.private) && inPackage.has(owner));
}

/** A field hides those that lookup would reach after it. */
export function allFields(classPath: ClassPath, type: ClassDefinition): Members<Field> {
  const { found, missing } = partition(classPath.ancestry(type));
  const fields = new Map<string, MemberDefinition<Field>>();
  for (const owner of found) {
    for (const member of owner.classFile.fields) {
      const key = keyOf(owner, member);
      if (!fields.has(key)) fields.set(key, { owner, member });
    }
  }
  return { found: [...fields.values()].filter(inheritanceTest(classPath, type)), missing };
}

/** Without overridden methods, or the initialisers of supertypes. An interface inherits nothing from Object. */
export function allMethods(classPath: ClassPath, type: ClassDefinition): Members<Method> {
  const isInherited = inheritanceTest(classPath, type);
  const fromClasses = new Map<string, MethodDefinition>();
  for (const owner of type.isInterface ? [type] : [type, ...classPath.superclasses(type).found]) {
    for (const member of owner.classFile.methods) {
      const key = keyOf(owner, member);
      if (fromClasses.has(key) || (owner !== type && key.startsWith('<'))) continue;
      if (isInherited({ owner, member })) fromClasses.set(key, { owner, member });
    }
  }
  const { found, missing } = classPath.interfaces(type);
  const fromInterfaces = new Map<string, MethodDefinition[]>();
  for (const owner of found) {
    for (const member of owner.classFile.methods) {
      const key = keyOf(owner, member);
      if (fromClasses.has(key) || member.accessFlags & NOT_VIRTUAL || key.startsWith('<')) continue;
      addTo(fromInterfaces, key, { owner, member });
    }
  }
  const specific = [...fromInterfaces.values()].flatMap((rivals) =>
    rivals.length === 1 ? rivals : withoutOverridden(classPath, rivals),
  );
  return { found: [...fromClasses.values(), ...specific], missing };
}
