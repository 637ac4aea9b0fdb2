import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COVERAGE_PAGE, coveragePage } from '../../scripts/corlib-coverage.ts';
import { CORLIB_HASH, corlibSources, hashOfSources } from '../../scripts/corlib-sources.ts';

test('the committed class library was built from the sources as they are: if not, `npm run corlib`', () => {
  expect(readFileSync(CORLIB_HASH, 'utf8').trim()).toBe(hashOfSources(corlibSources()));
});

test('the list of its types in the docs is that of the assembly: if not, `npm run corlib`', () => {
  expect(readFileSync(COVERAGE_PAGE, 'utf8').replaceAll('\r', '')).toBe(coveragePage());
});
