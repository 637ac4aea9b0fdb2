import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import type { SiteKind, When } from '../site.ts';
import type { Invocation } from './value-machine.ts';
import type { Value } from './values.ts';

/** One object that an instruction allocates. */
export interface Allocation {
  readonly kind: SiteKind;
  readonly allocated: string;
  readonly bytes: number | null;
  /** Given that the instruction runs. */
  readonly when: When;
  /** In place of the usual advice for its kind. */
  readonly fix?: string;
}

/** A method, with what is known of its arguments, the receiver first. */
export interface MethodUse {
  readonly method: MethodDefinition;
  readonly args: readonly Value[];
}

/** Many targets of one declared method, for any arguments, which all calls of it share. */
export interface Crowd {
  readonly method: MethodDefinition;
  readonly targets: readonly Target[];
}

/** One thing that a call may do. With no property at all, it is known to allocate nothing. */
export interface Target {
  readonly runs?: MethodUse;
  readonly crowd?: Crowd;
  readonly allocations?: readonly Allocation[];
  readonly unknown?: { readonly callee: string; readonly reason: string };
  /** An unknown call whose receiver may be any object of this type. */
  readonly open?: { readonly type: string; readonly invocation: Invocation };
  /** The classes of what it may throw, where that is not in any code that `runs`. */
  readonly throws?: readonly string[];
  /** In place of what `runs` returns. */
  readonly result?: Value;
  /** What the report must say, since this is only true if that is. */
  readonly assumption?: string;
}
