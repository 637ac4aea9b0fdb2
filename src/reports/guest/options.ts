import type { RootFolder } from '../../node/rooted-disk.ts';

/** What the command line said for `run` or `trace`, as plain data for the worker. */
export interface GuestOptions {
  readonly command: 'run' | 'trace';
  readonly file: string;
  readonly args: readonly string[];
  readonly method?: string;
  readonly check?: boolean;
  readonly allocs?: boolean;
  readonly json?: boolean;
  readonly ref?: readonly string[];
  readonly seed?: number;
  readonly timeout?: number;
  readonly maxSteps?: number;
  readonly maxMemory: number;
  readonly only?: readonly string[];
  readonly steps?: readonly [first: number, last: number];
  readonly library?: boolean;
}

export interface GuestJob extends GuestOptions {
  readonly hasColour: boolean;
  /** A server's, to which reading is kept. */
  readonly root?: RootFolder;
}

/** The exit status, or the message of an input that could not be run. */
export type GuestEnd = number | string;
