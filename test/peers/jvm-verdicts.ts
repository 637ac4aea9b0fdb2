/* What a real JVM says of a class. Run as a program, it prints the verdicts that `test/jvm/verify.test.ts` expects. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../files.ts';
import { u4 } from '../jvm/class-builder.ts';
import { CASES } from '../jvm/verify-cases.ts';
import { driverSource, JDK25, run } from './tools.ts';

/** `ok`, or the name of the error and its first line. `classFolder` holds the classes that these need. */
function jvmVerdicts(classes: readonly Uint8Array[], classFolder?: string): string[] {
  const folder = temporaryFolder();
  try {
    const file = join(folder, 'classes');
    writeFileSync(file, Buffer.concat(classes.flatMap((bytes) => [Uint8Array.from(u4(bytes.length)), bytes])));
    const driver = driverSource('JvmVerdicts.java');
    const options = ['-Xverify:all', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
    return run(join(JDK25, 'bin/java'), [...options, driver, file, classFolder ?? folder])
      .trimEnd()
      .split('\n');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function caseVerdicts(): string {
  const verdicts = jvmVerdicts(Object.values(CASES).map((build) => build()));
  return Object.keys(CASES)
    .map((name, index) => `${name}\t${verdicts[index].split(':')[0]}\n`)
    .join('');
}

if (process.argv[1] === import.meta.filename) process.stdout.write(caseVerdicts());
