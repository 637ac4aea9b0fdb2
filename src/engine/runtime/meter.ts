/** The budgets of steps and time. */
import { Stop } from './stop.ts';

export interface Budgets {
  /** IL instructions, the class library's included. */
  readonly steps?: number;
  readonly milliseconds?: number;
  /** Bytes alive at once. 2 GiB unless given. */
  readonly memory?: number;
}

/**
 * `exact` code pays for each basic block before it runs it. `batched` code is faster: a method adds up its own steps, and
 * pays when it returns or has looped for a while. It can pass a budget slightly, by the same amount in every run.
 */
export type Metering = 'none' | 'exact' | 'batched';

/** A smaller budget is soon spent, however slow the code. */
const LARGEST_EXACT_BUDGET = 10_000_000;

export function meteringFor({ steps, milliseconds }: Budgets, isTraced: boolean): Metering {
  if (steps === undefined && milliseconds === undefined) return 'none';
  return isTraced || (steps !== undefined && steps <= LARGEST_EXACT_BUDGET) ? 'exact' : 'batched';
}

/** Steps between looks at the clock. It grows while they pass quickly, since some steps are slow. */
const FIRST_SLICE = 256;
const LONGEST_SLICE = 32_768;
const UNTIMED_SLICE = 2 ** 30;
const QUICK_MILLISECONDS = 2;
/** Elements that bulk operations may go through between looks at the clock: some milliseconds of work. */
const BULK_SLICE = 2 ** 21;

export class Meter {
  /** Steps until the next `refuel`. */
  fuel = 0;
  /** Declared with no value, as V8 would otherwise drop all optimised code when they outgrow an int32. */
  #granted: number;
  #lastLook: number;
  #lastStep = Number.POSITIVE_INFINITY;
  #deadline = Number.POSITIVE_INFINITY;
  #slice = FIRST_SLICE;
  #bulk = BULK_SLICE;
  readonly #isExact: boolean;

  constructor(metering: Metering) {
    this.#isExact = metering === 'exact';
    this.#granted = 0;
    this.#lastLook = 0;
  }

  get steps(): number {
    return this.#granted - this.fuel;
  }

  /** For code that should stay short, since V8 inlines a function only up to a size. */
  readonly pay = (steps: number): void => {
    this.fuel -= steps;
    if (this.fuel < 0) this.refuel();
  };

  /** The budgets count from here. */
  start({ steps = Number.POSITIVE_INFINITY, milliseconds = Number.POSITIVE_INFINITY }: Budgets): void {
    this.#granted = this.steps;
    this.fuel = 0;
    this.#slice = Math.min(this.#slice, LONGEST_SLICE);
    this.#lastStep = this.#granted + steps;
    this.#deadline = milliseconds + (Number.isFinite(milliseconds) ? performance.now() : 0);
  }

  /** Comes before a single step that copies, fills, compares or searches this many elements. */
  spend(elements: number): void {
    if (elements < this.#bulk) this.#bulk = (this.#bulk - elements) | 0;
    else this.interrupt();
  }

  /** Looks at the clock from inside a step. Exact code does so at its next block, the only place where a replay can end. */
  interrupt(): void {
    this.#bulk = BULK_SLICE;
    if (!this.#isExact) {
      this.#checkTime();
      return;
    }
    this.#granted = this.steps;
    this.fuel = 0;
  }

  #checkTime(): void {
    if (!Number.isFinite(this.#deadline)) return;
    const now = performance.now();
    if (now > this.#deadline) throw new Stop({ kind: 'budget', budget: 'time' });
    if (now - this.#lastLook > QUICK_MILLISECONDS) this.#slice = FIRST_SLICE / 2;
    this.#lastLook = now;
  }

  /** The budgets no longer hold: the host may allocate for the guest between runs. */
  stop(): void {
    this.#deadline = Number.POSITIVE_INFINITY;
  }

  refuel(): void {
    const { steps } = this;
    if (steps > this.#lastStep) throw new Stop({ kind: 'budget', budget: 'steps' });
    this.#checkTime();
    this.#slice = Number.isFinite(this.#deadline) ? Math.min(this.#slice * 2, LONGEST_SLICE) : UNTIMED_SLICE;
    this.fuel = Math.min(this.#slice, this.#lastStep - steps) | 0;
    this.#granted = steps + this.fuel;
  }
}
