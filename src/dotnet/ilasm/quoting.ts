/** Text from the file, made safe for ILAsm and for a terminal. */
import { decodeUtf8 } from '../../binary/text.ts';
import { isReserved } from './reserved-words.ts';

/** Quotes and backslashes; controls; marks that break a line, reorder it or cannot be seen; lone surrogates. */
const SPECIAL =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /[\\'"\u0000-\u001f\u007f-\u009f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]/gu;
// biome-ignore format: pairs
const SHORT_ESCAPES: Partial<Record<string, string>> = {
  '\\': '\\\\', '\u0007': '\\a', '\b': '\\b', '\t': '\\t', '\n': '\\n', '\v': '\\v', '\f': '\\f', '\r': '\\r',
};

type Quote = '"' | "'";

const encoder = new TextEncoder();

/** An escape stands for one byte of UTF-8. */
function octal(byte: number): string {
  return `\\${byte.toString(8).padStart(3, '0')}`;
}

function escapeText(text: string, quote: Quote): string {
  return text.replace(SPECIAL, (character) => {
    if (character === '"' || character === "'") return character === quote ? `\\${quote}` : character;
    // UTF-8 has no bytes for a lone surrogate, so one is only ever quoted in a comment.
    if (character >= '\ud800' && character <= '\udfff') return `\\u${character.charCodeAt(0).toString(16)}`;
    return SHORT_ESCAPES[character] ?? Array.from(encoder.encode(character), octal).join('');
  });
}

export function quoted(text: string, quote: Quote = '"'): string {
  return quote + escapeText(text, quote) + quote;
}

/** Keeps bytes that are not valid UTF-8, as escapes. */
export function quotedBytes(bytes: Uint8Array, quote: Quote): string {
  const text = decodeUtf8(bytes);
  if (!text.includes('\ufffd')) return quoted(text, quote);
  let escaped = '';
  for (const byte of bytes) escaped += byte < 0x80 ? escapeText(String.fromCharCode(byte), quote) : octal(byte);
  return quote + escaped + quote;
}

/** For the rest of a line after `//`. */
export function commentText(text: string): string {
  return text.replace(SPECIAL, (character) => ('\\\'"'.includes(character) ? character : escapeText(character, '"')));
}

/** A name that is not in the module's own heap, such as a local's from the PDB. */
export function identifier(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) && !isReserved(name) ? name : quoted(name, "'");
}
