/** The resources that Windows itself reads: icons, manifests, the version. PE format, "The .rsrc Section". */
import { Cursor } from '../../binary/cursor.ts';
import { byteArray, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import { type Placement, readPlaced, skipPlaced } from '../../binary/placement.ts';
import { decodeUtf8 } from '../../binary/text.ts';
import type { Image } from './image.ts';
import { ReadBudget } from './read-budget.ts';
import { decodeUtf16 } from './windows-types.ts';

// biome-ignore format: a table of facts
export const ResourceType = {
  CURSOR: 1, BITMAP: 2, ICON: 3, MENU: 4, DIALOG: 5, STRING: 6, FONTDIR: 7, FONT: 8, ACCELERATOR: 9, RCDATA: 10,
  MESSAGETABLE: 11, GROUP_CURSOR: 12, GROUP_ICON: 14, VERSION: 16, DLGINCLUDE: 17, PLUGPLAY: 19, VXD: 20,
  ANICURSOR: 21, ANIICON: 22, HTML: 23, MANIFEST: 24,
} as const;

export const RESOURCE_TABLE = struct({
  Characteristics: uint32le('Zero.'),
  TimeDateStamp: uint32le('When the resources were compiled, or 0.'),
  MajorVersion: uint16le('A version for resource tools; usually 0.'),
  MinorVersion: uint16le('A version for resource tools; usually 0.'),
  NumberOfNamedEntries: uint16le('How many entries with a name follow.'),
  NumberOfIdEntries: uint16le('How many entries with a number follow those.'),
});
export const RESOURCE_ENTRY = struct({
  Name: uint32le('A type, name or language by number; with the top bit, where its name is.'),
  OffsetToData: uint32le('Where its data entry is; with the top bit, where the table of the next level is.'),
});
export const ENTRY_SIZE = 8;
export const TOP_BIT = 0x8000_0000;
const NAME_LENGTH = uint16le('How many UTF-16 characters the name has.');
export const RESOURCE_DATA_ENTRY = struct({
  DataRVA: uint32le({ meaning: 'The address of the resource.', refers: 'rva' }),
  Size: uint32le('The size of the resource.'),
  Codepage: uint32le('The code page of its text; usually 0.'),
  Reserved: uint32le('Zero.'),
});

export type ResourceId = number | string;

export interface Win32Resource {
  /** The way down the tree: by convention a type (see `ResourceType`), a name and a language. */
  readonly ids: readonly ResourceId[];
  /** As `explain` and errors spell it. */
  readonly path: string;
  /** In the file. */
  readonly offset: number;
  readonly size: number;
  readonly codePage: number;
}

/** Any number of entries may point at one long text. */
function showStart(text: Uint8Array): string {
  return decodeUtf8(text.subarray(0, 1024));
}

class TreeReader {
  readonly resources: Win32Resource[] = [];
  readonly #image: Image;
  readonly #start: number;
  readonly #end: number;
  readonly #log: Placement[] | undefined;
  readonly #budget: ReadBudget;
  readonly #names = new Map<number, string>();

  constructor(image: Image, area: Cursor, log?: Placement[]) {
    this.#image = image;
    this.#start = area.position;
    this.#end = area.end;
    this.#log = log;
    this.#budget = new ReadBudget(area.remaining);
  }

  readTable(offset: number, ids: readonly ResourceId[], path: string): void {
    const input = this.#at(offset);
    checkLimit('nesting', ids.length, input.position, 'win32_resources');
    const table = readPlaced(RESOURCE_TABLE, input, path, this.#log);
    for (let i = 0; i < table.NumberOfNamedEntries + table.NumberOfIdEntries; i++) {
      const entryPath = `${path}[${i}]`;
      this.#budget.spend(ENTRY_SIZE, input.position, 'win32_resources');
      const { Name, OffsetToData } = readPlaced(RESOURCE_ENTRY, input, entryPath, this.#log);
      const id = Name < TOP_BIT ? Name : this.#readName(Name - TOP_BIT, `${entryPath}.name`);
      if (OffsetToData < TOP_BIT) this.#readLeaf(OffsetToData, [...ids, id], entryPath);
      else this.readTable(OffsetToData - TOP_BIT, [...ids, id], entryPath);
    }
  }

  #readName(offset: number, path: string): string {
    let name = this.#names.get(offset);
    if (name === undefined) {
      const input = this.#at(offset);
      const size = 2 * readPlaced(NAME_LENGTH, input, `${path}.Length`, this.#log);
      const text = byteArray(size, { meaning: 'The name of a resource or of its type.', show: decodeUtf16 });
      name = decodeUtf16(readPlaced(text, input, `${path}.String`, this.#log));
      this.#budget.spend(size, input.position - size, path);
      this.#names.set(offset, name);
    }
    return name;
  }

  #readLeaf(entryOffset: number, ids: readonly ResourceId[], entryPath: string): void {
    const entry = readPlaced(RESOURCE_DATA_ENTRY, this.#at(entryOffset), entryPath, this.#log);
    const { DataRVA, Size: size, Codepage: codePage } = entry;
    const path = `${entryPath}.data`;
    const offset = this.#image.offsetOf(DataRVA, size, path, this.#start + entryOffset);
    this.resources.push({ ids, path, offset, size, codePage });
    // `readVersionInfo` logs the parts of a version resource.
    if (this.#log === undefined || ids[0] === ResourceType.VERSION) return;
    const type = Object.entries(ResourceType).find(([, number]) => number === ids[0])?.[0] ?? 'custom';
    const layout = byteArray(size, {
      meaning: `A Win32 ${type} resource.`,
      show: type === 'MANIFEST' ? showStart : undefined,
    });
    skipPlaced(layout, size, new Cursor(this.#image.bytes, offset), path, this.#log);
  }

  #at(offset: number): Cursor {
    return new Cursor(this.#image.bytes, this.#start + offset, this.#end);
  }
}

/** The leaves of the tree, in its order. Empty when the file has none. */
export function readWin32Resources(image: Image, log?: Placement[]): Win32Resource[] {
  const area = image.openDirectory('Resource', 'toSectionEnd');
  if (area === undefined) return [];
  const reader = new TreeReader(image, area, log);
  reader.readTable(0, [], 'win32_resources');
  return reader.resources;
}
