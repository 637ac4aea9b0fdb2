/** A PE file, written a section at a time into one buffer. The headers come last, into room that is kept for them. */

import { alignUp } from '../../binary/alignment.ts';
import { ByteWriter } from '../../binary/byte-writer.ts';
import { hex } from '../../binary/text.ts';
import { WriteError } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import { RELOCATION_BLOCK } from '../pe/loader-tables.ts';
import {
  COFF_HEADER,
  DIRECTORY_NAMES,
  DIRECTORY_SIZE,
  type Directories,
  type Directory,
  DOS_HEADER,
  DOS_MAGIC,
  FileCharacteristics,
  OPTIONAL_HEADER,
  type OptionalHeader,
  PE_SIGNATURE,
  PE32_MAGIC,
  PE32_PLUS_MAGIC,
  SECTION_HEADER,
  SectionCharacteristics,
  type SectionHeader,
} from '../pe/pe-headers.ts';
import { type ImageSettings, imageBaseOf, isFileAlignment } from './image-settings.ts';
import { checkSize, encodeUtf8, parseHex } from './primitives.ts';

const { Code, InitializedData, Discardable, Execute, Read, Write } = SectionCharacteristics;
const SECTIONS = {
  text: Code + Execute + Read,
  sdata: InitializedData + Read + Write,
  tls: InitializedData + Read + Write,
  rsrc: InitializedData + Read,
  reloc: InitializedData + Discardable + Read,
};
type SectionName = keyof typeof SECTIONS;

/** ECMA-335 II.25.2.1 fixes these bytes. */
const DOS_FIELDS = '90000300000004000000ffff0000b80000000000000040';
const DOS_CODE = '0e1fba0e00b409cd21b8014ccd21';
const DOS_MESSAGE = 'This program cannot be run in DOS mode.\r\r\n$';
const PE_OFFSET = 0x80;
export const TIME_STAMP_OFFSET = PE_OFFSET + 8;
const OPTIONAL_HEADER_OFFSET = PE_OFFSET + 24;
const SECTION_HEADER_SIZE = 40;
const PAGE_SIZE = 0x1000;
const RelocationType = { HighLow: 3, Dir64: 10 };

/** A cell that holds an address. `target` is asked for once every section is placed. */
interface Pointer {
  readonly offset: number;
  readonly rva: number;
  readonly target: () => number;
}

export const ABSENT: Directory = { VirtualAddress: 0, Size: 0 };

export class ImageWriter {
  readonly out: ByteWriter;
  readonly settings: ImageSettings;
  readonly pointerSize: number;
  readonly directories: { -readonly [Name in keyof Directories]: Directory } = {};
  /** The address of the native entry stub. */
  entryPoint = 0;
  readonly #sectionAlignment: number;
  readonly #optionalHeaderSize: number;
  readonly #headersSize: number;
  readonly #sections: SectionHeader[] = [];
  readonly #pointers: Pointer[] = [];
  /** What turns an offset in the current section into an address. */
  #shift = 0;

  constructor(settings: ImageSettings, mostSections: number, expectedSize: number) {
    const { fileAlignment, is64Bit } = settings;
    if (!isFileAlignment(fileAlignment)) {
      throw new WriteError(
        `expected a power of two from 0x200 to 0x10000, found ${hex(fileAlignment)}`,
        'FileAlignment',
      );
    }
    this.settings = settings;
    this.pointerSize = is64Bit ? 8 : 4;
    this.#sectionAlignment = Math.max(0x2000, fileAlignment);
    this.#optionalHeaderSize = (is64Bit ? 112 : 96) + DIRECTORY_SIZE * DIRECTORY_NAMES.length;
    const tableEnd = OPTIONAL_HEADER_OFFSET + this.#optionalHeaderSize + SECTION_HEADER_SIZE * mostSections;
    this.#headersSize = alignUp(tableEnd, fileAlignment);
    this.out = new ByteWriter(expectedSize).zeros(this.#headersSize);
  }

  /** The address of the next byte. */
  get rva(): number {
    return this.rvaOf(this.out.length);
  }

  /** For an offset in the section that is being written. */
  rvaOf(offset: number): number {
    return offset + this.#shift;
  }

  /** The range of what `write` adds. */
  place(alignment: number, write: () => void): Directory {
    const start = this.out.align(alignment).length;
    write();
    const Size = this.out.length - start;
    return Size === 0 ? ABSENT : { VirtualAddress: this.rvaOf(start), Size };
  }

  section(name: SectionName, write: () => void): Directory {
    const { out } = this;
    const VirtualAddress = this.#imageSize;
    const PointerToRawData = out.length;
    this.#shift = VirtualAddress - PointerToRawData;
    write();
    // Loaders refuse an empty section.
    if (out.length === PointerToRawData) out.u8(0);
    const VirtualSize = out.length - PointerToRawData;
    out.align(this.settings.fileAlignment);
    checkSize(out.length);
    this.#sections.push({
      Name: encodeUtf8(`.${name}`),
      VirtualSize,
      VirtualAddress,
      SizeOfRawData: out.length - PointerToRawData,
      PointerToRawData,
      PointerToRelocations: 0,
      PointerToLinenumbers: 0,
      NumberOfRelocations: 0,
      NumberOfLinenumbers: 0,
      Characteristics: SECTIONS[name],
    });
    return { VirtualAddress, Size: VirtualSize };
  }

  /** Makes a cell of the current section, by default a new one, point at `target` wherever the image is loaded. */
  pointer(target: () => number, offset: number = this.out.claim(this.pointerSize)): void {
    this.#pointers.push({ offset, rva: this.rvaOf(offset), target });
  }

  /** The whole file. */
  finish(timeStamp: number): Uint8Array {
    for (const { offset, target } of this.#pointers) {
      const address = imageBaseOf(this.settings) + BigInt(target());
      this.out.patchU32le(offset, Number(BigInt.asUintN(32, address)));
      if (this.settings.is64Bit) this.out.patchU32le(offset + 4, Number(address >> 32n));
    }
    if (this.#pointers.length > 0)
      this.directories.BaseRelocation = this.section('reloc', () => this.#writeRelocations());
    const bytes = this.out.written().slice();
    bytes.set(this.#headers(timeStamp));
    return bytes;
  }

  get #imageSize(): number {
    const last = this.#sections.at(-1);
    return alignUp(last ? last.VirtualAddress + last.VirtualSize : this.#headersSize, this.#sectionAlignment);
  }

  #writeRelocations(): void {
    const type = this.settings.is64Bit ? RelocationType.Dir64 : RelocationType.HighLow;
    const cells = this.#pointers.map(({ rva }) => rva).sort((a, b) => a - b);
    for (let first = 0, end = 0; first < cells.length; first = end) {
      const PageRVA = cells[first] - (cells[first] % PAGE_SIZE);
      while (end < cells.length && cells[end] < PageRVA + PAGE_SIZE) end++;
      writeLayout(this.out, RELOCATION_BLOCK, { PageRVA, BlockSize: alignUp(8 + 2 * (end - first), 4) });
      for (let i = first; i < end; i++) this.out.u16le((type << 12) | (cells[i] - PageRVA));
      this.out.align(4);
    }
  }

  #headers(TimeDateStamp: number): Uint8Array {
    const { machine, isDll, isLargeAddressAware, is64Bit } = this.settings;
    const { ExecutableImage, Dll, LargeAddressAware, Machine32Bit } = FileCharacteristics;
    const addressSpace = isLargeAddressAware || is64Bit ? LargeAddressAware : Machine32Bit;
    const out = new ByteWriter(this.#headersSize);
    writeLayout(out, DOS_HEADER, { e_magic: DOS_MAGIC, dos_fields: parseHex(DOS_FIELDS), e_lfanew: PE_OFFSET });
    out.bytes(parseHex(DOS_CODE)).bytes(encodeUtf8(DOS_MESSAGE)).align(PE_OFFSET).u32le(PE_SIGNATURE);
    writeLayout(out, COFF_HEADER, {
      Machine: machine,
      NumberOfSections: this.#sections.length,
      TimeDateStamp,
      PointerToSymbolTable: 0,
      NumberOfSymbols: 0,
      SizeOfOptionalHeader: this.#optionalHeaderSize,
      Characteristics: ExecutableImage | addressSpace | (isDll ? Dll : 0),
    });
    writeLayout(out, OPTIONAL_HEADER, this.#optionalHeader());
    for (const name of DIRECTORY_NAMES) {
      const { VirtualAddress, Size } = this.directories[name] ?? ABSENT;
      out.u32le(VirtualAddress).u32le(Size);
    }
    for (const section of this.#sections) writeLayout(out, SECTION_HEADER, section);
    return out.written();
  }

  #optionalHeader(): OptionalHeader {
    const { settings } = this;
    const [code, ...data] = this.#sections;
    return {
      Magic: settings.is64Bit ? PE32_PLUS_MAGIC : PE32_MAGIC,
      MajorLinkerVersion: 48,
      MinorLinkerVersion: 0,
      SizeOfCode: code.SizeOfRawData,
      SizeOfInitializedData: data.reduce((sum, { SizeOfRawData }) => sum + SizeOfRawData, 0),
      SizeOfUninitializedData: 0,
      AddressOfEntryPoint: this.entryPoint,
      BaseOfCode: code.VirtualAddress,
      BaseOfData: data[0]?.VirtualAddress ?? 0,
      ImageBase: imageBaseOf(settings),
      SectionAlignment: this.#sectionAlignment,
      FileAlignment: settings.fileAlignment,
      MajorOperatingSystemVersion: 4,
      MinorOperatingSystemVersion: 0,
      MajorImageVersion: 0,
      MinorImageVersion: 0,
      MajorSubsystemVersion: settings.subsystemVersion[0],
      MinorSubsystemVersion: settings.subsystemVersion[1],
      Win32VersionValue: 0,
      SizeOfImage: this.#imageSize,
      SizeOfHeaders: this.#headersSize,
      CheckSum: 0,
      Subsystem: settings.subsystem,
      DllCharacteristics: settings.dllCharacteristics,
      SizeOfStackReserve: settings.stackReserve,
      SizeOfStackCommit: settings.stackReserve < 0x1000n ? settings.stackReserve : 0x1000n,
      SizeOfHeapReserve: 0x10_0000n,
      SizeOfHeapCommit: 0x1000n,
      LoaderFlags: 0,
      NumberOfRvaAndSizes: DIRECTORY_NAMES.length,
    } as OptionalHeader;
  }
}
