/** UTF-16 text and GUIDs, as both PE structures and metadata store them. */
import { u16le } from '../../binary/cursor.ts';
import { hexBytes } from '../../binary/text.ts';

export const GUID_SIZE = 16;

/** Keeps lone surrogates, which a .NET string may hold and `TextDecoder` would replace. */
export function decodeUtf16(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at + 1 < bytes.length; at += 2) text += String.fromCharCode(u16le(bytes, at));
  return text;
}

/** The first three groups are little-endian numbers. */
export function formatGuid(bytes: Uint8Array): string {
  const group = (start: number, end: number): Uint8Array => Uint8Array.from(bytes.subarray(start, end));
  return [group(0, 4).reverse(), group(4, 6).reverse(), group(6, 8).reverse(), group(8, 10), group(10, 16)]
    .map((part) => hexBytes(part))
    .join('-');
}
