/** Compiles the patterns, measures them in HotSpot's interpreter, and compares `allocs` against that very JDK. */
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../../src/node/index.ts';
import { FIXTURE, parseMeasured, score } from '../analysis/allocations/jvm-score.ts';
import { folderWith } from '../cli/cli.ts';
import { JDK17, JDK25, KOTLIN_LIB, run } from './tools.ts';

const ALL = ['patterns.Language', 'patterns.Library', 'patterns.Services', 'patterns.Corners', 'patterns.Frames'];
const APPLICATIONS = ['patterns.Market', 'patterns.Voxels', 'patterns.Auction'];
const sourceOf = (type) => `${FIXTURE}/src/${type.replace('.', '/')}.java`;

function compare(jdk, input, libraries, types) {
  const classPath = [input, ...libraries].join(delimiter);
  const printed = run(join(jdk, 'bin/java'), ['-Xint', '-cp', classPath, `${FIXTURE}/src/Measure.java`, ...types]);
  const measured = parseMeasured(printed);
  const workspace = open(input, { refs: [...libraries, join(jdk, 'lib/modules')] });
  const result = score(workspace, measured);
  workspace.close();
  expect(result).toMatchObject({ judged: measured.size, missed: [], wrongSizes: [] });
  return result;
}

function check(jdk, input, libraries, types) {
  const result = compare(jdk, input, libraries, types);
  expect(result.falseAlarms.length, result.falseAlarms.join()).toBeLessThanOrEqual(0.05 * result.free);
  expect(result.sized).toBeGreaterThan(result.judged / 5);
}

test.each([
  ['17', JDK17, [], ALL],
  ['25', JDK25, [], ALL],
  ['17, with StringBuilder for +', JDK17, ['-XDstringConcat=inline'], ['patterns.Language']],
])('Java %s', (_, jdk, options, types) => {
  const classes = folderWith();
  run(join(jdk, 'bin/javac'), [...options, '-d', classes, ...ALL.map(sourceOf)]);
  check(jdk, classes, [], types);
});

/** They allocate nothing as measured, and do for other data or run code that cannot be known. */
const NOT_CLEARED = {
  runTasks: 'any Runnable',
  prune: 'an element to remove',
  rank: 'a list of 32 or more',
  handOff: 'a wait for the lock',
  locked: 'a wait for the lock',
  read: 'a wait for the lock',
  labelPrice: 'more digits, in Java 17',
  match: 'a pattern with a loop',
};

test.each([JDK17, JDK25])('application code has only the known false alarms on %s', (jdk) => {
  const classes = folderWith();
  run(join(jdk, 'bin/javac'), ['-d', classes, ...APPLICATIONS.map(sourceOf)]);
  const { falseAlarms } = compare(jdk, classes, [], APPLICATIONS);
  expect(falseAlarms.filter((name) => !(name.split('::')[1] in NOT_CLEARED))).toEqual([]);
});

test("today's Java has no false alarm", () => {
  const classes = folderWith();
  run(join(JDK25, 'bin/javac'), ['-d', classes, sourceOf('patterns.Depot')]);
  expect(compare(JDK25, classes, [], ['patterns.Depot']).falseAlarms).toEqual([]);
});

test.each(['patterns.Redirected', 'patterns.Disguises'])('no pattern of %s gets none', (type) => {
  const classes = folderWith();
  run(join(JDK25, 'bin/javac'), ['-d', classes, sourceOf(type)]);
  expect(compare(JDK25, classes, [], [type]).free).toBe(0);
});

test('Kotlin', () => {
  check(
    JDK17,
    `${FIXTURE}/idioms.jar`,
    [join(KOTLIN_LIB, 'kotlin-stdlib.jar')],
    ['patterns.Idioms', 'patterns.ledger.Ledger', 'patterns.guild.Guild'],
  );
});
