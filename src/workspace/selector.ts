/** `--type` and `--method` patterns, in all the ways that people type names. */
import { InputError } from './input-error.ts';
import { spellsTypes, splitList, takeTypeArguments, withDots } from './type-spelling.ts';
import type { MemberView, TypeView } from './view.ts';

/** Each platform's name for a constructor finds the other's too. */
const CONSTRUCTOR_NAMES = [
  ['.ctor', '<init>'],
  ['.cctor', '<clinit>'],
];

export function globSource(glob: string): string {
  return glob.replace(/\*+|[\\^$.+?()[\]{}|]/g, (mark) => (mark[0] === '*' ? '.*' : mark === '?' ? '.' : `\\${mark}`));
}

/** An explicit implementation has its interface's name in front, which may be left out. */
function methodPattern(name: string): RegExp {
  const spellings = CONSTRUCTOR_NAMES.find((names) => names.includes(name)) ?? [name];
  return new RegExp(`(?:^|.\\.)(?:${spellings.map(globSource).join('|')})$`, 's');
}

export class TypeSelector {
  /** As it was typed. */
  readonly text: string;
  readonly typeArguments: readonly string[];
  /** The last part of the name, for finding near ones. */
  readonly simpleName: string;
  /** For .NET, whose names carry their arity. */
  readonly #withArity: RegExp;
  /** For the JVM, whose names do not. */
  readonly #withoutArity: RegExp;

  constructor(text: string) {
    // ILAsm puts the assembly first, and quotes unusual names.
    const { name, typeArguments } = takeTypeArguments(text.trim().replace(/^\[[^\]]*\]|'/g, ''));
    const parts = withDots(name).split('.');
    const bare = parts.map((part) => part.replace(/`\d+$/, ''));
    const pattern = (sources: string[]): RegExp => new RegExp(`(?:^|\\.)${sources.join('\\.')}$`, 's');
    this.text = text;
    this.typeArguments = typeArguments;
    this.simpleName = bare.findLast((part) => part !== '') ?? '';
    this.#withArity = pattern(parts.map((part, i) => globSource(part) + (part === bare[i] ? '(?:`\\d+)?' : '')));
    this.#withoutArity = pattern(bare.map(globSource));
  }

  matches(type: TypeView): boolean {
    const name = withDots(type.name);
    if (this.#withArity.test(name)) return true;
    return !name.includes('`') && this.#withoutArity.test(name) && type.typeParameters.length > 0;
  }
}

/** One way to read a method selector. */
interface Reading {
  readonly type: TypeSelector | undefined;
  readonly name: RegExp;
  readonly typeArguments: readonly string[];
}

function readings(type: string | undefined, method: string): Reading[] {
  const typeSelector = type ? new TypeSelector(type) : undefined;
  const reading = (name: string, typeArguments: string[]): Reading => ({
    type: typeSelector,
    name: methodPattern(name),
    typeArguments,
  });
  const literal = method.trim().replaceAll("'", '');
  const { name, typeArguments } = takeTypeArguments(literal);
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

/** The position of the last `.` or `#` outside angle brackets, or -1. In `Cart..ctor` it is the first of the two. */
function lastSeparator(text: string): number {
  for (let at = text.length - 1, depth = 0; at > 0; at--) {
    if (text[at] === '>') depth++;
    else if (text[at] === '<') depth--;
    else if (depth === 0 && '.#'.includes(text[at]) && !'.#'.includes(text[at - 1])) return at;
  }
  return -1;
}

export class MethodSelector {
  readonly text: string;
  /** The type and the name of the likeliest reading, for finding near ones. */
  readonly type: TypeSelector | undefined;
  readonly simpleName: string;
  readonly #readings: readonly Reading[];
  readonly #parameters: readonly string[] | undefined;
  /** From the opening parenthesis on, in case it is a JVM descriptor. */
  readonly #descriptor: string;

  constructor(text: string) {
    const open = text.indexOf('(');
    const close = text.lastIndexOf(')');
    if (open > close) throw new InputError(`--method ${text}: the parameter list has no closing parenthesis.`);
    const head = open < 0 ? text : text.slice(0, open).replace(/([^:]):$/, '$1');
    this.text = text;
    this.#parameters = open < 0 ? undefined : splitList(text.slice(open + 1, close));
    this.#descriptor = open < 0 ? '' : text.slice(open).trim();

    const colons = head.lastIndexOf('::');
    const split = colons < 0 ? lastSeparator(head) : colons;
    const method = head.slice(colons < 0 ? split + 1 : colons + 2);
    const qualified = readings(split < 0 ? undefined : head.slice(0, split), method);
    // `IDisposable.Dispose` may be a type and a name, or all one name.
    this.#readings = colons < 0 && split >= 0 ? [...qualified, ...readings(undefined, head)] : qualified;
    this.type = qualified[0].type;
    this.simpleName = method.trim();
  }

  /** The matching methods of a type. Its members are read only if the names allow a match. */
  select<Member>(type: TypeView<unknown, Member>): MemberView<Member>[] {
    const fitting = this.#readings.filter(
      (reading) => (reading.type?.matches(type) ?? true) && type.methodNames.some((name) => reading.name.test(name)),
    );
    if (fitting.length === 0) return [];
    return type.members.filter(
      (member) => member.kind === 'method' && fitting.some((reading) => this.#matches(reading, type, member)),
    );
  }

  /** The type arguments that were typed, by type parameter. `undefined` if the method does not match. */
  typeArgumentsFor(type: TypeView, method: MemberView): Map<string, string> | undefined {
    const fits = (reading: Reading): boolean =>
      (reading.type?.matches(type) ?? true) && this.#matches(reading, type, method);
    const reading = this.#readings.find(fits);
    return reading && bindingsOf(reading, type, method);
  }

  #matches(reading: Reading, type: TypeView, method: MemberView): boolean {
    if (!reading.name.test(method.name)) return false;
    const { typeArguments } = reading;
    if (typeArguments.length > 0 && typeArguments.length !== method.typeParameters.length) return false;
    const parameters = this.#parameters;
    if (parameters === undefined || method.descriptor?.startsWith(this.#descriptor)) return true;
    const bindings = bindingsOf(reading, type, method);
    return method.parameterLists.some((declared) => spellsTypes(parameters, declared, bindings));
  }
}
