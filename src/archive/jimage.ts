/*
 * The JDK's `lib/modules`. It has no specification but the JDK's own reader, `jdk.internal.jimage`:
 *
 *   header | redirect table | offset table | locations | strings | content
 *
 * The two tables are a perfect hash from a path to its location. A location is a run of attributes, each a byte
 * (kind and length) and a big-endian number. All else is in the byte order of the machine that the image is for.
 */
import { type ByteSource, bytesSource, checkRange, sliceSource } from '../binary/byte-source.ts';
import { i32be, i32le, viewOf } from '../binary/cursor.ts';
import { cutOff, FormatError } from '../binary/errors.ts';
import { checkLimit } from '../binary/limits.ts';
import { hex } from '../binary/text.ts';
import type { Archive } from './archive.ts';
import { overlapFault, overlappingEntries } from './extents.ts';
import { decompressResource } from './jimage-compression.ts';
import { HASH_SEED, hashPath, JimageStrings } from './jimage-strings.ts';

export const JIMAGE_MAGIC = 0xcafedada;
const HEADER = { size: 28, version: 4, tableLength: 16, locationsSize: 20, stringsSize: 24 } as const;

// The kinds of attribute. The first four are offsets of strings, and one that is left out is zero.
const MODULE = 1;
const PARENT = 2;
const BASE = 3;
const EXTENSION = 4;
const OFFSET = 5;
const COMPRESSED = 6;
const UNCOMPRESSED = 7;
const KINDS = 8;

/** Above the limit on entries, so that an offset and a slot share one sortable number. */
const SLOT_RANGE = 2 ** 21;

class Jimage implements Archive {
  readonly format = 'jimage';
  readonly count: number;
  readonly #source: ByteSource;
  readonly #littleEndian: boolean;
  /** Everything before the content. */
  readonly #index: DataView;
  readonly #tableLength: number;
  readonly #strings: JimageStrings;
  /** `KINDS` numbers for each slot of the hash table. */
  readonly #attributes: Uint32Array;
  /** The slot of each entry, in the order of the content, which is by module and name. */
  readonly #slots: Uint32Array;
  /** The inverse of `#slots`, plus one. Zero for the folders that the image lists under /modules and /packages. */
  readonly #entries: Uint32Array;
  /** `java.base/java/lang/`, for the module and parent last asked for. */
  #folder = { module: 0, parent: 0, text: '' };
  #overlapping: ReadonlySet<number> | undefined;
  #lastDecompressed: { readonly index: number; readonly bytes: Uint8Array } | undefined;

  constructor(source: ByteSource) {
    checkLimit('containerSize', source.size, 0);
    const { littleEndian, tableLength, locations, strings, content } = readHeader(source);
    const index = source.read(0, content);
    this.#source = source;
    this.#littleEndian = littleEndian;
    this.#index = viewOf(index);
    this.#tableLength = tableLength;
    this.#strings = new JimageStrings(index.subarray(strings), strings);
    this.#attributes = new Uint32Array(tableLength * KINDS);
    readLocations(index, this.#index, littleEndian, locations, strings, this.#attributes);

    const order = this.#orderByOffset();
    this.count = order.length;
    this.#slots = new Uint32Array(order.length);
    this.#entries = new Uint32Array(tableLength);
    numberEntries(order, this.#slots, this.#entries);
  }

  name(index: number): string {
    const attributes = this.#attributes;
    const strings = this.#strings;
    const at = this.#slots[index] * KINDS;
    const module = attributes[at + MODULE];
    const parent = attributes[at + PARENT];
    if (this.#folder.module !== module || this.#folder.parent !== parent) {
      const text = parent === 0 ? `${strings.text(module)}/` : `${strings.text(module)}/${strings.text(parent)}/`;
      this.#folder = { module, parent, text };
    }
    const stem = this.#folder.text + strings.text(attributes[at + BASE]);
    return attributes[at + EXTENSION] === 0 ? stem : `${stem}.${strings.text(attributes[at + EXTENSION])}`;
  }

  size(index: number): number {
    return this.#attribute(index, UNCOMPRESSED);
  }

  modified(): undefined {
    return undefined;
  }

  find(name: string): number {
    if (this.#tableLength === 0) return -1;
    const path = `/${name}`;
    const bucket = hashPath(path, HASH_SEED) % this.#tableLength;
    // Below zero it names the slot of a bucket's only path; above, the seed that tells its several paths apart.
    const redirect = this.#index.getInt32(HEADER.size + 4 * bucket, this.#littleEndian);
    const slot = redirect < 0 ? -1 - redirect : hashPath(path, redirect) % this.#tableLength;
    const index = redirect === 0 || slot >= this.#tableLength ? -1 : this.#entries[slot] - 1;
    return index >= 0 && this.name(index) === name ? index : -1;
  }

  open(index: number): ByteSource {
    const offset = this.#offset(index);
    this.#overlapping ??= overlappingEntries(
      this.count,
      this.#source.size,
      (each) => this.#offset(each),
      (each) => this.#attribute(each, COMPRESSED) || this.size(each),
    );
    if (this.#overlapping.has(index)) throw overlapFault(offset);
    const packedSize = this.#attribute(index, COMPRESSED);
    if (packedSize === 0) return sliceSource(this.#source, offset, this.size(index));
    if (this.#lastDecompressed?.index !== index) {
      const resource = { packed: this.#source.read(offset, packedSize), offset, size: this.size(index) };
      this.#lastDecompressed = { index, bytes: decompressResource(resource, this.#strings, this.#littleEndian) };
    }
    return bytesSource(this.#lastDecompressed.bytes);
  }

  head(index: number, length: number): Uint8Array {
    return this.open(index).read(0, Math.min(length, this.size(index)));
  }

  #attribute(index: number, kind: number): number {
    return this.#attributes[this.#slots[index] * KINDS + kind];
  }

  #offset(index: number): number {
    return this.#index.byteLength + this.#attribute(index, OFFSET);
  }

  /** Also proves that all content lies inside the file, that of the pseudo entries too: they come last. */
  #orderByOffset(): Float64Array {
    const attributes = this.#attributes;
    const content = this.#index.byteLength;
    const room = this.#source.size - content;
    const order = new Float64Array(this.#tableLength);
    // By the offset of a module's name: 1 if it holds files, -1 if not, and 0 until it is met.
    const holdsFiles = new Int8Array(content).fill(-1, 0, 1);
    let count = 0;
    let inflatedTotal = 0;
    for (let slot = 0, at = 0; slot < order.length; slot++, at += KINDS) {
      const offset = attributes[at + OFFSET];
      const size = attributes[at + COMPRESSED] || attributes[at + UNCOMPRESSED];
      if (offset + size > room) throw cutOff(content + offset, size, content + room, 'content');
      const module = attributes[at + MODULE];
      holdsFiles[module] ||= ['modules', 'packages'].includes(this.#strings.text(module)) ? -1 : 1;
      if (holdsFiles[module] < 0) continue;
      order[count++] = offset * SLOT_RANGE + slot;
      inflatedTotal += attributes[at + UNCOMPRESSED];
    }
    checkLimit('inflatedTotal', inflatedTotal, HEADER.size, 'locations');
    return order.subarray(0, count).sort();
  }
}

interface Header {
  readonly littleEndian: boolean;
  readonly tableLength: number;
  /** This and the next two are file offsets. */
  readonly locations: number;
  readonly strings: number;
  readonly content: number;
}

function readHeader(source: ByteSource): Header {
  checkRange(source, 0, HEADER.size, 'header');
  const header = source.read(0, HEADER.size);
  const littleEndian = i32le(header, 0) >>> 0 === JIMAGE_MAGIC;
  const field = (offset: number): number => (littleEndian ? i32le : i32be)(header, offset) >>> 0;
  if (field(0) !== JIMAGE_MAGIC) {
    throw new FormatError({ offset: 0, structure: 'header.magic', expected: hex(JIMAGE_MAGIC), found: hex(field(0)) });
  }
  const version = field(HEADER.version);
  if (version >>> 16 !== 1) {
    const found = `${version >>> 16}.${version & 0xffff}`;
    throw new FormatError({ offset: HEADER.version, structure: 'header.version', expected: 'version 1', found });
  }
  const tableLength = field(HEADER.tableLength);
  checkLimit('containerEntries', tableLength, HEADER.tableLength, 'header.table_length');
  const locations = HEADER.size + 8 * tableLength;
  const strings = locations + field(HEADER.locationsSize);
  const content = strings + field(HEADER.stringsSize);
  checkRange(source, HEADER.size, content - HEADER.size, 'index');
  return { littleEndian, tableLength, locations, strings, content };
}

/** Fills `attributes` from the locations in `index[start..end)`. Kinds from later JDKs are passed over. */
function readLocations(
  index: Uint8Array,
  view: DataView,
  littleEndian: boolean,
  start: number,
  end: number,
  attributes: Uint32Array,
): void {
  const slots = attributes.length / KINDS;
  const offsetTable = start - 4 * slots;
  for (let slot = 0; slot < slots; slot++) {
    const location = start + view.getUint32(offsetTable + 4 * slot, littleEndian);
    // Each of the 32 kinds occurs at most once, in at most nine bytes.
    const limit = Math.min(end, location + 32 * 9);
    let at = location;
    for (let head = index[at++]; head >= KINDS && at < limit; head = index[at++]) {
      let value = index[at++];
      for (let more = head & 7; more > 0; more--) value = value * 256 + index[at++];
      if (head >> 3 < KINDS) attributes[slot * KINDS + (head >> 3)] = Math.min(value, 0xffffffff);
    }
    if (at > limit || index[at - 1] >= KINDS) {
      throw new FormatError({
        offset: Math.min(location, end),
        structure: `locations[${slot}]`,
        expected: 'attributes and an end mark',
        found: 'no end mark',
      });
    }
  }
}

function numberEntries(order: Float64Array, slots: Uint32Array, entries: Uint32Array): void {
  for (let index = 0; index < order.length; index++) {
    const slot = order[index] & (SLOT_RANGE - 1);
    slots[index] = slot;
    entries[slot] = index + 1;
  }
}

/** Entries are named `java.base/java/lang/Object.class`. */
export function openJimage(source: ByteSource): Archive {
  return new Jimage(source);
}
