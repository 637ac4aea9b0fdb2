// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const TERMINAL_CODES = /[\u0000-\u001f\u007f-\u009f]/g;
/** Those, the line and paragraph separators, and Unicode's Bidi_Control characters, which reorder what follows. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const NOT_PLAIN = /[^ -~]/;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Whether it is all printable ASCII. Looking is several times as fast as replacing nothing. */
export function isPlain(text: string): boolean {
  return !NOT_PLAIN.test(text);
}

/** Spells controls as `\u001b`, so that text from a file cannot drive a terminal, forge a line or reorder one. */
export function escapeControls(text: string): string {
  return isPlain(text) ? text : text.replace(CONTROLS, unicodeEscape);
}

/** For text that must equal `javap`'s, which prints the bidirectional marks of real locale data as they are. */
export function escapeTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODES, unicodeEscape);
}

/** V8 has many kinds of string, and where all of them come by, `text.charCodeAt` is looked up anew for each character. */
export function unitAt(text: string, index: number): number {
  return String.prototype.charCodeAt.call(text, index);
}

/** `0x1a4`, padded with zeros to `digits`. */
export function hex(value: number | bigint, digits = 0): string {
  return `0x${value.toString(16).padStart(digits, '0')}`;
}

const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Two lower-case digits a byte. */
export function hexBytes(bytes: Uint8Array, separator = ''): string {
  let text = '';
  for (let i = 0; i < bytes.length; i++) text += i === 0 ? HEX_PAIRS[bytes[i]] : separator + HEX_PAIRS[bytes[i]];
  return text;
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Bytes that are not valid UTF-8 become U+FFFD. A leading U+FEFF is kept: in a name it is a character. */
export function decodeUtf8(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** Of a text file. Windows PowerShell, ildasm and Notepad may save UTF-16, and then with its byte order mark. */
export function encodingOf(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
}

/** Without its byte order mark. */
export function decodeTextFile(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** A fixed-size field of UTF-8 that is padded with zeros. */
export function decodeZeroEnded(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decodeUtf8(end < 0 ? bytes : bytes.subarray(0, end));
}

/** `1,234,567` in every locale. */
export function groupDigits(count: number): string {
  if (count >= 0 && count < 1000 && Number.isInteger(count)) return String(count);
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${groupDigits(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** By UTF-16 code units, so that an order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function cutShort(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** The last name in a path of any system, such as the one that a compiler ran on. */
export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** `Cart.cs:12` */
export function shortPlace({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${fileNameOf(file)}:${line}`;
}
