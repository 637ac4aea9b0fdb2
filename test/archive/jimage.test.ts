import { expect, test } from 'vitest';
import { openJimage } from '../../src/archive/jimage.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { faultOf } from '../fault.ts';
import { contentsOf, namesOf, readEntry } from './bytes.ts';
import { buildJimage, SHARED_CLASS, SHARING_LAYER, ZIP_LAYER } from './jimage-builder.ts';

const open = (bytes: Uint8Array) => openJimage(bytesSource(bytes));
const FILES = {
  'java.base/module-info.class': 'module',
  'java.base/java/lang/Object.class': 'object',
  'java.base/java/lang/String.class': 'string '.repeat(40),
  'java.base/java/lang/notes': 'no extension',
  'app/a.b/c.d.txt': 'dots',
};
const WITH_FOLDERS = { ...FILES, 'modules/java.base/java': 'folder', 'packages/java.lang/java.base': 'link' };

test.each([
  ['little-endian', {}],
  ['big-endian', { bigEndian: true }],
  ['zipped', { layers: [ZIP_LAYER] }],
  ['zipped and big-endian', { layers: [ZIP_LAYER], bigEndian: true }],
])('a %s image gives its files in order, without the pseudo entries', (_, options) => {
  const image = open(buildJimage(WITH_FOLDERS, options));
  expect(Object.entries(contentsOf(image))).toEqual(Object.entries(FILES));
  expect(Object.keys(WITH_FOLDERS).map((name) => image.find(name))).toEqual([0, 1, 2, 3, 4, -1, -1]);
  expect(image.find('java.base/java/lang/Missing.class')).toBe(-1);
});

test('names beyond ASCII are modified UTF-8, in the table and in the hash', () => {
  const names = ['m/é/漢.class', 'm/𝒳.class', 'm/Plain.class'];
  const image = open(buildJimage(Object.fromEntries(names.map((name) => [name, 'x']))));
  expect(namesOf(image)).toEqual(names);
  expect(names.map((name) => image.find(name))).toEqual([0, 1, 2]);
});

test('an image with no resources finds nothing', () => {
  expect(open(buildJimage({})).find('m/A.class')).toBe(-1);
});

test.each([[[SHARING_LAYER]], [[SHARING_LAYER, ZIP_LAYER]]])('shared strings go back into the pool (%#)', (layers) => {
  expect(readEntry(open(buildJimage({ 'm/A.class': SHARED_CLASS }, { layers })), 0)).toEqual(SHARED_CLASS);
});

test('an unknown compression is named', () => {
  const image = open(buildJimage(FILES, { layers: [{ method: 'zstd', pack: (bytes) => bytes }] }));
  expect(faultOf(() => image.open(0)).found).toBe("'zstd'");
});

test('a wrong checksum spoils only its resource', () => {
  const bytes = buildJimage(FILES, { layers: [ZIP_LAYER] });
  bytes[bytes.length - 1] ^= 1;
  expect(faultOf(() => open(bytes).open(4)).expected).toContain('Adler-32');
  expect(readEntry(open(bytes), 0).toString()).toBe('module');
});

test('another major version is refused', () => {
  const bytes = buildJimage(FILES);
  bytes[6] = 2;
  expect(faultOf(() => open(bytes)).message).toBe('offset 0x4, header.version: expected version 1, found 2.0');
});

test('every cut is found on opening', () => {
  const bytes = buildJimage(WITH_FOLDERS);
  for (let size = 0; size < bytes.length; size++) {
    expect(faultOf(() => open(bytes.subarray(0, size))).found).toContain('before the end');
  }
});
