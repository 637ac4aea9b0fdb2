/** `marshal(...)`: ECMA-335 II.7.4. */
import { NATIVE_WORDS, VARIANT_WORDS } from '../../ilasm/marshal-text.ts';
import { type MarshalDescriptor, NATIVE_TYPE, type NativeTypeName } from '../../signatures/marshal.ts';
import { encodeMarshal } from '../../writer/value-writer.ts';
import { cited, suggestion } from '../diagnostics.ts';
import { INTEGER } from '../text/scanner.ts';
import type { Tokens } from '../text/tokens.ts';

/** The flags of COM's VARENUM, by the mark that adds them. */
const VARIANT_FLAGS: ReadonlyMap<string, number> = new Map([
  ['vector', 0x1000],
  ['[', 0x2000],
  ['&', 0x4000],
]);
const VT_NULL = 1;

/** The key of `words` whose phrase stands next. */
function readPhrase(tokens: Tokens, words: Partial<Record<string, string>>): string {
  const { place, written } = tokens;
  const find = (phrase: string): string | undefined => Object.keys(words).find((key) => words[key] === phrase);
  const first = tokens.keyword();
  const longer = find(`${first} ${tokens.key}`);
  if (longer !== undefined) tokens.next();
  const message = (): string =>
    `${cited(written)} is not a native type.${suggestion(written, Object.values(words) as string[])}`;
  return longer ?? find(first) ?? tokens.diagnostics.fail(tokens.since(place), message);
}

function acceptSimple(tokens: Tokens): number | undefined {
  return tokens.word && NATIVE_TYPE[readPhrase(tokens, NATIVE_WORDS) as NativeTypeName];
}

function readSafeArray(tokens: Tokens): MarshalDescriptor {
  let variantType = tokens.accept('null') ? VT_NULL : 0;
  const hasWord = tokens.key === '*' || (tokens.word !== undefined && tokens.key !== 'vector');
  if (variantType === 0 && hasWord) variantType = Number(readPhrase(tokens, VARIANT_WORDS));
  for (let flag = VARIANT_FLAGS.get(tokens.key); flag !== undefined; flag = VARIANT_FLAGS.get(tokens.key)) {
    if (tokens.keyword() === '[') tokens.expect(']');
    variantType |= flag;
  }
  return { kind: 'safeArray', variantType, userDefinedType: tokens.accept(',') ? tokens.string() : '' };
}

function readCustom(tokens: Tokens): MarshalDescriptor {
  const { place } = tokens;
  const parts: string[] = [];
  tokens.expect('(');
  tokens.list(')', () => parts.push(tokens.string()));
  if (parts.length === 2) parts.unshift('', '');
  if (parts.length !== 4) tokens.diagnostics.fail(tokens.since(place), "Give the marshaler's type and its cookie.");
  const [guid, nativeTypeName, marshaler, cookie] = parts;
  return { kind: 'custom', guid, nativeTypeName, marshaler, cookie };
}

/** After the `[` of `[]`, `[4]`, `[+1]` or `[4+1]`: a fixed size, and the parameter that has the rest of it. */
function readArray(tokens: Tokens, element: number): MarshalDescriptor {
  const size = tokens.key === INTEGER ? tokens.uint32() : undefined;
  const sizeParameter = tokens.accept('+') ? tokens.uint32() : undefined;
  tokens.expect(']');
  const flags = size !== undefined && sizeParameter !== undefined ? 1 : undefined;
  return { kind: 'array', element, sizeParameter, size, flags };
}

function readDescriptor(tokens: Tokens): MarshalDescriptor {
  if (tokens.accept('safearray')) return readSafeArray(tokens);
  if (tokens.accept('custom')) return readCustom(tokens);
  if (tokens.accept('fixed')) {
    if (tokens.accept('sysstring')) return { kind: 'fixedString', size: tokens.bracketed() };
    tokens.expect('array');
    return { kind: 'fixedArray', size: tokens.bracketed(), element: acceptSimple(tokens) };
  }
  const nativeType = acceptSimple(tokens);
  if (tokens.accept('[')) return readArray(tokens, nativeType ?? NATIVE_TYPE.MAX);
  if (nativeType === undefined) tokens.expected('a native type');
  if (!tokens.accept('(')) return { kind: 'simple', nativeType };
  tokens.expect('iidparam');
  tokens.expect('=');
  const iidParameter = tokens.uint32();
  tokens.expect(')');
  return { kind: 'interface', nativeType, iidParameter };
}

function readBlob(tokens: Tokens): Uint8Array {
  if (tokens.key === '{') return tokens.bytes('{', '}');
  const blob = tokens.key === ')' || tokens.key === '*' ? new Uint8Array(0) : encodeMarshal(readDescriptor(tokens));
  return tokens.accept('*') ? Uint8Array.of(NATIVE_TYPE.PTR, ...blob) : blob;
}

/** The blob, if `marshal` stands next. */
export function acceptMarshal(tokens: Tokens): Uint8Array | undefined {
  if (tokens.key !== 'marshal' || tokens.following() !== '(') return undefined;
  tokens.next();
  return tokens.parenthesised(() => readBlob(tokens));
}
