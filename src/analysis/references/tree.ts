/** The references to or from an item, several levels deep, as rows. Nothing here recurses. */
import { groupBy } from '../../dotnet/types/indexes.ts';
import { isHierarchy, type Link, linksFrom, linksTo, useOf, writerOf } from './links.ts';
import type { Item } from './model.ts';
import type { Program } from './program.ts';
import { type Reference, USE_KINDS, type UseKind } from './results.ts';

export interface TreeOptions {
  /** What the subject uses, instead of what uses it. */
  readonly callees?: boolean;
  /** Only these ways of use, at the first level. Further levels follow calls. */
  readonly kinds?: readonly UseKind[];
  /** How many levels: 1 by default, and `Infinity` for all. */
  readonly depth?: number;
}

const CALLS: readonly UseKind[] = ['call', 'reference', 'new'];
const SUBTYPING: readonly UseKind[] = ['extends', 'implements'];

export class Trees {
  readonly #program: Program;
  readonly #options: TreeOptions;
  readonly #deeper = new Map<Item, Link[]>();

  constructor(program: Program, options: TreeOptions) {
    this.#program = program;
    this.#options = options;
  }

  /** The first level. */
  linksOf(subject: Item): Link[] {
    const { kinds, callees } = this.#options;
    // Whoever takes a field's address may read it or write it.
    const withAddress = kinds?.some((kind) => kind === 'read' || kind === 'write')
      ? [...kinds, 'address' as const]
      : kinds;
    return this.#links(subject, withAddress ?? USE_KINDS.filter((kind) => !callees || kind !== 'bootstrap'));
  }

  /** Each method is opened once, where it is nearest to the subject. */
  *rows(subject: Item, first: readonly Link[]): Generator<Reference> {
    const levels = this.#levels(subject, first);
    const opened = new Set([subject]);
    const open = [{ links: first, next: 0 }];
    while (open.length > 0) {
      const top = open[open.length - 1];
      const link = top.links[top.next++];
      if (link === undefined) {
        open.pop();
        continue;
      }
      const depth = open.length;
      const end = this.#onward(link);
      const following = top.links[top.next];
      // The rows of one method stand together, and what lies under it comes after the last.
      const isLast = end !== undefined && (following === undefined || this.#onward(following) !== end);
      const below = isLast && depth < (this.#options.depth ?? 1) ? this.#below(end) : [];
      const opens = below.length > 0 && levels.get(end as Item) === depth && !opened.has(end as Item);
      const use = this.#program.within(link.holder, () => useOf(link));
      if (use !== undefined) yield { ...use, depth, isRepeat: below.length > 0 && !opens };
      if (!opens) continue;
      opened.add(end as Item);
      open.push({ links: below, next: 0 });
    }
  }

  #levels(subject: Item, first: readonly Link[]): Map<Item, number> {
    const levels = new Map([[subject, 0]]);
    // A Map's iterator also visits what is added on the way.
    for (const [item, level] of levels) {
      if (level + 1 >= (this.#options.depth ?? 1)) break;
      for (const link of item === subject ? first : this.#below(item)) {
        const end = this.#onward(link);
        if (end !== undefined && !levels.has(end)) levels.set(end, level + 1);
      }
    }
    return levels;
  }

  /** The method from which the tree goes on. */
  #onward(link: Link): Item | undefined {
    const end = this.#farEnd(link);
    return end.kind === 'method' && link.offset >= 0 ? end : undefined;
  }

  #farEnd({ holder, to }: Link): Item {
    return this.#options.callees ? to : writerOf(holder);
  }

  #below(method: Item): Link[] {
    const links = this.#deeper.get(method) ?? this.#links(method, CALLS);
    this.#deeper.set(method, links);
    return links;
  }

  #links(item: Item, kinds: readonly UseKind[]): Link[] {
    const program = this.#program;
    const { callees } = this.#options;
    const onlySubtypes = kinds.every((kind) => SUBTYPING.includes(kind));
    const all = callees
      ? linksFrom(program, item)
      : (program.within(item, () => linksTo(program, item, onlySubtypes)) ?? []);
    const wanted = all.filter(
      ({ kind, holder }) => kinds.includes(kind) && program.within(holder, () => writerOf(holder)),
    );
    if (!callees) {
      wanted.sort(
        (a, b) =>
          Number(isHierarchy(b)) - Number(isHierarchy(a)) ||
          program.positionOf(a.holder.unit) - program.positionOf(b.holder.unit) ||
          writerOf(a.holder).position - writerOf(b.holder).position ||
          a.holder.position - b.holder.position ||
          a.offset - b.offset,
      );
    }
    const distinct = withoutRepeats(wanted);
    return callees ? [...groupBy(distinct, ({ to }) => to).values()].flat() : distinct;
  }
}

/** A descriptor and a generic signature, for one, say the same. */
export function withoutRepeats<Kind extends Link>(links: readonly Kind[]): Kind[] {
  let start = 0;
  return links.filter((link, at) => {
    if (links[start].holder !== link.holder || links[start].offset !== link.offset) start = at;
    return !links.slice(start, at).some(({ kind, to }) => kind === link.kind && to === link.to);
  });
}
