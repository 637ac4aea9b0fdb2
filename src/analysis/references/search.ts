/** Finds names, strings and attributes by a pattern. */
import { InputError } from '../../workspace/input-error.ts';
import { globSource } from '../../workspace/selector.ts';
import { withDots } from '../../workspace/type-spelling.ts';
import { isWritten, locationOf } from './links.ts';
import { type Item, NO_OFFSET, type TypeItem, type Unit } from './model.ts';
import { FIND_KINDS, type FindKind, type Match } from './results.ts';
import { simpleName } from './simple-name.ts';

export interface Pattern {
  /** Plain text is found anywhere in a name or a string. With `*` or `?` it must match all of it. */
  readonly pattern: string;
  /** Takes `pattern` for a JavaScript regular expression. */
  readonly regex?: boolean;
  readonly ignoreCase?: boolean;
  /** By default, all. */
  readonly kinds?: readonly FindKind[];
}

type Test = (text: string) => boolean;

function testOf(text: string, { regex, ignoreCase }: Pattern): Test {
  const source = regex ? text : /[*?]/.test(text) ? `^${globSource(text)}$` : globSource(text);
  try {
    const expression = new RegExp(source, ignoreCase ? 'si' : 's');
    return (candidate) => expression.test(candidate);
  } catch (error) {
    throw new InputError(`${(error as Error).message}.`);
  }
}

export class Search {
  readonly #kinds: readonly FindKind[];
  readonly #isText: Test;
  readonly #isType: Test;
  readonly #isMember: (type: string, name: string) => boolean;

  constructor(request: Pattern) {
    const { pattern, regex, kinds } = request;
    const isText = testOf(pattern, request);
    // Otherwise `Json` would find all that is in the namespace `Newtonsoft.Json`.
    const typeTest = (text: string): Test => {
      const isSimple = testOf(text, request);
      if (regex) return /\\[.$+]/.test(text) ? isSimple : (name) => isSimple(simpleName(name));
      if (!/[./$+`]/.test(text)) return (name) => isSimple(simpleName(name));
      const dotted = withDots(text);
      const tests = [dotted, ...(/[*?]/.test(text) ? [`*.${dotted}`] : [])].map((glob) => testOf(glob, request));
      return (name) => tests.some((test) => test(withDots(name)) || test(withDots(name).replace(/`\d+/g, '')));
    };
    this.#kinds = kinds?.length ? kinds : FIND_KINDS;
    this.#isText = isText;
    this.#isType = typeTest(pattern);
    const [, type, member] =
      (regex ? null : (/^(.+)::(.+)$/.exec(pattern) ?? /^(.+)[.#]([^.]*\w[^.]*)$/.exec(pattern))) ?? [];
    const [isOwner, isName] = type === undefined ? [] : [typeTest(type), testOf(member, request)];
    const isQualified = regex && pattern.includes('::');
    this.#isMember = (owner, name) =>
      isQualified
        ? isText(`${owner}::${name}`)
        : (!pattern.includes('::') && isText(name)) || (isName?.(name) === true && isOwner?.(owner) === true);
  }

  matchesIn(unit: Unit, isSelected: (holder: Item) => boolean): Match[] {
    const matches: Match[] = [];
    function add(kind: FindKind, text: string, holder: Item, offset = NO_OFFSET): void {
      if (isSelected(holder)) matches.push({ kind, text, ...locationOf(holder, offset) });
    }
    for (const type of unit.types) {
      // What a compiler made repeats the name of the method that it belongs to.
      if (!isWritten(type)) continue;
      if (this.#kinds.includes('type') && this.#isType(type.name)) add('type', type.name, type);
      for (const member of this.#members(type)) add(member.kind as FindKind, member.name, member);
    }
    if (this.#kinds.includes('attribute'))
      unit.eachAttribute(this.#isType, (text, holder) => add('attribute', text, holder));
    if (this.#kinds.includes('string'))
      unit.eachString(this.#isText, (text, holder, offset) => add('string', text, holder, offset));
    return matches;
  }

  #members(type: TypeItem): Item[] {
    if (this.#kinds.every((kind) => kind === 'type' || kind === 'string' || kind === 'attribute')) return [];
    const views = (type.view?.members ?? []).filter(
      ({ kind, name }) => this.#kinds.includes(kind) && this.#isMember(type.name, name),
    );
    return views
      .map((view) => type.member(view))
      .filter((member) => isWritten(member) && !member.name.endsWith('>k__BackingField'));
  }
}
