import type { ByteSource } from '../binary/byte-source.ts';

export type ArchiveFormat = 'zip' | 'jmod' | 'jimage' | 'bundle';

/** Named byte ranges, by position in the container's directory. Folders are left out; a name may occur twice. */
export interface Archive {
  readonly format: ArchiveFormat;
  readonly count: number;
  /** With `/` between folders and none in front. Not a safe file path: it may hold `..`. */
  name(index: number): string;
  /** Once inflated. */
  size(index: number): number;
  /** When the entry was last changed, in milliseconds since 1970 with the stored time read as UTC, if it is recorded. */
  modified(index: number): number | undefined;
  /** The entry of that name that the platform itself would use, or -1. */
  find(name: string): number;
  /** A stored entry is a window on the container and costs nothing until it is read. */
  open(index: number): ByteSource;
  /** At least the first `length` bytes, or all of a shorter entry, without paying to inflate a large one. */
  head(index: number, length: number): Uint8Array;
}
