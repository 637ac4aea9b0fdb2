/** The last step of the build: see src/cli/launch/chunks.ts. */
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';

const EXAMPLES = ['examples/dotnet/Shop.dll', 'examples/jvm/shop.jar', 'examples/jvm/classes'];

/** V8 compiles a function when it first runs, so these decide which functions are stored. */
const TRAINING: readonly (readonly string[])[] = [
  ['disasm', '-v', ...EXAMPLES],
  ['disasm', '--method', 'Cart::*', ...EXAMPLES],
  ['disasm', '--stack', ...EXAMPLES],
  ['verify', ...EXAMPLES],
  ['allocs', 'test/fixtures/dotnet/allocations/Plain.dll', ...EXAMPLES],
  ['allocs', '--from', '*', '--check', 'test/fixtures/dotnet/allocations/Plain.dll', ...EXAMPLES],
  ['info', ...EXAMPLES],
  ['list', ...EXAMPLES],
  ['stats', ...EXAMPLES],
  ...['dotnet', 'jvm'].map((platform) => [
    'diff',
    ...['old', 'new'].map((v) => `test/fixtures/${platform}/versions/${v}`),
  ]),
  ['find', 'Cart', ...EXAMPLES],
  ['refs', '--method', 'Cart::*', '--depth', '2', ...EXAMPLES],
  ['refs', '--type', 'Cart', ...EXAMPLES],
  ['deps', '--by', 'package', ...EXAMPLES],
  ['diff', 'examples', 'examples'],
  ...['rare-declarations/Declarations', 'by-hand/ByHand', 'engine-opcodes/Opcodes'].map((name) => [
    'asm',
    `test/fixtures/dotnet/${name}.il`,
    '-o',
    '-',
  ]),
  ['edit', 'test/fixtures/dotnet/editing/Ledger.dll', '--publicize', '-o', '-'],
];

const LESSONS = 'examples/engine/Lessons.dll';
/** These also run code in a worker. */
const GUEST_TRAINING: readonly (readonly string[])[] = [
  ['run', LESSONS, '--allocs'],
  ['run', LESSONS, '--check'],
  ['run', LESSONS, '--json', '--method', 'Gcd', '12', '18'],
  ['run', 'test/engine/programs/csharp/Release.dll', 'Queries'],
  ['run', 'test/engine/programs/csharp/Release.dll', 'Tasks'],
  ['trace', LESSONS],
  ['trace', LESSONS, '--json'],
];

/**
 * Only one thread saves, since both load some of the same chunks. A command's tuning of V8 is switched off: bytecode
 * that is saved under other flags than those that a process starts with is refused.
 */
function train(words: readonly string[], inMainThread: boolean): void {
  const saver = `
    import v8 from 'node:v8';
    import { isMainThread } from 'node:worker_threads';
    import chunks from ${JSON.stringify(pathToFileURL('dist/cli/chunks.cjs'))};
    if (isMainThread) v8.setFlagsFromString = () => {};
    if (isMainThread === ${inMainThread}) process.on('exit', chunks.saveBytecode);`;
  const preload = `--import=data:text/javascript,${encodeURIComponent(saver)}`;
  // The status is not looked at: it can depend on the runtimes that are installed, and the build must not.
  spawnSync(process.execPath, [preload, 'dist/cli/bytelens.cjs', ...words], { stdio: 'ignore' });
}

for (const words of [...TRAINING, GUEST_TRAINING[0]]) train(words, true);
for (const words of GUEST_TRAINING) train(words, false);
