import { expect, test } from 'vitest';
import { cutOff } from '../../src/binary/errors.ts';
import { tile } from '../../src/binary/spans.ts';

const BYTES = Uint8Array.of(1, 1, 0, 0, 2, 2, 2, 2, 3, 0);

const span = (offset, size, path) => ({ offset, size, path, value: '', meaning: '' });
const region = (offset, size, path, ...spans) => ({ offset, size, path, spans: () => spans });

function tiles(regions, from = 0, onFault = expect.unreachable) {
  return [...tile(BYTES, regions, from, onFault)].map(({ offset, size, path }) => `${offset}+${size} ${path}`);
}

test('gaps are padding when they are zeros, and unclaimed when they are not', () => {
  const regions = [region(4, 4, 'b', span(4, 4, 'b.x')), region(0, 4, 'a', span(0, 2, 'a.x'))];
  expect(tiles(regions)).toEqual(['0+2 a.x', '2+2 a.padding', '4+4 b.x', '8+2 unclaimed']);
});

test('of two claims the earlier keeps the bytes, and none passes the end of the file', () => {
  const regions = [region(0, 6, 'a', span(0, 6, 'a')), region(4, 99, 'b', span(4, 1, 'b.x'), span(5, 98, 'b.y'))];
  expect(tiles(regions)).toEqual(['0+6 a', '6+4 b.y']);
});

test('a region that meets damage keeps its spans, and the next is still explained', () => {
  const fault = cutOff(2, 9, 6);
  function* spans() {
    yield span(0, 2, 'a.x');
    throw fault;
  }
  const faults = [];
  const regions = [{ offset: 0, size: 6, path: 'a', spans }, region(6, 4, 'b', span(6, 4, 'b'))];
  expect(tiles(regions, 0, (one) => faults.push(one))).toEqual(['0+2 a.x', '2+4 a.unread', '6+4 b']);
  expect(faults).toEqual([fault]);
});

test('one offset starts with the span that holds it, and asks no region before it', () => {
  const regions = [{ offset: 0, size: 4, path: 'a', spans: expect.unreachable }, region(4, 6, 'b', span(4, 2, 'b.x'))];
  expect([tiles(regions, 5), tiles(regions, 9)]).toEqual([['4+2 b.x', '6+4 b.unclaimed'], ['6+4 b.unclaimed']]);
});
