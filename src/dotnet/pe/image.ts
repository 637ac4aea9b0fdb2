import { Cursor, startsWith } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import type { StructOf } from '../../binary/layout.ts';
import { checkLimit } from '../../binary/limits.ts';
import type { Placement } from '../../binary/placement.ts';
import { firstIndexWhere } from '../../binary/search.ts';
import { decodeZeroEnded, hex } from '../../binary/text.ts';
import {
  DIRECTORY_NAMES,
  DIRECTORY_SIZE,
  type Directories,
  type Directory,
  PE32_PLUS_MAGIC,
  type PeHeaders,
  readPeHeaders,
  type SECTION_RANGE,
} from './pe-headers.ts';
import { readWebcilHeaders, WASM_MAGIC, WEBCIL_MAGIC } from './webcil.ts';

export interface Section {
  /** Empty in Webcil, which drops the names. */
  readonly name: string;
  readonly rva: number;
  /** In memory. Past `size` the section is zeros. */
  readonly virtualSize: number;
  /** In the file. */
  readonly offset: number;
  readonly size: number;
}

function section(name: string, header: StructOf<typeof SECTION_RANGE>, base: number): Section {
  const { VirtualAddress: rva, VirtualSize: virtualSize, SizeOfRawData: size } = header;
  return { name, rva, virtualSize, offset: base + header.PointerToRawData, size };
}

/** The envelope of a module: it turns addresses in the loaded image (RVAs) into file offsets. */
export class Image {
  readonly bytes: Uint8Array;
  readonly format: 'PE32' | 'PE32+' | 'Webcil';
  /** Webcil has none. */
  readonly pe: PeHeaders | undefined;
  /** What file pointers in the headers count from: 0, except inside a wasm wrapper. */
  readonly base: number;
  readonly directories: Directories;
  readonly sections: readonly Section[];
  /** The sections that have any bytes, by address. */
  readonly #ordered: readonly Section[];
  /** Nearly every address is in the same section as the one before: the one that has this range. */
  #recent: Section | undefined;
  #recentStart = 0;
  #recentEnd = 0;

  constructor(bytes: Uint8Array, log?: Placement[]) {
    checkLimit('assemblySize', bytes.length, 0);
    this.bytes = bytes;
    if (startsWith(bytes, WEBCIL_MAGIC) || startsWith(bytes, WASM_MAGIC)) {
      const webcil = readWebcilHeaders(bytes, log);
      this.format = 'Webcil';
      this.base = webcil.offset;
      this.directories = webcil.directories;
      this.sections = webcil.sections.map((header) => section('', header, webcil.offset));
    } else {
      this.pe = readPeHeaders(bytes, log);
      this.format = this.pe.optional.Magic === PE32_PLUS_MAGIC ? 'PE32+' : 'PE32';
      this.base = 0;
      this.directories = this.pe.directories;
      this.sections = this.pe.sections.map((header) => section(decodeZeroEnded(header.Name), header, 0));
    }
    this.#ordered = this.sections
      .filter(({ virtualSize, size }) => virtualSize + size > 0)
      .sort((a, b) => a.rva - b.rva);
  }

  /** Fails when the file is shorter than its headers say, even if nothing that is missing would ever be read. */
  checkWhole(): void {
    const end = this.bytes.length;
    this.sections.forEach(({ name, offset, size }, i) => {
      if (size > 0 && offset + size > end) throw cutOff(offset, size, end, `sections[${i}]${name && ` (${name})`}`);
    });
    const { VirtualAddress: offset = 0, Size: size = 0 } = this.directories.Certificate ?? {};
    if (offset !== 0 && offset + size > end) throw cutOff(offset, size, end, 'certificates');
  }

  /** The section that has the address in memory, though perhaps not in the file. */
  sectionOf(rva: number): Section | undefined {
    return rva >= this.#recentStart && rva < this.#recentEnd ? this.#recent : this.#findSection(rva);
  }

  #findSection(rva: number): Section | undefined {
    const ordered = this.#ordered;
    const next = firstIndexWhere(ordered.length, (i) => ordered[i].rva > rva);
    if (next === 0) return undefined;
    const section = ordered[next - 1];
    // A file size rounded up may reach into the next section's addresses, which that section keeps.
    const end = Math.min(section.rva + Math.max(section.virtualSize, section.size), ordered[next]?.rva ?? 2 ** 32);
    if (rva >= end) return undefined;
    this.#recent = section;
    this.#recentStart = section.rva;
    this.#recentEnd = end;
    return section;
  }

  /** The file offset of `rva`, unless it is zero or the file stores no byte for it. */
  storedAt(rva: number): number | undefined {
    const section = rva === 0 ? undefined : this.sectionOf(rva);
    return section && rva - section.rva < section.size ? section.offset + rva - section.rva : undefined;
  }

  /**
   * The file offset of `size` bytes at `rva`. An address outside every section is reported at `source`,
   * the file offset of the field that holds it.
   */
  offsetOf(rva: number, size: number, structure: string, source = 0): number {
    const section = this.sectionOf(rva);
    if (section === undefined) {
      throw new FormatError({ offset: source, structure, expected: 'an address inside a section', found: hex(rva) });
    }
    const offset = section.offset + rva - section.rva;
    const end = Math.min(section.offset + section.size, this.bytes.length);
    if (offset + size > end) throw cutOff(offset, size, end, structure);
    return offset;
  }

  /** A cursor from `rva` to the end of its section, for a structure that says its own size. */
  cursorAt(rva: number, structure: string, source = 0): Cursor {
    const offset = this.offsetOf(rva, 0, structure, source);
    const section = this.sectionOf(rva) as Section;
    return new Cursor(this.bytes, offset, section.offset + section.size);
  }

  /** A cursor over what a directory points at, or `undefined` when it is absent. */
  open(directory: Directory | undefined, structure: string, source = 0): Cursor | undefined {
    if (directory === undefined || directory.VirtualAddress === 0 || directory.Size === 0) return undefined;
    const offset = this.offsetOf(directory.VirtualAddress, directory.Size, structure, source);
    return new Cursor(this.bytes, offset, offset + directory.Size);
  }

  /** The file offset of a data directory's own entry, for errors. In Webcil, that of the header that has it. */
  directoryOffset(name: keyof Directories): number {
    if (this.pe === undefined) return this.base;
    return this.pe.directoriesOffset + DIRECTORY_SIZE * DIRECTORY_NAMES.indexOf(name);
  }

  /** `toSectionEnd` is for tables that say where they end: loaders ignore the size of those, so tools get it wrong. */
  openDirectory(name: keyof Directories, extent: 'declared' | 'toSectionEnd' = 'declared'): Cursor | undefined {
    const directory = this.directories[name];
    const structure = `data_directories.${name}`;
    if (extent === 'declared') return this.open(directory, structure, this.directoryOffset(name));
    if (directory === undefined || directory.VirtualAddress === 0) return undefined;
    return this.cursorAt(directory.VirtualAddress, structure, this.directoryOffset(name));
  }
}
