import { distance, Suggestions } from '../binary/nearest.ts';
import { InputError } from './input-error.ts';
import type { Inputs, Module } from './inputs.ts';
import { MethodSelector, TypeSelector } from './selector.ts';
import { withDots } from './type-spelling.ts';
import type { MemberView, TypeView } from './view.ts';
import { attempt, QUIET, type Watcher } from './watcher.ts';

/** Patterns as `--type` and `--method` take them. With both, a method must also be in one of the types. */
export interface Selectors {
  readonly types?: readonly string[];
  readonly methods?: readonly string[];
}

export interface Selected {
  readonly type: TypeView;
  /** `undefined` when the whole type is selected. */
  readonly methods: readonly MemberView[] | undefined;
}

/** For a module of which all is selected. */
export function* everything(module: Module): Generator<Selected> {
  for (const type of module.types()) yield { type, methods: undefined };
}

function withoutGlobs(name: string): string {
  return name.replace(/[*?]/g, '');
}

export function typeDistance(selector: TypeSelector, type: Pick<TypeView, 'name'>): number {
  const parts = withDots(type.name).replace(/`\d+/g, '').split('.');
  return distance(withoutGlobs(selector.simpleName), parts.findLast((part) => part !== '') ?? '');
}

export function offerMethods(suggestions: Suggestions, selector: MethodSelector, type: TypeView): void {
  const start = selector.type === undefined || selector.type.matches(type) ? 0 : typeDistance(selector.type, type);
  // What was given as a method may be a type.
  if (`.${withDots(type.name)}`.endsWith(`.${selector.text}`)) suggestions.offer(`${type.name}::*`, 0);
  if (!suggestions.wants(start)) return;
  for (const method of type.members) {
    if (method.kind !== 'method') continue;
    const total = start + distance(withoutGlobs(selector.simpleName), method.name);
    if (suggestions.wants(total))
      suggestions.offer(`${type.name}::${method.name}(${method.parameterLists[0].join(', ')})`, total);
  }
}

/** For a selector that matches no method of `types`. */
export function methodSuggestions(selector: MethodSelector, types: Iterable<TypeView>): Suggestions {
  const suggestions = new Suggestions();
  for (const type of types) offerMethods(suggestions, selector, type);
  return suggestions;
}

/** Applies selectors to the types that go by, and remembers which selectors have matched. */
export class Selection {
  readonly #types: readonly TypeSelector[];
  readonly #methods: readonly MethodSelector[];
  readonly #unmatched: Set<TypeSelector | MethodSelector>;

  constructor({ types = [], methods = [] }: Selectors) {
    this.#types = types.map((text) => new TypeSelector(text));
    this.#methods = methods.map((text) => new MethodSelector(text));
    this.#unmatched = new Set([...this.#types, ...this.#methods]);
  }

  get isEverything(): boolean {
    return this.#types.length === 0 && this.#methods.length === 0;
  }

  *from(types: Iterable<TypeView>): Generator<Selected> {
    for (const type of types) {
      if (!this.#isInTypes(type)) continue;
      if (this.#methods.length === 0) {
        yield { type, methods: undefined };
        continue;
      }
      const found = new Set<MemberView>();
      for (const selector of this.#methods) {
        for (const method of selector.select(type)) {
          found.add(method);
          this.#unmatched.delete(selector);
        }
      }
      if (found.size > 0) yield { type, methods: type.members.filter((member) => found.has(member)) };
    }
  }

  /** The type arguments that each selector of a selected method gave, by type parameter. */
  instantiations(type: TypeView, method: MemberView): Map<string, string>[] {
    return this.#methods.flatMap((selector) => selector.typeArgumentsFor(type, method) ?? []);
  }

  /** Fails for the first selector that matched nothing, with the nearest names in the inputs. */
  checkMatched(inputs: Inputs, methodFlag = 'method'): void {
    const [selector] = this.#unmatched;
    if (selector === undefined) return;
    const suggestions = new Suggestions();
    const inNamespace = `${withDots(selector.text)}.`;
    for (const module of inputs.inPassing().modules(QUIET)) {
      attempt(QUIET, module.path, () => {
        for (const type of module.types()) {
          if (selector instanceof MethodSelector) {
            if (this.#isInTypes(type)) offerMethods(suggestions, selector, type);
          } else if (type.name.startsWith(inNamespace)) suggestions.offer(`${inNamespace}*`, 0);
          else suggestions.offer(type.name, typeDistance(selector, type));
        }
      });
    }
    const option = selector instanceof TypeSelector ? 'type' : 'method';
    throw new InputError(
      `--${option === 'type' ? option : methodFlag} ${selector.text} matches no ${option}.${suggestions}`,
    );
  }

  #isInTypes(type: TypeView): boolean {
    const matching = this.#types.filter((selector) => selector.matches(type));
    for (const selector of matching) this.#unmatched.delete(selector);
    return matching.length > 0 || this.#types.length === 0;
  }
}

/**
 * What `work` yields for each module that has something selected; `selected` is `undefined` when there are no
 * selectors. Fails at the end if a selector matched nothing.
 */
export function* overSelection<Result>(
  inputs: Inputs,
  selectors: Selectors,
  watcher: Watcher,
  work: (module: Module, selected: readonly Selected[] | undefined) => Iterable<Result>,
): Generator<Result> {
  const selection = new Selection(selectors);
  yield* inputs.flatMap(watcher, (module) => {
    if (selection.isEverything) return work(module, undefined);
    const selected = [...selection.from(module.types())];
    return selected.length === 0 ? [] : work(module, selected);
  });
  selection.checkMatched(inputs);
}
