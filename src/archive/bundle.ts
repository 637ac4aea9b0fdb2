/*
 * A single-file .NET application, as `Microsoft.NET.HostModel.Bundle` writes it:
 *
 *   native host | files | manifest
 *
 * Every host, whether ELF, PE or Mach-O, has a marker in its data: the manifest's offset and then a signature.
 * The offset is zero in a host with nothing bundled.
 */
import { type ByteSource, bytesSource, checkRange, sliceSource } from '../binary/byte-source.ts';
import { FormatError } from '../binary/errors.ts';
import { inflateEntry, inflateHead } from '../binary/inflate-entry.ts';
import { checkLimit } from '../binary/limits.ts';
import { decodeUtf8 } from '../binary/text.ts';
import type { Archive } from './archive.ts';
import { overlapFault, overlappingEntries } from './extents.ts';
import { programSlices } from './native-host.ts';
import { readAhead } from './read-ahead.ts';
import { findBytes } from './search.ts';
import { u32le, u64le } from './unsigned.ts';

// biome-ignore format: sixteen bytes a line
const SIGNATURE = Uint8Array.of(
  0x8b, 0x12, 0x02, 0xb9, 0x6a, 0x61, 0x20, 0x38, 0x72, 0x7b, 0x93, 0x02, 0x14, 0xd7, 0xa0, 0x32,
  0x13, 0xf5, 0xb9, 0xe6, 0xef, 0xae, 0x33, 0x18, 0xee, 0x3b, 0x2d, 0xce, 0x24, 0xb3, 0x6a, 0xae,
);
/** .NET Core 3, .NET 5, and .NET 6 onwards, which added compression. */
const VERSIONS = [1, 2, 6];
/** From version 2: where deps.json and runtimeconfig.json are, which are also listed as files, and flags. */
const SHORTCUTS_SIZE = 40;

interface BundledFile {
  readonly name: string;
  readonly offset: number;
  readonly size: number;
  /** Zero for a file that is stored. */
  readonly compressedSize: number;
}

class ManifestReader {
  readonly #source: ByteSource;
  #position: number;
  structure = 'manifest';

  constructor(source: ByteSource, position: number) {
    this.#source = readAhead(source);
    this.#position = position;
  }

  take(size: number): Uint8Array {
    checkRange(this.#source, this.#position, size, this.structure);
    this.#position += size;
    return this.#source.read(this.#position - size, size);
  }

  /** As `BinaryWriter` writes it. The host accepts a length of one or two bytes. */
  string(): string {
    const first = this.take(1)[0];
    return decodeUtf8(this.take(first < 0x80 ? first : (first & 0x7f) | (this.take(1)[0] << 7)));
  }
}

function readManifest(source: ByteSource, offset: number): BundledFile[] {
  const input = new ManifestReader(source, offset);
  const header = input.take(12);
  const version = u32le(header, 0);
  if (!VERSIONS.includes(version)) {
    const found = `${version}.${u32le(header, 4)}`;
    throw new FormatError({ offset, structure: 'manifest.version', expected: 'bundle version 1, 2 or 6', found });
  }
  const count = u32le(header, 8);
  checkLimit('containerEntries', count, offset + 8, 'manifest.file_count');
  input.string();
  if (version >= 2) input.take(SHORTCUTS_SIZE);

  const files: BundledFile[] = [];
  while (files.length < count) {
    input.structure = `manifest.files[${files.length}]`;
    // The numbers are followed by one byte for the file's type, which its content tells better.
    const record = input.take(version >= 6 ? 25 : 17);
    const name = input.string().replaceAll('\\', '/').replace(/^\/+/, '');
    const size = u64le(record, 8);
    files.push({ name, offset: u64le(record, 0), size, compressedSize: version >= 6 ? u64le(record, 16) : 0 });
  }
  return files;
}

class Bundle implements Archive {
  readonly format = 'bundle';
  readonly count: number;
  readonly #source: ByteSource;
  readonly #files: readonly BundledFile[];
  readonly #names = new Map<string, number>();
  readonly #overlapping: ReadonlySet<number>;

  constructor(source: ByteSource, files: readonly BundledFile[]) {
    checkLimit('containerSize', source.size, 0);
    checkLimit(
      'inflatedTotal',
      files.reduce((sum, file) => sum + file.size, 0),
      0,
      'manifest',
    );
    this.count = files.length;
    this.#source = source;
    this.#files = files;
    // The host takes the first of equal names.
    for (let index = files.length - 1; index >= 0; index--) this.#names.set(files[index].name, index);
    this.#overlapping = overlappingEntries(
      files.length,
      source.size,
      (index) => files[index].offset,
      (index) => files[index].compressedSize || files[index].size,
    );
  }

  name(index: number): string {
    return this.#files[index].name;
  }

  size(index: number): number {
    return this.#files[index].size;
  }

  modified(): undefined {
    return undefined;
  }

  find(name: string): number {
    return this.#names.get(name) ?? -1;
  }

  open(index: number): ByteSource {
    const { offset, size, compressedSize } = this.#files[index];
    const data = this.#data(index);
    return compressedSize === 0 ? data : bytesSource(inflateEntry(data.read(0, compressedSize), size, offset));
  }

  head(index: number, length: number): Uint8Array {
    const { offset, size, compressedSize } = this.#files[index];
    const data = this.#data(index);
    return compressedSize === 0 ? data.read(0, Math.min(length, size)) : inflateHead(data, size, length, offset);
  }

  #data(index: number): ByteSource {
    const { offset, size, compressedSize } = this.#files[index];
    checkRange(this.#source, offset, compressedSize || size, 'data');
    if (this.#overlapping.has(index)) throw overlapFault(offset);
    return sliceSource(this.#source, offset, compressedSize || size);
  }
}

/** The offset of the manifest: zero for a .NET host that holds no bundle, and nothing for any other file. */
export function findManifest(source: ByteSource): number | undefined {
  const signature = findBytes(source, SIGNATURE);
  return signature < 8 ? undefined : u64le(source.read(signature - 8, 8), 0);
}

export function openBundle(source: ByteSource, manifest: number | undefined = findManifest(source)): Archive {
  if (!manifest) {
    const found = manifest === 0 ? 'a host with nothing bundled' : 'no marker';
    throw new FormatError({ offset: 0, structure: 'host', expected: 'the marker of a single-file bundle', found });
  }
  return new Bundle(source, readManifest(source, manifest));
}

/**
 * Bundles that `lipo` has joined, each in a folder named for its architecture; nothing when the binary has none.
 * A bundle's offsets count from the start of its slice.
 */
export function openUniversalBundle(source: ByteSource): Archive | undefined {
  const files = programSlices(source).flatMap(({ architecture, offset, size }) => {
    const manifest = findManifest(sliceSource(source, offset, size));
    const listed = manifest ? readManifest(source, offset + manifest) : [];
    return listed.map((file) => ({ ...file, name: `${architecture}/${file.name}`, offset: offset + file.offset }));
  });
  return files.length === 0 ? undefined : new Bundle(source, files);
}
