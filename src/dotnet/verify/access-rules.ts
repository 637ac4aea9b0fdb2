import type { TypeDefinition } from '../types/type-definition.ts';
import { mayUse, type Target } from '../types/visibility.ts';
import type { ModuleCheck, Place } from './module-check.ts';

/** What another assembly hides is as good as missing from it: a different build of it may well show it. */
export function checkAccess(check: ModuleCheck, from: TypeDefinition, target: Target, place: Place): void {
  if (mayUse(from, target)) return;
  const subject = target.kind === 'type' ? target.fullName : `${target.declaringType.fullName}::${target.name}`;
  if (target.module === from.module) throw place.fault(`something that ${from.fullName} may use`, subject);
  const message = `${target.module.path} does not let ${from.fullName} use ${subject}`;
  check.noteMissing({ reason: target.kind === 'type' ? 'typeNotFound' : 'memberNotFound', subject, message });
}
