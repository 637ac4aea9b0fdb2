/** Values of the primitive types, as fields, attributes, data and `ldc` spell them. */
import { ByteWriter } from '../../../binary/byte-writer.ts';
import { viewOf } from '../../../binary/cursor.ts';
import { SCALAR_SIZES, type ScalarName } from '../../signatures/constant.ts';
import { ELEMENT_TYPE, PRIMITIVE_CODES } from '../../signatures/type-signature.ts';
import { writeUtf16 } from '../../writer/primitives.ts';
import { INTEGER, STRING } from '../text/scanner.ts';
import type { Tokens } from '../text/tokens.ts';

/** The name of a primitive that has a fixed size, if one stands next. */
export function acceptScalarName(tokens: Tokens): ScalarName | undefined {
  if (tokens.key !== 'unsigned' && !Object.hasOwn(SCALAR_SIZES, tokens.key)) return undefined;
  const { place } = tokens;
  const name = tokens.keyword();
  if (Object.hasOwn(SCALAR_SIZES, name)) return name as ScalarName;
  return tokens.diagnostics.fail(
    tokens.since(place),
    'Give the size of this integer: uint8, uint16, uint32 or uint64.',
  );
}

/** Bytes of the right size are copied, which keeps the payload of a NaN. */
function convertFloat(out: ByteWriter, bytes: Uint8Array, size: number): void {
  const view = viewOf(bytes);
  if (bytes.length === size) out.bytes(bytes);
  else out.floatLe(bytes.length === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true), size);
}

/** A number, or the bits of one as `float32(0x7f800000)` or as `(00 00 80 7F)`. */
export function readFloat(tokens: Tokens, out: ByteWriter, size: number): void {
  const { key, place } = tokens;
  if (key === 'float32' || key === 'float64') {
    const inner = new ByteWriter(8);
    tokens.enter();
    tokens.next();
    tokens.parenthesised(() => readScalar(tokens, inner, key));
    tokens.leave();
    convertFloat(out, inner.written(), size);
  } else if (key === '(') {
    const bytes = tokens.bytes();
    if (bytes.length !== 4 && bytes.length !== 8) {
      tokens.diagnostics.fail(tokens.since(place), `A float has 4 or 8 bytes, and here are ${bytes.length}.`);
    }
    convertFloat(out, bytes, size);
  } else out.floatLe(tokens.float(), size);
}

/** What stands between the brackets of `int32(7)`. For a float, an integer there is its bits. ECMA-335 II.5.2 */
export function readScalar(tokens: Tokens, out: ByteWriter, type: ScalarName): void {
  const size = SCALAR_SIZES[type];
  if (type === 'float32' || type === 'float64') {
    if (tokens.key !== INTEGER) {
      readFloat(tokens, out, size);
      return;
    }
    if (tokens.number !== 0 && !/^-?0x/i.test(tokens.written)) {
      const { span, written } = tokens;
      tokens.diagnostics.warning(
        span,
        `A whole number here gives the float's bits. For the value, write ${written}.0.`,
      );
    }
  }
  if (type === 'bool') {
    if (tokens.key !== 'true' && tokens.key !== 'false') tokens.expected("'true' or 'false'");
    out.u8(tokens.keyword() === 'true' ? 1 : 0);
  } else if (size === 8) out.u64le(tokens.int64());
  else if (size === 4) out.u32le(tokens.int32());
  else if (size === 2) out.u16le(tokens.narrowInteger(16));
  else out.u8(tokens.narrowInteger(8));
}

export function utf16(text: string): Uint8Array {
  const out = new ByteWriter(2 * text.length);
  writeUtf16(out, text);
  return out.written();
}

/** What follows the `=` of a field, a parameter or a property: the element type and the blob of a Constant row. */
export function readConstant(tokens: Tokens): { type: number; bytes: Uint8Array } {
  const out = new ByteWriter(8);
  if (tokens.key === STRING) return { type: PRIMITIVE_CODES.string, bytes: utf16(tokens.string()) };
  if (tokens.accept('bytearray')) return { type: PRIMITIVE_CODES.string, bytes: tokens.bytes() };
  if (tokens.accept('nullref')) return { type: ELEMENT_TYPE.CLASS, bytes: out.zeros(4).written() };
  const type = acceptScalarName(tokens) ?? tokens.expected('a value with its type, such as int32(7), or a string');
  tokens.parenthesised(() => readScalar(tokens, out, type));
  return { type: PRIMITIVE_CODES[type], bytes: out.written() };
}
