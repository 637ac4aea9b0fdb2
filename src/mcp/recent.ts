/** A map that forgets whatever has gone unused for longest. */
export class Recent<Key, Value> {
  /** The least recently used first. */
  readonly #values = new Map<Key, Value>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  get(key: Key): Value | undefined {
    const value = this.#values.get(key);
    return value === undefined ? undefined : this.set(key, value);
  }

  set(key: Key, value: Value): Value {
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.#most) this.trim(this.#most, () => 1);
    return value;
  }

  delete(key: Key): void {
    this.#values.delete(key);
  }

  /** Keeps the latest values that together weigh no more than `most`, and the very latest whatever it weighs. */
  trim(most: number, weigh: (value: Value) => number): void {
    let total = 0;
    for (const [position, [key, value]] of [...this.#values].reverse().entries()) {
      total += weigh(value);
      if (position > 0 && total > most) this.#values.delete(key);
    }
  }
}
