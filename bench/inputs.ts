/** Inputs and drivers that the benchmark makes once, outside the project. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'tsdown';
import { ASM, JDK25, run } from '../test/peers/tools.ts';
import { type Command, WORK } from './measure.ts';

export function madeOnce(name: string, make: (path: string) => void): string {
  const path = join(WORK, name);
  if (!existsSync(path)) make(path);
  return path;
}

export function jdkTool(name: string, ...args: string[]): string {
  return run(join(JDK25, 'bin', name), args, WORK);
}

export function classesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.class'))
    .map((name) => join(folder, name));
}

/** JDK 25's `java.base`, as loose classes. */
export function javaBaseFolder(): string {
  const image = join(JDK25, 'lib/modules');
  const include = 'regex:/java.base/.*[.]class';
  return join(
    madeOnce('jdk25', (path) => jdkTool('jimage', 'extract', '--include', include, '--dir', path, image)),
    'java.base',
  );
}

/** The same classes in a compressed jar. */
export function javaBaseJar(): string {
  return madeOnce('java.base.jar', (path) =>
    jdkTool('jar', '--create', '--no-manifest', '--file', path, '-C', javaBaseFolder(), '.'),
  );
}

/** A class of bench/drivers on JDK 25, with ASM on its class path. */
export function javaDriver(name: string, ...args: string[]): Command {
  const classPath = [
    join(WORK, 'drivers'),
    ASM,
    ASM.replace('asm', 'asm-tree'),
    ASM.replace('asm', 'asm-analysis'),
    ASM.replace('asm', 'asm-commons'),
  ].join(':');
  run(join(JDK25, 'bin/javac'), [
    '-cp',
    classPath,
    '-sourcepath',
    'bench/drivers',
    '-d',
    join(WORK, 'drivers'),
    `bench/drivers/${name}.java`,
  ]);
  return [join(JDK25, 'bin/java'), '-cp', classPath, name, ...args];
}

/** A program that uses the library, bundled as the library is. */
export async function nodeDriver(source: string, ...args: string[]): Promise<Command> {
  await build({
    config: false,
    entry: source,
    outDir: join(WORK, 'drivers'),
    clean: false,
    dts: false,
    logLevel: 'error',
  });
  return [process.execPath, join(WORK, 'drivers', `${basename(source, '.ts')}.mjs`), ...args];
}
