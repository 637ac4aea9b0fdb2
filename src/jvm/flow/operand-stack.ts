import type { StepBudget } from './step-budget.ts';
import { TOP, type VerificationType } from './verification-type.ts';

/** Making a slot costs as much time and memory as comparing this many. */
const STEPS_PER_NEW_SLOT = 16;

/** The top slot of an immutable stack. Frames share what lies below, so keeping a stack costs nothing. */
export class OperandStack {
  declare readonly type: VerificationType;
  /** Below the empty stack is the empty stack. */
  declare readonly below: OperandStack;
  /** In slots. */
  declare readonly height: number;

  constructor(type: VerificationType, below?: OperandStack) {
    this.type = type;
    this.below = below ?? this;
    this.height = below === undefined ? 0 : below.height + 1;
  }

  /** Adds a value, in two slots if it is a long or a double. */
  push(type: VerificationType): OperandStack {
    const stack = new OperandStack(type, this);
    return type.isWide ? new OperandStack(TOP, stack) : stack;
  }

  /** The top `most` values, deepest first. A long or a double is one value. */
  values(most: number = this.height): VerificationType[] {
    const values: VerificationType[] = [];
    for (let slot: OperandStack = this; slot.height > 0 && values.length < most; slot = slot.below) {
      if (slot.below.type.isWide) slot = slot.below;
      values.push(slot.type);
    }
    return values.reverse();
  }

  /**
   * Puts what `choose` gives in each slot in which this stack differs from another of the same height, or in every
   * slot if there is no other. It returns this very stack if nothing changes.
   */
  combine(
    other: OperandStack | undefined,
    budget: StepBudget,
    choose: (ours: VerificationType, theirs: VerificationType) => VerificationType,
  ): OperandStack {
    const types: VerificationType[] = [];
    let changed = 0;
    let kept: OperandStack = this;
    let theirs = other ?? EMPTY_STACK;
    for (let ours: OperandStack = this; ours !== theirs; ours = ours.below, theirs = theirs.below) {
      const type = other !== undefined && ours.type === theirs.type ? ours.type : choose(ours.type, theirs.type);
      types.push(type);
      if (type === ours.type) continue;
      changed = types.length;
      kept = ours.below;
    }
    budget.spend(types.length + STEPS_PER_NEW_SLOT * changed);
    while (changed > 0) kept = new OperandStack(types[--changed], kept);
    return kept;
  }
}

export const EMPTY_STACK = new OperandStack(TOP);
