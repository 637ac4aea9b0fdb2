/* What a class owes to its supertypes (JVMS 5.3.5, 4.10.1.5). */
import type { Method } from '../classfile/members.ts';
import type { ClassDefinition } from '../types/class-definition.ts';
import { finalMethodAbove, mayOverride, objectionTo } from '../types/derivation.ts';
import { type ClassCheck, fault } from './class-check.ts';
import { shown, supertypeFault } from './class-rules.ts';

/** `position` is that of an interface, or -1 for the superclass. */
function checkSupertype(check: ClassCheck, name: string, position: number): void {
  const { classPath, self } = check.context;
  const supertype = classPath.find(name);
  const objection = supertype && objectionTo(self, supertype, position >= 0);
  if (objection) throw supertypeFault(check, position, objection.expected, `${shown(name)}, which ${objection.reason}`);
}

export function checkSupertypes(check: ClassCheck): void {
  const { self } = check.context;
  if (self.superName !== undefined) checkSupertype(check, self.superName, -1);
  for (const [position, name] of self.interfaceNames.entries()) checkSupertype(check, name, position);
}

/** `superclasses` are those of the method's class that have a final method. */
export function checkNotFinalAbove(
  { context }: ClassCheck,
  superclasses: readonly ClassDefinition[],
  method: Method,
): void {
  if (!mayOverride(method)) return;
  context.budget.spend(superclasses.length);
  const above = finalMethodAbove(context.self, superclasses, method);
  if (above)
    throw fault(method, 'a method that overrides no final method', `one that is final in ${shown(above.name)}`);
}
