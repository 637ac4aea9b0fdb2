/** The metadata root and its stream headers. ECMA-335 II.24.2.1 and II.24.2.2 */

import { alignUp } from '../../binary/alignment.ts';
import type { Cursor } from '../../binary/cursor.ts';
import { cutOff, FormatError } from '../../binary/errors.ts';
import { byteArray, struct, uint16le, uint32le } from '../../binary/layout.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { decodeZeroEnded, hex } from '../../binary/text.ts';

/** "BSJB" */
export const METADATA_SIGNATURE = 0x424a5342;
const LONGEST_STREAM_NAME = 32;
const PATH = 'metadata_root';

export const ROOT_START = struct({
  Signature: uint32le('"BSJB", the mark of metadata.'),
  MajorVersion: uint16le('Major version of the metadata format: 1.'),
  MinorVersion: uint16le('Minor version of the metadata format: 1.'),
  Reserved: uint32le('Zero.'),
  Length: uint32le('Bytes set aside for the version string.'),
});
export const ROOT_END = struct({ Flags: uint16le('Zero.'), Streams: uint16le('How many stream headers follow.') });
export const STREAM_RANGE = struct({
  Offset: uint32le('Where the stream starts, counted from the metadata root.'),
  Size: uint32le('The size of the stream in bytes.'),
});

export interface Stream {
  readonly name: string;
  /** File offset. */
  readonly offset: number;
  readonly size: number;
}

export interface MetadataRoot {
  readonly offset: number;
  readonly size: number;
  readonly majorVersion: number;
  readonly minorVersion: number;
  /** The runtime that the compiler had in mind: `v4.0.30319`. It may be empty. */
  readonly version: string;
  readonly streams: readonly Stream[];
}

function readText(size: number, meaning: string, input: Cursor, path: string, log?: Placement[]): string {
  return decodeZeroEnded(readPlaced(byteArray(size, { meaning, text: true }), input, path, log));
}

function readStream(input: Cursor, root: number, path: string, log?: Placement[]): Stream {
  const { Offset, Size } = readPlaced(STREAM_RANGE, input, path, log);
  const room = input.bytes.subarray(input.position, input.position + LONGEST_STREAM_NAME);
  const length = room.includes(0) ? room.indexOf(0) : LONGEST_STREAM_NAME - 1;
  const name = readText(
    alignUp(length + 1, 4),
    'The name of the stream, padded with zeros.',
    input,
    `${path}.Name`,
    log,
  );
  const offset = root + Offset;
  if (offset + Size <= input.end) return { name, offset, size: Size };
  if (log === undefined) throw cutOff(offset, Size, input.end, `${path} (${name})`);
  return { name, offset: Math.min(offset, input.end), size: Math.max(0, input.end - offset) };
}

/** `input` spans all of the metadata. */
export function readMetadataRoot(input: Cursor, log?: Placement[]): MetadataRoot {
  const offset = input.position;
  const start = readPlaced(ROOT_START, input, PATH, log);
  if (start.Signature !== METADATA_SIGNATURE) {
    const expected = `${hex(METADATA_SIGNATURE)} ("BSJB")`;
    throw new FormatError({ offset, structure: `${PATH}.Signature`, expected, found: hex(start.Signature, 8) });
  }
  const version = readText(start.Length, 'The runtime version, padded with zeros.', input, `${PATH}.Version`, log);
  const count = readPlaced(ROOT_END, input, PATH, log).Streams;
  const streams: Stream[] = [];
  for (let i = 0; i < count; i++) streams.push(readStream(input, offset, `${PATH}.StreamHeaders[${i}]`, log));
  const size = input.end - offset;
  return { offset, size, majorVersion: start.MajorVersion, minorVersion: start.MinorVersion, version, streams };
}
