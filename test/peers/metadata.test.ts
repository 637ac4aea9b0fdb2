import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compareWithMetadataReader } from './metadata.ts';
import { MONO_LIB, SHARED_FRAMEWORK } from './tools.ts';

test.each([
  ['the .NET shared framework', SHARED_FRAMEWORK],
  ["Mono's class library", MONO_LIB],
])('rows, heaps and opcode counts of %s equal those of System.Reflection.Metadata', async (_, folder) => {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(dll|exe)$/.test(name))
    .map((name) => join(folder, name));
  expect(paths.length).toBeGreaterThan(100);
  expect(await compareWithMetadataReader(paths)).toEqual({ compared: paths.length, differences: [] });
});
