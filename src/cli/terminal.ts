import { systemFault } from '../node/system-fault.ts';

const PROGRESS_DELAY_MS = 1000;
const PROGRESS_INTERVAL_MS = 100;
const CLEAR_LINE = '\r\u001b[K';

/** The reader of our output has gone, as after `| head`. It is no failure. */
export class ClosedPipe extends Error {}

/** Standard output, with back-pressure, and standard error, with a progress line for work that takes a while. */
export class Terminal {
  #nextProgress = Date.now() + PROGRESS_DELAY_MS;
  #showsProgress = false;

  constructor() {
    // Each write's callback gets the error too.
    process.stdout.on('error', () => {});
  }

  get hasColour(): boolean {
    return process.stdout.isTTY === true && process.stdout.hasColors();
  }

  /** Settles when `bytes` may be overwritten. */
  write(bytes: Uint8Array | string): Promise<void> {
    if (process.stdout.isTTY) this.clearProgress();
    return new Promise((resolve, reject) => {
      process.stdout.write(bytes, (error?: NodeJS.ErrnoException | null) => {
        if (!error) resolve();
        else
          reject(
            error.code === 'EPIPE' || error.code === 'EOF' ? new ClosedPipe() : systemFault(error, 'standard output'),
          );
      });
    });
  }

  diagnose(line: string): void {
    this.clearProgress();
    console.error(line);
  }

  showProgress(files: number): void {
    const now = Date.now();
    if (now < this.#nextProgress) return;
    this.#nextProgress = now + PROGRESS_INTERVAL_MS;
    if (!process.stderr.isTTY) return;
    this.#showsProgress = true;
    process.stderr.write(`${CLEAR_LINE}Reading: ${files} files so far`);
  }

  clearProgress(): void {
    if (this.#showsProgress) process.stderr.write(CLEAR_LINE);
    this.#showsProgress = false;
  }
}
