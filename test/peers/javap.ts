/*
 * Compares our disassembly with javap's, byte for byte. We print javap 17's text with the shortest digits of a float,
 * and javap 17's own classes print exactly that when they run on JDK 25.
 */
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { JIMAGE_MAGIC, openJimage } from '../../src/archive/jimage.ts';
import { openZip } from '../../src/archive/zip.ts';
import { bytesSource } from '../../src/binary/byte-source.ts';
import { ClassFile, disassemble, FormatError } from '../../src/jvm/index.ts';
import { temporaryFolder } from '../files.ts';
import { type Comparison, JDK17, JDK25, run, scratch } from './tools.ts';

interface NamedClass {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Enough for the JVM to warm up, and few enough for their text to fit in one string. */
const BATCH_BYTES = 24 << 20;
const BATCH_CLASSES = 8000;
/** `-c` shares nearly all its code with `-v`, so in a large batch it is compared on one class in this many, and on every module. */
const PLAIN_SAMPLE = 7;
const SMALL_BATCH = 1000;
const CLASS_MAGIC = 0xcafebabe;

/** The arguments that make JDK 25's `java` javap 17, in English and UTC. */
export function javapArguments(): string[] {
  const folder = scratch('javap17');
  const classes = join(folder, 'jdk.jdeps');
  if (!existsSync(classes)) {
    const only = ['--include', 'regex:/jdk.jdeps/com/.*'];
    run(join(JDK17, 'bin/jimage'), ['extract', '--dir', folder, ...only, join(JDK17, 'lib/modules')]);
  }
  const settings = ['-Dstdout.encoding=UTF-8', '-Duser.timezone=UTC', '-Duser.language=en', '-Duser.country=US'];
  const main = ['--patch-module', `jdk.jdeps=${classes}`, '-m', 'jdk.jdeps/com.sun.tools.javap.Main'];
  return ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...settings, ...main];
}

/** The classes of a class file, a jar, a jmod or a JDK's `lib/modules`. */
export function* classesIn(path: string): Generator<NamedClass> {
  const file = readFileSync(path);
  if (path.endsWith('.class') || file.readUInt32BE(0) === CLASS_MAGIC) {
    yield { name: path, bytes: new Uint8Array(file) };
    return;
  }
  const archive = (file.readUInt32LE(0) === JIMAGE_MAGIC ? openJimage : openZip)(bytesSource(file));
  for (let index = 0; index < archive.count; index++) {
    if (!archive.name(index).endsWith('.class')) continue;
    yield { name: `${path}!/${archive.name(index)}`, bytes: archive.open(index).read(0, archive.size(index)) };
  }
}

function* batches(paths: readonly string[]): Generator<NamedClass[]> {
  let batch: NamedClass[] = [];
  let size = 0;
  for (const path of paths) {
    for (const item of classesIn(path)) {
      size += item.bytes.length;
      if (batch.push(item) < BATCH_CLASSES && size < BATCH_BYTES) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

/** What javap prints, one character a byte. It exits with an error if any class is bad, and still shows the rest. */
function javap(folder: string, args: readonly string[]): Promise<string> {
  const options = { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 29 - 24 } as const;
  return new Promise((resolve, reject) => {
    execFile(join(JDK25, 'bin/java'), [...javapArguments(), '-p', ...args], options, (error, output) =>
      error !== null && typeof error.code !== 'number' ? reject(error) : resolve(output),
    );
  });
}

function firstDifference(ours: string, theirs: string): string {
  const [ourLines, theirLines] = [ours.split('\n'), theirs.split('\n')];
  let line = 0;
  while (ourLines[line] === theirLines[line]) line++;
  return `line ${line + 1}: we print ${JSON.stringify(ourLines[line])}, javap ${JSON.stringify(theirLines[line])}`;
}

function difference(bytes: Uint8Array, file: string, verbose: boolean, latin1: string): string | undefined {
  const theirs = Buffer.from(latin1, 'latin1').toString();
  try {
    const ours = disassemble(new ClassFile(bytes), { verbose, location: file, modified: statSync(file).mtimeMs });
    return ours === theirs ? undefined : firstDifference(ours, theirs);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return `javap reads it, we report: ${error.message}`;
  }
}

/** `javap -v` of the files `0.class`, `1.class` and so on, less those on which it fails. */
async function verboseTexts(folder: string, count: number): Promise<Map<number, string>> {
  const marker = `Classfile ${folder}/`;
  const texts = new Map<number, string>();
  for (let first = 0; first < count; ) {
    const files = Array.from({ length: count - first }, (_, position) => `${first + position}.class`);
    const pieces = (await javap(folder, ['-v', ...files])).split(marker).slice(1);
    first = count;
    for (const piece of pieces) {
      const index = Number.parseInt(piece, 10);
      if (!piece.includes('\n}\n')) {
        // A crash leaves javap's indentation wrong for every class after it.
        first = index + 1;
        break;
      }
      if (!piece.includes('\nError: ')) texts.set(index, marker + piece.slice(0, piece.lastIndexOf('\n') + 1));
    }
  }
  return texts;
}

async function compareBatch(batch: readonly NamedClass[], result: Required<Comparison>): Promise<void> {
  const folder = temporaryFolder();
  function agrees(index: number, verbose: boolean, theirs: string): boolean {
    const found = difference(batch[index].bytes, join(folder, `${index}.class`), verbose, theirs);
    if (found !== undefined) result.differences.push(`${batch[index].name} (${verbose ? '-v' : '-c'}): ${found}`);
    return found === undefined;
  }
  function isSampled(index: number): boolean {
    return batch.length < SMALL_BATCH || index % PLAIN_SAMPLE === 0 || batch[index].name.endsWith('module-info.class');
  }
  try {
    for (const [index, { bytes }] of batch.entries()) writeFileSync(join(folder, `${index}.class`), bytes);
    const texts = await verboseTexts(folder, batch.length);
    result.compared += texts.size;
    result.unjudged.push(...batch.filter((_, index) => !texts.has(index)).map(({ name }) => name));
    const sample = [...texts].filter(([index, text]) => agrees(index, true, text) && isSampled(index));
    if (sample.length === 0) return;
    const plain = (await javap(folder, ['-c', ...sample.map(([index]) => `${index}.class`)])).split(/(?<=\n}\n)/);
    for (const [position, [index]] of sample.entries()) agrees(index, false, plain[position] ?? '');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `paths` are class files, jars, jmods and jimages. Each difference names the class and its first differing line. */
export async function compareWithJavap(paths: string[]): Promise<Required<Comparison>> {
  const result: Required<Comparison> = { compared: 0, differences: [], unjudged: [] };
  const shared = batches(paths);
  const workers = Array.from({ length: Math.min(availableParallelism(), 4) }, async () => {
    for (const batch of shared) await compareBatch(batch, result);
  });
  await Promise.all(workers);
  return result;
}
