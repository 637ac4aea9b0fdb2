/** Compares a parameter type as somebody typed it with a type as a declaration shows it. */

/** Keywords of C#, ILAsm and Java that name one type, by the name that they are compared under. */
const ALIASES: Readonly<Record<string, readonly string[]>> = {
  Boolean: ['bool'],
  Char: ['char'],
  SByte: ['sbyte', 'int8'],
  Byte: ['byte', 'uint8'],
  Int16: ['short', 'int16'],
  UInt16: ['ushort', 'uint16'],
  Int32: ['int', 'int32'],
  UInt32: ['uint', 'uint32'],
  Int64: ['long', 'int64'],
  UInt64: ['ulong', 'uint64'],
  Single: ['float', 'float32'],
  Double: ['double', 'float64'],
  Decimal: ['decimal'],
  IntPtr: ['nint'],
  UIntPtr: ['nuint'],
  String: ['string'],
  Object: ['object'],
  Void: ['void'],
};
const BY_KEYWORD = new Map(
  Object.entries(ALIASES).flatMap(([name, keywords]) => keywords.map((keyword) => [keyword, name] as const)),
);
const REFERENCE_KEYWORDS = ['string', 'object'];
const BY_REFERENCE = /^(?:(?:ref|out|in|readonly)\s+)+/;
const IGNORED_WORDS = /^(?:(?:this|params|scoped|final|class|valuetype)\s+)+/;

interface Spelling {
  /** With dots between all parts. */
  readonly name: string;
  readonly typeArguments: readonly string[];
  /** Array ranks, pointers and a by-reference mark: `[]&`. */
  readonly suffix: string;
}

/** What typed parameter types are compared under. */
interface Context {
  /** The type arguments that the selector gave, by the names of their parameters. */
  readonly bindings: ReadonlyMap<string, string>;
  /** Whether `Task` may be `Task<T>`, and `Uri?` a plain `Uri`, as it is when that is a class. */
  readonly isLoose: boolean;
}

/** `System.Int32` for `int`. */
export function keywordType(keyword: string): string | undefined {
  return BY_KEYWORD.has(keyword) ? `System.${BY_KEYWORD.get(keyword)}` : undefined;
}

/** Takes off the quotes that ILAsm and `javap` put around unusual names. F# has `'T` and `next'`, which stay. */
export function unquoted(text: string): string {
  return text.replace(/(?<![\w'])(['"])(.+?)\1(?![\w'])/g, '$2');
}

/** Respells a type that was copied from ILAsm text, from reflection or from F#, as C# has it. */
export function fromOtherNotations(text: string): string {
  return unquoted(text)
    .replace(
      /(`\d+)\[(\[?[^\s,\]].*)\](?=$|[.+/])/,
      (_, arity, list) => `${arity}<${splitList(list).map(withoutAssembly)}>`,
    )
    .replace(/global::|(?<![\w>\]])\[[\w.-]+\](?=[\w<])|(?<![\w'])(?:'|!!?)(?=[A-Za-z_])/g, '')
    .replace(/\bunsigned int/g, 'uint')
    .replace(/\bnative (u?int)\b/g, 'n$1');
}

/** Reflection writes a type argument as `[System.Int32, mscorlib]`. */
function withoutAssembly(argument: string): string {
  return argument.startsWith('[') ? splitList(argument.slice(1, -1))[0] : argument;
}

/** Splits at the commas that are inside no brackets. */
export function splitList(text: string): string[] {
  if (text.trim() === '') return [];
  const items = [''];
  let depth = 0;
  for (const character of text) {
    if ('<[('.includes(character)) depth++;
    else if ('>])'.includes(character)) depth--;
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim());
}

/**
 * Takes the lists of type arguments out of a name, leaving their lengths as .NET writes them: `List<int>.Enumerator`
 * becomes ``List`1.Enumerator``. A `<` that starts a part belongs to a name that a compiler made: `<Main>d__0`.
 */
export function takeTypeArguments(text: string): { name: string; typeArguments: string[] } {
  const typeArguments: string[] = [];
  let name = '';
  for (let at = 0; at < text.length; at++) {
    const end = text[at] === '<' && /[^.$/+<]$/.test(name) ? closingBracket(text, at) : -1;
    if (end < 0) {
      name += text[at];
      continue;
    }
    const list = splitList(text.slice(at + 1, end) || '?');
    typeArguments.push(...list);
    name = `${name.replace(/`\d+$/, '')}\`${list.length}`;
    at = end;
  }
  return { name, typeArguments };
}

function closingBracket(text: string, open: number): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    if (text[at] === '<') depth++;
    else if (text[at] === '>' && --depth === 0) return at;
  }
  return -1;
}

/** One separator for namespaces, packages and nesting. */
export function withDots(name: string): string {
  return name.replace(/[$/+]/g, '.');
}

function parse(text: string): Spelling {
  const unmarked = text.trim().replace(IGNORED_WORDS, '');
  const byReference = BY_REFERENCE.test(unmarked) ? '&' : '';
  const type = unmarked
    .replace(BY_REFERENCE, '')
    .replaceAll('...', '[] ')
    .replace(/^\((.*)\)/, 'System.ValueTuple<$1>');
  const { name, typeArguments } = takeTypeArguments(type);
  // What follows the suffix is a parameter's name.
  const [, bare, nullable, suffix] = /^([^\s[*&?]*)(\?)?((?:\s*(?:\[[\s,]*\]\??|[*&]))*)/.exec(name) as RegExpExecArray;
  const tail = suffix.replace(/[\s?]/g, '') + byReference;
  if (nullable && bare) {
    const inner = typeArguments.length === 0 ? bare : `${bare.replace(/`\d+/g, '')}<${typeArguments}>`;
    return { name: 'System.Nullable', typeArguments: [inner], suffix: tail };
  }
  return { name: withDots(bare).replace(/`\d+/g, ''), typeArguments, suffix: tail };
}

function sameName(typed: string, declared: string): boolean {
  if (typed === declared || declared.endsWith(`.${typed}`)) return true;
  // Java's `double` must not find `java.lang.Double`, but `string` should find `java.lang.String`.
  return (
    declared === keywordType(typed) ||
    (REFERENCE_KEYWORDS.includes(typed) && declared === `java.lang.${BY_KEYWORD.get(typed)}`)
  );
}

/** The namespace may be left out, and `*` or `?` is any type. */
function spellsType(typed: string, declared: string, context: Context): boolean {
  if (typed === '*' || typed === '?' || typed === '' || typed === declared) return true;
  const want = parse(typed);
  const have = parse(declared.replace(/^\? (?:extends|super) /, ''));
  const bound = context.bindings.get(have.name);
  if (bound !== undefined && spellsType(typed, bound + have.suffix, { ...context, bindings: new Map() })) return true;
  if (context.isLoose && want.name === 'System.Nullable' && have.name !== want.name) {
    const [inner = ''] = want.typeArguments;
    const isValueType = BY_KEYWORD.has(inner) && !REFERENCE_KEYWORDS.includes(inner);
    return inner !== '' && !isValueType && spellsType(inner + want.suffix, declared, context);
  }
  if (want.suffix !== have.suffix || !sameName(want.name, have.name)) return false;
  return (
    (context.isLoose && want.typeArguments.length === 0) || spellsTypes(want.typeArguments, have.typeArguments, context)
  );
}

export function spellsTypes(typed: readonly string[], declared: readonly string[], context: Context): boolean {
  return (
    typed.length === declared.length &&
    typed.every((type, i) => spellsType(type.replace(/^\? (?:extends|super) /, ''), declared[i], context))
  );
}
