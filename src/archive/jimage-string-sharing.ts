/*
 * jlink's `compact-cp` compression (`--compress=1`) moves the text of a class's constant pool into the image's string
 * table, under two tags of its own. Undoing it takes only the size of every other kind of constant.
 */
import { Cursor } from '../binary/cursor.ts';
import { FormatError } from '../binary/errors.ts';
import type { JimageStrings } from './jimage-strings.ts';

const UTF8 = 1;
const SHARED_STRING = 23;
/** A descriptor with its class names taken out, and then the package and the simple name that follow each `L`. */
const SHARED_DESCRIPTOR = 25;
/** The bytes after each tag of JVMS 4.4, by tag. */
const CONSTANT_SIZES: readonly number[] = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const MAGIC_AND_VERSIONS = 8;
const LETTER_L = 0x4c;
const SLASH = Uint8Array.of(0x2f);

/** With the top bit set, the next two bits give the number of bytes; otherwise there are four. */
function packedNumber(input: Cursor): number {
  const first = input.u8();
  const size = first & 0x80 ? (first >> 5) & 3 : 4;
  let value = first & 0x80 ? first & 0x1f : first;
  for (let i = 1; i < size; i++) value = (value << 8) | input.u8();
  return value;
}

function* descriptorParts(input: Cursor, strings: JimageStrings): Generator<Uint8Array> {
  const outline = strings.bytes(packedNumber(input));
  const start = input.skip(packedNumber(input));
  const names = new Cursor(input.bytes, start, input.position);
  let copied = 0;
  for (let at = outline.indexOf(LETTER_L); at >= 0; at = outline.indexOf(LETTER_L, copied)) {
    yield outline.subarray(copied, at + 1);
    copied = at + 1;
    const packageName = strings.bytes(packedNumber(names));
    if (packageName.length > 0) yield* [packageName, SLASH];
    yield strings.bytes(packedNumber(names));
  }
  yield outline.subarray(copied);
}

/** The class file of `size` bytes that `packed` stands for. Offsets in errors count from the start of `packed`. */
export function expandSharedStrings(packed: Uint8Array, size: number, strings: JimageStrings): Uint8Array {
  const input = new Cursor(packed);
  const output = new Uint8Array(size);
  let length = 0;
  function fail(expected: string, found: string): never {
    throw new FormatError({ offset: input.position, structure: 'constant_pool', expected, found });
  }
  function put(bytes: Uint8Array): void {
    if (bytes.length > size - length) fail(`a class of ${size} bytes`, 'a longer one');
    output.set(bytes, length);
    length += bytes.length;
  }

  input.skip(MAGIC_AND_VERSIONS);
  const count = input.u16be();
  put(packed.subarray(0, input.position));
  for (let index = 1; index < count; index++) {
    const start = input.position;
    const tag = input.u8();
    if (tag === SHARED_STRING || tag === SHARED_DESCRIPTOR) {
      length += 3;
      const text = length;
      if (tag === SHARED_STRING) put(strings.bytes(packedNumber(input)));
      else for (const part of descriptorParts(input, strings)) put(part);
      output.set([UTF8, (length - text) >> 8, length - text], text - 3);
      continue;
    }
    if (tag !== UTF8 && !CONSTANT_SIZES[tag]) fail('the tag of a constant', `${tag}`);
    input.skip(tag === UTF8 ? input.u16be() : CONSTANT_SIZES[tag]);
    put(packed.subarray(start, input.position));
    if (CONSTANT_SIZES[tag] === 8) index++;
  }
  put(input.take(input.remaining));
  if (length < size) fail(`a class of ${size} bytes`, `one of ${length}`);
  return output;
}
