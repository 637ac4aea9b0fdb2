import { join, relative } from 'node:path';
import { CORELIB, GUAVA, ILDASM, JDK17, JDK25, MONO_LIB } from '../../test/peers/tools.ts';
import { classesUnder, javaBaseFolder, javaBaseJar, jdkTool } from '../inputs.ts';
import { bytelens, type Command, race, runOnce, WORK } from '../measure.ts';
import { faster, memoryUnder, type Result } from '../result.ts';

const MOST_MEGABYTES = 400;

function* againstFastest(
  work: string,
  ours: Command,
  peers: Readonly<Record<string, Command>>,
  times: number,
): Generator<Result> {
  const [time, ...peerTimes] = race(ours, ...Object.values(peers));
  const best = Math.min(...peerTimes);
  yield faster(work, time, Object.keys(peers)[peerTimes.indexOf(best)], best, times);
  yield memoryUnder('  its peak memory', runOnce(ours).memory, MOST_MEGABYTES);
}

function javaps(...args: string[]): Record<string, Command> {
  return {
    'javap 17': [join(JDK17, 'bin/javap'), '-v', '-p', ...args],
    'javap 25': [join(JDK25, 'bin/javap'), '-v', '-p', ...args],
  };
}

export default function* disasm(): Generator<Result> {
  // javap cannot take a whole jar, so it is spared the inflating.
  const javaBase = classesUnder(javaBaseFolder()).map((path) => relative(WORK, path));
  yield* againstFastest('`disasm -v` java.base', bytelens('disasm', '-v', javaBaseJar()), javaps(...javaBase), 10);

  const guava = jdkTool('jar', '--list', '--file', GUAVA).match(/^.*(?=\.class$)/gm) ?? [];
  yield* againstFastest('`disasm -v` Guava', bytelens('disasm', '-v', GUAVA), javaps('-cp', GUAVA, ...guava), 6);

  // A class of the usual size, and a large one.
  for (const name of ['Optional', 'ArrayList']) {
    const path = join(javaBaseFolder(), `java/util/${name}.class`);
    yield* againstFastest(`\`disasm -v\` ${name}.class`, bytelens('disasm', '-v', path), javaps(path), 3);
  }

  const mscorlib = join(MONO_LIB, 'mscorlib.dll');
  const monoTools: Record<string, Command> = { monodis: ['monodis', mscorlib], ikdasm: ['ikdasm', mscorlib] };
  yield* againstFastest("`disasm` Mono's mscorlib.dll", bytelens('disasm', mscorlib), monoTools, 3);
  yield* againstFastest(
    '`disasm` System.Private.CoreLib.dll',
    bytelens('disasm', CORELIB),
    { ildasm: [ILDASM, CORELIB] },
    2,
  );
}
