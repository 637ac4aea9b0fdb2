/** What one instruction may do that bears on allocation. */
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { SiteKind, When } from '../site.ts';
import type { Value } from './value.ts';

/** Each `when` is given that the instruction runs. */
export type Effect = Allocation | Invocation | Mystery;

export interface Allocation {
  readonly is: 'allocation';
  readonly when: When;
  readonly kind: SiteKind;
  readonly type: Type;
  readonly bytes: number | undefined;
}

export interface Invocation {
  readonly is: 'invocation';
  readonly when: When;
  readonly use: Use;
}

export interface Mystery {
  readonly is: 'mystery';
  readonly when: When;
  readonly callee: string;
  readonly reason: string;
}

/** A method together with what is known of its arguments: a node of the call graph. */
export interface Use {
  readonly method: Method;
  readonly args: readonly Value[];
  /** It has no code of its own, and stands for a call of any one of these. */
  readonly overrides?: readonly Use[];
}

export function allocation(kind: SiteKind, type: Type, bytes: number | undefined, when: When = 'always'): Allocation {
  return { is: 'allocation', when, kind, type, bytes };
}

export function mystery(callee: Method | string, reason: string): Mystery {
  return { is: 'mystery', when: 'always', callee: callee.toString(), reason };
}
