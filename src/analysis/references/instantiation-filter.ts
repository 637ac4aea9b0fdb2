/** Type arguments in a selector pick the uses of one instantiation: `Cache<int>::Get`. */
import { cached } from '../../binary/maps.ts';
import type { Selectors } from '../../workspace/selection.ts';
import { FieldSelector, MethodSelector, TypeSelector } from '../../workspace/selector.ts';
import { spellsTypes } from '../../workspace/type-spelling.ts';
import type { MemberView, TypeView } from '../../workspace/view.ts';
import { type Link, typeOf } from './links.ts';
import type { Item, MemberItem, TypeItem } from './model.ts';

/** By position. Undefined stands for any type. */
type Wanted = readonly (string | undefined)[];

/** How people write "any type", also with other letters than the declaration has. */
const PLACEHOLDER = /^([?*_]?|[A-Z]\d?|T[A-Z]\w*|!+\d+)$/;
const EXACTLY = { bindings: new Map<string, string>(), isLoose: false };

function wanted(parameters: readonly string[], typed: (name: string, at: number) => string | undefined): Wanted {
  return parameters.map((name, at) => {
    const text = typed(name, at)?.trim();
    return text === undefined || text === name || PLACEHOLDER.test(text) ? undefined : text;
  });
}

/** Generic code that passes on a type parameter of its own may be using any instantiation. */
function mayUse({ holder, offset }: Link, generic: Item, typeArguments: Wanted): boolean {
  if (typeArguments.every((typed) => typed === undefined)) return true;
  const instantiations = holder.unit?.instantiationsAt?.(holder, offset, generic) ?? [];
  const fits = (typed: string | undefined, spellings: readonly string[] | undefined): boolean =>
    typed === undefined || spellings === undefined || spellings.some((text) => spellsTypes([typed], [text], EXACTLY));
  return (
    instantiations.length === 0 ||
    instantiations.some((actual) => typeArguments.every((typed, at) => fits(typed, actual[at])))
  );
}

export class InstantiationFilter {
  readonly #types: readonly TypeSelector[];
  readonly #methods: readonly MethodSelector[];
  readonly #fieldTypes: readonly TypeSelector[];
  readonly #views = new Map<TypeView, Map<MemberItem, MemberView>>();

  constructor({ types = [], methods = [], fields = [] }: Selectors & { readonly fields?: readonly string[] }) {
    const isIdle = ![...types, ...methods, ...fields].some((text) => text.includes('<'));
    this.#types = isIdle ? [] : types.map((text) => new TypeSelector(text));
    this.#methods = isIdle ? [] : methods.map((text) => new MethodSelector(text));
    this.#fieldTypes = isIdle ? [] : fields.flatMap((text) => new FieldSelector(text).type ?? []);
  }

  /** A test of the links to a subject. */
  for(subject: TypeItem | MemberItem): (link: Link) => boolean {
    const type = typeOf(subject) as TypeItem;
    const isIdle = this.#types.length + this.#methods.length + this.#fieldTypes.length === 0;
    const view = isIdle ? undefined : type.view;
    if (view === undefined) return () => true;
    const byType = (selectors: readonly TypeSelector[]): ((link: Link) => boolean)[] =>
      selectors
        .filter((selector) => selector.matches(view))
        .map(({ typeArguments }) => wanted(view.typeParameters, (_, at) => typeArguments[at]))
        .map((typeArguments) => (link) => mayUse(link, type, typeArguments));
    const byMember = subject.kind === 'method' ? this.#byMethod(subject, view) : byType(this.#fieldTypes);
    const groups = [byType(this.#types), byMember].filter((tests) => tests.length > 0);
    return (link) => groups.every((tests) => tests.some((test) => test(link)));
  }

  #byMethod(method: MemberItem, type: TypeView): ((link: Link) => boolean)[] {
    const view = cached(
      this.#views,
      type,
      () => new Map(type.members.map((each) => [method.owner.member(each), each])),
    ).get(method);
    return this.#methods.flatMap((selector) => {
      const given = view && selector.typeArgumentsFor(type, view);
      if (view === undefined || given === undefined) return [];
      const [ofType, ofMethod] = [type, view].map(({ typeParameters }) =>
        wanted(typeParameters, (name) => given.get(name)),
      );
      return (link) => mayUse(link, method.owner, ofType) && mayUse(link, method, ofMethod);
    });
  }
}
