/** Who may use a type or a member, in C#'s words. */
export type Access = 'private' | 'private protected' | 'internal' | 'protected' | 'protected internal' | 'public';

export const ACCESS_MASK = 7;

// biome-ignore format: by the value of the flags' low three bits
const TYPE_ACCESS: readonly Access[] = [
  'internal', 'public', 'public', 'private', 'protected', 'internal', 'private protected', 'protected internal',
];

// biome-ignore format: likewise. C# has no word for 0, compiler-controlled, and 7 means nothing.
const MEMBER_ACCESS: readonly Access[] = [
  'private', 'private', 'private protected', 'internal', 'protected', 'protected internal', 'public', 'private',
];

/** From the narrowest. */
const WIDENING = MEMBER_ACCESS.slice(1, -1);

/** Whether code in another assembly can use it, if only from a subclass. */
export function isExposed(access: Access): boolean {
  return access === 'public' || access.startsWith('protected');
}

export function typeAccess(flags: number): Access {
  return TYPE_ACCESS[flags & ACCESS_MASK];
}

export function memberAccess(flags: number): Access {
  return MEMBER_ACCESS[flags & ACCESS_MASK];
}

export function withMemberAccess(flags: number, access: Access): number {
  return (flags & ~ACCESS_MASK) | (WIDENING.indexOf(access) + 1);
}

/** Undefined for an access that only a nested type can have. */
export function withTypeAccess(flags: number, access: Access, isNested: boolean): number | undefined {
  const bits = isNested ? TYPE_ACCESS.lastIndexOf(access) : TYPE_ACCESS.slice(0, 2).indexOf(access);
  return bits < 0 ? undefined : (flags & ~ACCESS_MASK) | bits;
}

export function widest(accesses: readonly Access[]): Access {
  return WIDENING.findLast((access) => accesses.includes(access)) ?? 'private';
}
