import type { Scope } from '../analysis/api/compare.ts';
import type { ApiElement, ApiType } from '../analysis/api/surface.ts';
import type { Inputs } from '../workspace/inputs.ts';
import { Selection, type Selectors } from '../workspace/selection.ts';
import { globSource, TypeSelector } from '../workspace/selector.ts';
import { withDots } from '../workspace/type-spelling.ts';

export interface ApiSelectors extends Selectors {
  /** Types to leave out, with those nested in them. */
  readonly exclude?: readonly string[];
  /** Names of attributes or annotations that mark a type or a member as no part of the API. */
  readonly excludeMarked?: readonly string[];
}

/** The part of an API that a user asked about. */
export class ApiSelection {
  /** Whether only some types are wanted, and so nothing about libraries as wholes. */
  readonly picksTypes: boolean;
  readonly #selection: Selection;
  readonly #excluded: readonly TypeSelector[];
  readonly #marks: readonly RegExp[];

  constructor({ exclude = [], excludeMarked = [], ...selectors }: ApiSelectors) {
    this.#selection = new Selection(selectors);
    this.picksTypes = !this.#selection.isEverything;
    this.#excluded = exclude.map((text) => new TypeSelector(text));
    const names = excludeMarked.map((text) => globSource(withDots(text.replace(/^[@[]|\]$/g, ''))));
    this.#marks = names.map((name) => new RegExp(`(?:^|\\.)${name}(?:Attribute)?$`));
  }

  /** The old version decides what is left out, so that marking something does not excuse breaking it at the same time. */
  readonly select: Scope['select'] = (versions) => {
    if (!this.picksTypes && this.#excluded.length + this.#marks.length === 0) return () => true;
    const selected = [...this.#selection.from(versions.map(({ view }) => view))];
    if (this.picksTypes && selected.length === 0) return undefined;
    for (let type: ApiType | undefined = versions[0]; type !== undefined; type = type.enclosing) {
      const { view } = type;
      if (this.#excluded.some((selector) => selector.matches(view)) || this.#isMarked(type)) return undefined;
    }
    const chosen = selected.some(({ methods }) => methods !== undefined)
      ? new Set(selected.flatMap(({ methods = [] }) => methods.map(({ definition }) => definition)))
      : undefined;
    // What happens to a whole type happens to its methods too.
    return (members) =>
      members.length === 0 ||
      (!this.#isMarked(members[0]) && members.some(({ definition }) => chosen?.has(definition) ?? true));
  };

  /** Fails for a selector that matched nothing in either version. */
  checkMatched(inputs: Inputs): void {
    this.#selection.checkMatched(inputs);
  }

  #isMarked(element: ApiElement): boolean {
    if (this.#marks.length === 0) return false;
    return element.marks.some((name) => this.#marks.some((mark) => mark.test(withDots(name))));
  }
}
