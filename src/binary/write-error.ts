import { LocatedError } from './errors.ts';
import { LIMITS, type LimitName } from './limits.ts';
import { groupDigits } from './text.ts';

/** What was to be written does not fit its format or makes no sense. No writer throws anything else because of it. */
export class WriteError extends LocatedError {
  override readonly name: string = 'WriteError';
  readonly problem: string;

  constructor(problem: string, structure = '') {
    super();
    this.problem = problem;
    this.structure = structure;
    this.describe();
  }

  protected get details(): string {
    return this.structure === '' ? this.problem : `${this.structure}: ${this.problem}`;
  }
}

/** For a `catch` block: `throw writing(error, 'methods[3]')`. Any other kind of error passes through. */
export function writing(error: unknown, outer: string): unknown {
  return error instanceof WriteError ? error.within(outer) : error;
}

/** Names the format's limit if `count` is past it: `checkFits(70_000, 65_535, 'bytes of code in a method')`. */
export function checkFits(count: number, most: number, what: string): void {
  if (count <= most) return;
  const [limit, needed] = [most, count].map(groupDigits);
  throw new WriteError(`past the format's limit of ${limit} ${what}: ${needed} are needed`);
}

/** As `checkLimit`, for what is being written. */
export function checkWrittenLimit(name: LimitName, value: number, structure?: string): void {
  const { most, text } = LIMITS[name];
  if (value > most) throw new WriteError(`past the limit of ${text}`, structure);
}
