/* What a class owes to its supertypes (JVMS 5.3.5, 4.10.1.5). */
import { Access } from '../classfile/access-flags.ts';
import type { Method } from '../classfile/members.ts';
import type { ClassDefinition } from '../types/class-definition.ts';
import { type ClassCheck, fault } from './class-check.ts';
import { shown, supertypeFault } from './class-rules.ts';
import { Since } from './versions.ts';

const NOT_VIRTUAL = Access.private | Access.static;

function permits(supertype: ClassDefinition, { name, packageName, classFile }: ClassDefinition): boolean {
  return supertype.read((file) => {
    const permitted = file.majorVersion >= Since.java17 ? file.attribute('PermittedSubclasses') : undefined;
    if (permitted === undefined) return true;
    const isVisible = (classFile.accessFlags & Access.public) !== 0 || packageName === supertype.packageName;
    return isVisible && permitted.classes.some((index) => file.pool.className(index) === name);
  });
}

/** `position` is that of an interface, or -1 for the superclass. */
function checkSupertype(check: ClassCheck, name: string, position: number): void {
  const { classPath, self } = check.context;
  const supertype = classPath.find(name);
  if (supertype === undefined) return;
  const flags = supertype.classFile.accessFlags;
  const refuse = (expected: string, reason: string): Error =>
    supertypeFault(check, position, expected, `${shown(name)}, which ${reason}`);
  if (position < 0 && supertype.isInterface) throw refuse('a class', 'is an interface');
  if (position >= 0 && !supertype.isInterface) throw refuse('an interface', 'is a class');
  if (flags & Access.final) throw refuse('a class that may be extended', 'is final');
  if (!(flags & Access.public) && supertype.packageName !== self.packageName) {
    throw refuse('an accessible type', 'is not public and lies in another package');
  }
  if (!permits(supertype, self)) throw refuse(`a type that permits ${shown(self.name)}`, 'is sealed');
}

export function checkSupertypes(check: ClassCheck): void {
  const { context } = check;
  const { self, classPath } = context;
  for (const type of classPath.ancestry(self)) context.known(type);
  if (self.superName !== undefined) checkSupertype(check, self.superName, -1);
  for (const [position, name] of self.interfaceNames.entries()) checkSupertype(check, name, position);
}

/** `superclasses` are those of the method's class. */
export function checkNotFinalAbove(
  { context }: ClassCheck,
  superclasses: readonly ClassDefinition[],
  method: Method,
): void {
  const { name, descriptor } = method;
  if (method.accessFlags & NOT_VIRTUAL || name[0] === '<') return;
  context.budget.spend(superclasses.length);
  for (const superclass of superclasses) {
    const flags = superclass.declaredMethod(name, descriptor)?.member.accessFlags ?? 0;
    if (!(flags & Access.final) || flags & NOT_VIRTUAL) continue;
    if (flags & (Access.public | Access.protected) || superclass.packageName === context.self.packageName) {
      throw fault(method, 'a method that overrides no final method', `one that is final in ${shown(superclass.name)}`);
    }
  }
}
