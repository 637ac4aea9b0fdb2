import { systemFault } from '../node/system-fault.ts';
import { Progress } from './progress.ts';
import { needsStream, outputStream, STDERR, STDOUT, writeDirectly } from './standard-streams.ts';

const LINE_FEED = 0x0a;

/** The reader of our output has gone, as after `| head`. It is no failure. */
export class ClosedPipe extends Error {}

/** Standard output, with back-pressure, and standard error, with a progress line for work that takes a while. */
export class Terminal {
  readonly progress = new Progress();
  #diagnosesDirectly = process.platform !== 'win32';
  #outputsDirectly = !needsStream(STDOUT);
  readonly #isTerminal = !this.#outputsDirectly && outputStream().isTTY === true;

  get hasColour(): boolean {
    return this.#isTerminal && outputStream().hasColors();
  }

  /** Settles when `text` may be overwritten. */
  async write(text: Uint8Array | string): Promise<void> {
    const bytes = typeof text === 'string' ? Buffer.from(text) : text;
    // A write to a pager blocks for as long as the user reads, and the screen is the pager's then.
    if (this.#isTerminal) this.progress.erase();
    else this.progress.pause();
    const written = this.#outputsDirectly ? writeDirectly(STDOUT, bytes) : 0;
    if (written < bytes.length) await this.#stream(bytes.subarray(written));
    // Progress would overwrite a line that has only been begun.
    if (!this.#isTerminal || bytes.at(-1) === LINE_FEED) this.progress.resume();
  }

  async #stream(bytes: Uint8Array): Promise<void> {
    this.#outputsDirectly = false;
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      outputStream().write(bytes, resolve),
    );
    if (error?.code === 'EPIPE' || error?.code === 'EOF') throw new ClosedPipe();
    if (error) throw systemFault(error, 'standard output');
  }

  diagnose(line: string): void {
    const bytes = Buffer.from(`${line}\n`);
    this.progress.erase();
    const written = this.#diagnosesDirectly ? writeDirectly(STDERR, bytes) : 0;
    this.#diagnosesDirectly = written === bytes.length;
    if (!this.#diagnosesDirectly) console.error(bytes.toString('utf8', written, bytes.length - 1));
    this.progress.resume();
  }
}
