/** The shape of a fact about a framework method, and the kinds that all tables of them use. */
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { SiteKind, When } from '../site.ts';
import type { CallSite } from './calls.ts';
import { allocation } from './effects.ts';
import { UNKNOWN, type Value } from './value.ts';

/** Gives the call's result, or `undefined` to have the method's code followed after all. */
export type Fact = (site: CallSite, method: Method, args: readonly Value[]) => Value | undefined;

export const free: Fact = () => UNKNOWN;

export function makes(kind: SiteKind, when: When = 'always'): Fact {
  return (site, { signature }) => site.add(allocation(kind, signature.returnType, undefined, when));
}

/** Its code is followed, but it runs no more often than this. */
export function only(when: When): Fact {
  return (site, method, args) => site.enter(method, args, when) ?? UNKNOWN;
}
