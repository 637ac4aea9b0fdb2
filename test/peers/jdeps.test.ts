/** `deps` against `jdeps`, and `deps --missing` on sound runtimes and on the fixture that the real ones have judged. */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deps, jdkModules, linkProblems, openBytes } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { failuresByCase, LINKING, recordedFailures } from '../analysis/link-cases.ts';
import { GUAVA, JDK25, KOTLIN_LIB, run, SHARED_FRAMEWORK, scratch } from './tools.ts';

const IMAGE = join(JDK25, 'lib/modules');
const MODULES = ['java.base', 'java.sql', 'java.xml', 'java.net.http', 'jdk.compiler'];
const jdeps = (...words) => run(join(JDK25, 'bin/jdeps'), words);

/** Away from its neighbours, which `jdeps` would not look at. */
const guava = join(scratch('jdeps'), 'guava.jar');
copyFileSync(GUAVA, guava);

test.each([['Guava', guava, [guava]], ...MODULES.map((name) => [name, `${IMAGE}!/${name}`, ['-m', name]])])(
  'the packages that %s needs, and where they are, are those of jdeps',
  (_, input, words) => {
    const theirs = Array.from(
      jdeps('-verbose:package', ...words).matchAll(/^ {3}(\S+) +-> (\S+) +(?:JDK .*\((\S+)\)|(.+))$/gm),
      ([, from, to, internal, library]) => `${from} ${to} ${internal ?? library.replace(/ \(.*/, '')}`,
    );
    const ours = deps(open(input, { refs: [IMAGE] }), { by: 'package' });
    expect(theirs.length).toBeGreaterThan(20);
    expect(ours.map(({ from, to, toLibrary }) => `${from} ${to} ${toLibrary.name ?? 'not found'}`).sort()).toEqual(
      theirs.sort(),
    );
  },
);

test.each([guava, join(KOTLIN_LIB, 'kotlin-preloader.jar'), 'test/fixtures/references/uses/store8.jar'])(
  'the modules of %s are those of jdeps',
  (jar) => {
    const { modules } = jdkModules(open(jar, { refs: [IMAGE] }));
    expect(modules.join(',')).toBe(jdeps('--print-module-deps', '--ignore-missing-deps', jar).trim());
  },
);

test.each(['jvm', 'dotnet'])('with its runtime at hand, each %s case fails as it really does', (platform) => {
  const { problems, unknown } = linkProblems(open(join(LINKING, platform)));
  expect([failuresByCase(problems), unknown]).toEqual([recordedFailures(platform), []]);
});

test.each([SHARED_FRAMEWORK, `${IMAGE}!/java.base`, `${IMAGE}!/jdk.compiler`])('%s links', (input) => {
  expect(linkProblems(open(input, { refs: [IMAGE] }))).toEqual({ problems: [], unknown: [] });
});

test.each([[[guava]], [['stdlib', 'reflect'].map((name) => join(KOTLIN_LIB, `kotlin-${name}.jar`))]])(
  'with no JDK, %s raises no false alarm',
  (jars) => {
    const { problems, unknown } = linkProblems(
      openBytes(Object.fromEntries(jars.map((jar, at) => [`${at}.jar`, readFileSync(jar)]))),
    );
    expect([problems, unknown.length > 100]).toEqual([[], true]);
  },
);
