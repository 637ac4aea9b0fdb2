import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ByteWriter } from '../../src/binary/byte-writer.ts';
import { Cursor } from '../../src/binary/cursor.ts';
import { blob, byteArray, list, struct, uint8, uint16be, uint32le, uint64le, union } from '../../src/binary/layout.ts';
import { writeLayout } from '../../src/binary/write-layout.ts';
import { writeWhole } from '../../src/node/write-whole.ts';
import { temporaryFolder } from '../files.ts';

test('a writer grows, patches and aligns, in both byte orders', () => {
  const out = new ByteWriter(1).u8(-1).u16be(0x0102).u16le(0x0102).align(4).u32be(0).u32le(0xfffefdfc);
  out.patchU32be(8, -2).bytes(Uint8Array.of(7, 8, 9), 1);
  expect([...out.written()]).toEqual([255, 1, 2, 2, 1, 0, 0, 0, 255, 255, 255, 254, 252, 253, 254, 255, 8, 9]);
});

const item = union('tag', uint8(), 'a tag', (tag) => struct(tag === 1 ? { a: uint16be() } : { b: uint32le() }));
const record = struct({
  id: uint64le(),
  name: byteArray(2),
  data: blob('size', uint8(), ''),
  items: list('n', uint8(), item),
});
const bytes = Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 255, 65, 0, 1, 9, 2, 1, 0, 5, 2, 6, 0, 0, 0);

test('a layout writes what it read', () => {
  const out = new ByteWriter();
  writeLayout(out, record, record.read(new Cursor(bytes)));
  expect(out.written()).toEqual(bytes);
});

test('what does not fit its field is an error that names the field and the limit', () => {
  const value = record.read(new Cursor(bytes));
  expect(() => writeLayout(new ByteWriter(), record, { ...value, items: [{ tag: 1, a: 65_536 }] })).toThrow(
    'items[0].a: expected a whole number from 0 to 65535, found 65536',
  );
  expect(() => writeLayout(new ByteWriter(), record, { ...value, data: new Uint8Array(1000) })).toThrow(
    "data: past the format's limit of 255 bytes: 1,000 are needed",
  );
});

test('a file is replaced whole and keeps its permissions, and a failure leaves nothing behind', () => {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'new/file');
  writeWhole(path, 'old');
  chmodSync(path, 0o750);
  const { mode } = statSync(path);
  writeWhole(path, Uint8Array.of(65));
  expect([readFileSync(path, 'utf8'), statSync(path).mode]).toEqual(['A', mode]);
  expect(() => writeWhole(join(folder, 'new'), 'x')).toThrow(join(folder, 'new'));
  expect(readdirSync(folder, { recursive: true })).toHaveLength(2);
});
