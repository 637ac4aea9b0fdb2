/** The last step of the build: see src/cli/launch/chunks.ts. */
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

const EXAMPLES = ['examples/dotnet/Shop.dll', 'examples/jvm/shop.jar', 'examples/jvm/classes'];

/** V8 compiles a function when it first runs, so these decide which functions are stored. */
const TRAINING: readonly (readonly string[])[] = [
  ['disasm', '-v', ...EXAMPLES],
  ['disasm', '--method', 'Cart::*', ...EXAMPLES],
  ['disasm', '--stack', ...EXAMPLES],
  ['verify', ...EXAMPLES],
  ['info', ...EXAMPLES],
  ['list', ...EXAMPLES],
  ['stats', ...EXAMPLES],
];

const TRAINER = `
  const { runChunk, saveBytecode } = require(process.argv[1]);
  process.on('exit', saveBytecode);
  runChunk('./main.cjs');`;

for (const words of TRAINING) {
  execFileSync(process.execPath, ['-e', TRAINER, resolve('dist/cli/chunks.cjs'), ...words], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
