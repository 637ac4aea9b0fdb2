/** `npm run bench [SUITE...]`: times Bytelens beside its peers and prints a Markdown table. Exits 1 if a target is missed. */
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';
import type { Suite } from './result.ts';

const asked = process.argv.slice(2);
const suites = asked.length > 0 ? asked : readdirSync('bench/suites').map((file) => basename(file, '.ts'));

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0].model}`);
for (const name of suites) {
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  console.log(`\n### ${name}\n\n| Work | Bytelens | Peer | Ratio | Target |\n| --- | ---: | --- | --- | --- |`);
  for await (const { work, ours, peer, ratio, target, holds } of suite()) {
    console.log(`| ${work} | ${ours} | ${peer} | ${ratio} | ${target}${holds ? '' : ': **missed**'} |`);
    if (!holds) process.exitCode = 1;
  }
}
