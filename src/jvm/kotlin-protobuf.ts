/** As much of the Protocol Buffers encoding as Kotlin's descriptions of its declarations use. */
import { Cursor } from '../binary/cursor.ts';
import { FormatError } from '../binary/errors.ts';

const WIRE = { varint: 0, counted: 2 } as const;

function readVarint(input: Cursor): number {
  let value = 0;
  for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
    byte = input.u8();
    if (byte & 0x7f) value += (byte & 0x7f) * scale;
  }
  return value;
}

/** A string or a message, which follows its length. */
export function readCounted(input: Cursor): Cursor {
  const size = readVarint(input);
  return new Cursor(input.bytes, input.skip(size), input.position);
}

interface ProtobufField {
  readonly number: number;
  readonly value: number | Cursor;
  /** Where its key ends. */
  readonly keyEnd: number;
}

export function readField(input: Cursor): ProtobufField {
  const offset = input.position;
  const key = readVarint(input);
  const [wire, keyEnd] = [key % 8, input.position];
  if (wire !== WIRE.varint && wire !== WIRE.counted)
    throw new FormatError({
      offset,
      structure: '',
      expected: 'a field of a Kotlin module',
      found: `wire type ${wire}`,
    });
  return { number: key >> 3, value: wire === WIRE.counted ? readCounted(input) : readVarint(input), keyEnd };
}
