/** The text's tokens, for an editor to colour. */
import { END, FLOAT, INTEGER, INVALID, QUOTED, Scanner, STRING } from './scanner.ts';
import { hexDigitOf } from './tokens.ts';
import { Utf8Text } from './utf8-text.ts';
import { NAME } from './words.ts';

export type IlTokenKind =
  'comment' | 'directive' | 'instruction' | 'keyword' | 'label' | 'name' | 'number' | 'string' | 'mark' | 'invalid';

/** `from` and `to` are offsets in the text. */
export interface IlToken {
  readonly kind: IlTokenKind;
  readonly from: number;
  readonly to: number;
}

const KINDS: ReadonlyMap<string, IlTokenKind> = new Map([
  [INTEGER, 'number'],
  [FLOAT, 'number'],
  [STRING, 'string'],
  [QUOTED, 'name'],
  [NAME, 'name'],
  [INVALID, 'invalid'],
]);
/** A bracket after one of these holds bytes. */
const BEFORE_BYTES = ['=', 'bytearray', 'ldc.r4', 'ldc.r8'];

function kindOf(scanner: Scanner, previous: string): IlTokenKind {
  const { word, key } = scanner;
  if (word === undefined) return KINDS.get(key) ?? 'mark';
  if (previous === '::') return 'name';
  if (scanner.labelEnd() > 0 && scanner.startsLine) return 'label';
  if (word.opcode !== undefined) return 'instruction';
  return KINDS.get(key) ?? (/^[.#]/.test(key) ? 'directive' : 'keyword');
}

/** In order, and with nothing but white space between them. It takes any text, however wrong. */
export function* ilTokens(text: string): Generator<IlToken> {
  const utf8 = new Utf8Text(text);
  const { bytes } = utf8;
  const scanner = new Scanner(utf8);
  const token = (kind: IlTokenKind, from: number): IlToken => ({
    kind,
    from: utf8.unitOffset(from),
    to: utf8.unitOffset(scanner.end),
  });
  let previous = END;
  let isInBytes = false;
  let isAfterBranch = false;
  for (let from = 0; from < bytes.length; from = scanner.end) {
    scanner.end = scanner.skipBlank(from);
    if (scanner.end > from) {
      if (scanner.spaceEnd(from) === from) yield token('comment', from);
    } else if (isInBytes && hexDigitOf(bytes[from]) >= 0) {
      while (hexDigitOf(bytes[scanner.end]) >= 0) scanner.end++;
      yield token('number', from);
    } else {
      scanner.scan();
      const kind = kindOf(scanner, previous);
      yield token(isAfterBranch && kind === 'name' ? 'label' : kind, from);
      isInBytes = scanner.key === '(' && BEFORE_BYTES.includes(previous);
      isAfterBranch = scanner.word?.opcode?.operand.startsWith('target') ?? false;
      previous = scanner.key;
    }
  }
}
