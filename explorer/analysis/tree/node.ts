import { compareText, escapeControls } from '../../../src/binary/text.ts';
import type { Selected } from '../../../src/workspace/selection.ts';
import type { MemberView, TypeView } from '../../../src/workspace/view.ts';
import type { Place } from '../../place.ts';
import type { Failure } from '../../workers/protocol.ts';
import { orOnFault } from '../../workers/work.ts';
import type { Face, OutlineNode } from '../outline.ts';
import type { FileNode } from './file-node.ts';

/** A name as a link keeps it. A URL cannot hold half a surrogate pair. */
export function linkName(name: string): string {
  return escapeControls(name).toWellFormed();
}

/** Overloads, and whatever else shares a name, are `Add`, `Add~2` and so on in links. */
export class LinkNames<Item> {
  readonly #items = new Map<string, Item>();
  readonly #counts = new Map<string, number>();

  add(name: string, item: Item): string {
    const plain = linkName(name);
    let count = this.#counts.get(plain) ?? 0;
    let unique: string;
    do unique = ++count === 1 ? plain : `${plain}~${count}`;
    while (this.#items.has(unique));
    this.#counts.set(plain, count);
    this.#items.set(unique, item);
    return unique;
  }

  get(name: string): Item | undefined {
    return this.#items.get(name);
  }
}

/** `Action<T>` comes before `Action<T1, T2>`. */
export function byLabel({ label: a }: TreeNode, { label: b }: TreeNode): number {
  const stem = (label: string): string => label.slice(0, label.indexOf('<', 1) >>> 0).toLowerCase();
  return compareText(stem(a), stem(b)) || a.length - b.length;
}

/** Anything that can be selected. Nothing of it is read until it is asked for. */
export abstract class TreeNode implements OutlineNode {
  abstract readonly label: string;
  abstract readonly kind: string;
  abstract readonly place: Place;
  /** What it takes of a file: an entry's bytes, or in an assembly its IL. */
  abstract readonly size: number;
  parent: TreeNode | undefined;
  /** The damage that was met in opening it. */
  failure: Failure | undefined;
  #position = 0;
  #children: readonly TreeNode[] | undefined;

  get id(): string {
    return this.parent === undefined ? '' : `${this.parent.id}/${this.#position}`;
  }

  get isLeaf(): boolean {
    return false;
  }

  get children(): readonly TreeNode[] {
    this.#children ??= this.adopt(this.orFailure(() => this.findChildren(), []));
    return this.#children;
  }

  get face(): Face {
    const kind = this.orFailure(() => this.kind, 'damaged');
    return { kind: this.failure ? 'damaged' : kind, label: this.label, detail: this.detail, place: this.place };
  }

  get detail(): string | undefined {
    return undefined;
  }

  /** The assembly, class file or PDB that it is, or is in. */
  get file(): FileNode | undefined {
    return this.parent?.file;
  }

  get type(): TypeView | undefined {
    return undefined;
  }

  get member(): MemberView | undefined {
    return undefined;
  }

  /** What it is of `file`, as the commands take it. `undefined` is all. */
  get selected(): readonly Selected[] | undefined {
    return undefined;
  }

  protected abstract findChildren(): readonly TreeNode[];

  protected adopt(children: readonly TreeNode[]): readonly TreeNode[] {
    for (const [position, child] of children.entries()) {
      child.parent = this;
      child.#position = position;
    }
    return children;
  }

  protected orFailure<Result>(work: () => Result, instead: Result): Result {
    return orOnFault(work, (failure) => {
      this.failure ??= failure;
      return instead;
    });
  }
}

/** A package, a namespace, a JDK's module, or all of the inputs. */
export class GroupNode extends TreeNode {
  readonly kind: string;
  readonly label: string;
  readonly place: Place;
  readonly #find: () => readonly TreeNode[];

  constructor(kind: string, label: string, place: Place, find: () => readonly TreeNode[]) {
    super();
    this.kind = kind;
    this.label = label;
    this.place = place;
    this.#find = find;
  }

  get size(): number {
    return this.children.reduce((sum, child) => sum + child.size, 0);
  }

  override get selected(): readonly Selected[] | undefined {
    return this.file && this.children.flatMap((child) => child.selected ?? []);
  }

  protected findChildren(): readonly TreeNode[] {
    return this.#find();
  }
}

/** A group whose children are known, and so are given their parent at once. */
export function groupOf(kind: string, label: string, place: Place, children: readonly TreeNode[]): GroupNode {
  const group = new GroupNode(kind, label, place, () => children);
  group.children;
  return group;
}

/** What is only referred to is in the tree, so that links can lead there, but is no part of any total or search. */
export function isReferences(node: TreeNode): boolean {
  return node instanceof GroupNode && node.kind === 'references';
}
