/** The names under which compilers store a method that source code spells with marks. */

/** ECMA-335 I.10.3. Where a mark is both unary and binary, it has two names. `*` is left out: it is a wildcard. */
// biome-ignore format: pairs
const CLI_OPERATORS: ReadonlyMap<string, string> = new Map(Object.entries({
  '+': 'Addition UnaryPlus', '-': 'Subtraction UnaryNegation', '/': 'Division', '%': 'Modulus',
  '++': 'Increment', '--': 'Decrement', '!': 'LogicalNot', '~': 'OnesComplement',
  '&': 'BitwiseAnd', '|': 'BitwiseOr', '^': 'ExclusiveOr', '<<': 'LeftShift', '>>': 'RightShift', '>>>': 'UnsignedRightShift',
  '==': 'Equality', '!=': 'Inequality', '<': 'LessThan', '>': 'GreaterThan', '<=': 'LessThanOrEqual', '>=': 'GreaterThanOrEqual',
}));

/** Scala, and F# for an operator of the user's own, spell each mark with a word. */
// biome-ignore format: triples
const MARK_WORDS: Readonly<Record<string, readonly [scala: string, fsharp: string]>> = {
  '+': ['plus', 'Plus'], '-': ['minus', 'Minus'], '/': ['div', 'Divide'], '%': ['percent', 'Percent'],
  '=': ['eq', 'Equals'], '<': ['less', 'Less'], '>': ['greater', 'Greater'], '!': ['bang', 'Bang'],
  '&': ['amp', 'Amp'], '|': ['bar', 'Bar'], '^': ['up', 'Hat'], '~': ['tilde', 'Twiddle'],
  '@': ['at', 'At'], ':': ['colon', 'Colon'], '.': ['u002E', 'Dot'],
};

/** For `==`, or C#'s `operator ==`. There are none for any other name. */
export function operatorNames(typed: string): string[] {
  const operator = typed.replace(/^operator\s*/, '');
  const words = Array.from(operator, (mark) => MARK_WORDS[mark]);
  if (words.length === 0 || !words.every(Boolean)) return [];
  const inFsharp = words.map(([, fsharp]) => fsharp).join('');
  const inDotnet = [...(CLI_OPERATORS.get(operator)?.split(' ') ?? []), inFsharp];
  return [words.map(([scala]) => `$${scala}`).join(''), ...inDotnet.map((name) => `op_${name}`)];
}
