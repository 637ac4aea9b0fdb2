/** The references to or from an item, several levels deep, as rows. Nothing here recurses. */
import { cached, groupBy } from '../../binary/maps.ts';
import { isHierarchy, type Link, useOf, writerOf } from './links.ts';
import { linksFrom } from './links-from.ts';
import { type CallLister, linksTo } from './links-to.ts';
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

/** Its own kind, and those that it amounts to. */
function kindsOf({ kind, to }: Link, subject: Item): UseKind[] {
  // Whoever takes a field's address may read it or write it.
  if (kind === 'address') return [kind, 'read', 'write'];
  if (kind === 'reference' && to.name === '<init>') return [kind, 'new'];
  const isAccess = subject.kind === 'property' && CALLS.includes(kind);
  return isAccess ? [kind, /(^|\.)(set|put)_/.test(to.name) ? 'write' : 'read'] : [kind];
}

export class Tree {
  /** The first level. */
  readonly links: readonly Link[];
  readonly #program: Program;
  readonly #subject: Item;
  readonly #options: TreeOptions;
  readonly #deeper = new Map<Item, readonly Link[]>();
  readonly #list: CallLister;

  constructor(
    program: Program,
    subject: Item,
    options: TreeOptions,
    list: CallLister,
    isWanted: (link: Link) => boolean,
  ) {
    const { kinds = USE_KINDS.filter((kind) => !options.callees || kind !== 'bootstrap') } = options;
    this.#program = program;
    this.#subject = subject;
    this.#options = options;
    this.#list = list;
    const links = this.#links(subject, kinds, (link) => kindsOf(link, subject).some((kind) => kinds.includes(kind)));
    this.links = options.callees ? links : links.filter((link) => program.within(link.holder, () => isWanted(link)));
    this.#deeper.set(subject, this.links);
  }

  /** Each method is opened once, where it is nearest to the subject. */
  *[Symbol.iterator](): Generator<Reference> {
    const levels = this.#levels();
    const opened = new Set([this.#subject]);
    const open = [{ links: this.links, next: 0 }];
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
      // A spread with more fields after it would make V8 build a new shape for every row.
      if (use !== undefined)
        yield Object.assign(use, { depth, isRepeat: below.length > 0 && !opens, omitted: link.omitted ?? 0 });
      if (!opens) continue;
      opened.add(end as Item);
      open.push({ links: below, next: 0 });
    }
  }

  #levels(): Map<Item, number> {
    const levels = new Map([[this.#subject, 0]]);
    // A Map's iterator also visits what is added on the way.
    for (const [item, level] of levels) {
      if (level + 1 >= (this.#options.depth ?? 1)) break;
      for (const link of this.#below(item)) {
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

  #below(method: Item): readonly Link[] {
    return cached(this.#deeper, method, () => this.#links(method, CALLS, ({ kind }) => CALLS.includes(kind)));
  }

  #links(item: Item, kinds: readonly UseKind[], isOfKind: (link: Link) => boolean): Link[] {
    const program = this.#program;
    const { callees } = this.#options;
    const onlySubtypes = kinds.every((kind) => SUBTYPING.includes(kind));
    const all = callees
      ? linksFrom(program, item, kinds.includes('overrides'))
      : (program.within(item, () => linksTo(program, item, onlySubtypes, this.#list)) ?? []);
    const wanted = all.filter((link) => isOfKind(link) && program.within(link.holder, () => writerOf(link.holder)));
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
  const seen = new Map<Item, UseKind[]>();
  return links.filter(({ kind, holder, offset, to }, at) => {
    if (at > 0 && (links[at - 1].holder !== holder || links[at - 1].offset !== offset)) seen.clear();
    const kinds = cached(seen, to, () => []);
    return !kinds.includes(kind) && kinds.push(kind) > 0;
  });
}
