/**
 * The optimiser keeps a loop's number in a register only if it knows its kind on the way in. It does not for an argument,
 * for a result, or in a method that was already running. So a variable that a loop reads and then writes is converted
 * to its own kind before the loop, which changes no value.
 */
import { isNumeric, type SlotKind } from '../runtime/shape.ts';

/** By variable: the statement that converts it. `undefined` while it has only been read, and empty if written first. */
type Uses = Map<string, string | undefined>;

export class Loops {
  readonly #open: Uses[] = [];

  get isInside(): boolean {
    return this.#open.length > 0;
  }

  open(): void {
    this.#open.push(new Map());
  }

  /** Gives the statements to put before it. */
  close(): string {
    return [...(this.#open.pop() as Uses).values()].join('');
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
