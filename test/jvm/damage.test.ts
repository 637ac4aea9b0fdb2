import { expect, test } from 'vitest';
import { allClasses } from './fixtures.ts';
import { mutate, readEverything } from './mutations.ts';

test('a mutated class gives a result or a fault inside the file', () => {
  const classes = allClasses();
  expect(classes.flatMap(readEverything)).toEqual([]);
  let damaged = 0;
  for (let seed = 0; seed < 600; seed++) {
    const bytes = mutate(classes[seed % classes.length], seed);
    const faults = readEverything(bytes);
    if (faults.length > 0) damaged++;
    const unlocated = faults.filter(({ offset, structure }) => !(offset >= 0 && offset <= bytes.length && structure));
    expect(unlocated, `seed ${seed}`).toEqual([]);
  }
  expect(damaged).toBeGreaterThan(300);
});
