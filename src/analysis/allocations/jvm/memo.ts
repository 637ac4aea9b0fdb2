/** Past this many questions inside one another, the next is given up on. It keeps the JavaScript stack small. */
const DEEPEST = 30;
/** One question may lead to this many new ones. Cycles among them could otherwise take exponential time. */
const MOST_QUESTIONS = 200;

interface Answer {
  readonly value: unknown;
  /** The depth of the outermost open question that it guessed at; infinite if there was none. */
  readonly leansOn: number;
}

/**
 * Remembers answers to questions that may lead back to themselves. A question that is still open gets its fallback,
 * and what was worked out from a fallback is forgotten once that question closes. So, within the limits above, an
 * answer does not depend on which questions were asked before it.
 */
export class Memo {
  readonly #answers = new Map<string, Answer>();
  readonly #provisional: string[] = [];
  #depth = 0;
  #leansOn = Infinity;
  #questions = 0;
  /** Goes up whenever an answer is given that may be less than a later one would be. */
  guesses = 0;

  /** One `key` must always go with one type of answer. */
  get<Result>(key: string, fallback: Result, compute: () => Result): Result {
    if (this.#depth === 0) this.#questions = 0;
    const isWithinLimits = this.#depth < DEEPEST && this.#questions < MOST_QUESTIONS;
    const known = this.#answers.get(key) ?? (isWithinLimits ? undefined : { value: fallback, leansOn: Infinity });
    const answer = known ?? this.#work(key, fallback, compute);
    if (answer.leansOn < Infinity || !(isWithinLimits || this.#answers.has(key))) this.guesses++;
    this.#leansOn = Math.min(this.#leansOn, answer.leansOn);
    return answer.value as Result;
  }

  /** What has used up the limit once would do so again, and so is kept as it is. */
  #close(provisional: readonly string[]): void {
    for (const key of provisional) {
      const value = this.#answers.get(key)?.value;
      if (this.#questions < MOST_QUESTIONS) this.#answers.delete(key);
      else this.#answers.set(key, { value, leansOn: Infinity });
    }
  }

  #work(key: string, fallback: unknown, compute: () => unknown): Answer {
    const outer = this.#leansOn;
    const depth = this.#depth++;
    this.#questions++;
    const firstProvisional = this.#provisional.length;
    this.#leansOn = Infinity;
    this.#answers.set(key, { value: fallback, leansOn: depth });
    try {
      const value = compute();
      const answer = { value, leansOn: this.#leansOn < depth ? this.#leansOn : Infinity };
      this.#answers.set(key, answer);
      if (answer.leansOn < depth) this.#provisional.push(key);
      else this.#close(this.#provisional.splice(firstProvisional));
      return answer;
    } catch (error) {
      for (const stale of [key, ...this.#provisional.splice(firstProvisional)]) this.#answers.delete(stale);
      throw error;
    } finally {
      this.#depth = depth;
      this.#leansOn = outer;
    }
  }
}
