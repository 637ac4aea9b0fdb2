import { writeSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Cell, Owner, type TickerData } from './progress-cells.ts';
import { needsStream, STDERR } from './standard-streams.ts';

const QUIET_MS = 1000;
/** Work that has taken this long, or that opens a file of this size, may well last for over a second. */
const LONG_WORK = { ms: 200, bytes: 256 << 10 };

/**
 * A line on a terminal, once a command has shown nothing there for a second. Commands do not turn the event loop, and one
 * step of theirs can be long, so a thread of its own draws the line. Short work never pays for starting that.
 */
export class Progress {
  readonly #start = Date.now();
  readonly #cells = new Int32Array(new SharedArrayBuffer(Object.keys(Cell).length * Int32Array.BYTES_PER_ELEMENT));
  #isStarted = false;

  constructor() {
    this.#cells[Cell.due] = QUIET_MS;
  }

  /** `size` is that of the last file. */
  count(files: number, size: number): void {
    this.#cells[Cell.files] = files;
    if (this.#isStarted) return;
    if (size > LONG_WORK.bytes || Date.now() - this.#start > LONG_WORK.ms) this.expectLongWork();
  }

  expectLongWork(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    if (!needsStream(STDERR) || !process.stderr.isTTY) return;
    const workerData: TickerData = { cells: this.#cells, start: this.#start };
    // The work is no worse for a line that cannot be drawn.
    new Worker(join(__dirname, 'ticker.cjs'), { workerData }).on('error', () => {}).unref();
  }

  /** Nothing is drawn until `resume`. */
  pause(): void {
    while (Atomics.compareExchange(this.#cells, Cell.owner, Owner.nobody, Owner.command) === Owner.ticker);
  }

  /** Pauses, and frees the line for other text. */
  erase(): void {
    this.pause();
    const width = this.#cells[Cell.width];
    if (width > 0) writeSync(2, `\r${' '.repeat(width)}\r`);
    this.#cells[Cell.width] = 0;
    this.#cells[Cell.due] = Date.now() - this.#start + QUIET_MS;
  }

  resume(): void {
    Atomics.compareExchange(this.#cells, Cell.owner, Owner.command, Owner.nobody);
  }
}
