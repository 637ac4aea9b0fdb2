import { closeSync, readSync, type Stats } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type ByteSource, bytesSource, checkRange } from '../binary/byte-source.ts';
import { cutOff, reading } from '../binary/errors.ts';
import { checkLimit } from '../binary/limits.ts';
import type { Address, Entry, Host, Platform } from '../workspace/host.ts';
import { InputError, isInputFault } from '../workspace/input-error.ts';
import { memoryEntry } from '../workspace/memory-host.ts';
import { type Disk, WHOLE_DISK } from './disk.ts';
import { systemPath } from './file-names.ts';
import { installedDotnet, installedJdk } from './installed.ts';
import { systemFault } from './system-fault.ts';

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';
/** Up to this size one read of the whole file is cheaper than several small ones. */
const SMALL_FILE = 1 << 16;
const STREAM_BLOCK = 1 << 16;
const MOST_OPEN_FILES = 32;
/** On Windows a file that we hold open cannot be replaced, neither by `edit` nor by the user's next build. */
const KEEPS_FILES_OPEN = process.platform !== 'win32';

/** The descriptors of each host that has any. They share one limit, so a workspace that is never closed leaks none. */
const HELD = new Set<Map<string, number>>();

function release(descriptors: Map<string, number>): void {
  for (const descriptor of descriptors.values()) closeSync(descriptor);
  descriptors.clear();
  HELD.delete(descriptors);
}

/** A stream does not say its size, and may have no end. */
function readToEnd(descriptor: number): Uint8Array {
  const block = Buffer.allocUnsafeSlow(STREAM_BLOCK);
  const parts: Buffer[] = [];
  for (let size = 0; ; ) {
    const count = readSync(descriptor, block);
    if (count === 0) return Buffer.concat(parts, size);
    size += count;
    checkLimit('containerSize', size, 0);
    parts.push(Buffer.from(block.subarray(0, count)));
  }
}

/** Reads files from disk by range, keeping a few of them open. */
export class DiskHost implements Host {
  readonly disk: Disk;
  /** Standard input and pipes, which can be read only once. */
  readonly #streams = new Map<string, Uint8Array>();
  /** Descriptors by path. */
  readonly #open = new Map<string, number>();
  #lastSmall: { readonly entry: Entry; readonly bytes: Uint8Array } | undefined;

  constructor(disk: Disk = WHOLE_DISK) {
    this.disk = disk;
  }

  /** Whether another thread can open the same inputs again. */
  get canBeReopened(): boolean {
    return this.#streams.size === 0;
  }

  find(path: string): Entry | 'folder' | undefined {
    if (path === STANDARD_INPUT) return this.#stream(path);
    const stats = this.disk.stat(path);
    if (stats === undefined) return undefined;
    if (stats.isDirectory()) return 'folder';
    return stats.isFile() ? new DiskEntry(this, path, stats) : this.#stream(path);
  }

  /** Only an ordinary file: a pipe met in a folder would never end. */
  fileAt(path: string): Entry | undefined {
    const stats = this.disk.stat(path, true);
    return stats?.isFile() ? new DiskEntry(this, path, stats) : undefined;
  }

  /** Follows links, but enters no folder twice. One that lies inside `folder` is entered by its own name. */
  filesUnder(folder: string, onFault: (fault: InputError) => void): Generator<Entry> {
    return this.#walk(folder, undefined, new Set(), onFault);
  }

  /** `seen` starts with the real path of the top folder. `parent` is that of the folder above this one. */
  *#walk(
    folder: string,
    parent: string | undefined,
    seen: Set<string>,
    onFault: (fault: InputError) => void,
  ): Generator<Entry> {
    const orFault = <Result>(work: () => Result): Result | undefined => {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        onFault(error);
        return undefined;
      }
    };
    const real = this.disk.realPath(folder);
    const [top] = seen;
    // Real paths have a character for each byte.
    const name = Buffer.from(systemPath(basename(folder))).toString('latin1');
    const isLinkToInside = parent !== undefined && real.startsWith(join(top, sep)) && real !== join(parent, name);
    if (isLinkToInside || seen.has(real)) return;
    seen.add(real);
    for (const name of orFault(() => this.disk.names(folder)) ?? []) {
      const path = join(folder, name);
      const stats = orFault(() => this.disk.stat(path));
      if (stats?.isDirectory()) yield* this.#walk(path, real, seen, onFault);
      else if (stats?.isFile()) yield new DiskEntry(this, path, stats);
    }
  }

  installed(platform: Platform): readonly string[] {
    return platform === 'dotnet' ? installedDotnet() : installedJdk();
  }

  /** A look at a file's head is usually followed by opening it, so the last small file is kept. */
  readSmall(entry: Entry): Uint8Array {
    if (this.#lastSmall?.entry !== entry) this.#lastSmall = { entry, bytes: this.read(entry.path, 0, entry.size) };
    return this.#lastSmall.bytes;
  }

  read(path: string, offset: number, length: number): Uint8Array {
    const { buffer } = Buffer.allocUnsafeSlow(length);
    const bytes = new Uint8Array(buffer, 0, length);
    let filled = 0;
    try {
      const descriptor = this.#descriptor(path);
      for (let count = 1; filled < length && count > 0; filled += count) {
        count = readSync(descriptor, bytes, filled, Math.min(length - filled, 2 ** 30), offset + filled);
      }
    } catch (error) {
      throw systemFault(error, path);
    } finally {
      if (!KEEPS_FILES_OPEN) this.close();
    }
    // The file has shrunk since it was found.
    if (filled < length) throw cutOff(offset, length, offset + filled);
    return bytes;
  }

  close(): void {
    release(this.#open);
    this.#lastSmall = undefined;
  }

  #descriptor(path: string): number {
    let descriptor = this.#open.get(path);
    if (descriptor === undefined) {
      if ([...HELD].reduce((count, { size }) => count + size, 0) === MOST_OPEN_FILES) HELD.forEach(release);
      descriptor = this.disk.open(path);
      HELD.add(this.#open.set(path, descriptor));
    }
    return descriptor;
  }

  #stream(path: string): Entry | undefined {
    if (!this.disk.hasStreams) throw new InputError(`${path}: a stream cannot be read here. Name an ordinary file.`);
    try {
      if (!this.#streams.has(path)) {
        const descriptor = path === STANDARD_INPUT ? 0 : this.#descriptor(path);
        this.#streams.set(
          path,
          reading(path, () => readToEnd(descriptor)),
        );
      }
    } catch (error) {
      throw isInputFault(error) ? error : systemFault(error, path);
    }
    return memoryEntry(this.#streams, path);
  }
}

class DiskEntry implements Entry {
  readonly path: string;
  readonly size: number;
  readonly modified: number;
  readonly container = undefined;
  readonly #host: DiskHost;
  #location: string | undefined;

  constructor(host: DiskHost, path: string, stats: Stats) {
    this.path = path;
    this.size = stats.size;
    this.modified = stats.mtimeMs;
    this.#host = host;
  }

  get name(): string {
    return basename(this.path);
  }

  get address(): Address {
    return [this.path];
  }

  get location(): string {
    this.#location ??= this.#host.disk.absolute(this.path);
    return this.#location;
  }

  head(length: number): Uint8Array {
    if (this.size <= SMALL_FILE) return this.#host.readSmall(this);
    return this.#host.read(this.path, 0, Math.min(length, this.size));
  }

  open(): ByteSource {
    const { path, size } = this;
    const host = this.#host;
    if (size <= SMALL_FILE) return bytesSource(host.readSmall(this));
    return {
      size,
      read(offset: number, length: number): Uint8Array {
        checkRange(this, offset, length);
        return host.read(path, offset, length);
      },
    };
  }

  beside(relativePath: string): Entry | undefined {
    return this.#host.fileAt(join(dirname(this.path), relativePath));
  }

  neighbours(names: RegExp): Entry[] {
    return this.#host.disk.names(dirname(this.path), names).flatMap((name) => this.beside(name) ?? []);
  }
}
