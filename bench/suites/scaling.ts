/** Each command runs once on a small input and once on a large one: in CPU time, what grows too fast shows without repeats. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupDigits } from '../../src/binary/text.ts';
import { GUAVA } from '../../test/peers/tools.ts';
import { jdkTool, madeOnce } from '../inputs.ts';
import { bytelens, runOnce } from '../measure.ts';
import { megabytes, type Result, within } from '../result.ts';
import { DOTNET_SHAPES as DOTNET } from '../shapes/dotnet.ts';
import { JVM_SHAPES as JVM } from '../shapes/jvm.ts';
import type { Shape } from '../shapes/shape.ts';

const MOST_GROWTH = 12;

const IN_ONE_METHOD = ['disasm --stack', 'verify'];
const FROM_EVERY_METHOD = 'allocs --from *';
const ALONG_CALLS = ['refs --method Run --callees --depth all', FROM_EVERY_METHOD];
const OVER_SUBTYPES = ['refs --method T0::Get', 'deps --missing', FROM_EVERY_METHOD];

/** For each shape, the commands whose work it multiplies. */
const CASES: Readonly<Record<string, readonly (readonly [Shape, readonly string[]])[]>> = {
  '.NET': [
    [DOTNET.members, ['list', 'disasm', 'explain', 'diff']],
    [DOTNET.overloads, ['refs --method Take', 'deps --missing']],
    [DOTNET.instructions, [...IN_ONE_METHOD, 'run']],
    [DOTNET.locals, [...IN_ONE_METHOD, 'run']],
    [DOTNET.handlers, [...IN_ONE_METHOD, 'run']],
    [DOTNET.cases, IN_ONE_METHOD],
    [DOTNET.calls, [...ALONG_CALLS, 'run']],
    [DOTNET.ancestors, [...OVER_SUBTYPES, 'verify']],
    [DOTNET.overrides, OVER_SUBTYPES],
    [DOTNET.callers, [FROM_EVERY_METHOD]],
    [DOTNET.interfaces, ['refs --method Get', 'verify', 'diff']],
    [DOTNET.assemblies, ALONG_CALLS],
  ],
  JVM: [
    [JVM.members, ['list', 'explain --type Subject', 'verify', 'diff']],
    [JVM.instructions, IN_ONE_METHOD],
    [JVM.locals, IN_ONE_METHOD],
    [JVM.handlers, IN_ONE_METHOD],
    [JVM.cases, IN_ONE_METHOD],
    [JVM.constants, [FROM_EVERY_METHOD]],
    [JVM.calls, ALONG_CALLS],
    [JVM.ancestors, [...OVER_SUBTYPES, 'verify']],
    [JVM.overrides, ['stats', 'refs --method T0::Get', FROM_EVERY_METHOD]],
    [JVM.callers, [FROM_EVERY_METHOD]],
    [JVM.jars, ALONG_CALLS],
  ],
};

function folderOf(platform: string, shape: Shape, count: number): string {
  return madeOnce(`${platform} ${count} ${shape.what}`.replace(/\W+/g, '_'), (folder) => {
    const files = shape.files(count);
    mkdirSync(folder);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  });
}

function copiesOfGuava(count: number): string {
  return madeOnce(`guava-x${count}.jar`, (path) => {
    for (let copy = 0; copy < count; copy++) jdkTool('jar', '--extract', '--file', GUAVA, '--dir', `${path}.d/${copy}`);
    jdkTool('jar', '--create', '--file', path, '-C', `${path}.d`, '.');
  });
}

/** The command whose time grows most from the first input to the second, and the one whose memory does. */
function* worstGrowth(what: string, inputs: readonly string[], commands: readonly string[]): Generator<Result> {
  const runs = commands.map((command) => {
    const [name, ...flags] = command.split(' ');
    const [small, large] = inputs.map((input) =>
      runOnce(bytelens(name, input, ...(name === 'diff' ? [input] : []), ...flags)),
    );
    return { name, small, large };
  });
  const [slowest, largest] = (['time', 'memory'] as const).map(
    (cost) => runs.toSorted((a, b) => b.large[cost] / b.small[cost] - a.large[cost] / a.small[cost])[0],
  );
  const peer = 'on a tenth as many';
  yield within(`${what}: \`${slowest.name}\``, slowest.large.time, peer, slowest.small.time, MOST_GROWTH);
  const memory = `  peak memory: \`${largest.name}\``;
  yield within(memory, largest.large.memory, peer, largest.small.memory, MOST_GROWTH, megabytes);
}

export default function* scaling(): Generator<Result> {
  yield* worstGrowth('10 copies of Guava in a jar', [1, 10].map(copiesOfGuava), ['info', 'list', 'stats', 'disasm']);
  for (const [platform, cases] of Object.entries(CASES)) {
    for (const [shape, commands] of cases) {
      const inputs = [shape.size / 10, shape.size].map((count) => folderOf(platform, shape, count));
      yield* worstGrowth(`${platform}, ${groupDigits(shape.size)} ${shape.what}`, inputs, commands);
    }
  }
}
