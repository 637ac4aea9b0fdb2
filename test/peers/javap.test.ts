import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compareWithJavap } from './javap.ts';
import { GUAVA, JDK17, JDK25, KOTLIN_LIB } from './tools.ts';

test.each([
  ['every module of JDK 17', [join(JDK17, 'lib/modules')], 25_000],
  ['every module of JDK 25', [join(JDK25, 'lib/modules')], 25_000],
  ["Guava and Kotlin's standard library", [GUAVA, join(KOTLIN_LIB, 'kotlin-stdlib.jar')], 2800],
])('disassembly equals javap on %s', async (_, paths, atLeast) => {
  const { compared, differences, javapFailures } = await compareWithJavap(paths);
  expect(differences).toEqual([]);
  expect(javapFailures).toEqual([]);
  expect(compared).toBeGreaterThan(atLeast);
});
