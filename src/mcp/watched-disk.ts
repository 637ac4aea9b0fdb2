import type { Stats } from 'node:fs';
import { dirname } from 'node:path';
import { WHOLE_DISK } from '../node/disk.ts';
import { RootedDisk } from '../node/rooted-disk.ts';

/** File times move in ticks, so a second write this soon after the first may leave them as they are. */
const TICK_MS = 20;
const SLEEPER = new Int32Array(new SharedArrayBuffer(4));

/** A folder's own times are left out: they change for any name in it, also one that nobody looked at. */
function stampOf(stats: Stats | undefined): string {
  if (stats === undefined) return 'absent';
  return stats.isDirectory() ? 'folder' : `${stats.dev} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

function answerTo(question: () => string): string {
  try {
    return question();
  } catch {
    return 'refused';
  }
}

/**
 * Keeps the first answer to each question that was put to the disk. All that was worked out from those answers holds
 * for as long as they do, whether the file was an input, a reference, a PDB, or looked for and not found.
 */
export class WatchedDisk extends RootedDisk {
  readonly #answers = new Map<string, { readonly answer: string; readonly question: () => string }>();
  readonly #sizes = new Map<string, number>();
  readonly #folders = new Set<string>();
  /** The sizes of the files that have been opened. */
  openedBytes = 0;

  get hasChanged(): boolean {
    for (const { answer, question } of this.#answers.values()) if (answerTo(question) !== answer) return true;
    return false;
  }

  override stat(path: string, isGuess?: boolean): Stats | undefined {
    const key = `stat ${path}`;
    const ask = (): Stats | undefined => super.stat(path, isGuess);
    if (this.#answers.has(key)) return ask();
    const question = (): string => stampOf(ask());
    this.#answers.set(key, { answer: 'refused', question });
    const stats = ask();
    this.#answers.set(key, {
      answer: stampOf(stats),
      question: stats?.isFile() ? this.#cheaper(path, question) : question,
    });
    if (!stats?.isFile()) return stats;
    this.#sizes.set(path, stats.size);
    const age = Date.now() - stats.ctimeMs;
    if (Math.abs(age) < TICK_MS) Atomics.wait(SLEEPER, 0, 0, TICK_MS - age);
    return stats;
  }

  override names(folder: string, pattern?: RegExp): string[] {
    const key = `names ${pattern} ${folder}`;
    const ask = (): string[] => super.names(folder, pattern);
    const question = (): string => ask().join('/');
    if (!this.#answers.has(key)) this.#answers.set(key, { answer: answerTo(question), question });
    return ask();
  }

  override open(path: string): number {
    this.openedBytes += this.#sizes.get(path) ?? 0;
    this.#sizes.delete(path);
    return super.open(path);
  }

  /** A file that keeps its stamp can have left the root only with its folder, so one file there is checked for all. */
  #cheaper(path: string, question: () => string): () => string {
    const absolute = this.absolute(path);
    if (this.#folders.has(dirname(absolute))) return () => stampOf(WHOLE_DISK.stat(absolute));
    this.#folders.add(dirname(absolute));
    return question;
  }
}
