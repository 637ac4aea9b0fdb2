import { expect, test } from 'vitest';
import { openBundle } from '../../src/archive/bundle.ts';
import { findText } from '../../src/archive/search.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { faultOf } from '../fault.ts';
import { type BundleOptions, buildApphost, buildBundle } from './bundle-builder.ts';
import { contentsOf, noise, readEntry } from './bytes.ts';

const open = (bytes: Uint8Array) => openBundle(bytesSource(bytes));
const FILES = { 'App.dll': 'app '.repeat(50), [`${'deep/'.repeat(40)}Lib.dll`]: 'lib', 'App.deps.json': '' };

test.each<BundleOptions>([
  { version: 1 },
  { version: 2 },
  { version: 6 },
  { compressed: true },
  { host: 'pe' },
  { host: 'mach-o' },
])('reads a bundle with %o', (options) => {
  const bundle = open(buildBundle(FILES, options));
  expect(contentsOf(bundle)).toEqual(FILES);
  expect([bundle.find('App.deps.json'), bundle.find('Other.dll')]).toEqual([2, -1]);
});

test.each([false, true])('gives the head of a large file, compressed %s', (compressed) => {
  const content = noise(100_000);
  const head = open(buildBundle({ large: content }, { compressed })).head(0, 512);
  expect(Buffer.from(head)).toEqual(content.subarray(0, head.length));
  expect([head.length >= 512, head.length < 2000]).toEqual([true, true]);
});

test('an unknown version and a bare host are named', () => {
  expect(faultOf(() => open(buildBundle(FILES, { version: 7 }))).found).toBe('7.0');
  expect(faultOf(() => open(buildApphost())).found).toBe('a host with nothing bundled');
});

test('a damaged file leaves the others readable', () => {
  const bytes = buildBundle({ a: 'first', b: 'second' }, { compressed: true });
  const start = buildApphost().length;
  bytes[start] = 0xff;
  expect(faultOf(() => open(bytes).open(0)).offset).toBe(start);
  expect(readEntry(open(bytes), 1).toString()).toBe('second');
});

test('a mark is found where it straddles two reads of the search', () => {
  for (let offset = 2 ** 20 - 5; offset <= 2 ** 20; offset++) {
    const bytes = Buffer.alloc(offset + 4);
    bytes.write('mark', offset);
    expect(findText(bytesSource(bytes), 'mark')).toBe(offset);
  }
});
