/** Webcil, in which Blazor ships assemblies: a short header in place of the PE ones, usually inside a wasm module. */
import { Cursor, startsWith } from '../../binary/cursor.ts';
import { FormatError, within } from '../../binary/errors.ts';
import { byteArray, type StructOf, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { type Directories, directory, SECTION_RANGE } from './pe-headers.ts';

/** "WbIL" */
export const WEBCIL_MAGIC: readonly number[] = [0x57, 0x62, 0x49, 0x4c];
/** "\0asm" */
export const WASM_MAGIC: readonly number[] = [0x00, 0x61, 0x73, 0x6d];

const WASM_HEADER_SIZE = 8;
const DATA_SECTION = 11;
const PASSIVE_SEGMENT = 1;
const SEGMENT_WITH_MEMORY = 2;

const HEADER = struct({
  Id: byteArray(4, { meaning: '"WbIL", the mark of Webcil.', text: true }),
  VersionMajor: uint16le('Major version of the format: 0 or 1.'),
  VersionMinor: uint16le('Minor version of the format.'),
  CoffSections: uint16le('How many section headers follow.'),
  Reserved0: uint16le('Zero, or the number of the relocation section.'),
  CLIHeader: directory('the CLI header'),
  Debug: directory('the debug directory'),
});
const TABLE_BASE = uint32le("Where a precompiled image's functions start; filled in when it is loaded.");
const SECTION_HEADER = struct(SECTION_RANGE);

interface WebcilHeaders {
  /** File offset of the Webcil header, from which section positions count. */
  readonly offset: number;
  readonly directories: Directories;
  readonly sections: readonly StructOf<typeof SECTION_RANGE>[];
}

function readLeb128(input: Cursor): number {
  let value = 0;
  for (let scale = 1; scale <= 2 ** 28; scale *= 128) {
    const byte = input.u8();
    value += (byte & 0x7f) * scale;
    if (byte < 0x80) return value;
  }
  const expected = 'an integer of at most 5 bytes';
  throw new FormatError({ offset: input.position - 5, structure: '', expected, found: 'a longer one' });
}

/** Returns the size of a data segment's content and leaves the cursor at its start. */
function readSegmentHeader(input: Cursor): number {
  const mode = readLeb128(input);
  if (mode === SEGMENT_WITH_MEMORY) readLeb128(input);
  if (mode !== PASSIVE_SEGMENT) {
    // Its address: one instruction with one operand, then `end`.
    input.skip(1);
    readLeb128(input);
    input.skip(1);
  }
  return readLeb128(input);
}

/**
 * The offset of the Webcil payload, or `undefined` for a wasm module that has none. The wrapper keeps it in the
 * second of two data segments. Every section is walked, so that a module cut off after the payload is noticed.
 */
export function findWebcil(bytes: Uint8Array): number | undefined {
  if (startsWith(bytes, WEBCIL_MAGIC)) return 0;
  let payload: number | undefined;
  const input = new Cursor(bytes);
  try {
    for (input.skip(WASM_HEADER_SIZE); input.remaining > 0; ) {
      const id = input.u8();
      const start = input.skip(readLeb128(input));
      const section = new Cursor(bytes, start, input.position);
      if (id !== DATA_SECTION || readLeb128(section) !== 2) continue;
      section.skip(readSegmentHeader(section));
      readSegmentHeader(section);
      if (startsWith(bytes, WEBCIL_MAGIC, section.position)) payload = section.position;
    }
  } catch (error) {
    throw within(error, 'wasm_wrapper');
  }
  return payload;
}

export function readWebcilHeaders(bytes: Uint8Array, log?: Placement[]): WebcilHeaders {
  const offset = findWebcil(bytes);
  if (offset === undefined) {
    const expected = 'a Webcil payload in the second data segment';
    throw new FormatError({ offset: 0, structure: 'wasm_wrapper', expected, found: 'none' });
  }
  const input = new Cursor(bytes);
  if (offset > 0)
    readPlaced(byteArray(offset, 'The wasm module that carries the assembly.'), input, 'wasm_wrapper', log);
  const header = readPlaced(HEADER, input, 'webcil_header', log);
  if (header.VersionMajor > 1) {
    const structure = 'webcil_header.VersionMajor';
    throw new FormatError({ offset: offset + 4, structure, expected: '0 or 1', found: `${header.VersionMajor}` });
  }
  if (header.VersionMajor === 1) readPlaced(TABLE_BASE, input, 'webcil_header.TableBase', log);
  const sections = Array.from({ length: header.CoffSections }, (_, i) =>
    readPlaced(SECTION_HEADER, input, `sections[${i}]`, log),
  );
  return { offset, directories: { CLIHeader: header.CLIHeader, Debug: header.Debug }, sections };
}
