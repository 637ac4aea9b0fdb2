/** What a recording keeps of each step: enough to find one without a replay. */
import { firstIndexWhere } from '../../binary/search.ts';
import type { Activation } from './activation.ts';
import type { Point } from './points.ts';
import type { Stepper } from './stepper.ts';
import { bytesOf } from './steps.ts';

const BLOCK_STEPS = 2 ** 16;

/** A total that changes at only some steps. */
class RunningTotal {
  readonly steps: number[] = [];
  readonly #totals: number[] = [];

  add(step: number, amount: number): void {
    this.steps.push(step);
    this.#totals.push((this.#totals.at(-1) ?? 0) + amount);
  }

  /** How many changes there were up to and with a step. */
  countUntil(step: number): number {
    return firstIndexWhere(this.steps.length, (i) => this.steps[i] > step);
  }

  until(step: number): number {
    return this.#totals[this.countUntil(step) - 1] ?? 0;
  }
}

/** What has been written to one stream, by step. */
class Transcript {
  readonly #characters = new RunningTotal();
  #text = '';

  add(step: number, text: string): void {
    this.#text += text;
    this.#characters.add(step, text.length);
  }

  until(step: number): string {
    return this.#text.slice(0, this.#characters.until(step));
  }
}

export class Timeline {
  length = 0;
  /** For each step, its instruction's id and its depth. */
  readonly #blocks: Int32Array[] = [];
  #last = new Int32Array(0);
  readonly #bytes = new RunningTotal();
  readonly output = new Transcript();
  readonly errorOutput = new Transcript();

  add(activation: Activation, { output, errorOutput }: Stepper): void {
    const index = this.length;
    const at = 2 * (index % BLOCK_STEPS);
    if (at === 0) {
      this.#last = new Int32Array(2 * BLOCK_STEPS);
      this.#blocks.push(this.#last);
    }
    this.#last[at] = (activation.point as Point).instruction.id;
    this.#last[at + 1] = activation.depth;
    const bytes = bytesOf(activation);
    if (bytes !== 0) this.#bytes.add(index, bytes);
    if (output !== '') this.output.add(index, output);
    if (errorOutput !== '') this.errorOutput.add(index, errorOutput);
    this.length++;
  }

  instructionAt(index: number): number {
    return this.#blocks[Math.floor(index / BLOCK_STEPS)][2 * (index % BLOCK_STEPS)];
  }

  depthAt(index: number): number {
    return this.#blocks[Math.floor(index / BLOCK_STEPS)]?.[2 * (index % BLOCK_STEPS) + 1] ?? 0;
  }

  get allocatingSteps(): readonly number[] {
    return this.#bytes.steps;
  }

  bytesUntil(index: number): number {
    return this.#bytes.until(index);
  }

  /** The nearest step that allocates, on one side of `index`. */
  allocationAfter(index: number, direction: number): number | undefined {
    const bytes = this.#bytes;
    return bytes.steps[direction > 0 ? bytes.countUntil(index) : bytes.countUntil(index - 1) - 1];
  }
}
