/** Compiles corlib/ to its committed assembly, with the hash of the sources and the list of types. Needs the .NET 10 SDK. */
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cscArguments } from '../test/peers/tools.ts';
import { COVERAGE_PAGE, coveragePage } from './corlib-coverage.ts';
import { CORLIB_ASSEMBLY, CORLIB_HASH, corlibSources, hashOfSources } from './corlib-sources.ts';

/** Programs can see the name of the assembly that defines `System.Object`. */
const OUTPUT = 'System.Private.CoreLib.dll';

const OPTIONS = [
  '-noconfig',
  '-nostdlib',
  '-runtimemetadataversion:v4.0.30319',
  '-target:library',
  '-optimize+',
  '-unsafe',
  '-warnaserror',
  // Fields that only the runtime touches or that pad an object; operators without Equals; pointers to managed types.
  '-nowarn:169,414,649,660,661,8500',
];

const sources = corlibSources();
const folder = mkdtempSync(join(tmpdir(), 'corlib-'));
for (const { path, text } of sources) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
const compiler = cscArguments().filter((argument) => !argument.startsWith('-r:'));
const command = [...compiler, ...process.argv.slice(2), ...OPTIONS, `-out:${OUTPUT}`];
const { status } = spawnSync('dotnet', [...command, ...sources.map(({ path }) => path)], {
  cwd: folder,
  stdio: 'inherit',
});
if (status === 0) {
  copyFileSync(join(folder, OUTPUT), CORLIB_ASSEMBLY);
  writeFileSync(CORLIB_HASH, `${hashOfSources(sources)}\n`);
  writeFileSync(COVERAGE_PAGE, coveragePage());
}
rmSync(folder, { recursive: true });
process.exitCode = status ?? 1;
