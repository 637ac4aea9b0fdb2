import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Archive } from '../../src/archive/archive.ts';
import { type ByteSource, bytesSource } from '../../src/binary/byte-source.ts';
import { FormatError } from '../../src/binary/errors.ts';
import { identify, mayHoldCode } from '../../src/workspace/file-kind.ts';
import { describeForeign } from '../../src/workspace/foreign-kind.ts';
import { buildBundle } from './bundle-builder.ts';
import { fields } from './bytes.ts';
import { buildJimage, SHARED_CLASS, SHARING_LAYER, ZIP_LAYER } from './jimage-builder.ts';
import { buildZip, extraField, LAUNCH_SCRIPT } from './zip-builder.ts';

const RUNS = Number(process.env.BYTELENS_MUTATIONS ?? 500);
const FILES = { 'm/a/One.class': 'one '.repeat(30), 'm/Two.class': 'two' };
const ENTRIES = [
  { name: 'A.class', content: 'a'.repeat(40_000), extra: extraField(0x5455, fields([1, 1], [4, 1])), descriptor: true },
  { name: 'inner.jar', content: buildZip(FILES), stored: true },
];
const CONTAINERS = {
  zip: buildZip(ENTRIES, { comment: 'comment' }),
  'zip64 behind a script': buildZip(ENTRIES, { zip64: true, prefix: LAUNCH_SCRIPT }),
  image: buildJimage(FILES),
  'image with shared strings': buildJimage({ 'm/A.class': SHARED_CLASS }, { layers: [SHARING_LAYER] }),
  'zipped image': buildJimage(FILES, { layers: [ZIP_LAYER], bigEndian: true }),
  'ELF bundle': buildBundle(FILES, { compressed: true }),
  'PE bundle': buildBundle(FILES, { host: 'pe', version: 2 }),
  'Mach-O bundle': buildBundle(FILES, { host: 'mach-o', version: 1 }),
};

function allowingFaults(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof FormatError) || !(error.offset >= 0)) throw error;
  }
}

function visitEntry(archive: Archive, index: number): void {
  archive.find(archive.name(index));
  archive.modified(index);
  mayHoldCode(archive.head(index, 512));
  const source = archive.open(index);
  expect(source.read(0, source.size).length).toBe(archive.size(index));
  visit(source);
}

function visit(source: ByteSource): void {
  const kind = identify(source);
  if (kind.kind === 'foreign') describeForeign(source);
  if (kind.kind !== 'archive') return;
  for (let index = 0; index < kind.archive.count; index++) allowingFaults(() => visitEntry(kind.archive, index));
}

test.each(Object.entries(CONTAINERS))('a mutated %s gives a result or a located error', (_, original) => {
  const edit = fc.record({
    at: fc.noBias(fc.nat(original.length - 1)),
    length: fc.constantFrom(1, 1, 2, 4, 8),
    value: fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255)),
  });
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
    const bytes = Uint8Array.from(original);
    for (const { at, length, value } of edits) bytes.fill(value, at, at + length);
    allowingFaults(() => visit(bytesSource(bytes)));
  });
  fc.assert(property, { seed: 3, numRuns: RUNS });
});
