import { writeFileSync } from 'node:fs';
import { cscArguments, GUAVA, run } from '../../test/peers/tools.ts';
import { jdkTool, madeOnce } from '../inputs.ts';
import { bytelens, peakMemory, race } from '../measure.ts';
import { megabytes, type Result, within } from '../result.ts';

const MOST_GROWTH = 12;
const METHODS = 6000;

/** A jar of copies of Guava. */
function jarOf(scale: number): string {
  return madeOnce(`guava-x${scale}.jar`, (path) => {
    for (let copy = 0; copy < scale; copy++) jdkTool('jar', '--extract', '--file', GUAVA, '--dir', `${path}.d/${copy}`);
    jdkTool('jar', '--create', '--file', path, '-C', `${path}.d`, '.');
  });
}

/** One type with a great many methods. */
function assemblyOf(scale: number): string {
  return madeOnce(`Wide-x${scale}.dll`, (path) => {
    const method = (i: number): string =>
      `[System.Obsolete("m${i}")] public static string M${i}(int a, long b) { try { return a > ${i} ? "s${i}" + b : null; } finally { count++; } }`;
    writeFileSync(
      `${path}.cs`,
      `public class Wide { static int count;\n${Array.from({ length: METHODS * scale }, (_, i) => method(i)).join('\n')} }`,
    );
    run('dotnet', [...cscArguments(), '-target:library', '-optimize+', `-out:${path}`, `${path}.cs`]);
  });
}

export default function* scaling(): Generator<Result> {
  const cases = [
    ...['info', 'list', 'stats', 'disasm'].map((command) => ({ command, input: jarOf, name: 'a jar' })),
    ...['list', 'stats', 'disasm', 'explain'].map((command) => ({ command, input: assemblyOf, name: 'one type' })),
  ];
  for (const { command, input, name } of cases) {
    const [small, large] = [1, 10].map((scale) => bytelens(command, input(scale)));
    const [smallTime, largeTime] = race(small, large);
    yield within(`\`${command}\` on ${name} ten times as large`, largeTime, 'the small one', smallTime, MOST_GROWTH);
    yield within('  its peak memory', peakMemory(large), 'the small one', peakMemory(small), MOST_GROWTH, megabytes);
  }
}
