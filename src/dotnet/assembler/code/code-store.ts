import { ByteWriter } from '../../../binary/byte-writer.ts';
import type { Handle } from '../declarations.ts';

/** Each instruction is this many numbers in `places`: its IL offset, and the places where its text starts and ends. */
export const STRIDE = 3;

function grown(numbers: Int32Array, count: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(4 * count);
  larger.set(numbers);
  return larger;
}

/** The code of many methods end to end, so that an instruction costs no object. One method is added to at a time. */
export class CodeStore {
  readonly out = new ByteWriter(1 << 12);
  places = new Int32Array(STRIDE << 10);
  instructionCount = 0;
  methodCount = 0;
  /** Two for each word, by its number: the last method that has it as a label, counted from 1, and the IL offset there. */
  #labels = new Int32Array(64);
  /** The operands that have no token yet, and where in `out` each goes. */
  readonly #waiting: Handle[] = [];
  readonly #waitingAt: number[] = [];

  addPlace(offset: number, from: number, to: number): void {
    const at = STRIDE * this.instructionCount++;
    if (at === this.places.length) this.places = grown(this.places, at);
    const { places } = this;
    places[at] = offset;
    places[at + 1] = from;
    places[at + 2] = to;
  }

  /** False if the method had that label already. */
  setLabel(word: number, method: number, offset: number): boolean {
    const at = 2 * word;
    if (at >= this.#labels.length) this.#labels = grown(this.#labels, at);
    const labels = this.#labels;
    const isNew = labels[at] !== method;
    labels[at] = method;
    labels[at + 1] = offset;
    return isNew;
  }

  /** -1 if the method has no such label. */
  labelOffset(word: number, method: number): number {
    return this.#labels[2 * word] === method ? this.#labels[2 * word + 1] : -1;
  }

  /** The operand that was just written is to be the token of `handle`. */
  awaitToken(handle: Handle): void {
    this.#waiting.push(handle);
    this.#waitingAt.push(this.out.length - 4);
  }

  /** Call it once every handle has its token. */
  fillInTokens(): void {
    const waiting = this.#waiting;
    for (let i = 0; i < waiting.length; i++) this.out.patchU32le(this.#waitingAt[i], waiting[i].token);
    waiting.length = 0;
  }
}
