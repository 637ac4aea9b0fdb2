const MOST_SUGGESTIONS = 5;
/** Longer names are compared by their start, so that one comparison has a fixed cost. */
const LONGEST_COMPARED = 64;

function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]++;
    for (let j = 1; j <= b.length; j++) {
      const replaced = diagonal + (a[i] === b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = Math.min(replaced, row[j] + 1, row[j - 1] + 1);
    }
  }
  return row[b.length];
}

/** How far a name is from what was typed, ignoring case. A name that holds the typed text is near, however long. */
export function distance(typed: string, name: string): number {
  const [a, b] = [typed, name].map((text) => text.slice(0, LONGEST_COMPARED).toLowerCase());
  return a !== b && b.includes(a) ? 1 + (b.length - a.length) / LONGEST_COMPARED : editDistance(a, b);
}

/** Keeps the few nearest of any number of names. */
export class Suggestions {
  readonly #best: { readonly name: string; readonly distance: number }[] = [];

  /** Whether a name that far away would be kept: worth asking before spelling out a costly one. */
  wants(distance: number): boolean {
    return this.#best.length < MOST_SUGGESTIONS || distance < this.#best[MOST_SUGGESTIONS - 1].distance;
  }

  offer(name: string, distance: number): void {
    if (!this.wants(distance) || this.#best.some((other) => other.name === name)) return;
    this.#best.push({ name, distance });
    this.#best.sort((a, b) => a.distance - b.distance).splice(MOST_SUGGESTIONS);
  }

  /** A sentence to end a message with, or nothing. Names much further away than the nearest are left out. */
  toString(): string {
    const close = this.#best.filter((other) => other.distance <= this.#best[0].distance + 2);
    return close.length === 0 ? '' : ` Nearest: ${close.map((other) => other.name).join(', ')}`;
  }
}

export function nearest(typed: string, names: Iterable<string>): Suggestions {
  const suggestions = new Suggestions();
  for (const name of names) suggestions.offer(name, distance(typed, name));
  return suggestions;
}
