/* Which method a call runs: JVMS 5.4.5, 5.4.6 and the lookup of invokespecial. */
import { Access, NOT_VIRTUAL, VISIBLE_OUTSIDE } from '../classfile/access-flags.ts';
import { javaName } from '../classfile/java-text.ts';
import { ClassDefinition, type MethodDefinition } from './class-definition.ts';
import type { ClassPath } from './class-path.ts';
import {
  firstIn,
  isConcrete,
  maximallySpecific,
  memberHolder,
  publicObjectMethod,
  referenceText,
} from './resolution.ts';
import { Unresolved } from './unresolved.ts';

/** JVMS 5.4.5. It takes for granted that the class of `method` is a subtype of that of `inherited`. */
export function canOverride(
  classPath: ClassPath,
  method: MethodDefinition,
  inherited: MethodDefinition,
): boolean | Unresolved {
  const { name, descriptor, accessFlags } = inherited.member;
  if (method.member.name !== name || method.member.descriptor !== descriptor || name === '<init>') return false;
  if ((method.member.accessFlags | accessFlags) & NOT_VIRTUAL) return false;
  const { packageName } = inherited.owner;
  if (accessFlags & VISIBLE_OUTSIDE || method.owner.packageName === packageName) return true;
  // From another package, only through a method in between that is in the package and is visible outside it.
  const found = firstIn(classPath.lineage(method.owner), (type) => {
    if (type.name === inherited.owner.name) return false;
    const flags = type.packageName === packageName ? type.declaredMethod(name, descriptor)?.member.accessFlags : 0;
    return flags && flags & VISIBLE_OUTSIDE && !(flags & Access.static) ? true : undefined;
  });
  return found ?? false;
}

/** JVMS 5.4.6: what invokevirtual or invokeinterface of `resolved` runs on an object of exactly the class `receiver`. */
export function selectMethod(
  classPath: ClassPath,
  receiver: string,
  resolved: MethodDefinition,
): MethodDefinition | Unresolved {
  const { name, descriptor, accessFlags } = resolved.member;
  if (accessFlags & NOT_VIRTUAL) return resolved;
  const start = memberHolder(classPath, receiver);
  if (start instanceof Unresolved) return start;
  const overrider = firstIn(classPath.lineage(start), (type) => {
    const method = type.declaredMethod(name, descriptor);
    const overrides = method !== undefined && canOverride(classPath, method, resolved);
    return overrides === true ? method : overrides || undefined;
  });
  return runnable(classPath, start, resolved, overrider);
}

/** JVMS 6.5: what invokespecial runs in the class `caller`, when its reference names the class `named`. */
export function selectSpecialMethod(
  classPath: ClassPath,
  caller: ClassDefinition,
  named: string,
  resolved: MethodDefinition,
): MethodDefinition | Unresolved {
  const { name, descriptor } = resolved.member;
  if (name === '<init>') return resolved;
  let start = memberHolder(classPath, named);
  if (start instanceof ClassDefinition && !start.isInterface && named !== caller.name) {
    // The verifier has made sure that any other class is a superclass of the caller.
    start = classPath.load(caller.superName ?? named, caller);
  }
  if (start instanceof Unresolved) return start;
  const declared = firstIn(start.isInterface ? [start] : classPath.lineage(start), (type) => {
    const method = type.declaredMethod(name, descriptor);
    return method?.member.isStatic ? undefined : method;
  });
  const found = declared ?? (start.isInterface ? publicObjectMethod(classPath, resolved.member) : undefined);
  return runnable(classPath, start, resolved, found);
}

/** What was found among the classes, or else the one default method. */
function runnable(
  classPath: ClassPath,
  type: ClassDefinition,
  resolved: MethodDefinition,
  found: MethodDefinition | Unresolved | undefined,
): MethodDefinition | Unresolved {
  if (found instanceof Unresolved) return found;
  const candidates = found === undefined ? maximallySpecific(classPath, type, resolved.member) : [found];
  if (candidates instanceof Unresolved) return candidates;
  const concrete = candidates.filter(isConcrete);
  if (concrete.length === 1) return concrete[0];
  const subject = javaName(type.name);
  const method = referenceText(resolved.owner.name, resolved.member);
  if (concrete.length === 0) return new Unresolved('abstract', `${subject} does not implement ${method}`);
  const owners = concrete.map(({ owner }) => javaName(owner.name)).join(' and ');
  return new Unresolved('incompatible', `${subject} inherits conflicting defaults for ${method} from ${owners}`);
}
