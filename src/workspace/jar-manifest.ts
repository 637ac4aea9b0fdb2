import { decodeUtf8 } from '../binary/text.ts';

export const MANIFEST_NAME = 'META-INF/MANIFEST.MF';

/** The main section of a jar's manifest, in file order. JAR File Specification, "JAR Manifest" */
export function readMainAttributes(bytes: Uint8Array): Map<string, string> {
  // Lines are folded at 72 bytes, even inside a character, so they are joined before they are decoded.
  const unfolded = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const isLineEnd = bytes[at] === 0x0d || bytes[at] === 0x0a;
    if (bytes[at] === 0x0d && bytes[at + 1] === 0x0a) at++;
    if (isLineEnd && bytes[at + 1] === 0x20) at++;
    else if (isLineEnd && unfolded[length - 1] === 0x0a) break;
    else unfolded[length++] = isLineEnd ? 0x0a : bytes[at];
  }
  const attributes = new Map<string, string>();
  for (const line of decodeUtf8(unfolded.subarray(0, length)).split('\n')) {
    const colon = line.indexOf(':');
    if (colon > 0) attributes.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim());
  }
  return attributes;
}
