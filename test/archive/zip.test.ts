import { describe, expect, test } from 'vitest';
import { openZip } from '../../src/archive/zip.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { faultOf } from '../fault.ts';
import { contentsOf, fields, namesOf, noise, readEntry } from './bytes.ts';
import { buildZip, extraField, JMOD_HEADER, LAUNCH_SCRIPT, ZIP_TIME, type ZipEntry } from './zip-builder.ts';

const open = (bytes: Uint8Array) => openZip(bytesSource(bytes));
const FILES = { 'a/One.class': 'one '.repeat(50), 'b/Two.class': 'two', empty: '' };
const INNER = buildZip({ 'Inner.class': 'inner' });

function counted(bytes: Uint8Array) {
  const whole = bytesSource(bytes);
  const source = {
    size: whole.size,
    reads: 0,
    bytesRead: 0,
    read(offset: number, length: number) {
      source.reads++;
      source.bytesRead += length;
      return whole.read(offset, length);
    },
  };
  return source;
}

describe('layouts', () => {
  test.each([
    ['plain', {}],
    ['behind a script', { prefix: LAUNCH_SCRIPT }],
    ['behind a script, offsets adjusted', { prefix: LAUNCH_SCRIPT, adjusted: true }],
    ['behind a long prefix', { prefix: noise(200_000) }],
    ['behind another zip', { prefix: buildZip([{ name: 'x', content: 'x', descriptor: true }]) }],
    ['zip64', { zip64: true }],
    ['zip64 behind a script', { zip64: true, prefix: LAUNCH_SCRIPT }],
    ['zip64 behind a script, offsets adjusted', { zip64: true, prefix: LAUNCH_SCRIPT, adjusted: true }],
    ['with a comment', { comment: 'built on a Tuesday' }],
    ['with the longest comment', { comment: 'x'.repeat(0xffff) }],
    ['with the signature in its comment', { comment: `PK\x05\x06${'x'.repeat(18)}` }],
    ['with an empty zip as its comment', { comment: buildZip([]) }],
    ['with a whole zip as its comment', { comment: INNER }],
  ])('%s', (_, options) => {
    const zip = open(buildZip(FILES, options));
    expect(zip.format).toBe('zip');
    expect(contentsOf(zip)).toEqual(FILES);
  });

  test('padding after the end record is ignored', () => {
    expect(contentsOf(open(Buffer.concat([buildZip(FILES), Buffer.alloc(700)])))).toEqual(FILES);
  });

  test('the jmod header names the format', () => {
    const jmod = open(buildZip(FILES, { prefix: JMOD_HEADER }));
    expect([jmod.format, contentsOf(jmod)]).toEqual(['jmod', FILES]);
  });

  test.each([{}, { zip64: true }, { prefix: LAUNCH_SCRIPT }])('an empty zip has no entries: %o', (options) => {
    expect(open(buildZip([], options)).count).toBe(0);
  });

  test.each([false, true])('sizes in data descriptors, zip64 %s', (zip64) => {
    const entries = [false, true].map((stored) => ({ name: `${stored}`, content: 'text', stored, descriptor: true }));
    expect(contentsOf(open(buildZip(entries, { zip64 })))).toEqual({ false: 'text', true: 'text' });
  });

  test('a stored jar opens in place', () => {
    const outer = open(buildZip([{ name: 'lib/inner.jar', content: INNER, stored: true }]));
    expect(contentsOf(openZip(outer.open(0)))).toEqual({ 'Inner.class': 'inner' });
  });

  test('a count that wrapped around or stuck at 65,535 is believed less than the directory', () => {
    const bytes = buildZip(Array.from({ length: 65_540 }, (_, i) => ({ name: `${i}`, stored: true })));
    expect(open(bytes).find('65539')).toBe(65_539);
    bytes.fill(0xff, bytes.length - 14, bytes.length - 10);
    expect(open(bytes).count).toBe(65_540);
  });
});

describe('names', () => {
  test('folders are left out, and separators are made uniform', () => {
    const zip = open(buildZip({ 'a/': '', 'b\\': '', 'b\\c\\D.class': '', '/E.class': '', 'é/漢.class': '' }));
    expect(namesOf(zip)).toEqual(['b/c/D.class', 'E.class', 'é/漢.class']);
    expect([...namesOf(zip), 'a/', 'e.class'].map((name) => zip.find(name))).toEqual([0, 1, 2, -1, -1]);
  });

  test('of equal names the last is found, unless it only looks equal once tidied', () => {
    const zip = open(buildZip(['a/B', 'a/B', 'a\\B', '/a/B'].map((name) => ({ name }))));
    expect([zip.count, zip.find('a/B')]).toEqual([4, 1]);
  });
});

describe('times', () => {
  const timeOf = (extra?: Uint8Array) => open(buildZip([{ name: 'a', extra }])).modified(0);

  test('the MS-DOS time is read as UTC', () => expect(timeOf()).toBe(ZIP_TIME));

  test('an extended timestamp wins when it has a modification time', () => {
    expect(timeOf(extraField(0x5455, fields([1, 1], [4, 1_700_000_001])))).toBe(1_700_000_001_000);
    expect(timeOf(extraField(0x5455, fields([1, 2], [4, 1_700_000_001])))).toBe(ZIP_TIME);
  });

  test('NTFS times count tenths of a microsecond from 1601', () => {
    const times = fields([4, 0], [2, 1], [2, 24], [8, 116_444_736_000_000_000 + 12_800_000], [8, 0], [8, 0]);
    expect(timeOf(extraField(0x000a, times))).toBe(1280);
  });

  test('padding that is no field is ignored', () => expect(timeOf(Uint8Array.of(0x55, 0x54, 9, 0, 1))).toBe(ZIP_TIME));
});

describe('cost', () => {
  test('the head of a large entry costs little of it', () => {
    const content = noise(2_000_000);
    const source = counted(buildZip({ picture: content }));
    expect(Buffer.from(openZip(source).head(0, 512).subarray(0, 512))).toEqual(content.subarray(0, 512));
    expect(source.bytesRead).toBeLessThan(20_000);
  });

  test('entries read in order share reads', () => {
    const source = counted(buildZip(Array.from({ length: 1000 }, (_, i) => ({ name: `${i}`, content: noise(300) }))));
    contentsOf(openZip(source));
    expect(source.reads).toBeLessThan(30);
  });
});

describe('damage', () => {
  test.each<[string, Partial<ZipEntry>, RegExp]>([
    ['a wrong checksum', { declared: { crc: 1 } }, /offset 0x21, data: expected the CRC-32 0x00000001/],
    ['a wrong checksum, stored', { stored: true, declared: { crc: 1 } }, /CRC-32/],
    ['more than declared', { declared: { size: 10 } }, /stream of 10 bytes, found a longer one/],
    ['less than declared', { declared: { size: 500 } }, /stream of 500 bytes, found one of 400/],
    ['a size that the data cannot hold', { declared: { size: 2 ** 29 } }, /too few to hold it/],
    ['a size past the limit', { declared: { size: 2 ** 30 + 1 } }, /1 GiB for an inflated entry/],
    ['two sizes, stored', { stored: true, declared: { size: 3 } }, /a stored entry of 3 bytes/],
    ['a stream that stops short', { declared: { compressedSize: 4 } }, /found a damaged one/],
    ['data past the directory', { declared: { compressedSize: 9999 } }, /expected 9999 bytes/],
    ['no local header', { declared: { offset: 1 } }, /offset 0x1, local_header: expected the signature/],
    ['a header past the directory', { declared: { offset: 9999 } }, /local_header: expected 30 bytes/],
    ['encryption', { declared: { flags: 1 } }, /encrypted/],
    ['another method', { declared: { method: 12 } }, /bzip2 \(12\)/],
    ['an unknown method', { declared: { method: 77 } }, /an unknown method \(77\)/],
  ])('%s spoils only its entry', (_, change, message) => {
    const zip = open(
      buildZip([
        { name: 'bad', content: 'text'.repeat(100), ...change },
        { name: 'ok', content: 'ok' },
      ]),
    );
    expect(faultOf(() => readEntry(zip, 0)).message).toMatch(message);
    expect(readEntry(zip, 1).toString()).toBe('ok');

    // In a walk, entries are inflated several at a time.
    const entries = Array.from({ length: 60 }, (_, index) => ({ name: `${index}`, content: `entry ${index}` }));
    const long = open(buildZip(entries.with(20, { name: 'bad', content: 'text'.repeat(100), ...change })));
    for (const [index, { content }] of entries.entries()) {
      if (index === 20) faultOf(() => readEntry(long, index));
      else expect(readEntry(long, index).toString()).toBe(content);
    }
  });

  test('a walk that lets another thread inflate ahead gives every entry, and finds the damaged one', async () => {
    const entries = Array.from({ length: 200 }, (_, i) => ({ name: `${i}`, content: `entry ${i} `.repeat(2500) }));
    const zip = open(buildZip(entries.with(150, { ...entries[150], declared: { crc: 1 } })));
    for (const [index, { content }] of entries.entries()) {
      if (index === 150) expect(faultOf(() => readEntry(zip, index)).message).toMatch(/CRC-32/);
      else expect(readEntry(zip, index).toString()).toBe(content);
      await new Promise((resolve) => setTimeout(resolve));
    }
  });

  test('a walk gives every entry while others are looked up, and so does a second walk', () => {
    const entries = Array.from({ length: 300 }, (_, i) => ({ name: `${i}`, content: `entry ${i} `.repeat(300) }));
    const zip = open(buildZip(entries));
    const walk = entries.flatMap((_, index) => (index % 3 === 0 ? [index, (index * 37) % 300] : [index]));
    for (const index of [...walk, ...walk.slice(50)])
      expect(readEntry(zip, index).toString()).toBe(entries[index].content);
  });

  test('entries cannot share their bytes', () => {
    const content = noise(1000);
    const declared = { offset: 0, size: 1000, compressedSize: 1000 };
    const zip = open(
      buildZip([
        { name: 'a', content, stored: true },
        { name: 'b', stored: true, declared },
      ]),
    );
    expect(readEntry(zip, 0)).toEqual(content);
    expect(faultOf(() => zip.open(1)).found).toBe('those of another entry');
  });

  test.each([
    ['8 GiB', buildZip(Array.from({ length: 9 }, () => ({ name: 'a', declared: { size: 2 ** 30 } })))],
    ['2 million entries', buildZip(FILES, { zip64: true, count: 2_000_001 })],
    ['the 5 entries', buildZip(FILES, { count: 5 })],
    ['a central directory of', buildZip(FILES).subarray(10)],
  ])('opening refuses with "%s"', (text, bytes) => {
    expect(faultOf(() => open(bytes)).expected).toContain(text);
  });

  test('a container past 2 GiB is refused unread', () => {
    const source = { size: 2 ** 31 + 1, read: () => expect.unreachable() };
    expect(faultOf(() => openZip(source)).expected).toContain('2 GiB');
  });

  const nested = (content: Uint8Array, descriptor = false) => [
    { name: 'first.jar', content, stored: true, descriptor },
    { name: 'second.jar', content, stored: true, descriptor },
    { name: 'A.class', content: 'a' },
  ];
  test.each([
    ['a plain zip', buildZip(FILES)],
    ['zip64', buildZip(FILES, { zip64: true })],
    ['a comment that holds a zip', buildZip(FILES, { comment: Buffer.concat([INNER, Buffer.from('more')]) })],
    ['stored jars', buildZip(nested(INNER))],
    ['stored jars with descriptors', buildZip(nested(INNER, true))],
    ['stored empty jars', buildZip(nested(buildZip([])))],
    ['stored jars behind a script', buildZip(nested(INNER), { prefix: LAUNCH_SCRIPT })],
    ['stored jars that have scripts', buildZip(nested(buildZip(FILES, { prefix: LAUNCH_SCRIPT })), { zip64: true })],
  ])('every cut of %s is found on opening', (_, bytes) => {
    for (let size = 0; size < bytes.length; size++) {
      expect(faultOf(() => open(bytes.subarray(0, size))).offset).toBeLessThanOrEqual(size);
    }
  });
});
