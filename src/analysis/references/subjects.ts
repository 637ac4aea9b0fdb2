/** What selectors name: among the inputs, among what they refer to, and even among what was not found. */
import { distance, Suggestions } from '../../binary/nearest.ts';
import { InputError } from '../../workspace/input-error.ts';
import { offerMethods, type Selectors, typeDistance } from '../../workspace/selection.ts';
import { FieldSelector, MethodSelector, TypeSelector } from '../../workspace/selector.ts';
import type { MemberView, TypeView } from '../../workspace/view.ts';
import { ancestry } from './hierarchy.ts';
import { isWritten, typeOf, writerOf } from './links.ts';
import type { Item, MemberItem, NamedType, TypeItem } from './model.ts';
import type { Program } from './program.ts';
import type { Declaration } from './results.ts';

export interface SubjectSelectors extends Selectors {
  /** Fields, properties and events: `count`, `Cart::count`. */
  readonly fields?: readonly string[];
  /** Exact ones, as an earlier result gave them. `type` is enough for a type. */
  readonly subjects?: readonly (Pick<Declaration, 'type'> & Partial<Declaration>)[];
}

type MemberSelector = MethodSelector | FieldSelector;

/** Whether a type has type parameters is not known without finding it. */
function mayMatch(selector: TypeSelector, name: string): boolean {
  return selector.matches({ name, typeParameters: ['T'] });
}

function matches(selector: TypeSelector, type: TypeItem): boolean {
  return mayMatch(selector, type.name) && (type.view === undefined || selector.matches(type.view));
}

function viewWith({ name, view }: TypeItem, members: readonly MemberView[]): TypeView {
  const methodNames = members.map((member) => member.name);
  const typeParameters = view?.typeParameters ?? ['T'];
  return {
    definition: undefined,
    kind: 'class',
    name,
    declaration: name,
    attributes: [],
    isExposed: false,
    typeParameters,
    members,
    methodNames,
  };
}

function absentView(definition: MemberItem): MemberView {
  const { kind, name, parameterLists } = definition;
  const descriptor = definition.describe().descriptor ?? undefined;
  return {
    definition,
    kind,
    name,
    declaration: name,
    attributes: [],
    isExposed: false,
    typeParameters: [],
    parameterLists,
    descriptor,
  };
}

function declaredIn(selector: MemberSelector, type: TypeItem): MemberItem[] {
  return type.view === undefined ? [] : selector.select(type.view).map((member) => type.member(member));
}

function absentFrom(selector: MemberSelector, type: TypeItem): MemberItem[] {
  const { absentMembers } = type;
  const found = absentMembers.length === 0 ? [] : selector.select(viewWith(type, absentMembers.map(absentView)));
  return found.map(({ definition }) => definition as MemberItem);
}

/** Those of the nearest supertype that has any. */
function inheritedBy(selector: MemberSelector, type: TypeItem): MemberItem[] {
  for (const supertype of ancestry(type).slice(1)) {
    const found = selector
      .select(viewWith(type, supertype.view?.members ?? []))
      .map((member) => supertype.member(member));
    if (found.length > 0) return found.filter(({ name }) => !/^(\.ctor|<init>)$/.test(name));
  }
  return [];
}

function offerFields(suggestions: Suggestions, selector: FieldSelector, type: TypeView): void {
  const start = selector.type === undefined || selector.type.matches(type) ? 0 : typeDistance(selector.type, type);
  for (const { kind, name } of suggestions.wants(start) ? type.members : []) {
    if (kind !== 'method') suggestions.offer(`${type.name}::${name}`, start + distance(selector.simpleName, name));
  }
}

/** Kotlin puts a function of a companion in that object's class. */
function inCompanion({ text }: MethodSelector): MethodSelector[] {
  const [, type, method] = /^(.+?)(?:::|[.#])(\w+(?:\(.*)?)$/s.exec(text) ?? [];
  return type === undefined ? [] : [new MethodSelector(`${type}.Companion::${method}`)];
}

class SubjectSearch {
  readonly #program: Program;
  readonly #looksOutside: boolean;

  constructor(program: Program, looksOutside: boolean) {
    this.#program = program;
    this.#looksOutside = looksOutside;
  }

  types(selector: TypeSelector): TypeItem[] {
    const isIt = (type: TypeItem): TypeItem[] => (matches(selector, type) ? [type] : []);
    let found = this.#over(this.#candidates(selector), isIt);
    if (found.length === 0) found = this.#over(this.#withAncestors(), isIt);
    if (found.length > 0) return this.#preferWritten(found);
    const suggestions = new Suggestions();
    for (const type of this.#candidates()) suggestions.offer(type.name, typeDistance(selector, type));
    throw new InputError(`--type ${selector.text} matches no type.${suggestions}`);
  }

  /** `within` are the types that `--type` gave. */
  members(selector: MemberSelector, within: readonly TypeItem[] | undefined): MemberItem[] {
    let found = this.#membersBy(selector, within);
    if (found.length === 0 && this.#program.jvm !== undefined && selector instanceof MethodSelector)
      found = inCompanion(selector).flatMap((other) => this.#membersBy(other, within));
    if (found.length === 0) throw this.#noMember(selector, within ?? this.#candidates());
    return this.#preferWritten(found);
  }

  #membersBy(selector: MemberSelector, within: readonly TypeItem[] | undefined): MemberItem[] {
    const candidates = within ?? this.#candidates(selector.text.includes('::') ? selector.type : undefined);
    const isNamed = (type: TypeItem): boolean => (selector.type ? matches(selector.type, type) : within !== undefined);
    const attempts: (() => MemberItem[])[] = [
      () => {
        this.#resolveUsesOf(candidates.filter((type) => this.#program.within(type, () => !type.view)));
        return this.#over(candidates, (type) => (type.view ? declaredIn : absentFrom)(selector, type));
      },
      () => this.#over(candidates, (type) => (isNamed(type) ? inheritedBy(selector, type) : [])),
      () => {
        this.#resolveUsesOf(this.#over(candidates, (type) => (isNamed(type) ? [type] : [])));
        const types = within ?? this.#withAncestors();
        return this.#over(types, (type) => [...declaredIn(selector, type), ...absentFrom(selector, type)]);
      },
    ];
    for (const attempt of attempts) {
      const found = attempt();
      if (found.length > 0) return found;
    }
    return [];
  }

  exact({
    type: name,
    name: memberName,
    path,
    token,
    descriptor,
  }: NonNullable<SubjectSelectors['subjects']>[number]): (TypeItem | MemberItem)[] {
    const program = this.#program;
    const declared = this.#declaredLike(name).filter((type) => type.name === name);
    const outside = (): TypeItem[] => this.#withAncestors().filter((type) => type.name === name);
    const types = declared.length > 0 ? declared : outside();
    function isIt(item: TypeItem | MemberItem): boolean {
      const own = item.describe();
      return (
        (path ?? own.path) === own.path &&
        (token ?? own.token) === own.token &&
        (descriptor ?? own.descriptor) === own.descriptor
      );
    }
    if (memberName && path === null) this.#resolveUsesOf(types);
    const found = types.flatMap((type) => {
      const members = (): MemberItem[] => [
        ...(type.view?.members ?? []).map((view) => type.member(view)),
        ...type.absentMembers,
      ];
      return (
        program.within(type, () =>
          (memberName ? members().filter((one) => one.name === memberName) : [type]).filter(isIt),
        ) ?? []
      );
    });
    if (found.length > 0) return found;
    throw new InputError(
      `${name}${memberName ? `::${memberName}` : ''} is not among the inputs or what they refer to.`,
    );
  }

  #over<Found>(types: readonly TypeItem[], work: (type: TypeItem) => Found[]): Found[] {
    return types.flatMap((type) => this.#program.within(type, () => work(type)) ?? []);
  }

  /** The types of the inputs and those outside that they name; with a selector, at least those that it may mean. */
  #candidates(selector?: TypeSelector): TypeItem[] {
    const program = this.#program;
    const key = selector === undefined || /[*?]/.test(selector.simpleName) ? undefined : selector.simpleName;
    const found = new Set(key === undefined ? program.types : this.#declaredLike(key));
    const isExact = [...found].some(({ name }) => name === selector?.text && name.includes('.'));
    if (!this.#looksOutside || isExact) return [...found];
    const seen = new Set<NamedType>();
    for (const { type, unit } of key === undefined ? program.mentions : program.typesLike(key, 'named')) {
      if (seen.has(type)) continue;
      seen.add(type);
      program.within(unit, () => (selector === undefined || mayMatch(selector, type.name)) && found.add(type.item));
    }
    return [...found];
  }

  #declaredLike(name: string): TypeItem[] {
    return this.#program.typesLike(name, 'declared').map(({ type }) => type.item);
  }

  #withAncestors(): TypeItem[] {
    const candidates = this.#candidates();
    const seen = new Set(candidates);
    return this.#looksOutside ? this.#over(candidates, (type) => ancestry(type, seen)) : candidates;
  }

  #resolveUsesOf(types: readonly TypeItem[]): void {
    for (const type of types) this.#program.resolveUsesOf(type);
  }

  /** What a compiler made is a subject only when nothing else was asked for. */
  #preferWritten<Found extends TypeItem | MemberItem>(found: Found[]): Found[] {
    const written = found.filter((item) => this.#program.within(item, () => isWritten(item)));
    return written.length > 0 ? written : found;
  }

  #noMember(selector: MemberSelector, types: readonly TypeItem[]): InputError {
    const suggestions = new Suggestions();
    const isMethod = selector instanceof MethodSelector;
    for (const type of types) {
      this.#program.within(type, () => {
        if (type.view === undefined) return;
        if (isMethod) offerMethods(suggestions, selector, type.view);
        else offerFields(suggestions, selector, type.view);
      });
    }
    if (!isMethod) return new InputError(`--field ${selector.text} matches no field, property or event.${suggestions}`);
    const field = new FieldSelector(selector.text);
    const isField = this.#over(types, (type) => declaredIn(field, type)).length > 0;
    const advice = isField ? ' A field, a property or an event has that name: use --field.' : suggestions;
    return new InputError(`--method ${selector.text} matches no method.${advice}`);
  }
}

/** With methods or fields, `types` only says where those are. Fails for a selector that matches nothing. */
export function selectSubjects(
  program: Program,
  selectors: SubjectSelectors,
  looksOutside: boolean,
): (TypeItem | MemberItem)[] {
  const { types = [], methods = [], fields = [], subjects = [] } = selectors;
  const search = new SubjectSearch(program, looksOutside);
  function select(): (TypeItem | MemberItem)[] {
    const chosenTypes = types.flatMap((text) => search.types(new TypeSelector(text)));
    const ofMembers = [
      ...methods.map((text) => new MethodSelector(text)),
      ...fields.map((text) => new FieldSelector(text)),
    ];
    if (ofMembers.length === 0) return chosenTypes;
    return ofMembers.flatMap((selector) => search.members(selector, types.length > 0 ? chosenTypes : undefined));
  }
  const selected = program.kept(JSON.stringify([types, methods, fields, looksOutside]), select);
  return [...new Set([...selected, ...subjects.flatMap((subject) => search.exact(subject))])];
}

/** A test of whether a declaration or some code lies inside what `--type` and `--method` select. */
export function selectedPlaces(program: Program, { types, methods }: Selectors): (holder: Item) => boolean {
  if (!types?.length && !methods?.length) return () => true;
  const chosen = new Set<Item | undefined>(selectSubjects(program, { types, methods }, false));
  return (holder) =>
    [holder, writerOf(holder), typeOf(holder), typeOf(holder)?.writer].some((item) => chosen.has(item));
}
