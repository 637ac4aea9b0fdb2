import { expect, test } from 'vitest';
import { bytesSource, sliceSource } from '../../src/binary/byte-source.ts';
import { Cursor } from '../../src/binary/cursor.ts';
import { flagNames } from '../../src/binary/flags.ts';
import { type Layout, list, recursive, struct, uint8, uint16be } from '../../src/binary/layout.ts';
import { tile } from '../../src/binary/spans.ts';
import { TextSink } from '../../src/binary/text-sink.ts';
import { faultOf } from '../fault.ts';

test('a cursor reads both byte orders without a sign, and stops at its end', () => {
  const input = new Cursor(Uint8Array.of(0xff, 0, 0, 1, 1, 0, 0, 0xff, 7, 7), 0, 9);
  expect([input.u32be(), input.u32le()]).toEqual([0xff000001, 0xff000001]);
  expect(faultOf(() => input.u16le()).message).toBe('offset 0x8: expected 2 bytes, found only 1 before the end at 0x9');
});

test('a slice counts from its own start and cannot reach past its end', () => {
  const slice = sliceSource(bytesSource(Uint8Array.of(1, 2, 3, 4)), 1, 2);
  expect([...slice.read(1, 1)]).toEqual([3]);
  expect(faultOf(() => slice.read(1, 2)).offset).toBe(1);
});

test('a fault names its field, and its file without control characters', () => {
  const layout = struct({ items: list('count', uint8(), struct({ id: uint16be() })) });
  const fault = faultOf(() => layout.read(new Cursor(Uint8Array.of(2, 0, 1, 0))));
  expect(fault.inFile('a\nb').message).toMatch(/^a\\u000ab: offset 0x3, items\[1\]\.id: /);
});

test('a structure that holds itself stops at the nesting limit', () => {
  const tree: Layout<unknown> = recursive(() => list('count', uint8(), tree));
  expect(faultOf(() => tree.read(new Cursor(new Uint8Array(9999).fill(1)))).expected).toContain('256 levels');
});

test('flags are named, and unknown bits are kept', () => {
  expect(flagNames(0x112, { Private: [3, 1], Public: [3, 2], Static: 0x10 })).toEqual(['Public', 'Static', '0x100']);
});

test('tiling fills the gaps around a region', () => {
  const span = { offset: 2, size: 1, path: 'field', value: '', meaning: '' };
  const spans = tile(Uint8Array.of(0, 0, 1, 2), [{ ...span, spans: () => [span] }], 0, () => expect.unreachable());
  expect(Array.from(spans, ({ path, size }) => `${path} ${size}`)).toEqual(['padding 2', 'field 1', 'unclaimed 1']);
});

test('a sink grows, and writes numbers and text as UTF-8', () => {
  const sink = new TextSink(2).text('é漢').decimal(42, 4).decimal(-7).char(0x20).hex(0xfe, 4, true).newline();
  expect(sink.toString()).toBe('é漢  42-7 00FE\n');
  expect(`${new TextSink(2).escaped('a ~').escaped('b\n\x7fé\u202e')}`).toBe('a ~b\\u000a\\u007fé\\u202e');
});
