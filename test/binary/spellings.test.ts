import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Spellings } from '../../src/binary/spellings.ts';

test('runs of bytes get the numbers that a Map gives them, wherever they stand', () => {
  const run = fc.array(fc.constantFrom(0, 1, 0x80, 0xff), { maxLength: 10 });
  fc.assert(
    fc.property(fc.array(fc.tuple(run, run), { minLength: 200, maxLength: 400 }), (pairs) => {
      const spellings = new Spellings();
      const numbers = new Map();
      const found = pairs.map(([before, bytes]) => {
        const { buffer, length } = Uint8Array.from([...before, ...bytes]);
        numbers.set(`${bytes}`, numbers.get(`${bytes}`) ?? numbers.size);
        return spellings.numberOf(new DataView(buffer), before.length, length);
      });
      expect(found).toEqual(pairs.map(([, bytes]) => numbers.get(`${bytes}`)));
    }),
    { seed: 1, numRuns: 20 },
  );
});
