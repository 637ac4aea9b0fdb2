export type FailureReason =
  | 'assemblyNotFound'
  /** An assembly has the name, but another culture or another publisher's key. */
  | 'assemblyMismatch'
  | 'fileNotFound'
  | 'typeNotFound'
  | 'memberNotFound'
  | 'resourceNotFound'
  | 'forwarderCycle';

/** Why a reference leads nowhere. A reference that fails because another did has that one's failure. */
export interface Failure {
  readonly reason: FailureReason;
  /** What is missing: an assembly's simple name, a file's name, a type's full name, `Type::Member`. */
  readonly subject: string;
  readonly message: string;
}

export interface Resolved<Definition> {
  readonly definition: Definition;
  /** Set when the way led through a file that a runtime may refuse: a lower version, or one whose hash differs. */
  readonly caveat?: string;
  readonly failure?: undefined;
}

export interface Unresolved {
  readonly definition?: undefined;
  readonly caveat?: undefined;
  readonly failure: Failure;
}

export type Resolution<Definition> = Resolved<Definition> | Unresolved;

export function unresolved(reason: FailureReason, subject: string, message: string): Unresolved {
  return { failure: { reason, subject, message } };
}

/** Takes the next step from a definition that was found. The first caveat on the way is kept. */
export function follow<From, To>(from: Resolution<From>, step: (definition: From) => Resolution<To>): Resolution<To> {
  if (from.failure !== undefined) return from;
  const to = step(from.definition);
  return from.caveat === undefined || to.failure !== undefined ? to : { ...to, caveat: from.caveat };
}
