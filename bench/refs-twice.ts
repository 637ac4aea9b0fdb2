/** Prints the milliseconds that each of several `refs` queries takes on one open workspace. */
import { refs } from '../src/index.ts';
import { open } from '../src/node/index.ts';

const [input, ...methods] = process.argv.slice(2);
const workspace = open(input);
const times = methods.map((method) => {
  const start = performance.now();
  for (const { references } of refs(workspace, { methods: [method] })) Array.from(references);
  return performance.now() - start;
});
console.log(JSON.stringify(times));
