import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CORLIB_HASH, corlibSources, hashOfSources } from '../../scripts/corlib-sources.ts';

test('the committed class library was built from the sources as they are: if not, `npm run corlib`', () => {
  expect(readFileSync(CORLIB_HASH, 'utf8').trim()).toBe(hashOfSources(corlibSources()));
});
