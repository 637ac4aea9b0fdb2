import { viewOf } from '../../binary/cursor.ts';
import { hex } from '../../binary/text.ts';
import { decodeUtf16 } from '../pe/windows-types.ts';
import { type Constant, shortestFloat } from '../signatures/constant.ts';
import type { Listing } from './listing.ts';
import { quoted } from './quoting.ts';

/** What a quoted string cannot carry through the assembler: NUL, and half of a surrogate pair. */
const UNQUOTABLE = /[\0\p{Surrogate}]/u;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const HEX_DIGITS = { char: 4, int8: 2, uint8: 2, int16: 4, uint16: 4, int32: 8, uint32: 8, int64: 16, uint64: 16 };

/** A finite float, always with a point: without one the assembler reads an integer, or a pattern of bits. */
export function floatLiteral(value: number, size: number): string {
  const text = shortestFloat(value, size);
  return text.includes('.') ? text : text.replace(/e|$/, '.0$&');
}

/** Most strings are ASCII that needs no escape. For any other this writes nothing, and returns false. */
function printPlain(listing: Listing, utf16: Uint8Array): boolean {
  const { out } = listing;
  const view = listing.room(utf16.length);
  let at = out.length;
  view.setUint8(at++, QUOTE);
  for (let i = 0; i < utf16.length; i += 2) {
    const byte = utf16[i];
    if (utf16[i + 1] !== 0 || byte < 0x20 || byte > 0x7e || byte === QUOTE || byte === BACKSLASH) return false;
    view.setUint8(at++, byte);
  }
  out.length = at;
  out.char(QUOTE).newline();
  return true;
}

/** Ends the line with a string, given as UTF-16. */
export function printString(listing: Listing, utf16: Uint8Array): void {
  if (printPlain(listing, utf16)) return;
  const text = decodeUtf16(utf16);
  if (utf16.length % 2 === 0 && !UNQUOTABLE.test(text)) {
    listing.out.text(quoted(text)).newline();
    return;
  }
  listing.out.text('bytearray ');
  listing.blob(utf16, quoted(text));
}

/** Ends the line with ` = ` and a constant. */
export function printConstant(listing: Listing, { type, value, bytes }: Constant): void {
  const out = listing.out.text(' = ');
  if (type === 'string') {
    printString(listing, bytes);
    return;
  }
  if (type === 'null') out.text('nullref');
  else if (type === 'bool') out.text(value ? 'bool(true)' : 'bool(false)');
  else if (type === 'float32' || type === 'float64') {
    const number = value as number;
    const size = type === 'float32' ? 4 : 8;
    const bits = size === 4 ? viewOf(bytes).getUint32(0, true) : viewOf(bytes).getBigUint64(0, true);
    out.text(Number.isFinite(number) ? `${type}(${floatLiteral(number, size)})` : `${type}(${hex(bits)}) // ${number}`);
  } else {
    const digits = HEX_DIGITS[type];
    out.text(type).text('(0x');
    if (typeof value === 'bigint') out.text(BigInt.asUintN(64, value).toString(16).toUpperCase().padStart(digits, '0'));
    else out.hex((value as number) & (-1 >>> (32 - 4 * digits)), digits, true);
    out.text(')');
    if (type === 'char') out.text(' // ').text(quoted(String.fromCharCode(value as number), "'"));
    else if ((value as number) < 0 || (value as number) > 9) out.text(' // ').text(String(value));
  }
  out.newline();
}
