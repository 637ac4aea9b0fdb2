import { writeSync } from 'node:fs';
import { systemFault } from '../node/system-fault.ts';
import { Progress } from './progress.ts';

const LINE_FEED = 0x0a;

/** The reader of our output has gone, as after `| head`. It is no failure. */
export class ClosedPipe extends Error {}

/**
 * On a pipe, `process.stderr` loads Node's sockets, which takes as long as a small command's work. This gives how many
 * bytes went out without it: a pipe that is full or closed is left to the stream.
 */
function writeDirectly(bytes: Uint8Array): number {
  try {
    return writeSync(2, bytes);
  } catch {
    return 0;
  }
}

/** Standard output, with back-pressure, and standard error, with a progress line for work that takes a while. */
export class Terminal {
  readonly progress = new Progress();
  /** A Windows console needs the stream, which gives it UTF-16. */
  #writesDirectly = process.platform !== 'win32';

  constructor() {
    // Each write's callback gets the error too.
    process.stdout.on('error', () => {});
  }

  get hasColour(): boolean {
    return process.stdout.isTTY === true && process.stdout.hasColors();
  }

  /** Settles when `bytes` may be overwritten. */
  async write(bytes: Uint8Array | string): Promise<void> {
    const { isTTY } = process.stdout;
    // A write to a pager blocks for as long as the user reads, and the screen is the pager's then.
    if (isTTY) this.progress.erase();
    else this.progress.pause();
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      process.stdout.write(bytes, resolve),
    );
    if (error?.code === 'EPIPE' || error?.code === 'EOF') throw new ClosedPipe();
    if (error) throw systemFault(error, 'standard output');
    // Progress would overwrite a line that has only been begun.
    if (!isTTY || bytes.at(-1) === '\n' || bytes.at(-1) === LINE_FEED) this.progress.resume();
  }

  diagnose(line: string): void {
    const bytes = Buffer.from(`${line}\n`);
    this.progress.erase();
    const written = this.#writesDirectly ? writeDirectly(bytes) : 0;
    this.#writesDirectly = written === bytes.length;
    if (!this.#writesDirectly) console.error(bytes.toString('utf8', written, bytes.length - 1));
    this.progress.resume();
  }
}
