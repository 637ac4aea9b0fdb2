import type { GuestOptions } from '../reports/guest/options.ts';
import { supervise } from '../reports/guest/supervise.ts';
import type { Terminal } from './terminal.ts';

function writeError(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stderr.write(bytes, () => resolve()));
}

/** `run` and `trace`, on the process's own standard streams. */
export async function runOnTerminal(options: GuestOptions, terminal: Terminal): Promise<number> {
  // A reader of standard error that has gone ends nothing.
  process.stderr.on('error', () => {});
  // When a program runs, the terminal is its own.
  if (options.check) terminal.progress.expectLongWork();
  const end = await supervise(
    { ...options, hasColour: terminal.hasColour && !options.json },
    { write: (stream, bytes) => (stream === 1 ? terminal.write(bytes) : writeError(bytes)) },
  );
  if (typeof end === 'number') return end;
  terminal.diagnose(end);
  return 2;
}
