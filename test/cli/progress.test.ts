import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { BYTELENS, bytelens, shopDll } from './cli.ts';

/** The command asks the stream only about a device. */
const AS_TERMINAL = `--import=data:text/javascript,${encodeURIComponent(`
  import { Stats } from 'node:fs';
  Stats.prototype.isCharacterDevice = () => true;
  process.stderr.isTTY = true;
`)}`;

test('a terminal shows progress while one step lasts, and the line is erased at the end', async () => {
  const child = spawn(process.execPath, [AS_TERMINAL, BYTELENS, 'allocs', '-']);
  let shown = '';
  child.stderr.on('data', (bytes) => {
    shown += bytes;
  });
  // The command is blocked on its input until it has shown something.
  await once(child.stderr, 'data');
  child.stdin.end(shopDll);
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect(shown).toMatch(/^(\rWorking: \d+\.\d s)+\r {14,}\r$/);
  expect(output).toBe(bytelens(['allocs', '-'], { input: shopDll }).stdout);
});
