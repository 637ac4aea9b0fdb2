import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { GUAVA, JDK25, run, SHARED_FRAMEWORK } from '../../test/peers/tools.ts';
import { madeOnce, nodeDriver } from '../inputs.ts';
import { bytelens, LIBRARY_ROUNDS, median, race } from '../measure.ts';
import { faster, type Result, within } from '../result.ts';

const JDK = join(JDK25, 'lib/modules');

/** `jdeps` does not look at the jars beside its input, so for equal work there are none. */
function guavaAlone(): string {
  const folder = madeOnce('guava-alone', (path) => {
    mkdirSync(path);
    copyFileSync(GUAVA, join(path, 'guava.jar'));
  });
  return join(folder, 'guava.jar');
}

export default async function* references(): AsyncGenerator<Result> {
  const guava = guavaAlone();
  const [ours, jdeps] = race(bytelens('deps', guava, '--by', 'package'), [
    join(JDK25, 'bin/jdeps'),
    '-verbose:package',
    guava,
  ]);
  yield faster('`deps --by package` of Guava', ours, '`jdeps -verbose:package`', jdeps, 3);

  for (const [name, input, queries] of [
    ['the shared framework', SHARED_FRAMEWORK, ['--method String::Format', '--method Stream::Dispose', '--type Uri']],
    ['the JDK', JDK, ['--method HashMap::put']],
  ] as const) {
    const [stats, ...times] = race(
      bytelens('stats', input),
      ...queries.map((query) => bytelens('refs', input, ...query.split(' '))),
    );
    for (const [at, query] of queries.entries())
      yield within(`\`refs ${query}\` over ${name}`, times[at], '`stats` of it', stats, 2);
  }

  const [node, ...words] = await nodeDriver('bench/refs-twice.ts', SHARED_FRAMEWORK, 'Uri::TryCreate', 'Path::Combine');
  const rounds = Array.from({ length: LIBRARY_ROUNDS }, (): number[] => JSON.parse(run(node, words)));
  const [first, second] = [0, 1].map((query) => median(rounds.map((times) => times[query])));
  yield within(`A second \`refs\` over the shared framework, kept open`, second, 'the first', first, 0.1);
}
