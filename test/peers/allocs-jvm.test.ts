/** Compiles the patterns, measures them in HotSpot's interpreter, and compares `allocs` against that very JDK. */
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../../src/node/index.ts';
import { FIXTURE, parseMeasured, score } from '../analysis/allocations/jvm-score.ts';
import { folderWith } from '../cli/cli.ts';
import { JDK17, JDK25, KOTLIN_LIB, run } from './tools.ts';

const SOURCES = readdirSync(`${FIXTURE}/src/patterns`).map((name) => `${FIXTURE}/src/patterns/${name}`);

function check(jdk, input, libraries, types) {
  const classPath = [input, ...libraries].join(delimiter);
  const printed = run(join(jdk, 'bin/java'), ['-Xint', '-cp', classPath, `${FIXTURE}/src/Measure.java`, ...types]);
  const measured = parseMeasured(printed);
  const workspace = open(input, { refs: [...libraries, join(jdk, 'lib/modules')] });
  const result = score(workspace, measured);
  workspace.close();
  expect(result).toMatchObject({ judged: measured.size, missed: [], wrongSizes: [] });
  expect(result.falseAlarms.length, result.falseAlarms.join()).toBeLessThanOrEqual(0.05 * result.free);
  expect(result.sized).toBeGreaterThan(measured.size / 4);
}

const ALL = ['patterns.Language', 'patterns.Library', 'patterns.Services', 'patterns.Corners', 'patterns.Frames'];

test.each([
  ['17', JDK17, [], ALL],
  ['25', JDK25, [], ALL],
  ['17, with StringBuilder for +', JDK17, ['-XDstringConcat=inline'], ['patterns.Language']],
])('Java %s', (_, jdk, options, types) => {
  const classes = folderWith();
  run(join(jdk, 'bin/javac'), [...options, '-d', classes, ...SOURCES]);
  check(jdk, classes, [], types);
});

test('Kotlin', () => {
  check(JDK17, `${FIXTURE}/idioms.jar`, [join(KOTLIN_LIB, 'kotlin-stdlib.jar')], ['patterns.Idioms']);
});
