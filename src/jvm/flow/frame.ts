import type { Locals } from './locals.ts';
import type { OperandStack } from './operand-stack.ts';

/** How far a constructor has come with its call of `super()` or `this()`. Where paths meet, the higher holds. */
export const Construction = { done: 0, pending: 1, failed: 2 } as const;

/** The state in a handler that catches what a constructor call threw: `this` can no longer be completed. */
export function constructionAfterThrow(before: number, after: number): number {
  return before === after ? after : Construction.failed;
}

/** A subroutine that has been entered by `jsr` and not yet left. */
export interface Subroutine {
  readonly entry: number;
  /** One bit for each local that it has read or written so far. */
  readonly touched: bigint;
}

/** The types at one point of a method. Nothing in it ever changes. */
export interface Frame {
  readonly locals: Locals;
  readonly stack: OperandStack;
  readonly construction: number;
  /** Outermost first. */
  readonly subroutines: readonly Subroutine[];
}

export const NO_SUBROUTINES: readonly Subroutine[] = [];

/** Hears of each instruction that a driver has typed. Inference may come by again, and the last word holds. */
export type FrameObserver = (offset: number, before: Frame, after: Frame) => void;
