import type { LinkFault, ProblemKind } from './results.ts';

/** How many of a missing member's namesakes a message lists. */
export const MOST_ALTERNATIVES = 4;

export function fault(kind: ProblemKind, subject: string, message: string, error: string): LinkFault {
  return { kind, subject, message, error, isUnknown: false };
}

/** The same thing, where `reason` keeps it from being judged. */
export function inDoubt(found: LinkFault, reason: string): LinkFault {
  return { ...found, message: reason, error: null, isUnknown: true };
}
