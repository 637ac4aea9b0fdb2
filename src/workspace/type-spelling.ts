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
const BY_REFERENCE = /^(?:(?:ref|out|in|readonly)\s+)+/;
const IGNORED_WORDS = /^(?:(?:this|params|scoped|final|class|valuetype)\s+)+/;

interface Spelling {
  /** With dots between all parts. */
  readonly name: string;
  readonly typeArguments: readonly string[];
  /** Array ranks, pointers and a by-reference mark: `[]&`. */
  readonly suffix: string;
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
  const type = unmarked.replace(BY_REFERENCE, '').replaceAll('...', '[] ');
  const { name, typeArguments } = takeTypeArguments(type);
  // What follows the suffix is a parameter's name.
  const [, bare, nullable, suffix] = /^([^\s[*&?]*)(\?)?((?:\s*(?:\[[\s,]*\]|[*&]))*)/.exec(name) as RegExpExecArray;
  const tail = suffix.replace(/\s/g, '') + byReference;
  if (nullable && bare)
    return { name: 'System.Nullable', typeArguments: [type.slice(0, type.lastIndexOf('?'))], suffix: tail };
  return { name: withDots(bare).replace(/`\d+/g, ''), typeArguments, suffix: tail };
}

function sameName(typed: string, declared: string): boolean {
  if (typed === declared || declared.endsWith(`.${typed}`)) return true;
  // Java's `double` must not find `java.lang.Double`, but `string` should find `java.lang.String`.
  const alias = BY_KEYWORD.get(typed);
  return (
    declared === `System.${alias}` || ((alias === 'String' || alias === 'Object') && declared === `java.lang.${alias}`)
  );
}

/**
 * The namespace and the type arguments may be left out, and `*` or `?` is any type.
 * `bindings` holds the type arguments that the selector gave, by the names of their parameters.
 */
export function spellsType(typed: string, declared: string, bindings: ReadonlyMap<string, string>): boolean {
  if (typed === '*' || typed === '?' || typed === '' || typed === declared) return true;
  const want = parse(typed);
  const have = parse(declared.replace(/^\? (?:extends|super) /, ''));
  const bound = bindings.get(have.name);
  if (bound !== undefined && spellsType(typed, bound + have.suffix, new Map())) return true;
  if (want.suffix !== have.suffix || !sameName(want.name, have.name)) return false;
  return want.typeArguments.length === 0 || spellsTypes(want.typeArguments, have.typeArguments, bindings);
}

export function spellsTypes(
  typed: readonly string[],
  declared: readonly string[],
  bindings: ReadonlyMap<string, string>,
): boolean {
  return (
    typed.length === declared.length &&
    typed.every((type, i) => spellsType(type.replace(/^\? (?:extends|super) /, ''), declared[i], bindings))
  );
}
