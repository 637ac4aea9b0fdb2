import type { RootFolder } from '../node/rooted-disk.ts';
import { loadReport, type Options } from '../reports/report.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import type { Watcher } from '../workspace/watcher.ts';
import type { Answer } from './answer.ts';
import { cursorAt, positionOf, START_AGAIN } from './cursor.ts';
import { OpenInputs } from './open-inputs.ts';
import { Recent } from './recent.ts';
import type { WatchedDisk } from './watched-disk.ts';

const MOST_OPEN = 8;
/** Of files, as they are on disk. */
const MOST_OPEN_BYTES = 256 << 20;
/** A cursor outlives its inputs: they are opened again if nothing has changed. */
const MOST_SOURCES = 32;

export interface ReadingCall {
  readonly options: Options;
  readonly cursor?: string;
}

/** Answers the tools that read, one call at a time, and keeps their inputs open until they change on disk. */
export class Reader {
  readonly #root: RootFolder;
  readonly #signal: Watcher['signal'];
  readonly #open = new Recent<string, OpenInputs>(MOST_OPEN);
  readonly #sources = new Recent<string, WatchedDisk>(MOST_SOURCES);

  constructor(root: RootFolder, signal: Watcher['signal']) {
    this.#root = root;
    this.#signal = signal;
  }

  async answer({ options, cursor }: ReadingCall): Promise<Answer> {
    const report = await loadReport(options.command);
    const position = cursor === undefined ? undefined : positionOf(cursor, options);
    const checked = position && this.#unchanged(position.source);
    const key = JSON.stringify([options.inputs, options.refs, options.release]);
    let inputs = this.#open.get(key);
    if (inputs === undefined || (inputs.disk !== checked && inputs.disk.hasChanged))
      inputs = this.#open.set(key, new OpenInputs(this.#root, options, this.#signal));
    const { source, disk } = inputs;
    const page = position?.page ?? 0;
    try {
      const { isLast, ...answer } = inputs.page(report, options, page);
      if (isLast) return answer;
      this.#sources.set(source, disk);
      return { ...answer, cursor: cursorAt({ source, page: page + 1 }, options) };
    } catch (error) {
      // Work that was cut short may have left an index half built.
      if (!isInputFault(error)) this.#open.delete(key);
      throw error;
    } finally {
      this.#open.trim(MOST_OPEN_BYTES, (each) => each.disk.openedBytes);
    }
  }

  #unchanged(source: string): WatchedDisk {
    const disk = this.#sources.get(source);
    if (disk === undefined) throw new InputError(`The cursor has expired. ${START_AGAIN}`);
    if (disk.hasChanged) throw new InputError(`The cursor is stale: files have changed on disk. ${START_AGAIN}`);
    return disk;
  }
}
