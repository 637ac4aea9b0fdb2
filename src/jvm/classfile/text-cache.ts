/** In characters of the keys. Past it the cache starts again, so that a long run does not grow. */
const CAPACITY = 1 << 20;

/** Remembers what was worked out from a name, a descriptor or a signature, since the same few recur in class after class. */
export class TextCache<Value> {
  readonly #values = new Map<string, Value>();
  #size = 0;

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: Value): Value {
    this.#size += key.length;
    if (this.#size > CAPACITY) {
      this.#values.clear();
      this.#size = key.length;
    }
    this.#values.set(key, value);
    return value;
  }
}
