import { ByteWriter } from '../../../binary/byte-writer.ts';
import type { Handle } from '../declarations.ts';

/** Each instruction is this many numbers in `places`: its IL offset, and the places where its text starts and ends. */
export const STRIDE = 3;

/** The code of many methods end to end, so that an instruction costs no object. One method is added to at a time. */
export class CodeStore {
  readonly out = new ByteWriter(1 << 12);
  places = new Int32Array(STRIDE << 10);
  instructionCount = 0;
  /** The operands that have no token yet, and where in `out` each goes. */
  readonly #waiting: Handle[] = [];
  readonly #waitingAt: number[] = [];

  addPlace(offset: number, from: number, to: number): void {
    const at = STRIDE * this.instructionCount++;
    if (at === this.places.length) {
      const larger = new Int32Array(4 * at);
      larger.set(this.places);
      this.places = larger;
    }
    const { places } = this;
    places[at] = offset;
    places[at + 1] = from;
    places[at + 2] = to;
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
