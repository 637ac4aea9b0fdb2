// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\u0000-\u001f\u007f-\u009f]/g;

/** Spells control characters as `\u001b`, so that text from a file cannot drive a terminal or forge a line. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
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

/** A fixed-size field of UTF-8 that is padded with zeros. */
export function decodeZeroEnded(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decodeUtf8(end < 0 ? bytes : bytes.subarray(0, end));
}
