/**
 * The optimiser keeps a loop's number in a register only if it knows its kind on the way in. It does not for an argument,
 * for a result, or in a method that was already running. So a variable that a loop reads and then writes is converted
 * to its own kind before the loop, which changes no value.
 *
 * Code that is optimised while a loop runs starts in the middle of it, past those conversions. So an outermost loop with
 * much to gain is left and entered again now and then.
 */
import { isNumeric, type SlotKind } from '../runtime/shape.ts';

/** By variable: the statement that converts it. `undefined` while it has only been read, and empty if written first. */
type Uses = Map<string, string | undefined>;

/** What goes before a loop's header, after it, and after the loop. */
interface Surroundings {
  readonly before: string;
  readonly start: string;
  readonly after: string;
}

/** With fewer integers than this, and no float, counting the turns costs more than it gains. */
const FEWEST_TO_REENTER = 3;
const TURNS_PER_ENTRY = 256;

export class Loops {
  readonly #open: Uses[] = [];

  get isInside(): boolean {
    return this.#open.length > 0;
  }

  open(): void {
    this.#open.push(new Map());
  }

  /** It is not entered again unless `mayReenter`. */
  close(label: string, mayReenter: boolean): Surroundings {
    const conversions = [...(this.#open.pop() as Uses).values()].filter(Boolean);
    const before = conversions.join('');
    const gains = conversions.length >= FEWEST_TO_REENTER || before.includes('+');
    if (!mayReenter || !gains || this.isInside) return { before, start: '', after: '' };
    return {
      before: `E${label}:for(;;){var turns=0;${before}`,
      start: `if((turns=turns+1|0)>${TURNS_PER_ENTRY})continue E${label};`,
      after: 'break;}',
    };
  }

  read(name: string): void {
    for (const uses of this.#open) if (!uses.has(name)) uses.set(name, undefined);
  }

  write(name: string, kind: SlotKind): void {
    for (const uses of this.#open) {
      if (!uses.has(name) || !isNumeric(kind)) uses.set(name, '');
      else uses.set(name, uses.get(name) ?? (kind[0] === 'f' ? `${name}=+${name};` : `${name}|=0;`));
    }
  }
}
