import { deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crc32 as portableCrc32 } from '../../src/binary/portable-checksum.ts';
import * as portable from '../../src/binary/portable-compression.ts';
import { digest as portableDigest } from '../../src/binary/portable-digest.ts';
import { crc32 } from '../../src/node/checksum.ts';
import * as node from '../../src/node/compression.ts';
import { digest } from '../../src/node/digest.ts';
import { noise } from '../archive/bytes.ts';

const SAMPLES = [Buffer.alloc(0), Buffer.from('a'), Buffer.from('text '.repeat(30_000)), noise(100_000)];

test('checksums and digests are the same in Node and outside it', () => {
  expect(SAMPLES.map(portableCrc32)).toEqual(SAMPLES.map((bytes) => crc32(bytes)));
  for (const name of ['md5', 'sha1', 'sha256', 'sha384', 'sha512'] as const) {
    expect([...portableDigest(name, SAMPLES[3])]).toEqual([...digest(name, SAMPLES[3])]);
  }
});

describe.each(Object.entries({ node, portable }))('%s compression', (_, { inflate, inflateStart }) => {
  const deflated = deflateRawSync(SAMPLES[2]);

  test('inflates into room that is exact or to spare', () => {
    for (const bytes of SAMPLES) {
      for (const spare of [0, 9]) expect(bytes.equals(inflate(deflateRawSync(bytes), bytes.length + spare))).toBe(true);
    }
  });

  test('refuses a stream that is too long, cut off or damaged', () => {
    expect(() => inflate(deflated, SAMPLES[2].length - 1)).toThrow(RangeError);
    expect(() => inflate(deflated.subarray(0, 100), SAMPLES[2].length)).toThrow();
    expect(() => inflate(Uint8Array.of(0xff, 0xff), 9)).toThrow();
  });

  test('gives what the start of a stream holds', () => {
    const start = inflateStart(deflated.subarray(0, 100));
    expect(start.length).toBeGreaterThan(512);
    expect(SAMPLES[2].subarray(0, start.length).equals(start)).toBe(true);
  });
});
