/** Our container readers against the tools that write and unpack those containers. */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { identify } from '../../src/workspace/file-kind.ts';
import { describeForeign } from '../../src/workspace/foreign-kind.ts';
import { namesOf, readEntry } from '../archive/bytes.ts';
import {
  buildCSharpDriver,
  DOTNET_SDK,
  driverSource,
  GUAVA,
  JDK17,
  JDK25,
  run,
  SHARED_FRAMEWORK,
  scratch,
} from './tools.ts';

const APPHOST = join(DOTNET_SDK, 'AppHostTemplate/apphost');

function emptyFolder(name: string): string {
  rmSync(scratch(`archive/${name}`), { recursive: true });
  return scratch(`archive/${name}`);
}

function filesUnder(folder: string): Map<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(files.map((file) => join(file.parentPath, file.name)).map((path) => [relative(folder, path), path]));
}

/** `files` gives, for each entry's name, the path of a file with its content. */
function expectEntries(container: string, format: string, files: Map<string, string>): void {
  const found = identify(bytesSource(readFileSync(container)));
  if (found.kind !== 'archive') throw new Error(`${container} was taken for ${found.kind}`);
  const { archive } = found;
  expect(archive.format).toBe(format);
  expect(namesOf(archive).sort()).toEqual([...files.keys()].sort());
  expect(
    [...files].filter(([name, path]) => !readEntry(archive, archive.find(name)).equals(readFileSync(path))),
  ).toEqual([]);
}

function expectAsExtracted(jdk: string, image: string): void {
  const folder = emptyFolder('image');
  run(join(jdk, 'bin/jimage'), ['extract', '--dir', folder, image]);
  expectEntries(image, 'jimage', filesUnder(folder));
  rmSync(folder, { recursive: true });
}

test.each([JDK17, JDK25])('the image of %s is what jimage extracts', (jdk) => {
  expectAsExtracted(jdk, join(jdk, 'lib/modules'));
});

test.each(['--compress=1', '--compress=2'])('an image from jlink %s is what jimage extracts', (option) => {
  const output = join(emptyFolder('linked'), 'runtime');
  run(join(JDK17, 'bin/jlink'), ['--add-modules', 'java.base', option, '--output', output]);
  expectAsExtracted(JDK17, join(output, 'lib/modules'));
});

test.each([
  ['jmod', 'jmod', 'extract', join(JDK17, 'jmods/java.sql.jmod')],
  ['zip', 'jar', 'xf', GUAVA],
])('a %s is what %s extracts', (format, tool, action, container) => {
  const folder = emptyFolder(tool);
  run(join(JDK17, 'bin', tool), [action, container], folder);
  expectEntries(container, format, filesUnder(folder));
});

test("the SDK's bundler's files come back, in each version and compressed", () => {
  const driver = buildCSharpDriver(driverSource('Bundle.cs'), [join(DOTNET_SDK, 'Microsoft.NET.HostModel.dll')]);
  const paths = ['System.Linq.dll', 'System.Text.Json.dll'].map((name) => join(SHARED_FRAMEWORK, name));
  for (const settings of ['3.1 false', '5.0 false', '10.0 false', '10.0 true']) {
    const folder = emptyFolder('bundle');
    run('dotnet', [driver, folder, ...settings.split(' '), APPHOST, ...paths]);
    expectEntries(join(folder, 'apphost'), 'bundle', new Map(paths.map((path) => [basename(path), path])));
  }
});

test("the SDK's apphost is known for one", () => {
  const source = bytesSource(readFileSync(APPHOST));
  expect(identify(source).kind).toBe('foreign');
  expect(describeForeign(source)).toContain('apphost');
});
