/* JVMS 5.4.4, for classes of one loader in modules that read and export everything. */
import { Access } from '../classfile/access-flags.ts';
import { javaName } from '../classfile/java-text.ts';
import { Since } from '../classfile/version.ts';
import type { ClassDefinition, MemberDefinition } from './class-definition.ts';
import { isArrayName } from './class-names.ts';
import type { ClassPath } from './class-path.ts';
import { referenceText } from './resolution.ts';
import { isSubtype } from './subtyping.ts';
import { Unresolved } from './unresolved.ts';

/** A class whose claim to a nest is not returned is its own host. */
function nestHost(classPath: ClassPath, type: ClassDefinition): string | Unresolved {
  if (type.classFile.majorVersion < Since.java11) return type.name;
  const index = type.read((file) => file.attribute('NestHost')?.host_class_index);
  if (index === undefined) return type.name;
  const host = classPath.load(type.read(({ pool }) => pool.className(index)));
  if (host instanceof Unresolved) return host;
  const isListed = host.classesIn('NestMembers')?.has(type.name);
  return isListed && host.packageName === type.packageName ? host.name : type.name;
}

function areNestmates(classPath: ClassPath, a: ClassDefinition, b: ClassDefinition): boolean | Unresolved {
  if (a.name === b.name) return true;
  const hosts = [nestHost(classPath, a), nestHost(classPath, b)];
  return hosts.find((host) => host instanceof Unresolved) ?? hosts[0] === hosts[1];
}

function mayUse(
  classPath: ClassPath,
  user: ClassDefinition,
  named: string,
  { owner, member }: MemberDefinition,
): boolean | Unresolved {
  const flags = member.accessFlags;
  if (flags & Access.public || (isArrayName(named) && member.name === 'clone')) return true;
  if (flags & Access.private) return areNestmates(classPath, user, owner);
  if (owner.packageName === user.packageName) return true;
  if (!(flags & Access.protected)) return false;
  const inherits = isSubtype(classPath, user.name, owner.name);
  if (inherits !== true || member.isStatic) return inherits;
  const isAbove = isSubtype(classPath, user.name, named);
  return isAbove === true || isSubtype(classPath, named, user.name) || isAbove;
}

/** Why `user` may not use a member that it reaches through the class `named`; undefined if it may. */
export function checkAccess(
  classPath: ClassPath,
  user: ClassDefinition,
  named: string,
  definition: MemberDefinition,
): Unresolved | undefined {
  const refusal = (what: string): Unresolved =>
    new Unresolved('inaccessible', `${what} is not accessible to ${javaName(user.name)}`);
  const type = classPath.resolveClass(named);
  if (type instanceof Unresolved) return type;
  const { element } = type;
  if (element && !(element.classFile.accessFlags & Access.public) && element.packageName !== user.packageName) {
    return refusal(`class ${javaName(element.name)}`);
  }
  const allowed = mayUse(classPath, user, named, definition);
  if (allowed === true) return undefined;
  return allowed || refusal(referenceText(definition.owner.name, definition.member));
}
