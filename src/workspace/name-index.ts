import { addTo } from '../binary/maps.ts';
import type { Entry } from './host.ts';
import type { Root } from './input-path.ts';
import { type CodeFile, sniff } from './opener.ts';
import type { Places } from './places.ts';

/** How a platform tells which name a file answers to. */
export interface Naming {
  /** From the file's name alone, which spares opening it: a key, `null` for "none of ours", `undefined` for "look inside". */
  fromFileName(entry: Entry): string | null | undefined;
  fromContent(file: CodeFile): string | undefined;
}

/** The files of one place by the name that they probably have, built on first use. Whoever takes one checks it. */
export class NameIndex {
  readonly #places: Places;
  readonly #naming: Naming;
  readonly #roots: () => Iterable<Root>;
  readonly #entries = new Map<string, Entry[]>();
  #pending: Iterator<Root> | undefined;

  constructor(places: Places, naming: Naming, roots: () => Iterable<Root>) {
    this.#places = places;
    this.#naming = naming;
    this.#roots = roots;
  }

  get(key: string): readonly Entry[] {
    while (this.#addNextRoot());
    return this.#entries.get(key) ?? [];
  }

  /** The same, opening no more containers than it takes to give the next. */
  *each(key: string): Generator<Entry> {
    for (let given = 0; ; ) {
      const entry = this.#entries.get(key)?.[given];
      if (entry === undefined && !this.#addNextRoot()) return;
      if (entry === undefined) continue;
      given++;
      yield entry;
    }
  }

  #addNextRoot(): boolean {
    this.#pending ??= this.#roots()[Symbol.iterator]();
    const { done, value } = this.#pending.next();
    if (!done) this.#add(value.entry, value.isNamed);
    return !done;
  }

  #add(entry: Entry, isNamed: boolean): void {
    let key = isNamed ? undefined : this.#naming.fromFileName(entry);
    if (key === undefined) {
      const file = this.#places.unlessFaulty(() => sniff(entry));
      const inside = file?.kind === 'container' ? this.#places.unlessFaulty(() => [...file.entries()]) : undefined;
      for (const inner of inside ?? []) this.#add(inner, false);
      if (file !== undefined && file.kind !== 'container')
        key = this.#places.unlessFaulty(() => this.#naming.fromContent(file));
    }
    if (typeof key === 'string') addTo(this.#entries, key, entry);
  }
}
