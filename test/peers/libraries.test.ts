/** Unmodified libraries, from the framework's upper layers and from NuGet, print on the engine what they do on .NET. */
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { check } from '../../src/engine/index.ts';
import { open } from '../../src/node/index.ts';
import { bytelens } from '../cli/cli.ts';
import { transcript } from '../engine/recordings.ts';
import { transcriptOnDotnet } from './dotnet-run.ts';
import { buildLibraryPrograms, DRIVERS } from './libraries.ts';
import { buildFSharpDriver } from './tools.ts';

const CORE = ['Reflecting', 'WideNumbers', 'Transcoding', 'Moments', 'Waiting'];
const FRAMEWORK = [
  'Regexes',
  'BigNumbers',
  'Immutables',
  'Concurrents',
  'Converters',
  'TextJson',
  'Expressions',
  'Documents',
];
const PACKAGES = [
  'JsonNet',
  'SharpZip',
  'Lz4',
  'BouncyCastle',
  'Hashing',
  'MarkdownText',
  'Yaml',
  'Html',
  'Combinators',
];

let assembly: string;

beforeAll(() => {
  assembly = buildLibraryPrograms();
});

function compare(file: string, args: string[]) {
  const expected = transcriptOnDotnet(file, args);
  expect(expected).toMatch(/\n.*\nexit 0\n$/);
  const { stdout, stderr, status } = bytelens(['run', file, '--', ...args]);
  expect(stderr).toBe('');
  expect(transcript(stdout, status)).toBe(expected);
}

test.each([...CORE, ...FRAMEWORK, ...PACKAGES])('%s', (name) => compare(assembly, [name]));

test('an F# program on FSharp.Core', () => {
  compare(buildFSharpDriver(join(DRIVERS, 'Functional.fs'), '--optimize+', 'Functional'), []);
});

test.each(['Regexes', 'BigNumbers', 'Concurrents', 'MarkdownText'])('the check finds nothing missing in %s', (name) => {
  const { missing, reachedMethods } = check(open(assembly), { method: `${name}::Run` });
  expect(missing.map((member) => member.name)).toEqual([]);
  expect(reachedMethods).toBeGreaterThan(1000);
});
