/** The memory that `Progress` shares with the thread that draws it, as indexes into an `Int32Array`. */
export const Cell = {
  /** One of `Owner`. */
  owner: 0,
  /** Nothing is drawn before this many milliseconds from the start. */
  due: 1,
  files: 2,
  /** Of the text that is on the screen. */
  width: 3,
} as const;

/** Who may write to the terminal. */
export const Owner = { nobody: 0, ticker: 1, command: 2 } as const;

export interface TickerData {
  readonly cells: Int32Array;
  /** As `Date.now()` gave it. */
  readonly start: number;
}
