/** The headers of a PE32 or PE32+ file. ECMA-335 II.25.2, in the field names of the PE format specification. */
import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import type { FlagTable } from '../../binary/flags.ts';
import {
  byteArray,
  type Layout,
  type StructOf,
  struct,
  uint8,
  uint16le,
  uint32le,
  uint64le,
  union,
  type ValueOf,
} from '../../binary/layout.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { hex } from '../../binary/text.ts';

/** "MZ" */
export const DOS_MAGIC = 0x5a4d;
/** "PE\0\0" */
export const PE_SIGNATURE = 0x4550;
export const PE32_PLUS_MAGIC = 0x20b;
export const PE32_MAGIC = 0x10b;

export const FileCharacteristics = {
  RelocsStripped: 0x0001,
  ExecutableImage: 0x0002,
  LineNumsStripped: 0x0004,
  LocalSymsStripped: 0x0008,
  LargeAddressAware: 0x0020,
  Machine32Bit: 0x0100,
  DebugStripped: 0x0200,
  System: 0x1000,
  Dll: 0x2000,
} as const satisfies FlagTable;

export const DllCharacteristics = {
  HighEntropyVA: 0x0020,
  DynamicBase: 0x0040,
  ForceIntegrity: 0x0080,
  NXCompatible: 0x0100,
  NoIsolation: 0x0200,
  NoSEH: 0x0400,
  NoBind: 0x0800,
  AppContainer: 0x1000,
  GuardCF: 0x4000,
  TerminalServerAware: 0x8000,
} as const satisfies FlagTable;

export const SectionCharacteristics = {
  Code: 0x20,
  InitializedData: 0x40,
  UninitializedData: 0x80,
  Discardable: 0x0200_0000,
  Shared: 0x1000_0000,
  Execute: 0x2000_0000,
  Read: 0x4000_0000,
  Write: 0x8000_0000,
} as const satisfies FlagTable;

export const DOS_HEADER = struct({
  e_magic: uint16le('"MZ", the mark of a DOS or Windows executable.'),
  dos_fields: byteArray(58, 'Sizes and registers for MS-DOS; nothing else reads them.'),
  e_lfanew: uint32le('File offset of the PE signature.'),
});

const SIGNATURE = uint32le('"PE" and two zeros.');

export const COFF_HEADER = struct({
  Machine: uint16le({ meaning: 'The processor; x86 also stands for any.', refers: 'machine' }),
  NumberOfSections: uint16le('How many section headers follow the optional header.'),
  TimeDateStamp: uint32le('When the file was linked, or a hash of it in a deterministic build.'),
  PointerToSymbolTable: uint32le('Zero.'),
  NumberOfSymbols: uint32le('Zero.'),
  SizeOfOptionalHeader: uint16le('The size of the next header, data directories included.'),
  Characteristics: uint16le({ meaning: 'Whether it is a library or a program.', flags: FileCharacteristics }),
});

const STANDARD_FIELDS = {
  MajorLinkerVersion: uint8('Major version of the tool that wrote the file.'),
  MinorLinkerVersion: uint8('Minor version of the tool that wrote the file.'),
  SizeOfCode: uint32le('The size of all code sections.'),
  SizeOfInitializedData: uint32le('The size of all data sections.'),
  SizeOfUninitializedData: uint32le('The size of sections that start as zeros.'),
  AddressOfEntryPoint: uint32le({ meaning: 'Native code that starts the runtime, or 0.', refers: 'rva' }),
  BaseOfCode: uint32le({ meaning: 'The first code section.', refers: 'rva' }),
};

const WINDOWS_FIELDS = {
  SectionAlignment: uint32le('The alignment of sections in memory.'),
  FileAlignment: uint32le('The alignment of sections in the file.'),
  MajorOperatingSystemVersion: uint16le('Major version of the oldest Windows that it runs on.'),
  MinorOperatingSystemVersion: uint16le('Minor version of the oldest Windows that it runs on.'),
  MajorImageVersion: uint16le('A version for native tools; usually 0.'),
  MinorImageVersion: uint16le('A version for native tools; usually 0.'),
  MajorSubsystemVersion: uint16le('Major version of the subsystem that it needs.'),
  MinorSubsystemVersion: uint16le('Minor version of the subsystem that it needs.'),
  Win32VersionValue: uint32le('Zero.'),
  SizeOfImage: uint32le('The size of the image in memory.'),
  SizeOfHeaders: uint32le('The size of all headers, rounded up to the file alignment.'),
  CheckSum: uint32le('A checksum of the file, or 0.'),
  Subsystem: uint16le('2 for a windowed program, 3 for a console one.'),
  DllCharacteristics: uint16le({ meaning: 'Loader features that it supports.', flags: DllCharacteristics }),
};

type MemoryField = `SizeOf${'Stack' | 'Heap'}${'Reserve' | 'Commit'}`;

/** `word` makes a field as wide as a pointer. */
function memoryFields<Word>(word: (meaning: string) => Layout<Word>): Record<MemoryField, Layout<Word>> {
  return {
    SizeOfStackReserve: word("Address space set aside for a thread's stack."),
    SizeOfStackCommit: word("Memory first given to a thread's stack."),
    SizeOfHeapReserve: word('Address space set aside for the native heap.'),
    SizeOfHeapCommit: word('Memory first given to the native heap.'),
  };
}

const LAST_FIELDS = {
  LoaderFlags: uint32le('Zero.'),
  NumberOfRvaAndSizes: uint32le('How many data directories follow: 16.'),
};
const IMAGE_BASE = 'The address at which the file prefers to be loaded.';

const PE32_FIELDS = struct({
  ...STANDARD_FIELDS,
  BaseOfData: uint32le({ meaning: 'The first data section.', refers: 'rva' }),
  ImageBase: uint32le(IMAGE_BASE),
  ...WINDOWS_FIELDS,
  ...memoryFields(uint32le),
  ...LAST_FIELDS,
});

const PE32_PLUS_FIELDS = struct({
  ...STANDARD_FIELDS,
  ImageBase: uint64le(IMAGE_BASE),
  ...WINDOWS_FIELDS,
  ...memoryFields(uint64le),
  ...LAST_FIELDS,
});

export type OptionalHeader = { readonly Magic: number } & (
  | ValueOf<typeof PE32_FIELDS>
  | ValueOf<typeof PE32_PLUS_FIELDS>
);

export const OPTIONAL_HEADER = union<OptionalHeader>(
  'Magic',
  uint16le('0x10b for PE32, 0x20b for PE32+.'),
  '0x10b (PE32) or 0x20b (PE32+)',
  (magic) => (magic === PE32_MAGIC ? PE32_FIELDS : magic === PE32_PLUS_MAGIC ? PE32_PLUS_FIELDS : undefined),
);

/** An address and a size. Both are zero when the thing is absent. */
export interface Directory {
  readonly VirtualAddress: number;
  readonly Size: number;
}

export function directory(what: string, refers: string = 'rva'): Layout<Directory> {
  return struct({
    VirtualAddress: uint32le({ meaning: `The address of ${what}.`, refers }),
    Size: uint32le(`The size of ${what}.`),
  });
}

const DATA_DIRECTORIES = {
  Export: directory('the table of native exports'),
  Import: directory('the table of native imports'),
  Resource: directory('the Win32 resources'),
  Exception: directory('the unwind data of native code'),
  Certificate: directory('the Authenticode signature', 'offset'),
  BaseRelocation: directory('the relocations'),
  Debug: directory('the debug directory'),
  Architecture: directory('a reserved table'),
  GlobalPtr: directory('the global pointer'),
  TLS: directory('thread-local storage'),
  LoadConfig: directory('the load configuration'),
  BoundImport: directory('the bound imports'),
  IAT: directory('the import address table'),
  DelayImport: directory('the delayed imports'),
  CLIHeader: directory('the CLI header, which makes the file managed'),
  Reserved: directory('nothing'),
};

export type Directories = Partial<StructOf<typeof DATA_DIRECTORIES>>;
export const DIRECTORY_NAMES = Object.keys(DATA_DIRECTORIES) as readonly (keyof Directories)[];
export const DIRECTORY_SIZE = 8;

/** The fields that a Webcil section header shares with a PE one. */
export const SECTION_RANGE = {
  VirtualSize: uint32le('The size of the section in memory.'),
  VirtualAddress: uint32le('The address of the section in memory.'),
  SizeOfRawData: uint32le('The size of the section in the file.'),
  PointerToRawData: uint32le('Where the section starts in the file.'),
};

export const SECTION_HEADER = struct({
  Name: byteArray(8, { meaning: 'The name of the section, padded with zeros.', text: true }),
  ...SECTION_RANGE,
  PointerToRelocations: uint32le('Zero.'),
  PointerToLinenumbers: uint32le('Zero.'),
  NumberOfRelocations: uint16le('Zero.'),
  NumberOfLinenumbers: uint16le('Zero.'),
  Characteristics: uint32le({ meaning: 'What the section holds and allows.', flags: SectionCharacteristics }),
});

export type SectionHeader = ValueOf<typeof SECTION_HEADER>;

export interface PeHeaders {
  readonly coff: ValueOf<typeof COFF_HEADER>;
  readonly optional: OptionalHeader;
  readonly directories: Directories;
  /** File offset of the first data directory. */
  readonly directoriesOffset: number;
  readonly sections: readonly SectionHeader[];
}

function checkMark(found: number, expected: number, text: string, offset: number, structure: string): void {
  if (found === expected) return;
  throw new FormatError({ offset, structure, expected: `${hex(expected)} ("${text}")`, found: hex(found) });
}

/** Needs only the start of the file, up to the end of the section table. */
export function readPeHeaders(bytes: Uint8Array, log?: Placement[]): PeHeaders {
  const input = new Cursor(bytes);
  const dos = readPlaced(DOS_HEADER, input, 'dos_header', log);
  checkMark(dos.e_magic, DOS_MAGIC, 'MZ', 0, 'dos_header.e_magic');
  const stubSize = Math.min(dos.e_lfanew, bytes.length) - input.position;
  if (stubSize > 0) {
    readPlaced(byteArray(stubSize, 'A DOS program that says it cannot run there.'), input, 'dos_stub', log);
  }

  input.position = dos.e_lfanew;
  checkMark(readPlaced(SIGNATURE, input, 'pe_signature', log), PE_SIGNATURE, 'PE', dos.e_lfanew, 'pe_signature');
  const coff = readPlaced(COFF_HEADER, input, 'coff_header', log);
  const sectionTable = input.position + coff.SizeOfOptionalHeader;
  const optional = readPlaced(OPTIONAL_HEADER, input, 'optional_header', log);
  const directoriesOffset = input.position;
  // Obfuscators lower the count to hide the CLI header, so all that the header has room for are read.
  const count = Math.max(optional.NumberOfRvaAndSizes, Math.floor((sectionTable - directoriesOffset) / DIRECTORY_SIZE));
  const present = Object.entries(DATA_DIRECTORIES).slice(0, count);
  const directories = readPlaced(struct(Object.fromEntries(present)), input, 'data_directories', log);

  input.position = sectionTable;
  const sections: SectionHeader[] = [];
  for (let i = 0; i < coff.NumberOfSections; i++)
    sections.push(readPlaced(SECTION_HEADER, input, `sections[${i}]`, log));
  return { coff, optional, directories, directoriesOffset, sections };
}
