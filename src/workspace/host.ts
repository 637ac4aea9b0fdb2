import type { ByteSource } from '../binary/byte-source.ts';
import type { Container } from './container.ts';
import type { InputError } from './input-error.ts';

export type Platform = 'dotnet' | 'jvm';

/** Plain data that finds an entry again, even in another thread: a file, then a position in each container. */
export type Address = readonly [file: string, ...positions: number[]];

/** A file, on disk, in memory or inside a container, whose kind is not yet known. */
export interface Entry {
  /** As the user would name it: `app.jar!/com/acme/Cart.class`. */
  readonly path: string;
  /** The last part of the path. */
  readonly name: string;
  readonly size: number;
  readonly address: Address;
  readonly container: Container | undefined;
  /** Milliseconds since 1970. */
  readonly modified: number | undefined;
  /** An absolute path, or for an entry of a container the URL that the JDK gives it. */
  readonly location: string;
  /** At least the first `length` bytes, or all of a shorter file. */
  head(length: number): Uint8Array;
  open(): ByteSource;
  /** The file at a path relative to this one's folder. */
  beside(relativePath: string): Entry | undefined;
  /** The files of this one's folder whose names match, itself too. */
  neighbours(names: RegExp): Iterable<Entry>;
}

/** All that Bytelens needs from the place where it runs. */
export interface Host {
  /** `undefined` when there is nothing at the path. */
  find(path: string): Entry | 'folder' | undefined;
  /** Every file under a folder, in an order that depends on the names alone. */
  filesUnder(folder: string, onFault: (fault: InputError) => void): Iterable<Entry>;
  /** The folders or files that hold an installed runtime's libraries, best first. */
  installed(platform: Platform): readonly string[];
  close(): void;
}

/** The file of that name beside an entry. Publishing a single file leaves the PDBs beside the bundle instead. */
export function companionOf(entry: Entry, fileName: string): Entry | undefined {
  const { container } = entry;
  return (
    entry.beside(fileName) ?? (container?.archive.format === 'bundle' ? container.entry.beside(fileName) : undefined)
  );
}

export function readAll(entry: Entry): Uint8Array {
  const source = entry.open();
  return source.read(0, source.size);
}
