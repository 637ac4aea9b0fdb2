/**
 * IL text as the value of `il` in a link: a version, a dot, and base64url. Version 1 holds the size and the CRC-32 of the
 * text's UTF-8, each as four bytes with the highest first, and then that UTF-8 as raw deflate. Every later release must read it.
 * The value has a version of its own because it is copied from place to place unread, while `v` is written anew.
 */
import { crc32 } from '#checksum';
import { deflate, inflate } from '#compression';
import { groupDigits } from '../../src/binary/text.ts';

const VERSION = 1;
const HEADER_SIZE = 8;
/** In UTF-16 code units. The link of any such text is within what browsers take as an address. */
export const LONGEST_TEXT = 250_000;
const LARGEST_UTF8 = 3 * LONGEST_TEXT;

export const TOO_LONG = `The editor holds up to ${groupDigits(LONGEST_TEXT)} characters. Use bytelens asm for more.`;
const CUT_OFF =
  'The link is cut off or damaged, as mail and chat programs can do to a long one. Ask for all of it again.';
const LATER = 'The link is from a later release. Update Bytelens to open it.';

export function linkOf(text: string): string {
  const utf8 = new TextEncoder().encode(text);
  const header = new DataView(new ArrayBuffer(HEADER_SIZE));
  header.setUint32(0, utf8.length);
  header.setUint32(4, crc32(utf8));
  const binary = Array.from([...new Uint8Array(header.buffer), ...deflate(utf8)], (byte) => String.fromCharCode(byte));
  return `${VERSION}.${btoa(binary.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

function unpacked(base64: string): Uint8Array | undefined {
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
    const header = new DataView(bytes.buffer);
    // A short link can claim gigabytes.
    const utf8 = inflate(bytes.subarray(HEADER_SIZE), Math.min(header.getUint32(0), LARGEST_UTF8));
    return utf8.length === header.getUint32(0) && crc32(utf8) === header.getUint32(4) ? utf8 : undefined;
  } catch {
    return undefined;
  }
}

/** Gives all of the text, or throws what to tell the user. A full stop or a bracket after the link is no part of it. */
export function textIn(link: string): string {
  const [, version, base64] = /^(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(version) > VERSION) throw new Error(LATER);
  const utf8 = Number(version) === VERSION ? unpacked(base64) : undefined;
  if (utf8 === undefined) throw new Error(CUT_OFF);
  return new TextDecoder().decode(utf8);
}
