import type { Link } from './links.ts';
import type { CallLister } from './links-to.ts';

/** With each of very many overrides of `ToString` as a subject, every one would list all calls of it. */
const MOST_REPEATED_ROWS = 100_000;

/** The groups of virtual calls that one query has listed, under any of its subjects. */
export class ListedCalls {
  readonly #listed = new Set<readonly Link[]>();
  #repeatedRows = 0;

  /** A tree lists each group once. After too many repeats, the first call of a group stands for the rest. */
  forTree(): CallLister {
    const inTree = new Set<readonly Link[]>();
    return (group) => {
      if (inTree.has(group)) return [];
      inTree.add(group);
      const isRepeat = this.#listed.has(group);
      this.#listed.add(group);
      if (isRepeat) this.#repeatedRows += group.length;
      return isRepeat && this.#repeatedRows > MOST_REPEATED_ROWS ? [{ ...group[0], omitted: group.length - 1 }] : group;
    };
  }
}
