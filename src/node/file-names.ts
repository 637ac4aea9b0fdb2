/*
 * A file's name on Unix is any bytes, as after unpacking an old zip, and Node turns those that are not UTF-8 into
 * U+FFFD, which finds nothing. Here each high byte of such a name becomes a lone surrogate, and a byte again for a call.
 */
import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';

const BYTE_BASE = 0xdc00;
const RAW_BYTE = /[\udc80-\udcff]/u;

function nameOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : BYTE_BASE + byte)));
}

/** What `node:fs` needs to find `path`. */
export function systemPath(path: string): string | Buffer {
  if (!RAW_BYTE.test(path)) return path;
  return Buffer.concat(
    Array.from(path, (part) => (RAW_BYTE.test(part) ? Buffer.of(part.charCodeAt(0) - BYTE_BASE) : Buffer.from(part))),
  );
}

export function fileNames(folder: string): string[] {
  const names = readdirSync(systemPath(folder));
  return names.some((name) => name.includes('\ufffd')) ? readdirSync(systemPath(folder), 'buffer').map(nameOf) : names;
}

export const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$)\s*(\.|$)/i;
