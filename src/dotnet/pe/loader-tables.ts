/** Tables that only a loader needs the values of, so each function here just logs where their parts are. */
import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { byteArray, repeat, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { type Placement, readPlaced, skipPlaced } from '../../binary/placement.ts';
import type { Image } from './image.ts';

const BLOCK_HEADER_SIZE = 8;

/** PE format, "The .reloc Section" */
export const RELOCATION_BLOCK = struct({
  PageRVA: uint32le({ meaning: 'The page that the next entries patch.', refers: 'rva' }),
  BlockSize: uint32le('The size of this block, these two fields included.'),
});
const RELOCATION = uint16le({
  meaning: 'An address to patch when the file is loaded elsewhere.',
  refers: 'relocation',
});

/** PE format, "The Attribute Certificate Table" */
const CERTIFICATE = struct({
  dwLength: uint32le('The size of this certificate, its header included.'),
  wRevision: uint16le('The version of this header: 0x200.'),
  wCertificateType: uint16le('2 for an Authenticode signature.'),
});

function contentSize(size: number, input: Cursor, structure: string): number {
  if (size >= BLOCK_HEADER_SIZE) return size - BLOCK_HEADER_SIZE;
  const offset = input.position - BLOCK_HEADER_SIZE;
  throw new FormatError({ offset, structure, expected: `a size of at least ${BLOCK_HEADER_SIZE}`, found: `${size}` });
}

export function placeRelocations(image: Image, log: Placement[]): void {
  const input = image.openDirectory('BaseRelocation');
  for (let i = 0; input !== undefined && input.remaining >= BLOCK_HEADER_SIZE; i++) {
    const path = `relocations[${i}]`;
    const { PageRVA, BlockSize } = readPlaced(RELOCATION_BLOCK, input, path, log);
    if (PageRVA === 0 && BlockSize === 0) return;
    const size = contentSize(BlockSize, input, path);
    skipPlaced(repeat(size >>> 1, RELOCATION), size, input, `${path}.Entries`, log);
  }
}

export function placeCertificates(image: Image, log: Placement[]): void {
  const { VirtualAddress: start = 0, Size = 0 } = image.directories.Certificate ?? {};
  const input = new Cursor(image.bytes, start, start + Size);
  for (let i = 0; start !== 0 && input.remaining >= BLOCK_HEADER_SIZE; i++) {
    const path = `certificates[${i}]`;
    const size = contentSize(readPlaced(CERTIFICATE, input, path, log).dwLength, input, path);
    skipPlaced(byteArray(size, "The publisher's signature, in PKCS #7."), size, input, `${path}.bCertificate`, log);
    input.position += -size & 7;
  }
}

const NATIVE_TABLES = [
  ['Exception', 'exception_table', 'The range and unwind data of each native function.'],
  ['TLS', 'tls_directory', 'Describes the thread-local storage of native code.'],
  ['LoadConfig', 'load_config', 'Settings for the Windows loader.'],
  ['DelayImport', 'delayed_imports', 'Native libraries that are loaded when first used.'],
] as const;

/** What native compilers add, one piece each. */
export function placeNativeTables(image: Image, log: Placement[]): void {
  for (const [name, path, meaning] of NATIVE_TABLES) {
    const input = image.openDirectory(name);
    if (input !== undefined) readPlaced(byteArray(input.remaining, meaning), input, path, log);
  }
}
