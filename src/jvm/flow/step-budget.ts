import { FormatError } from '../../binary/errors.ts';
import { LIMITS } from '../../binary/limits.ts';

/** What each byte of code may spend for free, so that size alone never reaches the limit. */
const STEPS_PER_BYTE = 64;

/** The analysis gave up, which says nothing about whether the class is valid. */
export class StepLimitError extends FormatError {}

/** Counts the work that can outgrow the code: handlers times instructions, locals times merges, and the like. */
export class StepBudget {
  #left: number = LIMITS.flowSteps.most;
  #offset = 0;

  /** `offset` is where the code lies in the file. */
  enterCode(offset: number, length: number): void {
    this.#offset = offset;
    this.#left = Math.min(this.#left, LIMITS.flowSteps.most) + STEPS_PER_BYTE * length;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left >= 0) return;
    const expected = `at most the limit of ${LIMITS.flowSteps.text}`;
    throw new StepLimitError({ offset: this.#offset, structure: 'code', expected, found: 'code that needs more' });
  }
}
