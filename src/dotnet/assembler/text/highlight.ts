/** The text's tokens, for an editor to colour. */
import { END, FLOAT, INTEGER, INVALID, isSpace, QUOTED, Scanner, STRING } from './scanner.ts';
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
const BYTES = /[\da-f]+/iy;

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
  const scanner = new Scanner(text);
  let previous = END;
  let isInBytes = false;
  let isAfterBranch = false;
  for (let from = 0; from < text.length; from = scanner.end) {
    scanner.end = scanner.skipBlank(from);
    BYTES.lastIndex = from;
    if (scanner.end > from) {
      if (!isSpace(text.charCodeAt(from))) yield { kind: 'comment', from, to: scanner.end };
    } else if (isInBytes && BYTES.test(text)) {
      scanner.end = BYTES.lastIndex;
      yield { kind: 'number', from, to: scanner.end };
    } else {
      scanner.scan();
      const kind = kindOf(scanner, previous);
      yield { kind: isAfterBranch && kind === 'name' ? 'label' : kind, from, to: scanner.end };
      isInBytes = scanner.key === '(' && BEFORE_BYTES.includes(previous);
      isAfterBranch = scanner.word?.opcode?.operand.startsWith('target') ?? false;
      previous = scanner.key;
    }
  }
}
