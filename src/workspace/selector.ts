/** `--type` and `--method` patterns, in all the ways that people type names. */
import { InputError } from './input-error.ts';
import { operatorNames } from './operator-names.ts';
import {
  fromOtherNotations,
  keywordType,
  spellsTypes,
  splitList,
  takeTypeArguments,
  unquoted,
  withDots,
} from './type-spelling.ts';
import type { MemberView, TypeView } from './view.ts';

/** Each platform's name for a constructor finds the other's too. */
const CONSTRUCTOR_NAMES = [
  ['.ctor', '<init>'],
  ['.cctor', '<clinit>'],
];
/** What C# makes of top-level statements. */
const MAIN_NAMES = ['Main', '<Main>$'];
/** Kotlin adds this to an overload that takes a value class, and to a method of one. */
const VALUE_CLASS_SUFFIX = /(?:-impl|-[\w-]{7})?/.source;
/** Kotlin adds its module to an `internal` function, and Scala a number to a local one. */
const SCOPE_SUFFIX = /\$.+/.source;

/** A line of a stack trace has a loader and a module before the method, and a place for its parameters. */
const JAVA_FRAME = /^\s*(?:at )?(?:\S*\/)?([^\s/(]+)\((?:[\w$-]+\.\w+:\d+|Native Method|Unknown Source)\).*$/;

export function globSource(glob: string): string {
  return glob.replace(/\*+|[\\^$.+?()[\]{}|]/g, (mark) => (mark[0] === '*' ? '.*' : mark === '?' ? '.' : `\\${mark}`));
}

function compiledNames(name: string, type: TypeSelector | undefined): readonly string[] {
  // Source code names a constructor after its type, and a Java method reference calls it `new`.
  if (name === 'new' || (name === type?.simpleName && !/[*?]/.test(name))) return [name, ...CONSTRUCTOR_NAMES[0]];
  if (name === MAIN_NAMES[0]) return MAIN_NAMES;
  return CONSTRUCTOR_NAMES.find((names) => names.includes(name)) ?? [name, ...operatorNames(name)];
}

/** An explicit implementation has its interface's name in front, which may be left out. */
function methodPattern(name: string, type: TypeSelector | undefined, suffix: string): RegExp {
  return new RegExp(`(?:^|.\\.)(?:${compiledNames(name, type).map(globSource).join('|')})${suffix}$`, 's');
}

export class TypeSelector {
  /** As it was typed. */
  readonly text: string;
  readonly typeArguments: readonly string[];
  /** The last part of the name, for finding near ones. */
  readonly simpleName: string;
  /** `System.Int32` for `int`. */
  readonly #keywordType: string | undefined;
  /** For .NET, whose names carry their arity. */
  readonly #withArity: RegExp;
  /** For the JVM, whose names do not. */
  readonly #withoutArity: RegExp;

  constructor(text: string) {
    // A class may be given as its descriptor or as its file.
    const typed = fromOtherNotations(text.trim()).replace(/^L(.+);$|^(.+)\.class$/, '$1$2');
    const { name, typeArguments } = takeTypeArguments(typed);
    const parts = withDots(name).split('.');
    const bare = parts.map((part) => part.replace(/`\d+$/, ''));
    const pattern = (sources: string[]): RegExp => new RegExp(`(?:^|\\.)${sources.join('\\.')}$`, 's');
    this.text = text;
    this.#keywordType = keywordType(name);
    this.typeArguments = typeArguments;
    this.simpleName = bare.findLast((part) => part !== '') ?? '';
    this.#withArity = pattern(parts.map((part, i) => globSource(part) + (part === bare[i] ? '(?:`\\d+)?' : '')));
    this.#withoutArity = pattern(bare.map(globSource));
  }

  matches(type: Pick<TypeView, 'name' | 'typeParameters'>): boolean {
    const name = withDots(type.name);
    if (this.#withArity.test(name) || type.name === this.#keywordType) return true;
    // Whatever a compiler put in a name, it can be copied as it stands.
    if (type.name === this.text || type.name.endsWith(`.${this.text}`)) return true;
    return !name.includes('`') && this.#withoutArity.test(name) && type.typeParameters.length > 0;
  }
}

/** One way to read a method selector. */
interface Reading {
  readonly type: TypeSelector | undefined;
  readonly name: RegExp;
  readonly typeArguments: readonly string[];
}

function readings(type: string | undefined, method: string, suffix: string = VALUE_CLASS_SUFFIX): Reading[] {
  const typeSelector = type ? new TypeSelector(type) : undefined;
  const reading = (name: string, typeArguments: string[]): Reading => ({
    type: typeSelector,
    name: methodPattern(name, typeSelector, suffix),
    typeArguments,
  });
  const literal = unquoted(method.trim());
  // Documentation comments give a generic method its arity, as in Empty``1.
  const generic = literal.replace(/`+([1-9]\d?)$/, (_, arity) => `<${Array(Number(arity)).fill('?')}>`);
  const { name, typeArguments } = takeTypeArguments(fromOtherNotations(generic));
  return [
    reading(literal, []),
    ...(typeArguments.length > 0 ? [reading(name.replace(/`+\d+$/, ''), typeArguments)] : []),
  ];
}

function bindingsOf(reading: Reading, type: TypeView, method: MemberView): Map<string, string> {
  return new Map([
    ...(reading.type?.typeArguments ?? []).map((argument, i) => [type.typeParameters[i], argument] as const),
    ...reading.typeArguments.map((argument, i) => [method.typeParameters[i], argument] as const),
  ]);
}

/** ILAsm numbers the type parameters of a type `!0`, and those of a method `!!0`. */
export function withParameterNames(typed: string, type: TypeView, method: MemberView): string {
  return typed.replace(/(!!?)(\d+)/g, (all, marks, i) => (marks === '!' ? type : method).typeParameters[i] ?? all);
}

/** The position of the last of `marks` outside angle brackets, or -1. In `Cart..ctor` it is the first of the two dots. */
function lastSeparator(text: string, marks: string): number {
  for (let at = text.length - 1, depth = 0; at > 0; at--) {
    if (text[at] === '>') depth++;
    else if (text[at] === '<') depth--;
    else if (depth === 0 && marks.includes(text[at]) && !marks.includes(text[at - 1])) return at;
  }
  return -1;
}

/** The ways to cut what stands before the parameters into a type and a name, the likeliest first. */
function cuts(head: string): [type: string | undefined, method: string][] {
  // An operator of Scala may start with colons itself, as in `List::::`.
  const colons = head.search(/::(?=:*(?:(?!::).)*$)/s);
  if (colons >= 0) return [[head.slice(0, colons), head.slice(colons + 2)]];
  const dot = lastSeparator(head, '.#');
  if (dot < 0) return [[undefined, head]];
  // `IDisposable.Dispose` may be a type and a name, or all one name.
  return [
    [head.slice(0, dot), head.slice(dot + 1)],
    [undefined, head],
  ];
}

/** `Name`, `Type::Name` or `Type.Name`, for a field, a property or an event. */
export class FieldSelector {
  readonly text: string;
  readonly type: TypeSelector | undefined;
  readonly simpleName: string;
  readonly #readings: readonly Reading[];

  constructor(text: string) {
    const ways = cuts(text.trim());
    this.text = text;
    this.#readings = ways.flatMap(([type, name]) => readings(type, name));
    this.type = this.#readings[0].type;
    this.simpleName = ways[0][1].trim();
  }

  select<Member>(type: TypeView<unknown, Member>): MemberView<Member>[] {
    const fitting = this.#readings.filter((reading) => reading.type?.matches(type) ?? true);
    if (fitting.length === 0) return [];
    return type.members.filter(({ kind, name }) => kind !== 'method' && fitting.some((one) => one.name.test(name)));
  }
}

export class MethodSelector {
  readonly text: string;
  /** The type and the name of the likeliest reading, for finding near ones. */
  readonly type: TypeSelector | undefined;
  readonly simpleName: string;
  readonly #readings: readonly Reading[];
  /** For a type in which no method has the bare name. */
  readonly #scopedReadings: readonly Reading[];
  readonly #parameters: readonly string[] | undefined;
  /** From the opening parenthesis on, in case it is a JVM descriptor. */
  readonly #descriptor: string;

  constructor(typed: string) {
    const text = typed.replace(JAVA_FRAME, '$1');
    const open = text.indexOf('(');
    const close = text.lastIndexOf(')');
    if (open > close) throw new InputError(`--method ${text}: the parameter list has no closing parenthesis.`);
    const head = open < 0 ? text : text.slice(0, open).replace(/([^:]):$/, '$1');
    this.text = typed;
    this.#parameters = open < 0 ? undefined : splitList(text.slice(open + 1, close)).map(fromOtherNotations);
    this.#descriptor = open < 0 ? '' : text.slice(open).trim();

    const ways = cuts(head);
    // A pasted declaration has modifiers and a result type in front, but F# and Kotlin also put spaces in names.
    const [before, after = ''] = head.trim().split(/\s*::/);
    const space = open < 0 && after === '' ? -1 : lastSeparator(before, ' ');
    const declared = head.trim().slice(space + 1);
    if (space >= 0) ways.push(...cuts(declared.trim()));
    this.#readings = ways.flatMap(([type, method]) => readings(type, method));
    this.#scopedReadings = ways.flatMap(([type, method]) => readings(type, method, SCOPE_SUFFIX));
    this.type = this.#readings[0].type;
    this.simpleName = ways[0][1].trim();
  }

  /** The matching methods of a type. Its members are read only if the names allow a match. */
  select<Member>(type: TypeView<unknown, Member>): MemberView<Member>[] {
    if (!this.#readings.some((reading) => reading.type?.matches(type) ?? true)) return [];
    const { methodNames } = type;
    const fittingOf = (all: readonly Reading[], names: readonly string[]): Reading[] =>
      all.filter((reading) => names.some((name) => reading.name.test(name)) && (reading.type?.matches(type) ?? true));
    let fitting = fittingOf(this.#readings, methodNames);
    if (fitting.length === 0)
      fitting = fittingOf(
        this.#scopedReadings,
        methodNames.filter((name) => name.includes('$')),
      );
    if (fitting.length === 0) return [];
    const matching = (isLoose: boolean): MemberView<Member>[] =>
      type.members.filter(
        (member) =>
          member.kind === 'method' && fitting.some((reading) => this.#matches(reading, type, member, isLoose)),
      );
    // Where there are overloads for both, `Task` must not pick that of `Task<T>`, nor `DateTime?` that of `DateTime`.
    const exact = matching(false);
    return exact.length > 0 ? exact : matching(true);
  }

  /** The type arguments that were typed, by type parameter. `undefined` if the method does not match. */
  typeArgumentsFor(type: TypeView, method: MemberView): Map<string, string> | undefined {
    const fits = (reading: Reading): boolean =>
      (reading.type?.matches(type) ?? true) && this.#matches(reading, type, method, true);
    const reading = this.#readings.find(fits) ?? this.#scopedReadings.find(fits);
    return reading && bindingsOf(reading, type, method);
  }

  #matches(reading: Reading, type: TypeView, method: MemberView, isLoose: boolean): boolean {
    if (!reading.name.test(method.name)) return false;
    const { typeArguments } = reading;
    if (typeArguments.length > 0 && typeArguments.length !== method.typeParameters.length) return false;
    const parameters = this.#parameters;
    if (parameters === undefined || method.descriptor?.startsWith(this.#descriptor)) return true;
    const typed = parameters.map((parameter) => withParameterNames(parameter, type, method));
    const context = { bindings: bindingsOf(reading, type, method), isLoose };
    return method.parameterLists.some((declared) => spellsTypes(typed, declared, context));
  }
}
