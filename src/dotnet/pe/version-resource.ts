/** The VS_VERSIONINFO resource: what Windows Explorer and `FileVersionInfo` show. */
import { Cursor, u16le } from '../../binary/cursor.ts';
import { cutOff } from '../../binary/errors.ts';
import { byteArray, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import type { Image } from './image.ts';
import { ResourceType, readWin32Resources, type Win32Resource } from './win32-resources.ts';
import { decodeUtf16 } from './windows-types.ts';

const BLOCK = struct({
  wLength: uint16le('The size of this block, its children included.'),
  wValueLength: uint16le('The size of its value: in characters for text, else in bytes.'),
  wType: uint16le('1 when the value is text, 0 when it is binary.'),
});
const BLOCK_HEADER_SIZE = 6;

const FIXED_INFO = struct({
  dwSignature: uint32le('0xfeef04bd.'),
  dwStrucVersion: uint32le('The version of this structure: 0x10000.'),
  dwFileVersionMS: uint32le('First two parts of the file version.'),
  dwFileVersionLS: uint32le('Last two parts of the file version.'),
  dwProductVersionMS: uint32le('First two parts of the product version.'),
  dwProductVersionLS: uint32le('Last two parts of the product version.'),
  dwFileFlagsMask: uint32le('Which bits of the next field count.'),
  dwFileFlags: uint32le({
    meaning: 'What kind of build it is.',
    flags: { Debug: 0x01, Prerelease: 0x02, Patched: 0x04, PrivateBuild: 0x08, SpecialBuild: 0x20 },
  }),
  dwFileOS: uint32le('The system that it is for; 4 is Win32.'),
  dwFileType: uint32le('1 for a program, 2 for a library.'),
  dwFileSubtype: uint32le('The kind of a driver or font; else 0.'),
  dwFileDateMS: uint32le('The high half of a date; usually 0.'),
  dwFileDateLS: uint32le('The low half of a date; usually 0.'),
});
const FIXED_INFO_SIZE = 52;

interface VersionInfo {
  /** The fixed, numeric versions, as `1.2.3.4`. The strings have their own, which may say more. */
  fileVersion: string | undefined;
  productVersion: string | undefined;
  /** `CompanyName`, `FileVersion`, `ProductVersion` and so on. Of several languages, the first that has the key. */
  strings: Map<string, string>;
}

function dotted(high: number, low: number): string {
  return [high >>> 16, high & 0xffff, low >>> 16, low & 0xffff].join('.');
}

function showText(bytes: Uint8Array): string {
  return decodeUtf16(bytes).replace(/\0$/, '');
}

class VersionReader {
  readonly info: VersionInfo = { fileVersion: undefined, productVersion: undefined, strings: new Map() };
  readonly #start: number;
  readonly #log: Placement[] | undefined;

  constructor(start: number, log?: Placement[]) {
    this.#start = start;
    this.#log = log;
  }

  /** `keys` are those of the blocks around this one. */
  readBlock(outer: Cursor, keys: readonly string[], path: string): void {
    const offset = outer.position;
    checkLimit('nesting', keys.length, offset, path);
    const { wLength, wValueLength } = readPlaced(BLOCK, outer, path, this.#log);
    if (wLength < BLOCK_HEADER_SIZE) throw cutOff(offset, BLOCK_HEADER_SIZE, offset + wLength, path);
    // Some compilers count padding that they do not write after the last block.
    const input = new Cursor(outer.bytes, outer.position, Math.min(offset + wLength, outer.end));
    outer.position = input.end;
    const key = this.#readText(input, 'What the block is.', `${path}.szKey`);
    this.#align(input);
    if (keys[1] === 'StringFileInfo' && keys.length === 3) {
      // Compilers disagree on the unit of a string's length, so it goes by its terminator.
      const text = wValueLength === 0 ? '' : this.#readText(input, 'The text for that key.', `${path}.Value`);
      if (!this.info.strings.has(key)) this.info.strings.set(key, text);
      return;
    }
    if (keys.length === 0 && wValueLength >= FIXED_INFO_SIZE) {
      const fixed = readPlaced(FIXED_INFO, input, `${path}.Value`, this.#log);
      this.info.fileVersion = dotted(fixed.dwFileVersionMS, fixed.dwFileVersionLS);
      this.info.productVersion = dotted(fixed.dwProductVersionMS, fixed.dwProductVersionLS);
      input.position += wValueLength - FIXED_INFO_SIZE;
    } else {
      readPlaced(byteArray(wValueLength, 'Pairs of a language and a code page.'), input, `${path}.Value`, this.#log);
    }
    for (let i = 0; this.#align(input).remaining >= BLOCK_HEADER_SIZE; i++) {
      if (u16le(input.bytes, input.position) === 0) break;
      this.readBlock(input, [...keys, key], `${path}.Children[${i}]`);
    }
  }

  #readText(input: Cursor, meaning: string, path: string): string {
    let size = 0;
    while (size + 2 <= input.remaining) {
      size += 2;
      if (u16le(input.bytes, input.position + size - 2) === 0) break;
    }
    return showText(readPlaced(byteArray(size, { meaning, show: showText }), input, path, this.#log));
  }

  #align(input: Cursor): Cursor {
    input.position = Math.min(input.position + ((this.#start - input.position) & 3), input.end);
    return input;
  }
}

export function readVersionInfo(image: Image, resource: Win32Resource, log?: Placement[]): VersionInfo {
  const reader = new VersionReader(resource.offset, log);
  reader.readBlock(new Cursor(image.bytes, resource.offset, resource.offset + resource.size), [], resource.path);
  return reader.info;
}

/** `undefined` when the file has no version resource. */
export function versionInfoOf(image: Image): VersionInfo | undefined {
  const resource = readWin32Resources(image).find(({ ids }) => ids[0] === ResourceType.VERSION);
  return resource && readVersionInfo(image, resource);
}
