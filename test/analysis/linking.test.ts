/** `deps --missing` against what the real runtimes did with test/fixtures/references/linking. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { linkProblems, openBytes } from '../../src/index.ts';
import { buildZip } from '../archive/zip-builder.ts';
import { assembled } from '../dotnet/assembler/listing.ts';
import { readFixture } from '../files.ts';
import { callChain } from './call-chain.ts';
import { failuresByCase, LINKING, recordedFailures } from './link-cases.ts';

const filesOf = (platform) =>
  Object.fromEntries(
    readdirSync(`${LINKING}/${platform}`).map((name) => [name, readFileSync(`${LINKING}/${platform}/${name}`)]),
  );

describe.each(['jvm', 'dotnet'])('with no runtime at hand, %s', (platform) => {
  const { problems, unknown } = linkProblems(openBytes(filesOf(platform)));

  test('each case fails just as it did on the real one', () => {
    expect(failuresByCase(problems)).toEqual(recordedFailures(platform));
  });

  test("the runtime's own classes are unknown, not missing", () => {
    expect(unknown.map(({ subject }) => subject)).toContain(platform === 'jvm' ? 'java.lang.Object' : 'System.Runtime');
    expect(
      unknown.filter(({ error, message }) => error !== null || !/^no (JDK|\.NET runtime) was found/.test(message)),
    ).toEqual([]);
  });

  test('a changed method comes with what the library has instead, and with who needs it', () => {
    const { message, neededBy } = problems.find(({ subject }) => /widened/i.test(subject));
    expect(message).toMatch(/has no method int widened\(\); it has long widened\(\)$/i);
    expect(neededBy.map(({ from }) => from.text)).toEqual([expect.stringMatching(/ChangedResult::run\(\)$/i)]);
  });
});

describe('a method whose parameter is of another type with the same name', () => {
  function linked(ours, theirs) {
    const files = {
      App: `.class A { .method static void M() { ldnull call void [Lib]L::Take(class [${ours}]Item) ret } }`,
      Lib: `.class public L { .method public static void Take(class [${theirs}]Item) { ret } }`,
      [ours]: '.class public Item {}',
      [theirs]: '.class public Item {}',
    };
    const built = ([name, text]) => [`${name}.dll`, assembled(`.assembly ${name} {} ${text}`).bytes];
    const { problems, unknown } = linkProblems(openBytes(Object.fromEntries(Object.entries(files).map(built))));
    return [...problems, ...unknown].find(({ kind }) => kind === 'member');
  }

  test('is missing, and both assemblies are named', () =>
    expect(linked('Old', 'New').message).toMatch(/it has one with the Item of New.dll, not of Old.dll$/));

  test("is unknown when both are the framework's", () =>
    expect(linked('System.Memory', 'System.Buffers').isUnknown).toBe(true));
});

const duplicatesIn = (files) =>
  linkProblems(openBytes(files))
    .problems.filter(({ kind }) => kind === 'duplicate')
    .map(({ message }) => message);

test('a class in two jars is defined twice, but not one in two releases of a jar, nor a module-info', () => {
  const info = readFixture('jvm/modular/classes/sample.app/module-info.class');
  const jar = buildZip({
    'META-INF/MANIFEST.MF': 'Multi-Release: true\n',
    'Chain.class': callChain(1),
    'META-INF/versions/11/Chain.class': callChain(2),
    'module-info.class': info,
  });
  expect(duplicatesIn({ 'a.jar': jar, 'b.jar': buildZip({ 'module-info.class': info }) })).toEqual([]);
  expect(duplicatesIn({ 'a.jar': jar, 'b.jar': jar })).toEqual(['Chain is defined in a.jar and b.jar']);
});

test('the jars inside a fat jar are its class path', () => {
  const { 'app.jar': app, 'lib.jar': lib } = filesOf('jvm');
  const fat = buildZip({ 'BOOT-INF/lib/app.jar': app, 'BOOT-INF/lib/lib.jar': lib });
  expect(failuresByCase(linkProblems(openBytes({ 'fat.jar': fat })).problems)).toEqual(recordedFailures('jvm'));
});

test('a public type in two assemblies of a folder is defined twice, but not one in each framework of a package', () => {
  const moved = filesOf('dotnet')['Moved.dll'];
  expect(
    duplicatesIn({ 'a.nupkg': buildZip({ 'lib/net8.0/Moved.dll': moved, 'lib/net10.0/Moved.dll': moved }) }),
  ).toEqual([]);
  expect(duplicatesIn({ 'Moved.dll': moved, 'Copy.dll': moved })).toEqual([
    'Lib.Forwarded is defined in Copy.dll and Moved.dll',
  ]);
});

test('what a package says that it depends on is unknown, not missing', () => {
  const nuspec =
    '<package><metadata><dependencies><dependency id="Lib" version="1.0" /></dependencies></metadata></package>';
  const nupkg = buildZip({ 'App.nuspec': nuspec, 'lib/net10.0/App.dll': filesOf('dotnet')['App.dll'] });
  const { problems, unknown } = linkProblems(openBytes({ 'App.nupkg': nupkg }));
  expect(problems).toEqual([]);
  expect(unknown.map(({ subject }) => subject)).toContain('Lib');
});
