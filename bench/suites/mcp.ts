import { basename, dirname } from 'node:path';
import { connect } from '../../test/mcp/client.ts';
import { GUAVA, NEWTONSOFT_RELEASES, SHARED_FRAMEWORK } from '../../test/peers/tools.ts';
import { javaBaseFolder } from '../inputs.ts';
import { median } from '../measure.ts';
import { faster, type Result } from '../result.ts';

const SERVERS = 3;
const REPEATS = 5;

/** The first call is timed on a server that has already answered another, so that it holds no start-up. */
async function firstAndLater(
  root: string,
  tool: string,
  first: object,
  later: readonly object[],
): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < SERVERS; round++) {
    const { client, call } = await connect(root);
    await call('info', { inputs: [`${SHARED_FRAMEWORK}/System.dll`] });
    for (const [position, given] of [first, ...later].entries()) {
      const start = performance.now();
      const { isError, all } = await call(tool, given);
      times[Math.min(position, 1)].push(performance.now() - start);
      if (isError) throw new Error(`${tool} failed: ${all}`);
    }
    await client.close();
  }
  return [median(times[0]), median(times[1])];
}

async function repeated(work: string, root: string, tool: string, given: object): Promise<Result> {
  const [first, again] = await firstAndLater(root, tool, given, Array(REPEATS).fill(given));
  return faster(`${work}, repeated`, again, 'the first call', first, 10);
}

export default async function* mcp(): AsyncGenerator<Result> {
  const [jars, guava] = [dirname(GUAVA), { inputs: [basename(GUAVA)] }];
  const callersOf = (method: string): object => ({ ...guava, method: [method] });
  const joiners = callersOf('Joiner::on');
  yield repeated('`refs` in Guava', jars, 'refs', joiners);
  yield repeated('`stats` of Guava', jars, 'stats', guava);
  yield repeated('`refs` in the loose classes of `java.base`', javaBaseFolder(), 'refs', {
    inputs: ['.'],
    method: ['String::repeat'],
  });
  const framework = { inputs: ['.'], method: ['Stream::CopyTo'] };
  yield repeated('`refs` in the shared framework', SHARED_FRAMEWORK, 'refs', framework);
  const [old, next] = NEWTONSOFT_RELEASES.map((folder) => `${basename(folder)}/lib/net45/Newtonsoft.Json.dll`);
  yield repeated('`diff` Newtonsoft.Json 9 and 13', dirname(NEWTONSOFT_RELEASES[0]), 'diff', { old, new: next });
  const others = ['Splitter::on', 'Ints::compare', 'Lists::reverse', 'Strings::repeat', 'Maps::immutableEntry'];
  const [first, later] = await firstAndLater(jars, 'refs', joiners, others.map(callersOf));
  yield faster('`refs` in Guava, for other methods', later, 'the first call', first, 10);
}
