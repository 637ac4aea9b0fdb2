/** `npm run test:corpus -- DIR`: the comparisons of `test:peers`, on any folder of compiled files or IL sources. */
import { open } from '../../src/node/index.ts';
import { compareWithIlasmOnSources, ilSourcesUnder } from './assembler.ts';
import { compareWithIlasm } from './ilasm.ts';
import { compareWithJavap } from './javap.ts';
import { compareWithMetadataReader } from './metadata.ts';
import type { Comparison } from './tools.ts';

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error('Usage: npm run test:corpus -- DIR...');
  process.exit(2);
}

const faults: string[] = [];
// An IL source is text, which opening it as compiled code would call a fault.
const compiled = folders.filter((path) => !ilSourcesUnder(path).includes(path));
const files = [...open(compiled).files({ onFault: ({ message }) => faults.push(message) })];
const pathsOf = (...kinds: string[]): string[] =>
  files.filter(({ kind }) => kinds.includes(kind)).map(({ entry }) => entry.path);
const jars = files.filter((file) => file.kind === 'container' && /^(zip|jmod)$/.test(file.archive.format));

const comparisons: Record<string, () => Comparison | Promise<Comparison>> = {
  javap: () => compareWithJavap([...pathsOf('class'), ...jars.map(({ entry }) => entry.path)]),
  'System.Reflection.Metadata': () => compareWithMetadataReader(pathsOf('assembly')),
  'ilasm and ildasm': () => compareWithIlasm(pathsOf('assembly')),
  'ilasm and dotnet, on IL sources': () => compareWithIlasmOnSources(folders.flatMap(ilSourcesUnder)),
};

let total = 0;
for (const [peer, compare] of Object.entries(comparisons)) {
  const { compared, differences, unjudged = [] } = await compare();
  for (const failure of unjudged) console.log(`${peer} cannot judge ${failure}`);
  const rest = unjudged.length > 0 ? `, ${unjudged.length} more that the peer itself fails on` : '';
  console.log(`${peer}: ${compared} compared, ${differences.length} differ${rest}`);
  faults.push(...differences);
  total += compared;
}
if (total === 0) faults.push('There is no class file, jar, assembly or IL source to compare.');
for (const fault of faults) console.error(fault);
process.exitCode = faults.length === 0 ? 0 : 1;
