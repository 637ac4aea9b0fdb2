/** What the backslashes in a quoted string stand for. ECMA-335 II.5.2 */
import { decodeUtf8 } from '../../../binary/text.ts';

const SHORT_ESCAPES: Partial<Record<string, string>> = {
  a: '\u0007',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** A run of octal escapes, each one byte of UTF-8; a line that is continued; any other escaped character. */
const ESCAPE = /((?:\\[0-3][0-7]{2})+)|\\[\r\n]\s*|\\(.)/gs;

export function unescaped(body: string): string {
  return body.replace(ESCAPE, (_, octal: string | undefined, character: string | undefined) => {
    if (octal === undefined) return character === '0' ? '\0' : (SHORT_ESCAPES[character ?? ''] ?? character ?? '');
    return decodeUtf8(Uint8Array.from(octal.slice(1).split('\\'), (digits) => Number.parseInt(digits, 8)));
  });
}
