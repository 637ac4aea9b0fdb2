/* What keeps a class from deriving from another (JVMS 5.3.5, 4.10.1.5). */
import { Access, NOT_VIRTUAL, VISIBLE_OUTSIDE } from '../classfile/access-flags.ts';
import { javaName } from '../classfile/java-text.ts';
import type { Method } from '../classfile/members.ts';
import { Since } from '../classfile/version.ts';
import type { ClassDefinition } from './class-definition.ts';

interface Objection {
  /** `a class` */
  readonly expected: string;
  /** `is an interface` */
  readonly reason: string;
}

function permits(supertype: ClassDefinition, { name, packageName, classFile }: ClassDefinition): boolean {
  const maySeal = supertype.classFile.majorVersion >= Since.java17;
  const permitted = maySeal ? supertype.classesIn('PermittedSubclasses') : undefined;
  if (permitted === undefined) return true;
  const isVisible = (classFile.accessFlags & Access.public) !== 0 || packageName === supertype.packageName;
  return isVisible && permitted.has(name);
}

/** Undefined if `type` may name `supertype` as its superclass, or as one of its interfaces. */
export function objectionTo(
  type: ClassDefinition,
  supertype: ClassDefinition,
  asInterface: boolean,
): Objection | undefined {
  const flags = supertype.classFile.accessFlags;
  if (!asInterface && supertype.isInterface) return { expected: 'a class', reason: 'is an interface' };
  if (asInterface && !supertype.isInterface) return { expected: 'an interface', reason: 'is a class' };
  if (flags & Access.final) return { expected: 'a class that may be extended', reason: 'is final' };
  if (!(flags & Access.public) && supertype.packageName !== type.packageName) {
    return { expected: 'an accessible type', reason: 'is not public and lies in another package' };
  }
  return permits(supertype, type)
    ? undefined
    : { expected: `a type that permits ${javaName(type.name)}`, reason: 'is sealed' };
}

export function mayOverride({ accessFlags, name }: Method): boolean {
  return (accessFlags & NOT_VIRTUAL) === 0 && name[0] !== '<';
}

/** Only such a superclass can forbid an override. */
export function hasFinalMethod({ classFile }: ClassDefinition): boolean {
  const isFinal = ({ accessFlags }: Method): boolean => (accessFlags & (Access.final | NOT_VIRTUAL)) === Access.final;
  return !classFile.isInterface && classFile.methods.some(isFinal);
}

/** Which of the `superclasses` of `type` has a final method that its `method` would override. */
export function finalMethodAbove(
  type: ClassDefinition,
  superclasses: readonly ClassDefinition[],
  method: Method,
): ClassDefinition | undefined {
  if (!mayOverride(method)) return undefined;
  const { name, descriptor } = method;
  return superclasses.find((superclass) => {
    const flags = superclass.declaredMethod(name, descriptor)?.member.accessFlags ?? 0;
    if (!(flags & Access.final) || flags & NOT_VIRTUAL) return false;
    return (flags & VISIBLE_OUTSIDE) !== 0 || superclass.packageName === type.packageName;
  });
}
