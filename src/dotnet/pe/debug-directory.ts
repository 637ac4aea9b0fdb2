/** The debug directory. PE format, "The .debug Section", and dotnet/runtime's PE/COFF addendum. */
import { Cursor, startsWith } from '../../binary/cursor.ts';
import { cutOff } from '../../binary/errors.ts';
import { byteArray, struct, uint16le, uint32le, type ValueOf } from '../../binary/layout.ts';
import { type Placement, readPlaced, readPlacedText } from '../../binary/placement.ts';
import { hexBytes } from '../../binary/text.ts';
import type { Image } from './image.ts';
import { ReadBudget } from './read-budget.ts';
import { formatGuid, GUID_SIZE } from './windows-types.ts';

export const DebugType = {
  Coff: 1,
  CodeView: 2,
  Misc: 4,
  VcFeature: 12,
  Pogo: 13,
  Iltcg: 14,
  Deterministic: 16,
  EmbeddedPortablePdb: 17,
  PdbChecksum: 19,
  ExtendedDllCharacteristics: 20,
  PerfMap: 21,
} as const;

export const DEBUG_ENTRY = struct({
  Characteristics: uint32le('Zero.'),
  TimeDateStamp: uint32le('When the debug data was made, or the last four bytes of a Portable PDB id.'),
  MajorVersion: uint16le("Major version of the data's format."),
  MinorVersion: uint16le("Minor version of the data's format; 0x504d marks a Portable PDB."),
  Type: uint32le({ meaning: 'What the data is.', refers: 'debugType' }),
  SizeOfData: uint32le('The size of the data.'),
  AddressOfRawData: uint32le({ meaning: 'The address of the data, or 0 if it is not loaded.', refers: 'rva' }),
  PointerToRawData: uint32le({ meaning: 'Where the data starts in the file.', refers: 'offset' }),
});
export const DEBUG_ENTRY_SIZE = 28;

/** "RSDS" */
export const CODE_VIEW_MAGIC = [0x52, 0x53, 0x44, 0x53];
export const PORTABLE_CODE_VIEW = 0x504d;
export const CODE_VIEW = struct({
  Signature: byteArray(4, { meaning: '"RSDS", the mark of a link to a PDB.', text: true }),
  Guid: byteArray(GUID_SIZE, { meaning: 'Identifies the PDB of this build.', show: formatGuid }),
  Age: uint32le('How many times the PDB has been written; 1 for a Portable PDB.'),
});

/** "MPDB" */
export const EMBEDDED_PDB_MAGIC = [0x4d, 0x50, 0x44, 0x42];
export const EMBEDDED_PDB = struct({
  Signature: byteArray(4, { meaning: '"MPDB", the mark of an embedded Portable PDB.', text: true }),
  UncompressedSize: uint32le('The size of the PDB once inflated.'),
});

export type DebugEntry = ValueOf<typeof DEBUG_ENTRY>;

/** Names the PDB that was built with the file. */
export interface CodeView {
  readonly guid: string;
  readonly stamp: number;
  readonly age: number;
  /** On the machine that built it. It comes from the file, so it is for showing and never for opening. */
  readonly path: string;
  readonly isPortable: boolean;
}

export interface EmbeddedPdb {
  /** File offset of `deflated`. */
  readonly offset: number;
  readonly deflated: Uint8Array;
  readonly inflatedSize: number;
}

interface PdbChecksum {
  /** `SHA256` */
  readonly algorithm: string;
  /** Hexadecimal. */
  readonly checksum: string;
}

interface DebugDirectory {
  entries: DebugEntry[];
  /** A ReadyToRun image may have two: one for its native code and one for its IL. */
  codeViews: CodeView[];
  checksums: PdbChecksum[];
  embeddedPdb: EmbeddedPdb | undefined;
  /** The same sources give the same bytes, and the time stamps are hashes. */
  isDeterministic: boolean;
}

function readData(entry: DebugEntry, input: Cursor, path: string, found: DebugDirectory, log?: Placement[]): void {
  const rest = (name: string, meaning: string): Uint8Array =>
    readPlaced(byteArray(input.remaining, meaning), input, path + name, log);
  if (entry.Type === DebugType.CodeView && startsWith(input.bytes, CODE_VIEW_MAGIC, input.position)) {
    const { Guid, Age } = readPlaced(CODE_VIEW, input, path, log);
    found.codeViews.push({
      guid: formatGuid(Guid),
      stamp: entry.TimeDateStamp,
      age: Age,
      path: readPlacedText('Where the compiler wrote the PDB.', input, `${path}.Path`, log),
      isPortable: entry.MinorVersion === PORTABLE_CODE_VIEW,
    });
  } else if (
    entry.Type === DebugType.EmbeddedPortablePdb &&
    startsWith(input.bytes, EMBEDDED_PDB_MAGIC, input.position)
  ) {
    const inflatedSize = readPlaced(EMBEDDED_PDB, input, path, log).UncompressedSize;
    const offset = input.position;
    found.embeddedPdb = { offset, deflated: rest('.PortablePdbImage', 'The Portable PDB, deflated.'), inflatedSize };
  } else if (entry.Type === DebugType.PdbChecksum) {
    const algorithm = readPlacedText('The kind of hash.', input, `${path}.AlgorithmName`, log);
    found.checksums.push({ algorithm, checksum: hexBytes(rest('.Checksum', 'The hash of the PDB.')) });
  } else {
    rest('', 'Data for native debuggers and profilers.');
  }
}

/** Empty when the file has none. */
export function readDebugDirectory(image: Image, log?: Placement[]): DebugDirectory {
  const { bytes } = image;
  const found: DebugDirectory = {
    entries: [],
    codeViews: [],
    checksums: [],
    embeddedPdb: undefined,
    isDeterministic: false,
  };
  const input = image.openDirectory('Debug');
  const budget = new ReadBudget(bytes.length);
  while (input !== undefined && input.remaining >= DEBUG_ENTRY_SIZE) {
    const path = `debug_directory[${found.entries.length}]`;
    const entry = readPlaced(DEBUG_ENTRY, input, path, log);
    found.entries.push(entry);
    found.isDeterministic ||= entry.Type === DebugType.Deterministic;
    if (entry.SizeOfData === 0 || entry.PointerToRawData === 0) continue;
    const start = image.base + entry.PointerToRawData;
    if (start + entry.SizeOfData > bytes.length) throw cutOff(start, entry.SizeOfData, bytes.length, `${path}.data`);
    budget.spend(entry.SizeOfData, start, `${path}.data`);
    readData(entry, new Cursor(bytes, start, start + entry.SizeOfData), `${path}.data`, found, log);
  }
  return found;
}
